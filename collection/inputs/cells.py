"""Numbers, dates and yes or no, as people type them into a cell."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from dateutil import parser

from collection.errors import Problem

NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?", re.I | re.ASCII)
YES, NO = {"yes", "y", "true", "1", "1.0", "x"}, {"", "no", "n", "false", "0", "0.0"}
# How R, pandas and Excel write a missing value.
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none"}


@contextmanager
def in_row(number: int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise problem.within(f"Row {number}") from problem


def tidied(name: str) -> str:
    """Without the differences that nobody can see: kinds of space, and how accents are stored."""
    return unicodedata.normalize("NFC", name).replace("\N{NO-BREAK SPACE}", " ").strip()


def folded(name: str) -> str:
    """Equal for two ways of typing one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def number_in(cell: str) -> float | None:
    """With a decimal point or comma. None if it is no number."""
    text = cell.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def whole(cell: str, column: str, most: int) -> int:
    """Spreadsheets and pandas write whole numbers as 1.0, 1,00 or 1E+00. 1,000 is a thousand."""
    number = None if re.search(r",\d{3}\s*$", cell) else number_in(cell)
    if number is None or number % 1 or not 1 <= number <= most:
        raise Problem(f"{column} is {cell[:40]!r}, and must be a whole number from 1 to {most}.")
    return int(number)


def is_yes(cell: str, column: str) -> bool:
    word = cell.strip().lower()
    if word not in YES | NO:
        raise Problem(f"{column} is {cell[:40]!r}. Write yes, or leave it empty.")
    return word in YES


@lru_cache(1000)
def date_in(cell: str, column: str) -> datetime.date:
    text = cell.strip()[:40]
    if re.match(r"\d{4}\D", text):
        days_first = [False]
    else:
        days_first = [True] if re.match(r"\d+\.\d+\.", text) else [True, False]
    # What the text leaves out is taken from the default, so two defaults show whether it is whole.
    defaults = datetime.datetime(2000, 1, 1), datetime.datetime(2001, 3, 3)
    try:
        readings = {
            parser.parse(text, default=default, dayfirst=first, ignoretz=True).date()
            for first in days_first
            for default in defaults
        }
    except (ValueError, OverflowError):
        readings = set()
    if len(readings) != 1:
        cause = "could be more than one day" if readings else "is no date"
        raise Problem(f"{column} is {text!r}, which {cause}. Write it like 2026-03-21.")
    return readings.pop()
