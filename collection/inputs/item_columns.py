"""Stops at a column of an item table that is not read, and that may have been meant to count."""

import re

from collection.inputs.cells import folded, number_in
from collection.inputs.unused import SAMPLE_SIZE, UnusedColumn

# What published instruments call these two columns.
WEIGHT_NAMES = [
    "weight", "weighting", "reverse", "reversed", "rev", "inverted", "direction", "sign", "key",
    "keyed", "keying", "polarity", "loading", "scoring", "recode", "flip", "flipped", "negated",
]  # fmt: skip
DIMENSION_NAMES = [
    "dimension", "dim", "scale", "subscale", "factor", "trait", "domain", "facet", "construct",
    "foundation", "axis",
]  # fmt: skip
# How a column of any name marks the reversed items. A tick may also mark anything else.
TICKS = {
    "x", "y", "n", "yes", "no", "true", "false", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}",
    "ja", "nein", "nee", "oui", "non", "si", "sí", "sim", "não",
    "wahr", "falsch", "vrai", "faux", "verdadero", "falso",
}  # fmt: skip
KEYING_MARKS = TICKS | {
    "+", "-", "*", "r", "(r)", "f", "p", "rev", "reverse", "reversed", "forward", "normal", "pos",
    "neg", "positive", "negative",
}  # fmt: skip
# The same in words, in a cell or in brackets after an item's text.
SAYS_REVERSED = (
    r"(reversed?|inverted|negative(ly)?)[ -](scored|coded|keyed|worded|item)|reversed?|rev\.?|r"
)
LABEL_WORDS = 4


def refuse_columns_that_could_count(columns: list[UnusedColumn], any_reversed: bool) -> None:
    for column in columns:
        if _may_hold_weights(column, any_reversed):
            raise column.refusal(
                "Weights go in a column named weight, with -1 for each reversed item."
            )
        if column.is_notes:
            continue

        if "dimension" not in column.beside and (
            column.is_named_like(DIMENSION_NAMES) or _groups_items(column)
        ):
            raise column.refusal("To score items together, name the column dimension.")
        if "quiz" not in column.beside and column.is_named_like(["quiz"]):
            raise column.refusal("To choose the quiz's items, name the column quiz.")
        if re.fullmatch(r"(text|phrasing|wording)_?\d+", column.name):
            raise column.refusal("Further phrasings go in columns named text_2 to text_5.")


def is_marked_reversed(text: str) -> bool:
    """As papers print it: "I keep in the background. (R)"."""
    return bool(re.search(rf"[(\[]({SAYS_REVERSED})[)\]]\.?$", folded(text)))


def _may_hold_weights(column: UnusedColumn, any_reversed: bool) -> bool:
    if column.is_called_notes:
        return False

    lacks_weights = "weight" not in column.beside
    if column.is_named_like(WEIGHT_NAMES) and (lacks_weights or not any_reversed):
        return not column.is_notes or _marks_reversed_items(column)

    if column.is_notes or not lacks_weights:
        return False

    # An item that stands alone has its own options for poles, so it cannot be scored backwards.
    has_poles = any(name in column.beside for name in ("dimension", "low", "high"))
    if not has_poles and TICKS.issuperset(map(folded, column.sample)):
        return False

    says_so = any(re.fullmatch(SAYS_REVERSED, folded(cell)) for cell in column.sample)
    return _marks_reversed_items(column) or (says_so and len(column.sample) <= 2)


def _marks_reversed_items(column: UnusedColumn) -> bool:
    """It sets some items apart from the others, with signs, ticks or the like."""
    if len(column.sample) == 1 and column.filled == column.rows:
        return False
    if not column.name and column.sample == {str(number) for number in range(column.rows)}:
        return False  # pandas' row numbers

    for cell in column.sample:
        number = number_in(cell)
        if folded(cell) not in KEYING_MARKS and (number is None or abs(number) > 1):
            return False
    return True


def _groups_items(column: UnusedColumn) -> bool:
    """Every item has one of a few short labels. Yes and no name no group."""
    if _marks_reversed_items(column):
        return False
    if column.filled < column.rows or len(column.sample) >= min(column.filled, SAMPLE_SIZE):
        return False
    for cell in column.sample:
        if number_in(cell) is not None or len(cell.split()) > LABEL_WORDS:
            return False
    return len(column.sample) > 1
