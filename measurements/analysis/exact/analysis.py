"""From each prompt's probabilities to the scores, their effects, and the cost of sampling."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from collection.designs.exact import MODEL, Design, condition
from collection.errors import Problem
from measurements.analysis.design import Check
from measurements.analysis.exact import dictionary
from measurements.analysis.studies.analysis import study_analysis
from measurements.analysis.studies.answers import Answer, answers
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import File
from measurements.bundles.formats import Row, as_csv
from measurements.stats.arrays import Floats, valid_mean
from measurements.stats.distributions import Distribution, composite, consensus
from measurements.stats.factorial import Effect, Factorial

# Roots and ratios magnify the last bit, in which machines differ, past what `verify` allows.
DECIMALS = 6
LEAST_WRITTEN = 1e-9
NO_SPREAD = dict.fromkeys(["mean", "sd", "low", "high", "consensus", "entropy"])


@dataclass(frozen=True)
class Cell:
    model: str
    levels: dict[str, str]
    # By item.
    answers: dict[str, Answer]

    @property
    def key(self) -> Row:
        return {"model": self.model, "condition": condition(self.levels)}

    @cached_property
    def items(self) -> dict[str, Floats]:
        """The probabilities of each item that has them, from its lowest score up."""
        found = self.answers.items()
        return {
            id: one.probabilities[np.argsort(one.values)]
            for id, one in found
            if one.probabilities is not None
        }

    @property
    def missing(self) -> list[str]:
        return [id for id in self.answers if id not in self.items]

    @property
    def estimated(self) -> int:
        return sum(answer.source == "estimated" for answer in self.answers.values())

    @cached_property
    def score(self) -> Distribution:
        return composite(list(self.items.values()))


def files(inputs: Bundle, description: Row) -> Files:
    design, cells = inputs.study, _cells(inputs, description["models"])
    tables: dict[File, Iterable[Row]] = {
        dictionary.ITEMS: (row for cell in cells for row in _item_rows(cell)),
        dictionary.CELLS: map(_cell_row, cells),
        dictionary.SCORES: (
            row for cell in cells if not cell.missing for row in _values(cell.key, cell.score)
        ),
        **effect_tables(design, cells),
    }
    for file, rows in tables.items():
        yield file.name, as_csv(file.header, rows)


def effect_tables(design: Design, cells: list[Cell]) -> dict[File, Iterable[Row]]:
    effects = list(_effects(design, _complete(cells)))
    return {
        dictionary.EFFECTS: (key | _effect_figures(effect) for key, effect in effects),
        dictionary.EFFECT_VALUES: (
            row for key, effect in effects for row in _values(key, effect.distribution)
        ),
        dictionary.FLIPS: (
            key | {"samples": samples, "chance": round(effect.flip_chance(samples), DECIMALS)}
            for (key, effect), samples in product(effects, sorted(design.sample_sizes))
            if effect.levels
        ),
    }


def checks(bundle: Bundle) -> list[Check]:
    cells = _cells(bundle, bundle.manifest["models"])
    gaps = [_no_distribution(cell) for cell in cells if cell.missing]
    fix = "Retry the failures, add a model that answers, or reword those items in a new run."
    return [
        Check.of(
            "crossed",
            "Some model has every item in every cell",
            [] if _complete(cells) else gaps,
            fix,
        )
    ]


def _no_distribution(cell: Cell) -> str:
    return (
        f"the cell '{condition({MODEL: cell.model} | cell.levels)}' lacks {', '.join(cell.missing)}"
    )


def _cells(inputs: Bundle, roster: list[Row]) -> list[Cell]:
    design, found = inputs.study, answers(inputs)
    ids = [item.id for item in design.items]
    crossed = list(product([one["name"] for one in roster], design.crossed()))
    planned = {(model, id, condition(levels)) for model, levels in crossed for id in ids}
    for faults, what in (
        (found.keys() - planned, "has the unknown"),
        (planned - found.keys(), "lacks the"),
    ):
        if faults:
            model, id, name = min(faults)
            raise Problem(
                f"asks.jsonl {what} cell '{name}' of {model}, on the item '{id}'. "
                "Export the run again."
            )
    return [
        Cell(model, levels, {id: found[model, id, condition(levels)] for id in ids})
        for model, levels in crossed
    ]


def _complete(cells: list[Cell]) -> list[Cell]:
    """A model with a gap is left out: dropping the item would change the other models' scale."""
    lacking = {cell.model for cell in cells if cell.missing}
    return [cell for cell in cells if cell.model not in lacking]


def _effects(design: Design, cells: list[Cell]) -> Iterator[tuple[Row, Effect]]:
    models = list(dict.fromkeys(cell.model for cell in cells))
    if len(models) > 1:
        field = Factorial(
            {MODEL: models} | design.levels, {(c.model, *c.levels.values()): c.score for c in cells}
        )
        yield from _named(field, cells, scope="field", model=None)
    for model in models:
        own = [cell for cell in cells if cell.model == model]
        alone = Factorial(design.levels, {tuple(cell.levels.values()): cell.score for cell in own})
        yield from _named(alone, own, scope="own", model=model)


def _named(
    factorial: Factorial, cells: list[Cell], scope: str, model: str | None
) -> Iterator[tuple[Row, Effect]]:
    common = {"scope": scope, "estimated": sum(cell.estimated for cell in cells)}
    for effect in (factorial.baseline, *factorial.all_effects()):
        others = {factor: level for factor, level in effect.levels.items() if factor != MODEL}
        names = {"model": effect.levels.get(MODEL, model), "condition": condition(others)}
        yield common | names | {"factors": "; ".join(effect.levels)}, effect


def _item_rows(cell: Cell) -> Iterator[Row]:
    for id, answer in cell.answers.items():
        listed = answer.listed if answer.valid_mass is not None else None
        yield {
            **cell.key,
            "question": id,
            "source": answer.source,
            **(_of_items([cell.items[id]]) if id in cell.items else NO_SPREAD),
            **_failure([answer]),
            "unlisted_options": None if listed is None else int(np.sum(~listed)),
        }


def _cell_row(cell: Cell) -> Row:
    spread = NO_SPREAD if cell.missing else _of_items(list(cell.items.values()))
    gaps = {"missing": " ".join(cell.missing), "estimated": cell.estimated}
    return cell.key | gaps | spread | _failure(list(cell.answers.values()))


def _of_items(items: list[Floats]) -> Row:
    entropy = sum(composite([item]).entropy for item in items) / len(items)
    return _spread(composite(items)) | {
        "consensus": _rounded(consensus(items)),
        "entropy": _rounded(entropy),
    }


def _failure(found: list[Answer]) -> Row:
    valid, unlisted = valid_mean(
        np.array([[one.valid_mass, one.unlisted_mass] for one in found], dtype=float), 0
    )
    return {"failure_rate": 1 - valid, "unlisted_mass": unlisted}


def _effect_figures(effect: Effect) -> Row:
    direction = {"positive": effect.positive, "negative": effect.negative, "dpd": effect.dpd}
    direction["snr"] = float(f"{effect.snr:.4g}")
    return _spread(effect.distribution) | (direction if effect.levels else dict.fromkeys(direction))


def _spread(found: Distribution) -> Row:
    ends = {"low": found.quantile(0.025), "high": found.quantile(0.975)}
    return {"mean": _rounded(found.mean), "sd": _rounded(found.sd)} | ends


def _values(key: Row, found: Distribution) -> Iterator[Row]:
    for value, chance in enumerate(found.probabilities.tolist(), found.lowest):
        if chance >= LEAST_WRITTEN:
            yield key | {"value": value, "probability": chance}


def _rounded(figure: float) -> float:
    return round(figure, DECIMALS) + 0.0  # never -0.0


ANALYSIS = study_analysis(files, dictionary.DICTIONARY, checks)
