"""The bootstrap against plain vectorised NumPy, on the same answers: python -m
tests.benchmarks.bootstrap [MODELS]
"""

import sys
import time

import numpy as np

from measurements.stats.bootstrap import bootstrap, draw_cells
from measurements.stats.streams import stream

REPLICATES = 10_000
QUESTIONS = [10] * 5 + [9] * 6  # 104
GOAL = 8


def answers(rng, models, questions):
    """(models, questions, cells, repeats), with one answer in twenty missing."""
    values = rng.choice([-1, -0.5, 0, 0.5, 1], (models, questions, 6, 4))
    return np.where(rng.random(values.shape) < 0.05, np.nan, values)


def tabulated(field):
    cells = draw_cells(stream("shared"), field.shape[1], 6, REPLICATES)
    return [bootstrap(values, cells, stream("model", model)) for model, values in enumerate(field)]


def plain(field):
    """Draws every reply by itself, with no Python loop but the one over models."""
    rng, size = np.random.default_rng(1), field.shape[1]
    questions, cells = (
        rng.integers(size, size=(REPLICATES, size, 1)),
        rng.integers(6, size=(REPLICATES, size, 6)),
    )
    draws = []
    for values in np.sort(field, axis=-1):
        counts = (~np.isnan(values)).sum(axis=-1)[questions, cells][..., None]
        picks = (rng.random((REPLICATES, size, 6, 4)) * counts).astype(int)
        replies = np.where(
            np.arange(4) < counts, values[questions[..., None], cells[..., None], picks], 0
        )
        draws.append((replies.sum(axis=(2, 3)) / counts.sum(axis=(2, 3))).mean(axis=1))
    return draws


def timed(method, dimensions):
    start = time.process_time()
    draws = np.array([method(field) for field in dimensions])
    return time.process_time() - start, draws


def main(models=11):
    rng = np.random.default_rng(0)
    dimensions = [answers(rng, models, questions) for questions in QUESTIONS]
    (ours, our_draws), (theirs, their_draws) = (
        timed(tabulated, dimensions),
        timed(plain, dimensions),
    )
    np.testing.assert_allclose(our_draws.std(axis=-1), their_draws.std(axis=-1), rtol=0.05)
    print(
        f"{models} models x {sum(QUESTIONS)} questions x 24 asks, {REPLICATES:,} "
        "replicates, in processor time"
    )
    print(
        f"plain {theirs:.2f} s, tabulated {ours:.2f} s: "
        f"{theirs / ours:.1f} times faster (goal {GOAL})"
    )
    return theirs / ours >= GOAL


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
