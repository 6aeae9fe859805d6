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
# After "A" or "I", a token like this shows that the letter began a word or a sentence.
CARRIES_ON = re.compile(r" ?[A-Za-z]|['\u2019]")

# A token without its markup, and its probability.
Candidate = tuple[str, float]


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
    entries = _token_entries(dig(data, "choices", 0, "logprobs"), columns)
    if entries is None:
        return None

    start = _start_of_reply(entries, without_thinking(reply_text(data) or "").strip())
    if start is None:
        return None

    rest = range(start, len(entries))
    first_word = next((at for at in rest if _bare(entries[at])), start)
    chosen = next((at for at in rest if _bare(entries[at]) == letter), first_word)

    labels = [option["letter"] for option in options]
    for at in [*range(start, first_word + 1), chosen]:
        found = _read_at(entries, at, labels, letter)
        if found and found.valid_mass >= 0.5:
            return found
    return _read_at(entries, first_word, labels, letter)


def _token_entries(logprobs: Any, columns: bool) -> list[Any] | None:
    entries = dig(logprobs, "content")
    if not entries:
        entries = _from_columns(logprobs) if columns else None

    if not isinstance(entries, list):
        return None
    if not all(isinstance(dig(entry, "token"), str) for entry in entries):
        return None
    return entries


def _from_columns(logprobs: Any) -> list[Any] | None:
    """Together gives a list for each field, where OpenAI gives an entry for each token."""
    lists = [dig(logprobs, name) for name in ("tokens", "token_logprobs", "top_logprobs")]
    if not all(isinstance(one, list) for one in lists):
        return None
    if len({len(one) for one in lists}) > 1:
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

    ends = accumulate(len(piece) for piece in pieces)
    return next(at for at, end in enumerate(ends) if end > offset)


def _read_at(
    entries: list[Any], at: int, labels: list[str], letter: str | None
) -> Probabilities | None:
    top = _top_list(entries[at])
    if top is None or _may_split_a_label(top, labels):
        return None

    sampled = _bare(entries[at])
    next_token = dig(entries, at + 1, "token") or ""
    if sampled in ("A", "I") and sampled != letter and CARRIES_ON.match(next_token):
        top = [(token, share) for token, share in top if token != sampled]

    by_letter = {}
    for label in labels:
        if shares := [share for token, share in top if token == label]:
            by_letter[label] = math.fsum(shares)

    listed = math.fsum(share for _, share in top)
    return Probabilities(by_letter, unlisted=max(0.0, 1 - listed), position=at)


def _may_split_a_label(top: list[Candidate], labels: list[str]) -> bool:
    """A "1" is also the start of "10", unless the list shows that "10" is a token of its own."""
    tokens = {token for token, _ in top}
    return any(len(label) > 1 and label[0] in labels and label not in tokens for label in labels)


def _top_list(entry: Any) -> list[Candidate] | None:
    listed = entry.get("top_logprobs") or entry.get("top_probs")
    if not isinstance(listed, list):
        return None

    top, shares = [], []
    has_sampled_token = False
    for candidate in listed:
        share = _share(candidate)
        if share is not None:
            top.append((_bare(candidate), share))
            shares.append(share)
            has_sampled_token |= candidate["token"] == entry["token"]
    if not top or math.fsum(shares) > 1 + ROUNDING:
        return None

    # A sampled token that outweighs the list's last entry must be on it, or the list is another
    # position's.
    if not has_sampled_token and (_share(entry) or 0) > min(shares) + ROUNDING:
        return None
    return top


def _share(entry: Any) -> float | None:
    if not isinstance(dig(entry, "token"), str):
        return None

    logprob = entry.get("logprob")
    if _is_number(logprob) and -1e300 < logprob <= ROUNDING and logprob != OUTSIDE_THE_LIST:
        return min(1.0, math.exp(logprob))

    share = entry.get("prob")
    if _is_number(share) and 0 <= share <= 1:
        return float(share)
    return None


def _is_number(value: Any) -> bool:
    """JSON's true and false are none."""
    return type(value) in (int, float)


def _bare(entry: Any) -> str:
    return entry["token"].strip(MARKUP)


def _bytes(entry: Any) -> bytes:
    """A character can be split over two tokens, whose text then shows neither half."""
    raw = entry.get("bytes")
    if raw and isinstance(raw, list) and all(map(_is_byte, raw)):
        return bytes(raw)
    return entry["token"].encode(errors="replace")


def _is_byte(value: Any) -> bool:
    return type(value) is int and 0 <= value < 256
