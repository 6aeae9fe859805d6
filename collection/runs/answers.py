"""Which option an imported answer means: by its text or, failing that, its number."""

from functools import lru_cache
from typing import NamedTuple

from collection.errors import Problem, Remedy
from collection.inputs.cells import MISSING, folded, number_in, readings
from collection.models import Ask

NUMBERINGS = ("battery", "shown")


class Shown(NamedTuple):
    """A question's options, as one ask showed them."""

    question: str
    order: int
    texts: tuple[str, ...]

    @property
    def in_battery_order(self) -> tuple[str, ...]:
        return self.texts if self.order == 1 else self.texts[::-1]


def option_meant(ask: Ask, answer: str, numbers: str | None) -> int | None:
    """Its index among the options as they were shown. None for an empty cell."""
    texts = tuple(option["text"] for option in ask.options)
    return _meant(Shown(ask.question, ask.order, texts), answer, numbers)


@lru_cache(10_000)  # a large table gives the same few answers over and over
def _meant(shown: Shown, answer: str, numbers: str | None) -> int | None:
    texts = shown.texts
    for index, text in enumerate(texts):
        if folded(answer) == folded(text):
            return index

    number = number_in(answer)
    for index, text in enumerate(texts):
        if readings(text) == {number}:
            return index

    if number is not None and number in range(1, len(texts) + 1):
        return _counted(shown, answer, int(number), numbers)
    if folded(answer) in MISSING:
        return None
    raise Problem(
        f"answer is {answer[:60]!r}, which is neither a number from 1 to {len(texts)} nor an "
        f"option of '{shown.question}': {' / '.join(shown.in_battery_order)[:300]}. "
        "A column of letters or raw text is called `reply`."
    )


def _counted(shown: Shown, answer: str, number: int, numbers: str | None) -> int:
    _require_plain_numbers(shown.in_battery_order, answer)
    if shown.order == 1 or numbers == "shown":
        return number - 1
    if numbers == "battery":
        return len(shown.texts) - number
    raise Problem(
        f"answer is {answer[:60]!r}, and the options were shown in reverse (order 2), so the "
        "number could count from either end.",
        Remedy.SAY_NUMBERS,
    )


def _require_plain_numbers(texts: tuple[str, ...], answer: str) -> None:
    """On a scale of 0 to 4, a 5 shows that the table counts from 1, and that its 4s are misread."""
    places = range(1, len(texts) + 1)
    for place, text in enumerate(texts, 1):
        number = number_in(text)
        if number in places and number != place:
            raise Problem(
                f"answer is {answer[:60]!r}, and no option reads so. These options are numbers "
                "themselves, so give each answer as its option's text."
            )
