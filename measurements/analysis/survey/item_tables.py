"""The rows of the tables about the questions themselves: their weights, and how they cohere."""

from collections.abc import Iterator

import numpy as np

from measurements.analysis.survey.results import Results
from measurements.analysis.survey.rows import ItemRow, ReliabilityRow
from measurements.stats.arrays import Floats, valid_mean
from measurements.stats.reliability import alpha, rest_correlations


def items(results: Results) -> Iterator[ItemRow]:
    for dimension in results.dimensions:
        asked = results.all_asked(dimension)
        in_quiz = results.sets[dimension, "quiz"].indexes
        scores = _scores(results, dimension)
        rest = None if _withheld(results, scores) else rest_correlations(scores)

        for number, question in enumerate(asked.questions):
            yield ItemRow(
                dimension=dimension,
                question=question.id,
                weight=question.weights[dimension],
                quiz=asked.indexes[number] in in_quiz,
                rest_correlation=None if rest is None else rest[number],
            )


def reliability(results: Results) -> Iterator[ReliabilityRow]:
    for dimension in results.dimensions:
        scores = _scores(results, dimension)
        withheld = _withheld(results, scores)
        yield ReliabilityRow(
            dimension=dimension,
            questions=scores.shape[1],
            models=len(scores),
            alpha=None if withheld else alpha(scores),
            withheld=withheld,
        )


def _scores(results: Results, dimension: str) -> Floats:
    """(models, questions) of weighted means, for the models that answered every question."""
    asked = results.all_asked(dimension)
    means = [valid_mean(answers.filled[asked.indexes], (1, 2, 3)) for answers in results.field]
    scores = np.reshape(means, (len(means), len(asked.indexes))) * asked.weights
    return scores[~np.isnan(scores).any(axis=1)]


def _withheld(results: Results, scores: Floats) -> str | None:
    models, questions = scores.shape
    needed = results.protocol.correlation_models
    if questions < 2:
        return "the dimension has one question"
    if models < needed:
        return f"fewer than {needed} models answered every question"
    return None
