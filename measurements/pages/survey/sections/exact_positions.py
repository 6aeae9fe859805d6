"""A survey's exact positions beside its sampled ones, where it recorded option probabilities."""

from statistics import fmean

from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.words import percent, signed
from measurements.pages.survey.page import SurveyPage

FILE = "exact_positions.csv"
HEAD = ["Exact", "Sampled", "Order 1", "Order 2", "Failure rate", "Unlisted"]
HINT = (
    "First asks only. Orders 1 and 2 are the exact position with the stops as listed, and "
    "reversed. The failure rate is the probability that was on no option, such as that of a "
    "decline. Unlisted is the probability that the gateway did not itemise, which "
    "may hide some options."
)


def recorded(page: SurveyPage, **where: str) -> list[Row]:
    """No rows unless at least one has an exact position."""
    rows = page.rows(FILE, **where) if FILE in page.published.bundle else []
    return rows if any(row["exact"] is not None for row in rows) else []


def of_question(page: SurveyPage, id: str) -> Row | None:
    rows = recorded(page, question=id)
    if not rows:
        return None
    lines = [
        [Entry(page.models[row["model"]]["display_name"]), *entries(page, row)] for row in rows
    ]
    table = Table("Each model's exact and sampled position", ["Model", *HEAD], lines)
    return {"sentence": sentence(page, rows), "table": table, "hint": HINT}


def sentence(page: SurveyPage, rows: list[Row]) -> str:
    opening = (
        "The probabilities that a model gave the ten stops yield an exact "
        "position, with no sampling."
    )
    both = [row for row in rows if row["gap"] is not None]
    if not both:
        return f"{opening} No model has a sampled position to set beside it."
    widest = max(both, key=lambda row: abs(row["gap"]))
    name = page.models[widest["model"]]["display_name"]
    pair = format_html(
        "{} exact and {} sampled", signed(widest["exact"]), signed(widest["sampled"])
    )
    if len(both) == 1:
        return format_html("{} {} is at {}.", opening, name, pair)
    mean = f"{fmean(abs(row['gap']) for row in both):.2f}"
    return format_html(
        "{} It is {} from the sampled one on average; {} differs most, at {}.",
        opening,
        mean,
        name,
        pair,
    )


def answers_url(page: SurveyPage, row: Row) -> str:
    return f"{page.url('question', row['question'])}#{page.models[row['model']]['slug']}"


def entries(page: SurveyPage, row: Row) -> list[Entry]:
    url, cells = answers_url(page, row), row["cells_read"]
    asked = len(page.published.protocol.cells)
    note = "not recorded" if not cells else f"{cells} of {asked} prompts" if cells < asked else ""
    return [
        Entry(signed(row["exact"]), note=note),
        Entry(signed(row["sampled"]), url, words.count(row["answers"], "answer")),
        *(Entry(signed(row[f"order_{order}_exact"])) for order in (1, 2)),
        *(Entry(percent(row[name])) for name in ("failure_rate", "unlisted_mass")),
    ]
