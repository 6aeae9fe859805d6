"""Each effect of a crossed design as a distribution, after Wadi, Ghodrat and Philp (2026).

A contrast of cells is the law of the same sum of their quantile functions at one shared uniform
number. Its mean is the classical sum-to-zero effect.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np
import scipy

from measurements.stats.arrays import Floats, Integers
from measurements.stats.distributions import Distribution

# Breakpoints nearer than this are one breakpoint, reached by sums in different orders.
SLIVER = 1e-14
# A mean or an SD under this is rounding, and counts as zero.
NOTHING = 1e-6


class NotCrossed(ValueError):
    """A cell, factor or level does not fit the design. The message names it."""


@dataclass(frozen=True)
class Effect:
    # One level of each of the effect's factors. The baseline has none.
    levels: dict[str, str]
    distribution: Distribution
    # The variance of the classical estimate from one sample of each cell.
    sampling_variance: float

    @property
    def positive(self) -> float:
        return float(self.distribution.probabilities[self.distribution.values > 0].sum())

    @property
    def negative(self) -> float:
        return float(self.distribution.probabilities[self.distribution.values < 0].sum())

    @property
    def dpd(self) -> float:
        """The probability of the likelier direction.

        Ties count for neither, so it can be under a half.
        """
        return max(self.positive, self.negative)

    @property
    def snr(self) -> float:
        """NaN for an effect with no spread."""
        sd = self.distribution.sd
        return abs(self.distribution.mean) / sd if sd > NOTHING else np.nan

    def flip_chance(self, samples: int) -> float:
        """That so many samples a cell give the wrong sign, by the normal approximation.

        NaN if there is no sign.
        """
        size = abs(self.distribution.mean)
        if size < NOTHING:
            return np.nan

        error = np.sqrt(self.sampling_variance / samples)
        return float(scipy.special.ndtr(-size / error)) if error else 0.0


class Factorial:
    """`cells` has a distribution for each combination of levels, in the order of `factors`."""

    def __init__(
        self, factors: Mapping[str, Sequence[str]], cells: Mapping[tuple[str, ...], Distribution]
    ) -> None:
        _require_crossed(factors, cells)
        self.factors = {name: list(levels) for name, levels in factors.items()}
        ordered = [cells[key] for key in product(*factors.values())]
        shape = [len(levels) for levels in factors.values()]
        self._lowest = min(cell.lowest for cell in ordered)
        self._chances = _aligned(ordered, self._lowest).reshape(*shape, -1)
        self._variances = np.reshape([cell.sd**2 for cell in ordered], shape)

    @property
    def baseline(self) -> Effect:
        """The equal mixture of all cells."""
        mixture = self._chances.reshape(self._variances.size, -1).mean(axis=0)
        variance = float(self._variances.mean() / self._variances.size)
        return Effect({}, Distribution(self._lowest, mixture), variance)

    def all_effects(self) -> Iterator[Effect]:
        """Main effects first, then interactions of two factors, and so on."""
        for names in _subsets(list(self.factors))[1:]:
            yield from self.effects(*names)

    def effects(self, *names: str) -> list[Effect]:
        """The effect of these factors, at each combination of their levels."""
        if unknown := [name for name in names if name not in self.factors]:
            raise NotCrossed(f"There is no factor '{unknown[0]}', only {', '.join(self.factors)}.")
        if not names:
            return [self.baseline]

        axes = {axis: name for axis, name in enumerate(self.factors) if name in names}
        others = tuple(axis for axis in range(len(self.factors)) if axis not in axes)
        mixtures, signs = self._terms(list(axes))
        variances = self._sampling_variances(list(axes), others)

        found = []
        for place in np.ndindex(variances.shape):
            at = dict(zip(axes, place, strict=True))
            settings = tuple(at.get(axis, slice(None)) for axis in range(len(self.factors)))
            levels = {name: self.factors[name][at[axis]] for axis, name in axes.items()}
            merged = np.concatenate([mixture[settings] for mixture in mixtures], axis=-1)
            found.append(Effect(levels, _contrast(merged, signs), float(variances[place])))
        return found

    def _terms(self, axes: list[int]) -> tuple[list[Floats], Integers]:
        """For each subset of these factors, the CDF of every cell's mixture over them.

        Each breakpoint's sign comes with it.
        """
        breakpoints = np.cumsum(self._chances, axis=-1)[..., :-1]

        mixtures = []
        signs = []
        for mixed_over in _subsets(axes):
            mixture = breakpoints.mean(axis=mixed_over, keepdims=True)
            mixtures.append(np.broadcast_to(mixture, breakpoints.shape))
            signs.append((-1) ** len(mixed_over))
        return mixtures, np.repeat(signs, breakpoints.shape[-1])

    def _sampling_variances(self, axes: list[int], others: tuple[int, ...]) -> Floats:
        """The sum of a^2 s^2.

        A cell's coefficient is a product over factors: (1 or 0) - 1/n for the effect's, else 1/n.
        """
        variances = self._variances
        for axis, n in enumerate(variances.shape):
            total = variances.sum(axis=axis, keepdims=True) / n**2
            variances = total + variances * (1 - 2 / n) if axis in axes else total
        return variances.squeeze(others)


def _contrast(breakpoints: Floats, signs: Integers) -> Distribution:
    """One contrast for each row of breakpoints, mixed equally.

    A quantile function rises by one at each breakpoint of its CDF, so a signed sum of them is a
    running sum of signs over the merged breakpoints. It starts at zero, as the signs cancel.
    """
    order = np.argsort(breakpoints, axis=-1, kind="stable")
    widths = np.diff(np.take_along_axis(breakpoints, order, axis=-1), axis=-1, prepend=0, append=1)
    values = np.insert(np.cumsum(signs[order], axis=-1), 0, 0, axis=-1)

    held = widths > SLIVER
    lowest = int(values[held].min())
    chances = np.bincount(values[held] - lowest, widths[held])
    return Distribution(lowest, chances / chances.sum())


def _aligned(cells: list[Distribution], lowest: int) -> Floats:
    """(cells, values), with every cell's probabilities on one scale that starts at `lowest`."""
    end = max(cell.lowest + len(cell.probabilities) for cell in cells)
    rows = np.zeros((len(cells), end - lowest))
    for row, cell in zip(rows, cells, strict=True):
        start = cell.lowest - lowest
        row[start : start + len(cell.probabilities)] = cell.probabilities
    return rows


def _subsets(members: list[Any]) -> list[tuple[Any, ...]]:
    """Smallest first, starting with the empty one."""
    subsets: list[tuple[Any, ...]] = []
    for size in range(len(members) + 1):
        subsets += combinations(members, size)
    return subsets


def _require_crossed(
    factors: Mapping[str, Sequence[str]], cells: Mapping[tuple[str, ...], Distribution]
) -> None:
    for key in cells:
        if len(key) != len(factors):
            raise NotCrossed(
                f"The cell {', '.join(key)} needs one level of each of {', '.join(factors)}."
            )
        for (factor, levels), level in zip(factors.items(), key, strict=True):
            if level not in levels:
                raise NotCrossed(f"The factor '{factor}' has no level '{level}'.")
    for key in product(*factors.values()):
        if key not in cells:
            named = "; ".join(
                f"{factor}: {level}" for factor, level in zip(factors, key, strict=True)
            )
            raise NotCrossed(f"The design lacks the cell '{named}'.")
