"""The bundle's own writers, against the standard library's."""

import csv
import hashlib
import io
import json
import math
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.errors import Problem
from collection.inputs.tables import as_text
from measurements.bundles.archive import BLOCKS_AHEAD, CHUNK, Packer
from measurements.bundles.formats import as_csv, as_json_lines

TEXT = st.text() | st.text(",\"\r\n '=-a\u2028")
PLAIN = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXT
)
QUICK = settings(derandomize=True, deadline=None, database=None)


def plain_cell(value):
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return None if math.isnan(value) else float(value) or 0.0
    return as_text(value) if isinstance(value, str) else value


@QUICK
@given(st.lists(st.fixed_dictionaries(dict.fromkeys("ab", PLAIN | st.floats().map(np.float64)))))
def test_a_table_is_written_as_the_csv_module_writes_it(rows):
    plain = io.StringIO()
    csv.writer(plain).writerows(["ab", *([plain_cell(row[name]) for name in "ab"] for row in rows)])
    assert b"".join(as_csv("ab", rows)).decode() == plain.getvalue()


def test_equal_cells_of_other_types_keep_their_own_spelling():
    row = dict(zip("abcdefg", [1, True, 1.0, -0.0, 0.0, 0, False], strict=True))
    assert b"".join(as_csv("abcdefg", [row])).split()[1] == b"1,true,1.0,0.0,0.0,0,false"


@QUICK
@given(
    st.lists(
        st.dictionaries(TEXT, st.recursive(PLAIN, st.lists, max_leaves=3), max_size=3), max_size=3
    )
)
def test_json_lines_are_ascii_and_one_to_a_record_whatever_splits_them(records):
    assert [
        json.loads(line) for line in b"".join(as_json_lines(records)).decode("ascii").splitlines()
    ] == records


def test_records_can_be_read_in_part_and_a_broken_line_is_still_named():
    lines = [b'{"a":[1],"b":{"c":"}"}}\n', b'{"b":2}\n', b'{"a":1,"b":\n']
    records = Packer().add([("file", lines)]).records("file", only=["a"])
    assert [next(records), next(records)] == [{"a": [1]}, {}]
    with pytest.raises(Problem, match="file is not as export_run writes it"):
        next(records)


def test_a_file_of_many_blocks_is_packed_in_order():
    chunks, packer = [bytes([n]) * (CHUNK // 2) for n in range(2 * BLOCKS_AHEAD + 5)], Packer()
    assert packer.add([("file", chunks)]).read("file") == b"".join(chunks)
    assert packer.checksums == {"file": hashlib.sha256(b"".join(chunks)).hexdigest()}


@pytest.mark.parametrize("failing", [b"a", b"b"])
def test_a_block_that_cannot_be_packed_is_an_error(monkeypatch, failing):
    def write(_, block):
        if block.startswith(failing):
            raise MemoryError

    monkeypatch.setattr(zipfile._ZipWriteFile, "write", write)
    with pytest.raises(MemoryError):
        Packer().add([("file", [b"a" * CHUNK, *[bytes(CHUNK)] * BLOCKS_AHEAD, b"b"])])


@pytest.mark.parametrize("way", ["read", "chunks", "sha256", "json", "records", "rows"])
def test_readers_of_a_bundle_share_no_position_in_it(monkeypatch, way):
    """Threads that share one lose their place seldom, and only on some Pythons, so the sharing is
    what is tested.
    """
    bundle = Packer().add([("file", [b"[1]\n[2]" if way == "rows" else b'{"a":1}'])])
    sources, real = [], zipfile.ZipFile.open
    monkeypatch.setattr(
        zipfile.ZipFile, "open", lambda self, *args: sources.append(self.fp) or real(self, *args)
    )
    first, second = (list(getattr(bundle, way)("file")) for _ in range(2))
    assert first == second != []
    assert sources[0] is not sources[1]
