"""Names, numbers, dates and yes or no, as people type them into a cell.

Every table's cells are read here, so that one cell means one thing in all of them.
"""

import datetime
import math
import re
import unicodedata
from functools import lru_cache

from dateutil import parser

from collection.errors import Problem

YES = {"yes", "y", "true", "1", "1.0", "x"}
NO = {"", "no", "n", "false", "0", "0.0"}
# How R, pandas, databases and spreadsheets write an empty cell.
BLANKS = ("", "na", "<na>", "nan", "null", "#n/a")
# Where no free text is expected, these say "nothing" too.
MISSING = {*BLANKS, "n/a", "none"}

# Word processors put these dashes and quotation marks in place of the typed ones.
AS_TYPED = str.maketrans("\u2212\u2013\u2010\u2018\u2019\u201c\u201d", "---''\"\"")
SWAP_POINT_AND_COMMA = str.maketrans(",.", ".,")
THOUSANDS = r"[1-9]\d{0,2}(?P<separator>[, '])\d{3}((?P=separator)\d{3})*"
NUMBER = re.compile(rf"[+-]?(({THOUSANDS}|\d+)(\.\d*)?|\.\d+)(e[+-]?\d{{1,3}})?", re.ASCII)


def tidied(name: str) -> str:
    """Without the differences that nobody can see: kinds of space, and how accents are stored."""
    return unicodedata.normalize("NFC", name).replace("\N{NO-BREAK SPACE}", " ").strip()


def folded(name: str) -> str:
    """Equal for two ways of typing one name."""
    typed = unicodedata.normalize("NFKC", name).translate(AS_TYPED)
    return " ".join(typed.casefold().split())


def bare(name: str) -> str:
    """Equal for names that differ only in punctuation, such as `GPT-4o` and `gpt 4o.`.

    Signs such as + and < stay, and so does a break between digits: `4.1` is not `41`.
    """
    spaced = ""
    for character in folded(name):
        is_punctuation = unicodedata.category(character)[0] in "PC" and character not in "#%"
        spaced += " " if is_punctuation else character
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(spaced.split())) or name


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in BLANKS


def with_decimal_point(cell: str) -> float | None:
    """1,234.5, 1 234.5 or 1234.5. None if the cell is no such number."""
    text = folded(cell)
    if not NUMBER.fullmatch(text):
        return None
    number = float(re.sub("[, ']", "", text))
    return number if math.isfinite(number) else None


def with_decimal_comma(cell: str) -> float | None:
    """1.234,5, 1 234,5 or 1234,5. None if the cell is no such number."""
    return with_decimal_point(cell.translate(SWAP_POINT_AND_COMMA))


def readings(cell: str) -> set[float]:
    """The numbers that a cell may mean. `1,000` has two: one, and a thousand."""
    both = with_decimal_point(cell), with_decimal_comma(cell)
    return {number for number in both if number is not None}


def number_in(cell: str) -> float | None:
    """None if it is no number, or if its comma may mark either decimals or thousands."""
    numbers = readings(cell)
    if len(numbers) == 1:
        return numbers.pop()
    return None if "," in cell else with_decimal_point(cell)


def number_within(cell: str, low: float, high: float) -> float | None:
    """For a narrow range, in which `1,000` can only be one."""
    numbers = [number for number in readings(cell) if low <= number <= high]
    return numbers[0] if len(numbers) == 1 else None


@lru_cache(1000)
def whole(cell: str, column: str, most: int, least: int = 1) -> int:
    """Spreadsheets and pandas write whole numbers as 1.0, 1,00 or 1E+00."""
    number = number_in(cell)
    if number is None or number % 1 or not least <= number <= most:
        raise Problem(
            f"{column} is {cell[:40]!r}, and must be a whole number from {least} to {most}."
        )
    return int(number)


def is_yes(cell: str, column: str) -> bool:
    word = cell.strip().lower()
    if word not in YES | NO:
        raise Problem(f"{column} is {cell[:40]!r}. Write yes, or leave it empty.")
    return word in YES


@lru_cache(1000)
def date_in(cell: str, column: str) -> datetime.date:
    text = cell.strip()[:40]
    try:
        days = _days_meant(text)
    except (ValueError, OverflowError) as error:
        raise Problem(
            f"{column} is {text!r}, which is no date. Write it like 2026-03-21."
        ) from error
    if len(days) > 1:
        raise Problem(
            f"{column} is {text!r}, which could be more than one day. Write it like 2026-03-21."
        )
    return days.pop()


def _days_meant(text: str) -> set[datetime.date]:
    if re.match(r"\d{4}\D", text):
        day_comes_first = [False]
    elif re.match(r"\d+\.\d+\.", text):
        day_comes_first = [True]
    else:
        day_comes_first = [True, False]

    days = set()
    # What the text leaves out is taken from the default, so two defaults show whether it is whole.
    for default in (datetime.datetime(2000, 1, 1), datetime.datetime(2001, 3, 3)):
        for first in day_comes_first:
            days.add(parser.parse(text, default=default, dayfirst=first, ignoretz=True).date())
    return days
