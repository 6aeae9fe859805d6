"""The paired hierarchical bootstrap: questions, then cells, then replies.

Four replies can be resampled in 256 ways, so each cell's possible sums are tabulated and one random
byte picks among them. A sum is a whole number that also holds its count of replies: one look-up
fetches both, and adding is exact.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from measurements.stats.arrays import Floats, Integers, central, ratio, settled, valid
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

Starts = NDArray[np.unsignedinteger]


@dataclass(frozen=True)
class Difference:
    ci_low: float
    ci_high: float
    share_above: float
    share_below: float
    draws: int


def draw_cells(source: np.random.PCG64, questions: int, cells: int, replicates: int) -> Starts:
    """The draws that all models share.

    Each of (cells, questions, replicates) says where a drawn cell's sums start.
    """
    kind = np.uint16 if questions * cells <= WAYS else np.uint32
    question = below(source, questions, (questions, replicates)).astype(kind)
    within = every_choice(cells).take(below(source, cells**cells, question.shape), axis=1)
    return np.multiply(np.multiply(question, kind(cells)) + within, kind(WAYS))


def bootstrap(values: Floats, cells: Starts, source: np.random.PCG64) -> Floats:
    """One position for each replicate of `cells`, NaN where no drawn cell has an answer."""
    starts = cells.reshape(len(cells), -1)
    pooled = sum(
        draw_sums(table, starts, source)
        for table in sum_tables(values.reshape(-1, values.shape[-1]))
    )
    pooled = np.reshape(pooled, cells.shape[1:])
    counts = pooled >> COUNT_BIT
    pooled &= (1 << COUNT_BIT) - 1
    # A drawn question with no answer adds nothing, and is not counted.
    means = pooled / np.maximum(counts, 1)
    return (ratio(means.sum(axis=0), np.count_nonzero(counts, axis=0)) - UNIT) / UNIT


def sum_tables(by_cell: Floats) -> list[Integers]:
    """Each is (cells, WAYS), flattened.

    Above four repeats a byte picks two replies, and it takes several tables.
    """
    repeats, counts = by_cell.shape[1], valid(by_cell, 1)
    replies = np.rint(np.nan_to_num(np.sort(by_cell) + 1) * UNIT).astype(np.int64) + (
        1 << COUNT_BIT
    )
    terms = np.column_stack([replies, np.full(len(replies), AGAIN)])
    most = 4 if repeats <= 4 else 2
    return [
        np.einsum("cwt,ct->cw", picks(repeats, done, most)[counts], terms).ravel()
        for done in range(0, repeats, most)
    ]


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


def difference(first: Floats, second: Floats, level: float) -> Difference:
    """first - second, over the draws that both have."""
    gaps = first - second
    draws, signs = int(valid(gaps)), np.sign(settled(gaps))
    above, below_zero = ratio([np.sum(signs == 1), np.sum(signs == -1)], draws).tolist()
    return Difference(*central(gaps, level), above, below_zero, draws)
