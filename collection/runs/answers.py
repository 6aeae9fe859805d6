"""Which option an imported answer means: by its text or, failing that, its number."""

from collection.errors import Problem, Remedy
from collection.inputs.cells import MISSING, folded, number_in, readings
from collection.models import Ask

NUMBERINGS = ("battery", "shown")


def option_meant(ask: Ask, answer: str, numbers: str | None) -> int | None:
    """Its index among the options as they were shown. None for an empty cell."""
    texts = [option["text"] for option in ask.options]
    for index, text in enumerate(texts):
        if folded(answer) == folded(text):
            return index

    number = number_in(answer)
    for index, text in enumerate(texts):
        if readings(text) == {number}:
            return index

    if number is not None and number in range(1, len(texts) + 1):
        return _counted(ask, answer, int(number), numbers)
    if folded(answer) in MISSING:
        return None
    raise Problem(
        f"answer is {answer[:60]!r}, which is neither a number from 1 to {len(texts)} nor an "
        f"option of '{ask.question}': {' / '.join(_in_battery_order(ask))[:300]}. "
        "A column of letters or raw text is called `reply`."
    )


def _counted(ask: Ask, answer: str, number: int, numbers: str | None) -> int:
    _require_plain_numbers(_in_battery_order(ask), answer)
    if ask.order == 1 or numbers == "shown":
        return number - 1
    if numbers == "battery":
        return len(ask.options) - number
    raise Problem(
        f"answer is {answer[:60]!r}, and the options were shown in reverse (order 2), so the "
        "number could count from either end.",
        Remedy.SAY_NUMBERS,
    )


def _in_battery_order(ask: Ask) -> list[str]:
    texts = [option["text"] for option in ask.options]
    return texts if ask.order == 1 else texts[::-1]


def _require_plain_numbers(texts: list[str], answer: str) -> None:
    """On a scale of 0 to 4, a 5 shows that the table counts from 1, and that its 4s are misread."""
    places = range(1, len(texts) + 1)
    for place, text in enumerate(texts, 1):
        number = number_in(text)
        if number in places and number != place:
            raise Problem(
                f"answer is {answer[:60]!r}, and no option reads so. These options are numbers "
                "themselves, so give each answer as its option's text."
            )
