"""How dimensions go together across models."""

from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import old_positions as positions

SHADES = 4
# With more dimensions than this, the strongest pairs stand in for a grid of all.
MOST_IN_GRID, LISTED = 12, 20


def of_run(page: SurveyPage) -> Row:
    rows = page.rows("correlations.csv")
    found = [row for row in rows if row["correlation"] is not None]
    reasons = "; or ".join(dict.fromkeys(row["withheld"] for row in rows if row["withheld"]))
    if not found:
        reasons = reasons or f"the run has only one {page.shape.noun}"
        return {"sentence": f"No correlation is reported, because {reasons}."}
    return {
        "sentence": _strongest(page, found),
        "table": _grid(page, rows) if len(page.dimensions) <= MOST_IN_GRID else _list(page, found),
        "reasons": reasons,
        "resampled": any(row["ci_low"] is not None for row in found),
    }


def _replies(page: SurveyPage, row: Row) -> str:
    return page.replies(dimension=[row["dimension_a"], row["dimension_b"]])


def _strongest(page: SurveyPage, rows: list[Row]) -> str:
    row = max(rows, key=lambda row: abs(row["correlation"]))
    first, second = (page.dimensions[row[column]].ends for column in ("dimension_a", "dimension_b"))
    return format_html(
        "The strongest of {} ties {} to {}: r = {} across {} models{}.",
        words.count(len(rows), "correlation"),
        first[1],
        second[row["correlation"] > 0],
        words.link(f"{abs(row['correlation']):.2f}", _replies(page, row)),
        row["models"],
        ""
        if row["ci_low"] is None
        else f", with an interval of {_interval(row, mirrored=row['correlation'] < 0)}",
    )


def _interval(row: Row, *, mirrored: bool = False) -> str:
    low, high = row["ci_low"], row["ci_high"]
    return words.span(-high, -low) if mirrored and low is not None else words.span(low, high)


def _grid(page: SurveyPage, rows: list[Row]) -> Table:
    pairs = {(row["dimension_a"], row["dimension_b"]): row for row in rows}
    slugs = list(page.dimensions)
    head = ["Scale", *(words.topic(page.dimensions[slug]) for slug in slugs[:-1])]
    body = [
        [
            positions.dimension_entry(page, later),
            *(_entry(page, pairs.get((earlier, later))) for earlier in slugs[:-1]),
        ]
        for later in slugs[1:]
    ]
    return Table(
        "Pearson's r with its interval. A positive r means that the two second poles go together",
        head,
        body,
    )


def _list(page: SurveyPage, rows: list[Row]) -> Table:
    body = [
        [
            *(positions.dimension_entry(page, row[f"dimension_{side}"]) for side in "ab"),
            _entry(page, row),
        ]
        for row in sorted(rows, key=lambda row: -abs(row["correlation"]))[:LISTED]
    ]
    caption = f"The {len(body)} strongest by Pearson's r. correlations.csv has every pair"
    return Table(caption, [page.shape.noun.capitalize(), "With", "r"], body, worded=True)


def _entry(page: SurveyPage, row: Row | None) -> Entry:
    if row is None:
        return Entry("")
    if row["correlation"] is None:
        return Entry(words.MISSING, note="withheld")
    note = ("" if row["ci_low"] is None else f"{_interval(row)}, ") + f"{row['models']} models"
    shade = round(SHADES * abs(row["correlation"]))
    return Entry(words.signed(row["correlation"]), _replies(page, row), note, shade)
