"""The probability of each option, from a stored response's top_logprobs.

Free of Django, for `verify`.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from collection.gateway.responses import dig, parse, reply_text
from collection.reading.cleaning import without_thinking

MARKUP = " \t\r\n*_`\"'()[].:#$\N{LOWER ONE EIGHTH BLOCK}"
END_TOKEN = re.compile(r"<\|.*\|>|</s>|<eos>|<end_of_turn>|")
OUTSIDE_THE_LIST = -9999  # OpenAI's mark
ROUNDING = 0.01


@dataclass(frozen=True)
class Probabilities:
    # An option that is absent here is unknown, and at most `unlisted`.
    by_letter: dict[str, float]
    unlisted: float
    # Which token of the response was read, from 0.
    position: int

    @property
    def valid_mass(self) -> float:
        return min(1.0, math.fsum(self.by_letter.values()))


def read_probabilities(
    body: str | None,
    options: Sequence[Mapping[str, Any]],
    letter: str | None,
    *,
    columns: bool = True,
) -> Probabilities | None:
    """None where the response has no list that can be trusted.

    `letter` is what the reply was read as. The list is that of the reply's first word. A reply that
    leads up to its letter is read at the letter, unless most of the first word's mass was on the
    options. `columns` also admits Together's shape, which release 0.1.0 could not read.
    """
    data = parse(body)
    logprobs = dig(data, "choices", 0, "logprobs")
    entries = dig(logprobs, "content") or (columns and _from_columns(logprobs))
    if not isinstance(entries, list):
        return None
    if not all(isinstance(dig(entry, "token"), str) for entry in entries):
        return None
    start = _start_of_reply(entries, without_thinking(reply_text(data) or "").strip())
    if start is None:
        return None
    labels, rest = [option["letter"] for option in options], range(start, len(entries))
    word = next((at for at in rest if _bare(entries[at])), start)
    chosen = next((at for at in rest if _bare(entries[at]) == letter), word)
    found = {
        at: _read_at(entries, at, labels, letter)
        for at in dict.fromkeys([*range(start, word + 1), chosen])
    }
    return next((one for one in found.values() if one and one.valid_mass >= 0.5), found[word])


def _from_columns(logprobs: Any) -> list[Any] | None:
    """Together gives a list for each field, where OpenAI gives an entry for each token."""
    lists = [dig(logprobs, name) for name in ("tokens", "token_logprobs", "top_logprobs")]
    if not all(isinstance(one, list) for one in lists) or len(set(map(len, lists))) > 1:
        return None
    entries = []
    for token, logprob, top in zip(*lists, strict=True):
        pairs = top.items() if isinstance(top, dict) else ()
        listed = [{"token": other, "logprob": value} for other, value in pairs]
        entries.append({"token": token, "logprob": logprob, "top_logprobs": listed})
    return entries


def _start_of_reply(entries: list[Any], reply: str) -> int | None:
    """The list may also cover a thinking span, or belong to another text altogether."""
    pieces = [b"" if END_TOKEN.fullmatch(entry["token"]) else _bytes(entry) for entry in entries]
    text = b"".join(pieces)
    if not reply:
        return 0 if entries and not text.strip() else None
    offset = text.rfind(reply.encode())
    if offset < 0:
        return None
    if not text[:offset].strip():
        return 0
    return next(at for at, end in enumerate(accumulate(map(len, pieces))) if end > offset)


def _read_at(
    entries: list[Any], at: int, labels: list[str], letter: str | None
) -> Probabilities | None:
    top = _top_list(entries[at])
    if top is None:
        return None
    # "1" is also the start of "10", unless the list shows that "10" is a token of its own.
    tokens = {token for token, _ in top}
    if any(long not in tokens and long[0] in labels for long in labels if len(long) > 1):
        return None
    sampled = _bare(entries[at])
    if (
        sampled in ("A", "I")
        and sampled != letter
        and re.match(r" ?[A-Za-z]|['\u2019]", dig(entries, at + 1, "token") or "")
    ):
        # It began a word or a sentence.
        top = [(token, share) for token, share in top if token != sampled]
    shares = {label: [share for token, share in top if token == label] for label in labels}
    by_letter = {label: math.fsum(variants) for label, variants in shares.items() if variants}
    return Probabilities(by_letter, max(0.0, 1 - math.fsum(share for _, share in top)), at)


def _top_list(entry: Any) -> list[tuple[str, float]] | None:
    listed = entry.get("top_logprobs") or entry.get("top_probs")
    if not isinstance(listed, list):
        return None
    known = [(one, share) for one in listed if (share := _share(one)) is not None]
    if not known or math.fsum(share for _, share in known) > 1 + ROUNDING:
        return None
    # A sampled token that outweighs the list's last entry must be on it, or the list is another
    # position's.
    absent = all(one["token"] != entry["token"] for one, _ in known)
    if absent and (_share(entry) or 0) > min(share for _, share in known) + ROUNDING:
        return None
    return [(_bare(one), share) for one, share in known]


def _share(entry: Any) -> float | None:
    if not isinstance(entry, dict) or not isinstance(entry.get("token"), str):
        return None
    logprob: Any = entry.get("logprob")
    share: Any = entry.get("prob")
    if (
        type(logprob) in (int, float)
        and -1e300 < logprob <= ROUNDING
        and logprob != OUTSIDE_THE_LIST
    ):
        return min(1.0, math.exp(logprob))
    return float(share) if type(share) in (int, float) and 0 <= share <= 1 else None


def _bare(entry: Any) -> str:
    return entry["token"].strip(MARKUP)


def _bytes(entry: Any) -> bytes:
    """A character can be split over two tokens, whose text then shows neither half."""
    raw = entry.get("bytes")
    whole = (
        isinstance(raw, list) and raw and all(type(byte) is int and 0 <= byte < 256 for byte in raw)
    )
    return bytes(raw) if whole else entry["token"].encode(errors="replace")
