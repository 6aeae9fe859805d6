"""Two measurements of a simulated model whose true change is known.

A model has a view in each cell, and a reply is the option nearest to that view plus noise. The
second measurement is of the same model, of one that has shifted, or of an unrelated one.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from measurements.stats.changes import SharedAnswers, change_interval, terms_of

LEVEL = 0.95
LEAST_COVERAGE = 0.93


@dataclass(frozen=True)
class Design:
    # The number of options of each question.
    options: tuple[int, ...]
    cells: int
    repeats: int
    repeats_after: int = 0


@dataclass(frozen=True)
class Model:
    # Standard deviations, between cells and between replies.
    cell: float
    reply: float
    # The share of the second measurement's replies that are picked at random.
    lapses: float = 0
    # The share of replies that hold no answer.
    missing: float = 0


DESIGNS = {
    "quiz question": Design((10,), 6, 4),
    "ten questions": Design((10, 2, 2, 2, 2, 2, 2, 4, 4, 4), 6, 4),
    "yes or no": Design((2,), 2, 4),
    "three ratings": Design((5, 5, 5), 2, 2),
    "one prompt": Design((4,), 1, 10),
    "3 against 12": Design((4, 4), 2, 3, 12),
}
MODELS = {
    "steady": Model(0.05, 0.05),
    "varied": Model(0.25, 0.25),
    "noisy": Model(0.25, 1.0),
    "lapsing": Model(0.05, 0.05, lapses=0.1),
    "erratic": Model(0.05, 0.05, lapses=0.5),
    "patchy": Model(0.25, 0.1, missing=0.3),
}
CASES = ("same", "shifted", "unrelated")


@dataclass(frozen=True)
class Coverage:
    held: float
    mean_margin: float
    # The share of its width at which the range would have held the truth in LEAST_COVERAGE.
    width_needed: float


def coverage(design, model, case, trials, seed):
    rng = np.random.default_rng(seed)
    held, margins, errors = [], [], []
    while len(held) < trials:
        questions, truths = zip(
            *(_question(rng, design, model, case, count) for count in design.options), strict=True
        )
        terms = terms_of(questions, [1] * len(questions))
        interval = change_interval(terms, LEVEL) if terms else None
        if interval:
            truth = np.nanmean(truths)
            seen = sum(share * question.change for question, share in terms)
            held.append(interval[0] <= truth <= interval[1])
            margins.append((interval[1] - interval[0]) / 2)
            errors.append(abs(seen - truth) / max(interval[1] - seen, seen - interval[0]))
    return Coverage(np.mean(held), np.mean(margins), np.quantile(errors, LEAST_COVERAGE))


def _question(rng, design, model, case, option_count):
    """Its answers, and its true change over the cells that both sides answered."""
    options = np.linspace(-1, 1, option_count)
    views = _views(rng, design, model)
    if case == "unrelated":
        later_views = _views(rng, design, model)
    else:
        later_views = views + (0.2 if case == "shifted" else 0)

    repeats_after = design.repeats_after or design.repeats
    before, true_before = _asked(rng, views, options, model, design.repeats, 0)
    after, true_after = _asked(rng, later_views, options, model, repeats_after, model.lapses)
    shared = ~np.isnan(before).all(axis=1) & ~np.isnan(after).all(axis=1)
    truth = (true_after - true_before)[shared].mean() if shared.any() else np.nan
    return SharedAnswers(before, after, options[1] - options[0]), truth


def _views(rng, design, model):
    return rng.normal(rng.normal(0, 0.6), model.cell, design.cells)


def _asked(rng, views, options, model, repeats, lapses):
    """Replies shaped (cells, repeats), and each cell's true mean."""
    cuts = (options[1:] + options[:-1]) / 2
    shape = (len(views), repeats)
    replies = options[np.searchsorted(cuts, rng.normal(views[:, None], model.reply, shape))]
    if lapses:
        replies = np.where(rng.random(shape) < lapses, rng.choice(options, shape), replies)
    if model.missing:
        replies[rng.random(shape) < model.missing] = np.nan

    means = -1 + ndtr((views[:, None] - cuts) / model.reply).sum(axis=1) * (options[1] - options[0])
    return replies, means * (1 - lapses)
