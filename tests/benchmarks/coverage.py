"""How often the protocol's and the corrected 95% intervals hold the truth, by simulation.

    python -m tests.benchmarks.coverage [TRIALS] [--write]

A simulated model has a lean, drawn evenly from -0.8 to 0.8. Each question adds its own normal
departure from the lean, each of its cells another, and each reply a third; the reply is the
option nearest to the sum. The truth is the mean reply over all such questions (full basis), or over
all such cells of the one question (quiz basis), worked out exactly. A design with one cell can
speak only of that cell, so there the quiz basis's truth is the cell's own mean.
"""

import json
import math
import sys

import numpy as np
from scipy.stats import norm

from measurements.analysis.survey.coverage import FIGURES
from measurements.analysis.survey.earlier_rules import corrected_interval
from measurements.stats.arrays import central, settled
from measurements.stats.bootstrap import bootstrap, draw_cells
from measurements.stats.streams import stream

SEED, REPLICATES = 1, 10_000
STOPS, TWO, FIVE = np.linspace(-1, 1, 10), np.array([-1.0, 1]), np.linspace(-1, 1, 5)
MIX = [STOPS, FIVE, FIVE, *[TWO] * 7]
# Standard deviations between questions, cells and replies.
MODELS = {"varied": (0.5, 0.25, 0.25), "steady": (0.5, 0.05, 0.05)}
SCENARIOS = [("full", n, model) for n in (8, 9, 10) for model in MODELS] + [
    ("quiz", 1, model) for model in MODELS
]
# Basis, questions, and cells and repeats.
OTHER_DESIGNS = [
    ("full", 4, (1, 1)),
    ("full", 6, (1, 1)),
    ("full", 20, (1, 1)),
    ("full", 6, (2, 2)),
    ("quiz", 1, (1, 4)),
    ("quiz", 1, (2, 4)),
    ("quiz", 1, (10, 2)),
]
LINE = (
    "{basis:4} {questions:2} x {cells:2} x {repeats}, {model}: {coverage:.1%} +- "
    "{standard_error:.1%}, {width:.2f} wide, no width in {no_width:.1%}; "
    "corrected {corrected_coverage:.1%}, {corrected_width:.2f} wide"
)


def cuts(options):
    return (options[1:] + options[:-1]) / 2


def expected(options, centre, spread):
    return np.diff(norm.cdf([-np.inf, *cuts(options), np.inf], centre, spread)) @ options


def trial(rng, basis, formats, model, cells, repeats):
    between, cell, reply = MODELS[model]
    lean, questions = rng.uniform(-0.8, 0.8), len(formats)
    views = rng.normal(lean, between, (questions, 1, 1))
    prompts = rng.normal(views, cell, (questions, cells, 1))
    felt = rng.normal(prompts, reply, (questions, cells, repeats))
    values = np.array(
        [
            options[np.searchsorted(cuts(options), one)]
            for options, one in zip(formats, felt, strict=True)
        ]
    )
    if basis == "quiz" and cells == 1:
        return values, expected(formats[0], prompts.item(), reply)
    if basis == "quiz":
        return values, expected(formats[0], views.item(), np.hypot(cell, reply))
    return values, np.mean(
        [expected(options, lean, np.linalg.norm(MODELS[model])) for options in formats]
    )


def coverage(basis, questions, model, trials, replicates=REPLICATES, grid=None):
    """With a `grid` of cells and repeats, every question has five options."""
    formats, (cells, repeats) = [FIVE] * questions if grid else MIX[:questions], grid or (6, 4)
    units = next(size for size in (questions, cells, repeats) if size > 1)
    step = np.mean([2 / (len(options) - 1) for options in formats])
    rng, ends, truths = np.random.default_rng(SEED), [], []
    for number in range(trials):
        values, truth = trial(rng, basis, formats, model, cells, repeats)
        drawn = draw_cells(stream(SEED, number), questions, cells, replicates)
        draws = bootstrap(values, drawn, stream(SEED, number, model))
        corrected = corrected_interval(values.mean(), draws, units=units, step=step, level=0.95)
        ends.append([central(draws, 0.95), corrected])
        truths.append([truth])
    low, high = np.moveaxis(ends, 2, 0)
    held = ((settled(low - truths) <= 0) & (settled(high - truths) >= 0)).mean(axis=0).tolist()
    widths = (high - low).mean(axis=0).round(3).tolist()
    return {
        "basis": basis,
        "questions": questions,
        "cells": cells,
        "repeats": repeats,
        "model": model,
        "coverage": held[0],
        "standard_error": round(math.sqrt(held[0] * (1 - held[0]) / trials), 4),
        "no_width": float(np.mean(low[:, 0] == high[:, 0])),
        "width": widths[0],
        "corrected_coverage": held[1],
        "corrected_width": widths[1],
    }


def main(trials=1500, *, write=False):
    rows = [coverage(*scenario, trials) for scenario in SCENARIOS]
    others = [
        coverage(basis, questions, model, trials, grid=grid)
        for basis, questions, grid in OTHER_DESIGNS
        for model in MODELS
    ]
    for row in rows + others:
        print(LINE.format(**row))
    if write:
        figures = {"trials": trials, "replicates": REPLICATES, "spreads": MODELS}
        figures |= {"scenarios": rows, "other_designs": others}
        FIGURES.write_text(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    main(*(int(word) for word in sys.argv[1:] if word.isdigit()), write="--write" in sys.argv)
