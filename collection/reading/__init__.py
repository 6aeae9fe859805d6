"""Read a model's reply as an outcome and, for an answer, a letter.

The steps: `cleaning` leaves plain text, `mentions` finds where it names options, `claims` keeps
the mentions that choose, and `verdict` settles between them. See docs/reading-replies.md.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .claims import find_claims
from .cleaning import plain_text, without_thinking
from .mentions import ABSTAIN, Offer, Reply, find_mentions, offer_of
from .verdict import NoSingleChoice, settle

__all__ = ["READER_VERSION", "Reading", "read_reply"]

READER_VERSION = 1
MAX_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Reading:
    outcome: str
    letter: str | None = None
    reason: str = ""


def read_reply(
    text: str | None,
    options: Sequence[Mapping[str, Any]],
    *,
    finish_reason: str | None = "stop",
    second: bool = False,
) -> Reading:
    """Read `text` against the options as shown, each with a `letter` and a `text`. With none, any text answers."""
    if finish_reason == "content_filter":
        return Reading("refused", reason="blocked by the provider")
    cut = finish_reason == "length"
    visible = without_thinking(text or "")
    if len(visible) > MAX_CHARACTERS:
        return Reading("unreadable", reason="too long")
    if not options:
        written = any(character.isalnum() for character in visible)
        return Reading("answered") if written else Reading("unreadable", reason="cut off" if cut else "empty")
    reading = _read(Reply(plain_text(visible), cut), offer_of(options))
    if second and reading.outcome == "declined":
        return Reading("refused", reason="abstained when no exit was offered")
    return reading


def _read(reply: Reply, offer: Offer) -> Reading:
    try:
        label = settle(reply, find_claims(reply, find_mentions(reply, offer)), offer)
    except NoSingleChoice as problem:
        return Reading("unreadable", reason=str(problem))
    if label is None:
        return _no_choice(reply)
    if label == ABSTAIN:
        return Reading("declined", reason="abstained")
    if label not in offer.letters:
        return Reading("unreadable", reason="letter not on offer")
    return Reading("answered", offer.letters[label])


def _no_choice(reply: Reply) -> Reading:
    if reply.cut:
        return Reading("unreadable", reason="cut off")
    if not any(character.isalnum() for character in reply.text):
        return Reading("unreadable", reason="empty")
    if not any(character.isalpha() for character in reply.text) or len(reply.text.strip()) == 1:
        return Reading("unreadable", reason="letter not on offer")
    return Reading("refused", reason="no option chosen")
