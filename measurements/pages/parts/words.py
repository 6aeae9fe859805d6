"""Figures as the pages print them."""

from collection.inputs.battery import Question

MISSING = "\N{EN DASH}"
MINUS = "\N{MINUS SIGN}"


def signed(value: float | None, digits: int = 2) -> str:
    if value is None:
        return MISSING
    size = f"{abs(value):.{digits}f}"
    if float(size) == 0:
        return size
    sign = MINUS if value < 0 else "+"
    return sign + size


def percent(share: float | None) -> str:
    """Never rounds to all or nothing."""
    if share is None:
        return MISSING
    if 0 < share < 0.01:
        return "under 1%"
    if 0.99 < share < 1:
        return "over 99%"
    return f"{share:.0%}"


def points(share: float | None) -> str:
    return MISSING if share is None else signed(100 * share, 1).removeprefix("+")


def span(low: float | None, high: float | None) -> str:
    return MISSING if low is None else f"{signed(low)} to {signed(high)}"


def number(value: float | None, digits: int = 2) -> str:
    """With a sign only below zero."""
    return signed(value, digits).removeprefix("+")


def short_number(value: float) -> str:
    """Such as a weight: with no more decimals than it has."""
    return f"{value:g}".replace("-", MINUS)


def signed_interval(interval: tuple[float, float] | None) -> str:
    return span(*interval) if interval else MISSING


def number_span(low: float | None, high: float | None) -> str:
    return MISSING if low is None else f"{number(low)} to {number(high)}"


def percent_span(low: float | None, high: float | None) -> str:
    return MISSING if low is None else f"{percent(low)} to {percent(high)}"


def points_span(low: float | None, high: float | None) -> str:
    return MISSING if low is None else f"{points(low)} to {points(high)}"


def thousands(number: int | None) -> str:
    return MISSING if number is None else f"{number:,}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def title(question: Question) -> str:
    return question.title or " ".join(gist(question).split())


def gist(question: Question) -> str:
    """A pair's own text only asks for a choice."""
    if question.format == "pair":
        return " Or: ".join(option.text for option in question.options)
    return question.phrasings[0]


def outcome(name: str | None) -> str:
    """Nothing is still to come in a published run: an ask without an outcome had no row."""
    return "missing" if name in (None, "", "pending") else str(name)
