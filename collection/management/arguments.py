"""Arguments that several commands share."""

import math
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable


def number(kind: type[float], least: float, most: float = math.inf) -> Callable[[str], float]:
    """An argument's type: a finite number within these bounds."""
    bounds = f"at least {least:g}" if most == math.inf else f"from {least:g} to {most:g}"

    def checked(text: str) -> float:
        value = kind(text)
        if not (least <= value <= most and math.isfinite(value)):
            raise ArgumentTypeError(f"must be {bounds}")
        return value

    checked.__name__ = "whole number" if kind is int else "number"  # argparse shows it in errors
    return checked


def add_cap_arguments(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--max-cost",
        type=number(float, 0),
        metavar="USD",
        help=(
            "the most that the whole run may spend; the run keeps it. Only a reply that costs more "
            "than both its token budget and its model's dearest so far can pass it"
        ),
    )
    either.add_argument(
        "--no-cap", action="store_true", help="send paid asks without any limit on their cost"
    )
