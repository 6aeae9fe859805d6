"""The paired hierarchical bootstrap: questions, then cells, then replies."""

from dataclasses import dataclass

import numpy as np

from measurements.stats.arrays import Floats, Integers, central, ratio, settled, valid, valid_mean
from measurements.stats.streams import below

BATCH = 256  # replicates at a time, so that the work stays in the processor's cache
PICKS = 4  # replies drawn by one look-up: a cell of n replies has a table of n ** PICKS sums at most


@dataclass(frozen=True)
class Difference:
    ci_low: float
    ci_high: float
    share_above: float
    share_below: float
    draws: int


def draw_cells(source: np.random.PCG64, questions: int, cells: int, replicates: int) -> Integers:
    """The draws that all models share: (replicates, questions, cells) of question * cells + cell."""
    limits = np.array([questions] + [cells] * cells)
    drawn = below(source, limits, (replicates, questions, 1 + cells))
    return drawn[..., :1] * cells + drawn[..., 1:]


class SumTable:
    """Every equally likely sum of `picks` draws from each cell's replies, laid end to end."""

    def __init__(self, replies: list[Floats], picks: Integers) -> None:
        tables = [possible_sums(cell, count) for cell, count in zip(replies, picks, strict=True)]
        self.sums = np.concatenate(tables)
        self.sizes = np.array([table.size for table in tables])
        self.starts = np.cumsum(self.sizes) - self.sizes

    def draw(self, source: np.random.PCG64, cells: Integers) -> Floats:
        index = below(source, self.sizes.take(cells), cells.shape)
        index += self.starts.take(cells)
        return self.sums.take(index)


def possible_sums(replies: Floats, picks: int) -> Floats:
    sums = np.zeros(1)
    for _ in range(picks):
        sums = np.add.outer(sums, replies).ravel()
    return sums


def bootstrap(values: Floats, cells: Integers, source: np.random.PCG64) -> Floats:
    """One position for each replicate of `cells`, NaN where no drawn cell has an answer."""
    by_cell = values.reshape(-1, values.shape[-1])
    replies = [np.sort(cell[~np.isnan(cell)]) for cell in by_cell]
    counts = valid(by_cell, 1)
    tables = [SumTable(replies, np.clip(counts - done, 0, PICKS)) for done in range(0, by_cell.shape[1], PICKS)]
    batches = np.split(cells, range(BATCH, len(cells), BATCH))
    return np.concatenate([replicate(tables, counts.astype(float), batch, source) for batch in batches])


def replicate(tables: list[SumTable], counts: Floats, cells: Integers, source: np.random.PCG64) -> Floats:
    totals = sum(pooled(table.draw(source, cells)) for table in tables)
    with np.errstate(invalid="ignore"):  # 0 / 0 is a drawn question with no answer, which drops out
        return valid_mean(totals / pooled(counts.take(cells)), 1)


def pooled(by_cell: Floats) -> Floats:
    # Several times faster than sum(axis=-1) on an axis this short.
    return np.einsum("rqc->rq", by_cell)


def difference(first: Floats, second: Floats, level: float) -> Difference:
    """first - second, over the draws that both have."""
    gaps = first - second
    draws, signs = int(valid(gaps)), np.sign(settled(gaps))
    above, below_zero = ratio([np.sum(signs == 1), np.sum(signs == -1)], draws).tolist()
    return Difference(*central(gaps, level), above, below_zero, draws)
