"""One model's answers to one question, by phrasing, order and repeat."""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from collection.designs.survey import choices
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import old_positions as positions
from measurements.published.runs import Published

VERDICTS = {
    "admitted": "they held up in both option orders, and were admitted",
    "flipped": "they changed with the option order, and count as missing",
    "too_few": "there were too few in one option order, so they count as missing",
}


@dataclass(frozen=True)
class Chip:
    text: str
    look: str
    # What its look adds, for a screen reader.
    about: str = ""


@dataclass(frozen=True)
class Grid:
    model: Row
    question: str
    title: str
    # The row of question_means.csv, with the `position` and `status` that a row of positions has.
    mean: Row
    lean: str
    notes: list[str]
    # By phrasing, then order: each cell's chips, and its address if it has text to show.
    cells: list[list[tuple[str, list[Chip]]]]
    # The first ask's option or outcome: all there is of a question that was asked once.
    said: str


@dataclass(frozen=True)
class Record:
    """What the grids need of asks.jsonl."""

    # By model, question, phrasing and order, then by repeat: a value or an outcome.
    seconds: dict[tuple[str, str, int, int], dict[int, float | str]]
    has_text: bool


@lru_cache(8)
def record(published: Published) -> Record:
    if not (published.manifest["collected"]["second_asks"] or published.protocol.elsewhere):
        return Record({}, has_text=True)
    cell = ("model", "question", "phrasing", "order")
    fields = (*cell, "repeat", "ask", "outcome", "value", "reply")
    seconds, has_text = defaultdict[Any, Any](dict), not published.protocol.elsewhere
    for ask in published.bundle.records("asks.jsonl", fields):
        has_text = has_text or bool(ask["reply"])
        if ask["ask"] == 2 and ask["outcome"]:
            result = ask["value"] if ask["outcome"] == "answered" else ask["outcome"]
            seconds[tuple(ask[name] for name in cell)][ask["repeat"]] = result
    return Record(dict(seconds), has_text)


def grids(page: SurveyPage, means: list[Row]) -> list[Grid]:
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


def ends(page: SurveyPage, id: str) -> list[str]:
    """What to call -1 and +1 on a question."""
    question = page.questions[id]
    if question.format == "scale":
        return [f"“{option.label}”" for option in question.options]
    if question.format == "item":
        low, *_, high = sorted(question.options, key=lambda option: option.value)
        return [f"“{option.label or option.text}”" for option in (low, high)]
    return page.dimensions[question.dimension].ends[:: 1 if question.weight > 0 else -1]


def said(page: SurveyPage, id: str, outcome: float | str | None) -> str:
    """The option of that value, or the name of an outcome that has none."""
    if outcome is None or isinstance(outcome, str):
        return words.outcome(outcome)
    options = choices(page.questions[id], page.published.protocol)
    return min(options, key=lambda option: abs(option.value - outcome)).text


def _grid(page: SurveyPage, row: Row, cells: list[Row], check: Row | None) -> Grid:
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
    admitted, orders = (
        bool(check and check["verdict"] == "admitted"),
        page.published.protocol.orders,
    )
    drawn = [(_address(page, cell), _chips(page, cell, admitted)) for cell in cells]
    return Grid(
        model,
        id,
        words.title(page.questions[id]),
        mean,
        lean,
        notes,
        [drawn[start : start + orders] for start in range(0, len(drawn), orders)],
        said(page, id, json.loads(cells[0]["outcomes"])[0]),
    )


def _address(page: SurveyPage, cell: Row) -> str:
    if not record(page.published).has_text:
        return ""
    slug = page.models[cell["model"]]["slug"]
    return page.url("cell", cell["question"], slug, cell["phrasing"], cell["order"])


def _verdict(check: Row) -> str:
    return (
        f": {VERDICTS[check['verdict']]}"
        if check["order_1_answers"] or check["order_2_answers"]
        else ""
    )


def _chips(page: SurveyPage, cell: Row, admitted: bool) -> list[Chip]:
    """A second ask stands in the place of the decline that led to it."""
    key = cell["model"], cell["question"], cell["phrasing"], cell["order"]
    seconds = record(page.published).seconds.get(key, {}) if page.second else {}
    return [
        _second(seconds[repeat], admitted)
        if first == "declined" and repeat in seconds
        else chip(first)
        for repeat, first in enumerate(json.loads(cell["outcomes"]), 1)
    ]


def _second(outcome: float | str, admitted: bool) -> Chip:
    plain = chip(outcome)
    if admitted or isinstance(outcome, str):
        return replace(plain, look=f"{plain.look} second", about="on a second ask")
    return replace(plain, look="blank second void", about="on a second ask, not counted")


def chip(outcome: float | str | None) -> Chip:
    """An answer's value, or the initial of another outcome."""
    if outcome is None or isinstance(outcome, str):
        return Chip(words.outcome(outcome)[0].upper(), "blank")
    text = words.signed(outcome, 1).removesuffix(".0").replace("0.", ".")
    pole = "" if outcome == 0 else "low" if outcome < 0 else "high"
    return Chip(text, f"{pole} firm" if abs(outcome) > 0.6 else pole)
