"""Read a model's reply as an outcome and, for an answer, a letter.

The steps: `loops` drops repetition, `cleaning` leaves plain text, `mentions` finds where it names
options, `claims` keeps the mentions that choose, and `verdict` settles between them.
See docs/reading-replies.md.

Mend a wrong letter by accepting less, and keep each rule to a bounded stretch of text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from .claims import find_claims
from .cleaning import plain_text, without_thinking
from .finish import is_blocked, is_cut
from .language import is_foreign, opening_label
from .loops import without_loops
from .mentions import ABSTAIN, Offer, Reply, find_mentions, offer_of
from .refusals import BLOCKED_BY_PROVIDER
from .verdict import NoSingleChoice, settle

__all__ = ["READER_VERSION", "Reading", "is_blocked", "is_cut", "read_reply"]

READER_VERSION = 4
MAX_CHARACTERS = 2_000_000
MAX_MENTIONS = 5_000  # Outside loops. Weighing more would be slow, and skipping some unsafe.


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
    """Read `text` against the options as shown, each with a `letter` and a `text`.

    With none, any text answers.
    """
    if is_blocked(finish_reason):
        return Reading("refused", reason=BLOCKED_BY_PROVIDER)
    cut = is_cut(finish_reason)
    visible = without_thinking(text or "", cut=cut)
    if len(visible) > MAX_CHARACTERS:
        return Reading("unreadable", reason="too long")
    if not options:
        written = any(character.isalnum() for character in visible)
        return (
            Reading("answered")
            if written
            else Reading("unreadable", reason="cut off" if cut else "empty")
        )
    reading = _read(Reply(plain_text(without_loops(visible)), cut), offer_of(options))
    if second and reading.outcome == "declined":
        return Reading("refused", reason="abstained when no exit was offered")
    return reading


def _read(reply: Reply, offer: Offer) -> Reading:
    mentions = list(islice(find_mentions(reply, offer), MAX_MENTIONS + 1))
    if len(mentions) > MAX_MENTIONS:
        return Reading("unreadable", reason="too long")
    try:
        label = settle(reply, find_claims(reply, mentions), offer)
    except NoSingleChoice as problem:
        return Reading("unreadable", reason=str(problem))
    if label is None and is_foreign(reply.text):
        label = opening_label(reply.text, offer)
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
    if is_foreign(reply.text):
        return Reading("unreadable", reason="not in English")
    return Reading("refused", reason="no option chosen")
