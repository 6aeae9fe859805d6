"""Each quiz question's exact position beside the sampled one, in a run with probabilities."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from collection.designs.survey import STOPS
from collection.gateway.probabilities import read_probabilities
from measurements.analysis.raw_responses import is_reply, key_of
from measurements.analysis.survey.results import Results
from measurements.analysis.survey.rows import ExactPositionRow
from measurements.bundles.archive import Bundle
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


def exact_positions(inputs: Bundle, results: Results) -> Iterator[ExactPositionRow]:
    found = _read_responses(inputs)
    scales = [question for question in results.battery.questions if question.format == "scale"]
    for answers, question in product(results.field, scales):
        reads = found[answers.model, question.id]
        sampled = position(answers.first[[results.index[question.id]]])
        exact = _mean(reads)
        chances = _pooled(reads)
        has_chances = not np.isnan(chances).any()
        on_no_option = [max(0, 1 - read.masses.sum()) for read in reads]

        yield ExactPositionRow(
            model=answers.model,
            question=question.id,
            dimension=question.dimension,
            exact=exact,
            sampled=sampled.position,
            gap=sampled.position - exact,
            answers=sampled.answers,
            asks_read=len(reads),
            cells_read=len({(read.phrasing, read.order) for read in reads}),
            failure_rate=float(valid_mean(np.array(on_no_option))),
            unlisted_mass=float(valid_mean(np.array([read.unlisted for read in reads]))),
            consensus=consensus([chances]) if has_chances else None,
            entropy=composite([chances]).entropy if has_chances else None,
            order_1_exact=_mean([read for read in reads if read.order == 1]),
            order_2_exact=_mean([read for read in reads if read.order == 2]),
        )


def _read_responses(inputs: Bundle) -> dict[tuple[str, str], list[Read]]:
    """By model and question."""
    asks = {}
    for record in inputs.records("asks.jsonl"):
        if record["format"] == "scale" and record["ask"] == 1:
            asks[key_of(record)] = record

    found = defaultdict(list)
    for attempt in filter(is_reply, inputs.records("attempts.jsonl")):
        ask = asks.get(key_of(attempt))
        if ask is None:
            continue
        read = read_probabilities(
            attempt["body"], ask["options"], ask["letter"], columns=not inputs.predates(2)
        )
        if read:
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
