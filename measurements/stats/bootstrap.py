"""The paired hierarchical bootstrap: questions, then cells, then replies.

It gives the published method's plain percentiles. The interval that covers is in calibration.py.

Four replies can be resampled in 256 ways, so each cell's possible sums are tabulated and one random
byte picks among them. A sum is a whole number that also holds its count of replies: one look-up
fetches both, and adding is exact. A design too large for the tables draws its replies one by one.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import Floats, Integers, ratio, valid
from measurements.stats.streams import below, octets

WAYS = 256
# Drawn questions at a time, so that the work stays in the processor's cache. It decides which
# random byte goes to which draw, so it is part of the bundle format: another value moves published
# intervals.
BATCH = 16_384

# From the lowest bit up: the sum of (value + 1) in UNITs, the count of replies, and a mark that
# says to draw again.
UNIT = 9 * 2**42  # holds ninths and halves exactly, and any other value to 13 decimals
COUNT_BIT = 53
AGAIN = 1 << 59
TABLED_CELLS, TABLED_REPEATS = 6, 8

Starts = NDArray[np.unsignedinteger]
# For each drawn question and replicate: the sum of its drawn replies in UNITs, and their count.
Pooled = tuple[Integers, Integers]


def draw_cells(
    source: np.random.PCG64, questions: int, cells: int, replicates: int, *, fixed: bool = False
) -> Starts:
    """The draws that all models share. `fixed` takes every question once instead of drawing them.

    Each of (cells, questions, replicates) says where a drawn cell's sums start.
    """
    kind = np.uint16 if questions * cells <= WAYS else np.uint32
    question = below(source, questions, (questions, replicates)).astype(kind)
    if fixed:
        question[:] = np.arange(questions)[:, None]
    if cells <= TABLED_CELLS:
        within = every_choice(cells).take(below(source, cells**cells, question.shape), axis=1)
    else:
        within = np.stack([below(source, cells, question.shape).astype("u1") for _ in range(cells)])
    return np.multiply(np.multiply(question, kind(cells)) + within, kind(WAYS))


def bootstrap(
    values: Floats, cells: Starts, source: np.random.PCG64, weights: Floats | None = None
) -> Floats:
    """One position for each replicate of `cells`, NaN where no drawn cell has an answer."""
    by_cell = values.reshape(-1, values.shape[-1])
    if len(cells) <= TABLED_CELLS and by_cell.shape[1] <= TABLED_REPEATS:
        sums, counts = _from_tables(by_cell, cells, source)
    else:
        sums, counts = _one_by_one(by_cell, cells, source)

    # A drawn question with no answer adds nothing, and is not counted.
    means = sums / np.maximum(counts, 1)
    if weights is None or np.all(weights == 1):
        return (ratio(means.sum(axis=0), np.count_nonzero(counts, axis=0)) - UNIT) / UNIT

    drawn_questions = cells[0] // (WAYS * len(cells))
    drawn_weights = weights[drawn_questions] * (counts > 0)
    return ratio((drawn_weights * (means / UNIT - 1)).sum(axis=0), abs(drawn_weights).sum(axis=0))


def _from_tables(by_cell: Floats, cells: Starts, source: np.random.PCG64) -> Pooled:
    starts = cells.reshape(len(cells), -1)
    parts = [draw_sums(table, starts, source) for table in sum_tables(by_cell)]
    pooled = np.reshape(sum(parts), cells.shape[1:])
    return pooled & ((1 << COUNT_BIT) - 1), pooled >> COUNT_BIT


def _one_by_one(by_cell: Floats, cells: Starts, source: np.random.PCG64) -> Pooled:
    replies = _in_units(by_cell)
    given, repeats = valid(by_cell, 1), by_cell.shape[1]
    sums, counts = np.zeros((2, *cells.shape[1:]), np.int64)
    for starts, question in product(cells, range(cells.shape[1])):
        cell = starts[question].astype(np.int64) // WAYS
        answers = given[cell]
        picked = replies.take(cell * repeats + below(source, answers, (repeats, len(cell))))
        sums[question] += picked.sum(axis=0, where=np.arange(repeats)[:, None] < answers)
        counts[question] += answers
    return sums, counts


def sum_tables(by_cell: Floats) -> list[Integers]:
    """Each is (cells, WAYS), flattened.

    Above four repeats a byte picks two replies, and it takes several tables.
    """
    repeats, counts = by_cell.shape[1], valid(by_cell, 1)
    replies = _in_units(by_cell) + (1 << COUNT_BIT)
    terms = np.column_stack([replies, np.full(len(replies), AGAIN)])
    most = 4 if repeats <= 4 else 2

    tables = []
    for done in range(0, repeats, most):
        times_picked = picks(repeats, done, most)[counts]
        tables.append(np.einsum("cwt,ct->cw", times_picked, terms).ravel())
    return tables


def _in_units(by_cell: Floats) -> Integers:
    """Sorted, which puts a cell's answers before its missing replies."""
    return np.rint(np.nan_to_num(np.sort(by_cell) + 1) * UNIT).astype(np.int64)


def draw_sums(table: Integers, starts: Starts, source: np.random.PCG64) -> Integers:
    batches = [starts[:, at : at + BATCH] for at in range(0, starts.shape[1], BATCH)]
    sums = np.concatenate([_look_up(table, batch, source) for batch in batches])
    again = np.flatnonzero(sums >= AGAIN)
    if again.size:
        sums[again] = draw_sums(table, starts.take(again, axis=1), source)
    return sums


def _look_up(table: Integers, starts: Starts, source: np.random.PCG64) -> Integers:
    sums = np.zeros(starts.shape[1], np.int64)
    for start, octet in zip(starts, octets(source, starts.shape), strict=True):
        # Always in range, and "clip" is the quickest mode.
        sums += table.take(start + octet, mode="clip")
    return sums


@cache
def every_choice(cells: int) -> NDArray[np.uint8]:
    """(cells, cells ** cells): every way to draw that many cells with replacement."""
    return np.indices((cells,) * cells, np.uint8).reshape(cells, -1)


@cache
def picks(repeats: int, done: int, most: int) -> Integers:
    """For a cell of n replies and a byte, how often each reply is picked: (n, byte, reply).

    The last column marks bytes that would favour some replies, as when 27 ways do not divide 256.
    """
    times = np.zeros((repeats + 1, WAYS, repeats + 1), np.int64)
    for n in range(done + 1, repeats + 1):
        ways = list(product(range(n), repeat=min(n - done, most)))
        fair = ways * (WAYS // len(ways))
        times[n, : len(fair)] = [np.bincount(way, minlength=repeats + 1) for way in fair]
        times[n, len(fair) :, -1] = 1
    return times
