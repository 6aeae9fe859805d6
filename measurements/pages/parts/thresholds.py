"""Figures that are shown beside a label, with as many digits as keep them on their side of its bar.

94.96% is not "95%" next to "under 95%".
"""

from collection.inputs.protocol import Protocol
from measurements.pages.parts import words

MOST_DIGITS = 9  # as in `stats.arrays.settled`


def reaches(value: float, bar: float) -> bool:
    return round(value, MOST_DIGITS) >= bar


def digits(value: float | None, bar: float, least: int = 2) -> int:
    if value is None:
        return least
    reached = reaches(value, bar)
    faithful = (n for n in range(least, MOST_DIGITS) if (round(value, n) >= bar) == reached)
    return next(faithful, MOST_DIGITS)


def percent_beside(share: float | None, bar: float) -> str:
    return _percent(share, digits(share, bar))


def answered_and_missing(coverage: float, protocol: Protocol) -> tuple[str, str]:
    """A share of asks, beside both thresholds at which a position counts, and the rest."""
    shown = max(digits(coverage, bar) for bar in (protocol.coverage, protocol.strict_coverage))
    return _percent(coverage, shown), _percent(1 - coverage, shown)


def answered(coverage: float, protocol: Protocol) -> str:
    return answered_and_missing(coverage, protocol)[0]


def signed_beside(value: float | None, bar: float) -> str:
    return words.signed(value, digits(value, bar))


def _percent(share: float | None, places: int) -> str:
    return f"{share:.{places - 2}%}" if places > 2 else words.percent(share)
