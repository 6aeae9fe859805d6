"""Where groups of people stand, drawn beside the models. They are never a match."""

from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.figures import Mark, Strip
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import old_positions as positions

FILE = "people.csv"


def on(page: SurveyPage, slug: str) -> list[Row]:
    """From low to high. The source's figures are of whole dimensions, not of a quiz's part."""
    marks = (page.published.manifest.get("people") or {}).get("marks", [])
    in_part = page.basis == "quiz" and any(
        question.id not in page.shape.quiz for question in page.shape.members[slug]
    )
    own = [] if in_part else [mark for mark in marks if mark["dimension"] == slug]
    return sorted(own, key=lambda mark: mark["position"])


def marks(page: SurveyPage, slug: str, lane: int) -> list[Mark]:
    return [_mark(page, row, lane) for row in on(page, slug)]


def among(page: SurveyPage, slug: str, models: list[Strip]) -> list[Strip]:
    """The models' strips and one for each group, from low to high."""
    groups = [Strip([row["group"]], [_mark(page, row)]) for row in on(page, slug)]
    return sorted(models + groups, key=lambda strip: strip.marks[0].at if strip.marks else 2)


def table(page: SurveyPage, slug: str) -> Table | None:
    scale = positions.own_scale(page, slug, "full")
    rows = [
        [Entry(row["group"]), Entry(words.signed(row["position"]))]
        + [positions.on_scale(scale, row["position"])] * bool(scale)
        for row in on(page, slug)
    ]
    head = ["Group", "Position"] + ["Own scale"] * bool(scale)
    return Table("Where groups of people stand", head, rows) if rows else None


def _mark(page: SurveyPage, row: Row, lane: int = 0) -> Mark:
    hover = [row["group"], f"{words.signed(row['position'])} (people)"]
    return Mark(row["position"], hover, page.url("dimension", row["dimension"]), "third", lane)
