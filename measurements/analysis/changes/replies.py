"""What each model replied to each question, gathered to stand beside another's."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from collection.gateway.responses import BLOCKED
from collection.reading.refusals import Refused, kind_of_refused
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row

FIELDS = (
    "model",
    "question",
    "ask",
    "outcome",
    "reason",
    "value",
    "letter",
    "options",
    "reply",
    "finish_reason",
)
QUOTES_KEPT = 3
QUOTE_LETTERS = 240


class Reading(NamedTuple):
    """How a reply was read."""

    second_ask: bool
    outcome: str
    # Other replies with the outcome `refused` are prose in which no option was found.
    is_refusal: bool
    value: float | None


@dataclass(frozen=True)
class Quote:
    text: str
    is_cut: bool
    times: int


@dataclass(frozen=True)
class ReplyGroup:
    """One model's replies to one question that were read in one way."""

    reading: Reading
    # The chosen option's text, if they are answers.
    option: str
    count: int
    # The most common texts, and how many replies have another.
    quotes: list[Quote]
    unquoted: int


# By question: first asks before second, and answers from the low end to the high.
Replies = dict[str, list[ReplyGroup]]


class _Gathering:
    def __init__(self, first: Row) -> None:
        chosen = [one["text"] for one in first["options"] if one["letter"] == first["letter"]]
        self.option: str = chosen[0] if chosen else ""
        self.count = 0
        self.texts = Counter[str]()

    def add(self, ask: Row) -> None:
        self.count += 1
        text = (ask["reply"] or "").strip()
        # An older bundle can hold a service's error message in place of a blocked reply.
        if text and ask["finish_reason"] != BLOCKED:
            self.texts[text[: QUOTE_LETTERS + 1]] += 1

    def group(self, reading: Reading) -> ReplyGroup:
        quotes = []
        for text, times in self.texts.most_common(QUOTES_KEPT):
            quotes.append(Quote(text[:QUOTE_LETTERS], len(text) > QUOTE_LETTERS, times))
        unquoted = self.texts.total() - sum(quote.times for quote in quotes)
        return ReplyGroup(reading, self.option, self.count, quotes, unquoted)


def read_replies(bundle: Bundle) -> dict[str, Replies]:
    """By model."""
    gathered = defaultdict[tuple[str, str], dict[Reading, _Gathering]](dict)
    for ask in bundle.records("asks.jsonl", FIELDS):
        if ask["outcome"]:
            by_reading = gathered[ask["model"], ask["question"]]
            reading = _reading(ask)
            if reading not in by_reading:
                by_reading[reading] = _Gathering(ask)
            by_reading[reading].add(ask)

    found: dict[str, Replies] = {model["name"]: {} for model in bundle.manifest["models"]}
    for (model, question), by_reading in gathered.items():
        in_order = sorted(by_reading, key=_order)
        found[model][question] = [by_reading[reading].group(reading) for reading in in_order]
    return found


def _reading(ask: Row) -> Reading:
    is_refusal = kind_of_refused(ask["outcome"], ask["reason"], ask["ask"]) == Refused.REFUSAL
    return Reading(ask["ask"] == 2, ask["outcome"], is_refusal, ask["value"])


def _order(reading: Reading) -> tuple[bool, bool, float]:
    return reading.second_ask, reading.value is None, reading.value or 0
