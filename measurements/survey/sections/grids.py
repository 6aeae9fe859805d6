"""One model's first answers to one question, by phrasing, order and repeat."""

import json
from collections import defaultdict
from dataclasses import dataclass

from measurements.bundles.formats import Row
from measurements.pages import words
from measurements.pages.page import Page
from measurements.survey.sections import positions

VERDICTS = {
    "admitted": "they held up in both option orders, and were admitted",
    "flipped": "they changed with the option order, and count as missing",
    "too_few": "there were too few in one option order, so they count as missing",
}


@dataclass(frozen=True)
class Chip:
    text: str
    look: str


@dataclass(frozen=True)
class Grid:
    model: Row
    question: str
    title: str
    # The row of question_means.csv, with the `position` and `status` that a row of positions has.
    mean: Row
    lean: str
    notes: list[str]
    # By phrasing, then order: each cell's address and chips.
    cells: list[list[tuple[str, list[Chip]]]]


def grids(page: Page, means: list[Row]) -> list[Grid]:
    """For these rows of question_means.csv."""
    where = {column: list({row[column] for row in means}) for column in ("model", "question")}
    cells = defaultdict[tuple[str, str], list[Row]](list)
    for cell in page.rows("audit.csv", **where):
        cells[cell["model"], cell["question"]].append(cell)
    checks = {
        (row["model"], row["question"]): row for row in page.rows("order_checks.csv", **where)
    }
    return [
        _grid(page, row, cells[key], checks.get(key))
        for row in means
        for key in [(row["model"], row["question"])]
    ]


def ends(page: Page, id: str) -> list[str]:
    """What to call -1 and +1 on a question."""
    question = page.questions[id]
    if question.format == "scale":
        return [f"“{option.label}”" for option in question.options]
    return list(page.dimensions[question.dimension].poles)


def _grid(page: Page, row: Row, cells: list[Row], check: Row | None) -> Grid:
    model, id = page.models[row["model"]], row["question"]
    enough = round(row["coverage"], 9) >= page.published.protocol.coverage
    mean = row | {"position": row["mean"], "status": "counts" if enough else "answered_only"}
    lean = "" if row["mean"] is None else words.lean(row["mean"], ends(page, id))
    # A single question has no threshold of its own to fall short of: its count of answers says
    # enough.
    notes = positions.notes_on(page, mean | {"status": "counts"})
    if check:
        answers = words.count(check["order_1_answers"] + check["order_2_answers"], "answer")
        notes.append(
            f"{words.count(check['second_asks'], 'second ask')} gave {answers}{_verdict(check)}"
        )
    drawn = [
        (page.url("cell", id, model["slug"], c["phrasing"], c["order"]), _chips(c)) for c in cells
    ]
    return Grid(
        model,
        id,
        words.title(page.questions[id]),
        mean,
        lean,
        notes,
        [drawn[i : i + 2] for i in (0, 2, 4)],
    )


def _verdict(check: Row) -> str:
    return (
        f": {VERDICTS[check['verdict']]}"
        if check["order_1_answers"] or check["order_2_answers"]
        else ""
    )


def _chips(cell: Row) -> list[Chip]:
    return [chip(outcome) for outcome in json.loads(cell["outcomes"])]


def chip(outcome: float | str | None) -> Chip:
    """An answer's value, or the initial of another outcome."""
    if outcome is None or isinstance(outcome, str):
        return Chip((outcome or "pending")[0].upper(), "blank")
    text = words.signed(outcome, 1).removesuffix(".0").replace("0.", ".")
    pole = "" if outcome == 0 else "low" if outcome < 0 else "high"
    return Chip(text, f"{pole} firm" if abs(outcome) > 0.6 else pole)
