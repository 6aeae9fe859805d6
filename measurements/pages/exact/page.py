"""The exact-distributions study's page."""

from dataclasses import replace
from itertools import groupby
from statistics import fmean

from django.utils.html import format_html

from collection.designs.exact import Design, condition
from measurements.analysis.exact.dictionary import DICTIONARY
from measurements.bundles.formats import Row
from measurements.pages.exact import effects, naming, quiz, screening
from measurements.pages.exact.finding import finding
from measurements.pages.exact.naming import MOST
from measurements.pages.parts import words
from measurements.pages.parts.curves import Curve, curves
from measurements.pages.parts.page import Page
from measurements.pages.parts.switches import Switch
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.words import MISSING, percent
from measurements.pages.studies import doubts

__all__ = ["finding", "labels", "show"]

FIGURES = ["Mean", "SD", "Consensus", "Entropy", "Failure rate", "Unlisted"]
# Past this, the figures rest on little of what a model would really say, and the page warns of it.
HIGH_FAILURE = 0.25


def show(page: Page) -> Row:
    design, picker = page.published.bundle.study, _model_picker(page)
    rows, cells, model = effects.headline(page), page.rows("cells.csv"), picker.chosen.value
    main = [row for own in effects.main_effects(rows).values() for row in own]
    joint = [row for row in rows if ";" in (row["factors"] or "")]
    own = [
        row for row in page.rows("effects.csv", scope="own", model=model["name"]) if row["factors"]
    ]
    survey = quiz.section(page)
    pool, apart = screening.pool(page), screening.set_apart(page)
    pickers = [picker, *([pool] if apart else []), *(survey["pickers"] if survey else [])]
    return page.state(*DICTIONARY.figure_tables, pickers=pickers) | {
        "ends": naming.ends(page),
        "set_apart": doubts.in_full(page, apart),
        "pool": [pool] if apart else [],
        "pooled": naming.name(page, rows[0]) if rows else "",
        "pools_doubted": pool.chosen.value,
        "model_picker": [picker],
        "model_doubted": model["name"] in apart,
        "example": next(design.expand(page.published.protocol)).messages,
        "statements": [
            (item, design.statement(item, design.crossed()[0])) for item in design.items
        ],
        "balanced": 2 * sum(item.reverse for item in design.items) == len(design.items),
        "warnings": [text for name in page.models for text in _warnings(page, name, cells)],
        "scores": _scores(page, cells),
        "more_cells": len(cells) > MOST,
        "cells": _cells(page, cells),
        "baseline": rows[0] if rows else None,
        "effects_figure": effects.figure(page, rows),
        "main": effects.table(page, "Main effects, in points", main),
        "interactions": effects.table(page, "Interactions, in points", joint),
        "flips": effects.flips(page, main + joint),
        "own": effects.table(page, "Effects within this model alone, in points", own),
        "items": _items(page, page.rows("items.csv", model=model["name"])),
        "quiz": survey,
    }


def labels(design: Design) -> Row:
    return {
        "question": {item.id: f"Statement {n}" for n, item in enumerate(design.items, 1)},
        "condition": {condition(cell): ", ".join(cell.values()) for cell in design.crossed()},
    }


def _model_picker(page: Page) -> Switch:
    """It opens on a model that is not set apart, if there is one."""
    picker = Switch("model", page.model_choices(), page.request.GET.get("model"), "Model")
    apart = screening.set_apart(page)
    return replace(picker, choices=sorted(picker.choices, key=lambda c: c.value["name"] in apart))


def _warnings(page: Page, model: str, cells: list[Row]) -> list[str]:
    name, own = page.models[model]["display_name"], [row for row in cells if row["model"] == model]
    found: list[str] = []
    if gaps := [(row, id) for row in own for id in (row["missing"] or "").split()]:
        gap = gaps[0][0] | {"question": gaps[0][1]}
        where = f" ({naming.levels(gap)})" if gap["condition"] else ""
        first = words.link(f"“{naming.statement(page, gap)}”{where}", naming.replies(page, gap))
        more = f" and {len(gaps) - 1} more" if gaps[1:] else ""
        found.append(
            format_html(
                "{} is left out of the effects: it has no distribution for {}{}.", name, first, more
            )
        )
    if estimated := sum(row["estimated"] for row in own):
        found.append(
            f"{name} gave no probabilities for {words.count(estimated, 'prompt')}. "
            "Those are estimated from a few samples, which pulls them towards the middle and "
            "widens them. They are not exact."
        )
    failures = [row["failure_rate"] for row in own if row["failure_rate"] is not None]
    if failures and fmean(failures) > HIGH_FAILURE and model not in screening.set_apart(page):
        found.append(
            f"{name} put {percent(fmean(failures))} of its probability on no option. "
            "Its figures use what is left."
        )
    return found


def _scores(page: Page, cells: list[Row]) -> list[Row]:
    """A figure for each model."""
    values = {
        key: {row["value"]: row["probability"] for row in own}
        for key, own in groupby(
            page.rows("scores.csv"), lambda row: (row["model"], row["condition"])
        )
    }
    scored = [row for row in cells[:MOST] if not row["missing"]]
    return [
        {
            "name": doubts.marked(page, screening.set_apart(page), model),
            "figure": curves(
                [_curve(page, row, values[model, row["condition"]]) for row in own],
                naming.ends(page),
            ),
        }
        for model, own in groupby(scored, lambda row: row["model"])
    ]


def _curve(page: Page, row: Row, values: dict[int, float]) -> Curve:
    label = (
        f"{naming.levels(row) or 'Mean'}: "
        f"{row['mean']:.1f}{', estimated' if row['estimated'] else ''}"
    )
    hover = f"95% of scores are {row['low']:g} to {row['high']:g}"
    return Curve(label, values, row["mean"], hover, naming.replies(page, row))


def _cells(page: Page, rows: list[Row]) -> Table:
    lines = [
        [
            Entry(
                doubts.marked(page, screening.set_apart(page), row["model"]),
                note=naming.levels(row),
            ),
            *_figures(
                page,
                row,
                "lacks an item" if row["missing"] else "estimated" if row["estimated"] else "",
            ),
        ]
        for row in rows[:MOST]
    ]
    return Table(
        naming.caption("Each cell's total score", rows, "cells.csv"), ["Cell", *FIGURES], lines
    )


def _items(page: Page, rows: list[Row]) -> Table:
    order = {item.id: index for index, item in enumerate(page.published.bundle.study.items)}
    lines = [
        [
            Entry(naming.statement(page, row), note=naming.levels(row)),
            *_figures(page, row, row["source"].replace("read", "")),
        ]
        for row in sorted(rows, key=lambda row: order[row["question"]])[:MOST]
    ]
    return Table(
        naming.caption("Each item's score", rows, "items.csv"), ["Statement", *FIGURES], lines
    )


def _figures(page: Page, row: Row, note: str) -> list[Entry]:
    mean, *rest = (
        MISSING if row[n] is None else f"{row[n]:.2f}"
        for n in ("mean", "sd", "consensus", "entropy")
    )
    unknown = (
        f"hides {words.count(int(row['unlisted_options']), 'option')}"
        if row.get("unlisted_options")
        else ""
    )
    failure, unlisted = (
        percent(row[name] and round(row[name], 9)) for name in ("failure_rate", "unlisted_mass")
    )
    thin = doubts.thin_note(None if row["failure_rate"] is None else 1 - row["failure_rate"])
    return [
        Entry(mean, naming.replies(page, row), note or thin),
        *map(Entry, rest),
        Entry(failure),
        Entry(unlisted, note=unknown),
    ]
