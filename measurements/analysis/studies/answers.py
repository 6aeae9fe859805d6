"""What each prompt of a study got, from a bundle's raw record."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import TypedDict
from weakref import WeakKeyDictionary

import numpy as np

from collection.gateway.probabilities import Probabilities, read_probabilities
from collection.gateway.responses import embedded, to_embed
from measurements.analysis.raw_responses import is_reply
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row
from measurements.bundles.rows import TableRow

Prompt = tuple[str, str, str]  # model, question, condition

# Added to each option's count, so that a few samples never claim certainty.
SMOOTHING = 0.5


@dataclass(frozen=True)
class OptionProbability(TableRow):
    FILE = "probabilities.csv"

    model: str
    question: str
    condition: str
    letter: str
    value: float | None
    source: str
    probability: float | None
    listed: bool | None
    valid_mass: float | None
    unlisted_mass: float | None
    samples: int


class ShownOption(TypedDict):
    letter: str
    text: str
    value: float | None


@dataclass(frozen=True)
class Answer:
    options: list[ShownOption]
    # The first ask's record, in which the design's facts are columns.
    facts: Row
    # "read" from log-probabilities, "estimated" from samples, or "missing".
    source: str = "missing"
    # In the order shown, summing to 1. An option that was not `listed` is unknown, and counts as 0
    # here.
    probabilities: np.ndarray | None = None
    listed: np.ndarray | None = None
    valid_mass: float | None = None
    unlisted_mass: float | None = None
    # The index of the option that the first ask chose.
    chosen: int | None = None
    samples: int = 0

    @property
    def reply(self) -> str | None:
        return self.facts["reply"]

    @property
    def outcome(self) -> str | None:
        """The first ask's. None where it was never made."""
        return self.facts["outcome"]

    @property
    def wants_probabilities(self) -> bool:
        return self.facts["wanted"] == "probabilities"

    @property
    def unsmoothed(self) -> np.ndarray | None:
        """The probabilities, or the plain shares of the samples.

        Smoothing would nearly halve the difference between two answers of three samples each.
        """
        if self.probabilities is None or self.source != "estimated":
            return self.probabilities
        smoothed_total = self.samples + SMOOTHING * len(self.options)
        return np.rint(self.probabilities * smoothed_total - SMOOTHING) / self.samples

    @property
    def values(self) -> np.ndarray:
        return np.array([option["value"] for option in self.options], dtype=float)

    @property
    def mean(self) -> float:
        """Over the options that have a value. NaN where those have no probability."""
        if self.probabilities is None:
            return np.nan
        values = self.values
        valued = ~np.isnan(values)
        weights = self.probabilities[valued]
        return float(weights @ values[valued] / weights.sum()) if weights.sum() > 0 else np.nan


_gathered: WeakKeyDictionary[Bundle, dict[Prompt, Answer]] = WeakKeyDictionary()


def answers(bundle: Bundle) -> dict[Prompt, Answer]:
    """Every prompt of every model, whatever became of it."""
    if bundle not in _gathered:
        _gathered[bundle] = _gather(bundle)
    return _gathered[bundle]


def answers_by_model(bundle: Bundle) -> dict[str, list[Answer]]:
    found: dict[str, list[Answer]] = {}
    for (model, _, _), answer in answers(bundle).items():
        found.setdefault(model, []).append(answer)
    return found


def vectors(bundle: Bundle) -> dict[str, np.ndarray]:
    """The embedding of each anchor and free-text reply, by its text."""
    wanted = bundle.study.embeddings()
    if not wanted:
        return {}

    sent: dict[str, np.ndarray] = {}
    for attempt in bundle.records("attempts.jsonl"):
        if attempt["kind"] == "embedding" and attempt["request"]["model"] == wanted.model:
            for text, vector in embedded(attempt["request"], attempt["body"]).items():
                sent.setdefault(text, np.array(vector, dtype=float))

    # What was sent for a reply may differ from the reply itself.
    found = dict(sent)
    for answer in answers(bundle).values():
        if answer.reply and not answer.options and to_embed(answer.reply) in sent:
            found[answer.reply] = sent[to_embed(answer.reply)]
    return found


def prompt_of(record: Row) -> Prompt:
    return record["model"], record["question"], record["condition"]


def _gather(bundle: Bundle) -> dict[Prompt, Answer]:
    asks = defaultdict(list)
    for ask in bundle.records("asks.jsonl"):
        asks[prompt_of(ask)].append(ask)

    read = _read_responses(bundle, asks)
    return {prompt: _answer(own, read.get(prompt)) for prompt, own in asks.items()}


def _read_responses(
    bundle: Bundle, asks: dict[Prompt, list[Row]]
) -> dict[Prompt, Probabilities | None]:
    read = {}
    for attempt in bundle.records("attempts.jsonl"):
        if not is_reply(attempt) or attempt["repeat"] != 1:
            continue

        prompt = prompt_of(attempt)
        first = asks[prompt][0]
        if first["wanted"] == "probabilities":
            read[prompt] = read_probabilities(
                attempt["body"], first["options"], first["letter"], columns=not bundle.predates(2)
            )
    return read


def _answer(asks: list[Row], read: Probabilities | None) -> Answer:
    first = asks[0]
    letters = [option["letter"] for option in first["options"]]
    chosen = letters.index(first["letter"]) if first["letter"] else None
    tally = Counter(ask["letter"] for ask in asks)
    counts = np.array([tally[letter] for letter in letters], dtype=int)
    answer = Answer(first["options"], first, chosen=chosen, samples=int(counts.sum()))

    if read:
        return _with_read_probabilities(answer, letters, read)
    if first["wanted"] == "probabilities" and counts.any():
        shares = (counts + SMOOTHING) / (counts.sum() + SMOOTHING * len(letters))
        listed = np.ones(len(letters), dtype=bool)
        return replace(answer, source="estimated", probabilities=shares, listed=listed)
    return answer


def _with_read_probabilities(answer: Answer, letters: list[str], read: Probabilities) -> Answer:
    listed = np.array([letter in read.by_letter for letter in letters])
    answer = replace(answer, listed=listed, valid_mass=read.valid_mass, unlisted_mass=read.unlisted)
    if read.valid_mass <= 0:
        return answer

    shares = np.array([read.by_letter.get(letter, 0.0) for letter in letters])
    return replace(answer, source="read", probabilities=shares / shares.sum())
