"""How a bundle's files are written: JSON, JSON Lines, and CSV that is safe in a spreadsheet."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import msgspec
from pydantic_core import to_json

from collection.tables import as_text

Row = dict[str, Any]
_encode = msgspec.json.Encoder(enc_hook=lambda scalar: scalar.item()).encode  # the hook is for NumPy's numbers
NEEDS_QUOTES = re.compile('[,"\r\n]')


def as_json(content: Any, *, indent: int | None = None) -> Iterator[bytes]:
    separators = None if indent else (",", ":")
    yield json.dumps(nulled(content), indent=indent, separators=separators, ensure_ascii=False).encode() + b"\n"


def as_json_lines(records: Iterable[Row]) -> Iterator[bytes]:
    for batch in _batches(records):
        yield b"\n".join(map(_json_line, batch)) + b"\n"


def as_csv(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[bytes]:
    yield _lines([columns])
    for batch in _batches(rows):
        yield _lines(map(row.__getitem__, columns) for row in batch)


def nulled(content: Any) -> Any:
    """With None for every NaN."""
    if isinstance(content, dict):
        return {key: nulled(value) for key, value in content.items()}
    if isinstance(content, list | tuple):
        return [nulled(value) for value in content]
    return None if isinstance(content, float) and math.isnan(content) else content


def _json_line(record: Row) -> bytes:
    """ASCII, because some readers also break lines at Unicode's separators. msgspec is quicker, and cannot escape."""
    line = _encode(record)
    return line if line.isascii() else to_json(record, ensure_ascii=True)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else str(value + 0.0)  # never -0.0, which a cache takes for 0.0
    if not isinstance(value, str):
        return "" if value is None else str(value).lower()
    text = as_text(value)
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text


def _lines(rows: Iterable[Iterable[Any]]) -> bytes:
    """What `csv.writer` gives, in a third of its time: most cells of a batch repeat, and each is spelled once."""
    cell = lru_cache(None, typed=True)(_cell)
    return "".join(",".join(map(cell, row)) + "\r\n" for row in rows).encode()


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    rest = iter(rows)
    while batch := list(islice(rest, 200)):
        yield batch
