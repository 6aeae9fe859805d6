"""How a bundle's files are written: JSON, JSON Lines, and CSV that is safe in a spreadsheet."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec

from collection.inputs.tables import as_text

Row = dict[str, Any]
ROWS_A_BATCH = 200
# The standard library's json would nearly double the time that publishing takes.
_encode = msgspec.json.Encoder(enc_hook=lambda numpy_number: numpy_number.item()).encode


def as_json(content: Any, *, indent: int | None = None) -> Iterator[bytes]:
    separators = None if indent else (",", ":")
    text = json.dumps(nulled(content), indent=indent, separators=separators, ensure_ascii=False)
    yield text.encode() + b"\n"


def as_json_lines(records: Iterable[Row]) -> Iterator[bytes]:
    for batch in _batches(records):
        yield b"\n".join(map(_json_line, batch)) + b"\n"


def as_csv(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[bytes]:
    yield _lines([columns])
    for batch in _batches(rows):
        yield _lines([row[column] for column in columns] for row in batch)


def nulled(content: Any) -> Any:
    """With None for every NaN."""
    if isinstance(content, dict):
        return {key: nulled(value) for key, value in content.items()}
    if isinstance(content, list | tuple):
        return [nulled(value) for value in content]
    if isinstance(content, float) and math.isnan(content):
        return None
    return content


def _json_line(record: Row) -> bytes:
    """ASCII, because some readers also break lines at Unicode's separators."""
    line = _encode(record)
    if line.isascii():
        return line
    return json.dumps(json.loads(line), separators=(",", ":")).encode()


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return as_text(value)
    if isinstance(value, float):
        return "" if math.isnan(value) else str(value + 0.0)  # adding 0.0 turns -0.0 into 0.0
    return "" if value is None else str(value).lower()


def _lines(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(map(_cell, row))
    return text.getvalue().encode()


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    rest = iter(rows)
    while batch := list(islice(rest, ROWS_A_BATCH)):
        yield batch
