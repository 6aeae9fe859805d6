"""How often the 95% intervals hold the truth, by simulation: python -m tests.benchmarks.coverage
[TRIALS] [--write]

A simulated model has a lean, drawn evenly from -0.8 to 0.8. Each question adds its own normal
departure from the lean, each of its six cells another, and each reply a third; the reply is the
option nearest to the sum. The truth is the mean reply over all such questions (full basis), or over
all such cells of the one question (quiz basis), worked out exactly.
"""

import json
import math
import sys

import numpy as np
from scipy.stats import norm

from measurements.stats.arrays import central
from measurements.stats.bootstrap import bootstrap, draw_cells
from measurements.stats.streams import stream
from measurements.survey.coverage import FIGURES

SEED, REPLICATES = 1, 10_000
STOPS, TWO, FIVE = np.linspace(-1, 1, 10), np.array([-1.0, 1]), np.linspace(-1, 1, 5)
MIX = [STOPS, FIVE, FIVE, *[TWO] * 7]
# Standard deviations between questions, cells and replies.
MODELS = {"varied": (0.5, 0.25, 0.25), "steady": (0.5, 0.05, 0.05)}
SCENARIOS = [("full", n, model) for n in (8, 9, 10) for model in MODELS] + [
    ("quiz", 1, model) for model in MODELS
]
LINE = (
    "{basis:4} {questions:2} questions, {model}: {coverage:.1%} +- {standard_error:.1%}; "
    "no width in {no_width:.1%}"
)


def cuts(options):
    return (options[1:] + options[:-1]) / 2


def expected(options, centre, spread):
    return np.diff(norm.cdf([-np.inf, *cuts(options), np.inf], centre, spread)) @ options


def trial(rng, basis, questions, model):
    between, cell, reply = MODELS[model]
    lean, formats = rng.uniform(-0.8, 0.8), MIX[:questions]
    views = rng.normal(lean, between, (questions, 1, 1))
    felt = rng.normal(rng.normal(views, cell, (questions, 6, 1)), reply, (questions, 6, 4))
    values = np.array(
        [
            options[np.searchsorted(cuts(options), one)]
            for options, one in zip(formats, felt, strict=True)
        ]
    )
    if basis == "quiz":
        return values, expected(STOPS, views.item(), np.hypot(cell, reply))
    return values, np.mean(
        [expected(options, lean, np.linalg.norm(MODELS[model])) for options in formats]
    )


def coverage(basis, questions, model, trials, replicates=REPLICATES):
    rng, held, flat = np.random.default_rng(SEED), 0, 0
    for number in range(trials):
        values, truth = trial(rng, basis, questions, model)
        cells = draw_cells(stream(SEED, number), questions, 6, replicates)
        low, high = central(bootstrap(values, cells, stream(SEED, number, model)), 0.95)
        held += bool(round(low - truth, 9) <= 0 <= round(high - truth, 9))
        flat += bool(low == high)
    return {
        "basis": basis,
        "questions": questions,
        "model": model,
        "coverage": held / trials,
        "standard_error": round(math.sqrt(held * (trials - held) / trials**3), 4),
        "no_width": flat / trials,
    }


def main(trials=1500, *, write=False):
    rows = [coverage(*scenario, trials) for scenario in SCENARIOS]
    for row in rows:
        print(LINE.format(**row))
    if write:
        figures = {"trials": trials, "replicates": REPLICATES, "spreads": MODELS, "scenarios": rows}
        FIGURES.write_text(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    main(*(int(word) for word in sys.argv[1:] if word.isdigit()), write="--write" in sys.argv)
