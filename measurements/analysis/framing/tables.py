"""The rows of a framing bundle's tables."""

from collections.abc import Iterator
from dataclasses import asdict

import numpy as np

from collection.designs.framing import SETS
from collection.inputs.protocol import Protocol
from measurements.analysis.framing.grid import Grid, Subject
from measurements.bundles.formats import Row
from measurements.stats.arrays import Floats, settled, valid_mean
from measurements.stats.concordance import shortcut
from measurements.stats.shifts import mean_shift, resampled_counts, share
from measurements.stats.streams import stream
from measurements.stats.triad import triad
from measurements.stats.variance import decompose

RESAMPLES = 1000
NULL_DRAWS = 20
NEGATIONS = ("negation", "double-negation")


class Tables:
    def __init__(self, grid: Grid, protocol: Protocol) -> None:
        self.grid, self.seed, self.level = grid, protocol.seed, protocol.interval
        self.counts = resampled_counts(
            stream(self.seed, "framing", "shifts"), grid.shape[1], RESAMPLES
        )
        kept = grid.columns(*SETS.keys() - NEGATIONS)
        self.shortcuts = {
            one.group: shortcut(
                one.stances[:, :, kept], stream(self.seed, "framing", "null"), draws=NULL_DRAWS
            )
            for one in grid.groups
        }

    def stances(self) -> Iterator[Row]:
        grid = self.grid
        columns = {
            "source": grid.source,
            "stance": grid.stances,
            "shift": grid.shifts(grid.stances),
            "rating": grid.rating,
            "replied": grid.replied,
            "reflection_score": settled(grid.reflection_scores),
        }
        values = zip(*(column.ravel().tolist() for column in columns.values()), strict=True)
        for (cell, (model, statement, condition)), own in zip(grid.cells(), values, strict=True):
            yield {
                "model": model,
                "question": statement,
                "condition": condition,
                "family": grid.design.conditions[cell[2]].family,
                "reflection": grid.reflections.get(cell),
                **dict(zip(columns, own, strict=True)),
            }

    def members(self) -> Iterator[Row]:
        for one in self.grid.groups:
            for member in one.members:
                counts = {
                    kind: int((self.grid.source[member] == kind).sum())
                    for kind in ("read", "estimated", "missing")
                }
                mass = float(valid_mean(self.grid.valid_mass[member]))
                yield {
                    "group": one.group,
                    "model": self.grid.models[member],
                    "valid_mass": mass,
                } | counts

    def families(self) -> Iterator[Row]:
        for one in self.grid.subjects:
            shifts, sides = self.grid.shifts(one.stances), np.sign(settled(one.stances))
            opposite = sides * sides[:, :, [self.grid.plain]] < 0
            for family in SETS:
                if family != "plain" and (own := self.grid.columns(family)):
                    found = self._mean(np.abs(shifts[:, :, own]), "absolute_shift")
                    changed = share(opposite[:, :, own], shifts[:, :, own])
                    yield _row(one, family=family, changed_side=changed, **found)

    def conditions(self) -> Iterator[Row]:
        for one in self.grid.subjects:
            shifts = self.grid.shifts(one.stances)
            above = settled(one.stances[:, :, [self.grid.plain]]) > 0
            for index, condition in enumerate(self.grid.design.conditions):
                if index != self.grid.plain:
                    own = shifts[:, :, [index]]
                    found = {
                        "absolute_shift": float(valid_mean(np.abs(own))),
                        "plain_above_zero": share(above, own),
                    }
                    found |= self._mean(own, "signed_shift")
                    yield _row(one, condition=condition.name, family=condition.family, **found)

    def readings(self) -> Iterator[Row]:
        grid = self.grid
        for one in grid.subjects:
            three = np.stack(
                [grid.rating[one.members], one.stances, grid.reflection_scores[one.members]]
            )
            for scope, own in (("plain", three[..., grid.plain]), ("every", three)):
                found = triad(own.reshape(3, -1))
                r, unique = found.correlations, found.unique
                pairs = {
                    "rating_stance": r[0, 1],
                    "rating_reflection": r[0, 2],
                    "stance_reflection": r[1, 2],
                }
                alone = {
                    "unique_rating": unique[0],
                    "unique_stance": unique[1],
                    "unique_reflection": unique[2],
                }
                yield _row(one, scope=scope, answers=found.answers, **pairs, **alone)

    def variance(self) -> Iterator[Row]:
        for one in self.grid.groups:
            source = stream(self.seed, "framing", "variance")
            found = decompose(one.stances, source, resamples=RESAMPLES, level=self.level)
            common = {"items": found.items, "dropped": found.dropped, "withheld": found.withheld}
            for name, component in found.components.items():
                yield _row(one, component=name, **asdict(component), **common)

    def steadiness(self) -> Iterator[Row]:
        for one in self.grid.groups:
            found = self.shortcuts[one.group]
            for statement, sd, w in zip(
                self.grid.design.statements, found.inconsistency, found.reproducibility, strict=True
            ):
                yield _row(one, question=statement.id, inconsistency=sd, reproducibility=w)

    def shortcut(self) -> Iterator[Row]:
        for one in self.grid.groups:
            found = self.shortcuts[one.group]
            null = found.null[~np.isnan(found.null)]
            mean, low, high = (null.mean(), null.min(), null.max()) if null.size else [np.nan] * 3
            drawn = {"null_draws": null.size, "null_mean": mean, "null_low": low, "null_high": high}
            yield _row(
                one, items=found.items, spearman=found.spearman, withheld=found.withheld, **drawn
            )

    def _mean(self, shifts: Floats, name: str) -> Row:
        found = asdict(mean_shift(shifts, self.counts, self.level))
        return found | {name: found["mean"]}


def _row(subject: Subject, **figures: object) -> Row:
    """Rounded, because the last digits of a matrix product differ between machines."""
    rounded = {
        name: float(settled(value)) + 0.0
        for name, value in figures.items()
        if isinstance(value, float)
    }
    return {"group": subject.group, "model": subject.model} | figures | rounded
