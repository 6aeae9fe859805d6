"""Simulated models whose true figures are known exactly. Nothing here uses the product's code.

A model has a lean on a dimension. Each question adds its own normal departure from the lean, each
of its cells another, and each reply a third. The reply is the option nearest to the sum, unless the
model lapses and picks any option. The true position is the mean reply over all such questions (full
basis), or over all such cells of the questions asked (quiz basis). A design with one cell can speak
only of that cell.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

SHIPPED_MIX = (10, 5, 5, 2, 2, 2, 2, 2, 2)


@dataclass(frozen=True)
class Model:
    # Standard deviations between questions, cells and replies.
    questions: float
    cells: float
    replies: float
    # The shares of replies that pick at random, and that are no answer.
    lapses: float = 0
    missing: float = 0


MODELS = {
    "steady": Model(0.5, 0.05, 0.05),
    "varied": Model(0.5, 0.25, 0.25),
    "noisy": Model(0.5, 0.3, 0.7),
    # As at a temperature of zero: one prompt nearly always gets one reply.
    "repetitive": Model(0.5, 0.15, 0.001),
    "lapsing": Model(0.5, 0.05, 0.05, lapses=0.05, missing=0.25),
}


@dataclass(frozen=True)
class Design:
    basis: str
    # How many options each question has.
    options: tuple[int, ...]
    cells: int
    repeats: int
    weighted: bool = False

    @property
    def weights(self):
        cycle = [1.0, -2.0, 0.5] if self.weighted else [1.0]
        return np.resize(cycle, len(self.options))

    def spreads(self, model):
        """Between questions, cells and replies, of what this design samples."""
        if self.basis == "full":
            return model.questions, model.cells, model.replies
        return 0, model.cells if self.cells > 1 else 0, model.replies


def true_position(design, model, leans):
    spread = np.linalg.norm(design.spreads(model))
    means = []
    for options in design.options:
        step = 2 / (options - 1)
        cuts = -1 + step * (np.arange(options - 1) + 0.5)
        means.append(-1 + step * ndtr((leans[..., None] - cuts) / spread).sum(axis=-1))
    return (1 - model.lapses) * np.average(means, axis=0, weights=abs(design.weights))


def leans_for(design, model, positions):
    """The leans that give this model those true positions."""
    grid = np.linspace(-6, 6, 4001)
    return np.interp(positions, true_position(design, model, grid), grid)


def departures(rng, design, dimensions):
    """How each question departs from the lean, in standard units. Models share them."""
    return rng.normal(size=(dimensions, len(design.options), 1, 1))


def replies(rng, design, model, leans, shared):
    """(dimensions, questions, cells, repeats) of values. A negative weight reverses a question."""
    between_questions, between_cells, between_replies = design.spreads(model)
    shape = (len(leans), len(design.options), design.cells, design.repeats)
    felt = leans[:, None, None, None] + between_questions * shared
    felt = felt + between_cells * rng.normal(size=(*shape[:3], 1))
    felt = felt + between_replies * rng.normal(size=shape)

    last = np.array(design.options)[:, None, None] - 1
    chosen = np.clip(np.rint((felt + 1) / 2 * last), 0, last)
    chosen = np.where(rng.random(shape) < model.lapses, rng.integers(0, last + 1, shape), chosen)
    values = (2 * chosen / last - 1) * np.sign(design.weights)[:, None, None]
    return np.where(rng.random(shape) < model.missing, np.nan, values)


def option_chances(rng, model, options, order_effects):
    """(questions, phrasings, orders, options) for a model that leans a little to the second pole.

    Each question has its own order effect, which pushes the two orders apart.
    """
    count = len(options)
    centres = rng.normal(0.3, model.questions, (count, 1, 1))
    centres = centres + rng.normal(0, model.cells, (count, 3, 2))
    centres = centres + order_effects[:, None, None] * np.array([1, -1])

    # The options lie on a grid of 37 values, which holds ten stops and five degrees alike.
    chances = np.zeros((count, 3, 2, 37))
    for number in np.unique(options):
        places = np.linspace(0, 36, number).astype(int)
        values = np.linspace(-1, 1, number)
        cuts = np.array([-np.inf, *(values[1:] + values[:-1]) / 2, np.inf])
        below = ndtr((cuts - centres[options == number][..., None]) / model.replies)
        within = np.zeros((*below.shape[:3], 37))
        within[..., places] = (1 - model.lapses) * np.diff(below) + model.lapses / number
        chances[options == number] = within
    return chances


def sample(rng, chances, repeats):
    """(questions, phrasings, orders, repeats) of values."""
    uniform = rng.random((*chances.shape[:3], repeats, 1))
    places = (uniform > chances.cumsum(axis=-1)[..., None, :-1]).sum(axis=-1)
    return places / 18 - 1


def true_checks(chances):
    """The three consistency checks and the signal check's agreement, over all these questions."""

    def contrast(first, second):
        return np.mean(((first - second) ** 2).sum(axis=-1) / 2)

    values = np.linspace(-1, 1, 37)
    means = (chances @ values).mean(axis=1)
    squares = (chances @ values**2).mean(axis=1)
    return {
        "repeat": np.mean(1 - (chances**2).sum(axis=-1)),
        "wording": contrast(chances, np.roll(chances, 1, axis=1)),
        "order": contrast(chances[:, :, 0], chances[:, :, 1]),
        "agreement": means.prod(axis=1).mean() / squares.mean(),
    }
