"""The page's account of the effects, and of what sampling would cost."""

from collections import defaultdict
from itertools import groupby
from statistics import fmean

from measurements.bundles.formats import Row
from measurements.pages.exact import naming
from measurements.pages.exact.naming import MOST
from measurements.pages.exact.screening import pooled
from measurements.pages.parts import words
from measurements.pages.parts.curves import Curve, curves
from measurements.pages.parts.figures import Figure
from measurements.pages.parts.page import Page
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.words import MISSING, percent, signed

Key = tuple[str | None, str | None]


def headline(page: Page) -> list[Row]:
    """The baseline and effects of the complete models together, or of the only one."""
    return pooled(page, "effects.csv", "field") or pooled(page, "effects.csv", "own")


def main_effects(rows: list[Row]) -> dict[str, list[Row]]:
    single = [row for row in rows if row["factors"] and ";" not in row["factors"]]
    return {factor: list(own) for factor, own in groupby(single, lambda row: row["factors"])}


def label(page: Page, row: Row) -> str:
    return naming.name(page, row) if row["scope"] == "field" else naming.levels(row)


def figure(page: Page, rows: list[Row]) -> Figure | None:
    rows = [row for own in main_effects(rows).values() for row in own][:MOST]
    if not rows:
        return None
    values = _by_effect(pooled(page, "effect_values.csv", rows[0]["scope"]), "value", "probability")
    drawn = [
        Curve(
            label(page, row),
            values[_key(row)],
            row["mean"],
            signed(row["mean"]),
            naming.replies(page, row),
        )
        for row in rows
    ]
    reach = max(1, *(abs(value) for curve in drawn for value in curve.heights))
    return curves(drawn, (-reach, reach))


def table(page: Page, title: str, rows: list[Row]) -> Table:
    lines = [
        [
            Entry(label(page, row), note=row["factors"].replace("; ", " \N{MULTIPLICATION SIGN} ")),
            Entry(signed(row["mean"]), naming.replies(page, row)),
            Entry(f"{row['sd']:.2f}"),
            Entry(percent(row["dpd"]), note=_direction(row)),
            Entry(MISSING if row["snr"] is None else f"{row['snr']:.2f}"),
        ]
        for row in rows[:MOST]
    ]
    return Table(
        naming.caption(title, rows, "effects.csv"),
        ["Effect", "Mean", "Spread (SD)", "Likelier direction (dPD)", "Mean over spread (SNR)"],
        lines,
    )


def flips(page: Page, rows: list[Row]) -> Row | None:
    """Of the effects that have a sign, smallest first."""
    found = pooled(page, "flips.csv", rows[0]["scope"]) if rows else []
    chances = _by_effect([row for row in found if row["chance"] is not None], "samples", "chance")
    rows = sorted((row for row in rows if _key(row) in chances), key=lambda row: abs(row["mean"]))
    if not rows:
        return None
    sizes = sorted(page.published.bundle.study.sample_sizes)
    lines = [
        [
            Entry(label(page, row)),
            Entry(signed(row["mean"]), naming.replies(page, row)),
            *(Entry(_chance(chances[_key(row)][size])) for size in sizes),
        ]
        for row in rows[:MOST]
    ]
    caption = naming.caption("The chance of the wrong sign, by samples a cell", rows, "flips.csv")
    head = [words.count(size, "sample") for size in sizes]
    summary = [
        [
            Entry(name),
            *(
                Entry(_chance(over([own[size] for own in chances.values()])))
                for over in (fmean, max)
            ),
        ]
        for name, size in zip(head, sizes, strict=True)
    ]
    return {
        "table": Table(caption, ["Effect", "Mean", *head], lines),
        "summary": Table(
            f"The chance of the wrong sign, over {words.count(len(rows), 'effect')}",
            ["In each cell", "On average", "At worst"],
            summary,
        ),
    }


def _chance(chance: float) -> str:
    """A normal tail is never nothing, though the file rounds it."""
    return percent(chance) if chance >= 0.01 else "under 1%"


def _direction(row: Row) -> str:
    lead = round(row["positive"] - row["negative"], 9)
    return "above 0" if lead > 0 else "below 0" if lead < 0 else ""


def _key(row: Row) -> Key:
    return row["model"], row["condition"]


def _by_effect(rows: list[Row], by: str, column: str) -> dict[Key, dict[int, float]]:
    found: dict[Key, dict[int, float]] = defaultdict(dict)
    for row in rows:
        found[_key(row)][row[by]] = row[column]
    return found
