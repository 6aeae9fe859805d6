"""Each quiz question's exact position beside the sampled one, in a run with probabilities."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from collection.designs.survey import STOPS
from collection.gateway.probabilities import read_probabilities
from measurements.analysis.reply_audit import is_reply, key_of
from measurements.analysis.survey.results import Results
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, ratio, valid_mean
from measurements.stats.distributions import composite, consensus
from measurements.stats.positions import position

VALUES = np.linspace(-1, 1, STOPS)


@dataclass(frozen=True)
class Read:
    """One first ask's probabilities."""

    phrasing: int
    order: int
    # From the stop at -1 to the one at +1, and not renormalised.
    masses: Floats
    unlisted: float


def exact_positions(inputs: Bundle, results: Results) -> Iterator[Row]:
    found = _read_responses(inputs)
    quiz = [question for question in results.battery.questions if question.format == "scale"]
    for answers, question in product(results.field, quiz):
        reads = found[answers.model, question.id]
        sampled = position(answers.first[[results.index[question.id]]])
        exact = _mean(reads)
        yield _spread(reads) | {
            "model": answers.model,
            "question": question.id,
            "dimension": question.dimension,
            "exact": exact,
            "sampled": sampled.position,
            "gap": sampled.position - exact,
            "answers": sampled.answers,
            "asks_read": len(reads),
            "cells_read": len({(read.phrasing, read.order) for read in reads}),
            "failure_rate": float(
                valid_mean(np.array([max(0, 1 - read.masses.sum()) for read in reads]))
            ),
            "unlisted_mass": float(valid_mean(np.array([read.unlisted for read in reads]))),
            **{
                f"order_{order}_exact": _mean([read for read in reads if read.order == order])
                for order in (1, 2)
            },
        }


def _read_responses(inputs: Bundle) -> dict[tuple[str, str], list[Read]]:
    asks = {
        key_of(ask): ask
        for ask in inputs.records("asks.jsonl")
        if ask["format"] == "scale" and ask["ask"] == 1
    }
    found = defaultdict(list)
    for attempt in filter(is_reply, inputs.records("attempts.jsonl")):
        ask = asks.get(key_of(attempt))
        read = ask and read_probabilities(
            attempt["body"], ask["options"], ask["letter"], columns=not inputs.predates(2)
        )
        if ask and read:
            stops = sorted(ask["options"], key=lambda option: option["value"])
            masses = np.array([read.by_letter.get(stop["letter"], 0.0) for stop in stops])
            found[ask["model"], ask["question"]].append(
                Read(ask["phrasing"], ask["order"], masses, read.unlisted)
            )
    return found


def _pooled(reads: list[Read]) -> Floats:
    """Renormalised after pooling, so that a prompt that is seldom answered weighs little."""
    masses = sum((read.masses for read in reads), np.zeros(STOPS))
    return ratio(masses, masses.sum())


def _mean(reads: list[Read]) -> float:
    return float(np.sum(_pooled(reads) * VALUES))


def _spread(reads: list[Read]) -> Row:
    chances = _pooled(reads)
    if np.isnan(chances).any():
        return {"consensus": None, "entropy": None}
    return {"consensus": consensus([chances]), "entropy": composite([chances]).entropy}
