"""A table as templates/measurements/parts/table.html draws it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    text: object
    url: str = ""
    note: str = ""
    # From 0 to 4, in a grid that is shaded by size.
    shade: int = 0


@dataclass(frozen=True)
class Table:
    """The first entry of a row is its heading."""

    caption: str
    head: list[str]
    rows: list[list[Entry]]
    # Its entries are phrases, which may wrap.
    worded: bool = False
