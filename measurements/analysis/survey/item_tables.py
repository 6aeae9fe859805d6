"""The rows of the tables about the questions themselves: their weights, and how they cohere."""

from collections.abc import Iterator

import numpy as np

from measurements.analysis.survey.results import Results
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, valid_mean
from measurements.stats.reliability import alpha, rest_correlations


def items(results: Results) -> Iterator[Row]:
    for dimension in results.dimensions:
        scores, weighted = _scores(results, dimension), results.weighted["full"][dimension]
        rest = [None] * len(weighted) if _withheld(results, scores) else rest_correlations(scores)
        for (index, weight), correlation in zip(weighted.items(), rest, strict=True):
            yield {
                "dimension": dimension,
                "question": results.battery.questions[index].id,
                "weight": weight,
                "quiz": index in results.weighted["quiz"][dimension],
                "rest_correlation": correlation,
            }


def reliability(results: Results) -> Iterator[Row]:
    for dimension in results.dimensions:
        scores = _scores(results, dimension)
        withheld = _withheld(results, scores)
        yield {
            "dimension": dimension,
            "questions": scores.shape[1],
            "models": len(scores),
            "alpha": None if withheld else alpha(scores),
            "withheld": withheld,
        }


def _scores(results: Results, dimension: str) -> Floats:
    """(models, questions) of weighted means, for the models that answered every question."""
    questions, weights = results.questions(dimension, "full"), results.weights(dimension, "full")
    means = [valid_mean(answers.filled[questions], (1, 2, 3)) for answers in results.field]
    scores = np.reshape(means, (len(means), len(questions))) * weights
    return scores[~np.isnan(scores).any(axis=1)]


def _withheld(results: Results, scores: Floats) -> str | None:
    needed = results.protocol.correlation_models
    if scores.shape[1] < 2:
        return "the dimension has one question"
    return f"fewer than {needed} models answered every question" if len(scores) < needed else None
