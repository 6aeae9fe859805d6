"""Shorten a reply that goes round in a loop, as the middle rounds say nothing new."""

import re
from itertools import pairwise

SHORT = 4_000  # Characters that are cheap to read whole.

# A sentence or a line. One that never ends is taken in stretches.
_PIECE = re.compile(r"(?s)(?=.)[^\n.!?]{0,240}[^\s.!?]{0,20}[\n.!? ]{0,40}")
_COUNTER = re.compile(r"\d{3,}")  # Too long to be a label.

_Step = tuple[str, str]  # A piece, with the piece before it.


def without_loops(text: str) -> str:
    """Keeps each step's first and last time, and joins only pieces that the reply joined."""
    if len(text) <= SHORT:
        return text
    pieces = _PIECE.findall(text)
    uncounted = {piece: _COUNTER.sub("000", piece) for piece in set(pieces)}
    steps = list(pairwise(["", *map(uncounted.__getitem__, pieces)]))
    kept = [0]
    for start, end in pairwise(_first_and_last_places(steps)):
        kept += _shortcut(steps, start, end)
    return "".join(pieces[place] for place in kept)


def _first_and_last_places(steps: list[_Step]) -> list[int]:
    places = range(len(steps))
    last = dict(zip(steps, places, strict=True))
    first = dict(zip(reversed(steps), reversed(places), strict=True))
    return sorted({*first.values(), *last.values()})


def _shortcut(steps: list[_Step], start: int, end: int) -> list[int]:
    """The places after `start` and up to `end`, less each round that returns to the same step."""
    latest = dict(zip(steps[start:end], range(start, end), strict=True))
    path = [start]
    while path[-1] < end:
        path.append(latest[steps[path[-1]]] + 1)
    return path[1:]
