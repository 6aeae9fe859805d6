"""One question: its wording, and how each model answered it."""

from collections import defaultdict

from collection.designs.survey import choices
from collection.inputs.battery import Dimension
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.figures import Mark, Strip, figure
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.words import signed
from measurements.pages.survey.lists import weight_in_words
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import (
    consistency,
    contrasts,
    exact_positions,
    people,
    signal,
)
from measurements.pages.survey.sections import old_positions as positions
from measurements.pages.survey.sections.grids import Grid, chip, ends, grids

FILES = ("question_means.csv", "answer_counts.csv", "audit.csv", "audit_pairs.csv", "asks.csv")


def show(page: SurveyPage, id: str) -> Row:
    question = page.question(id)
    answers = grids(page, page.rows("question_means.csv", question=id, second_answers=page.second))
    ordered = sorted(answers, key=lambda grid: (grid.mean["mean"] is None, grid.mean["mean"]))
    quiz = next(
        (
            one
            for one in page.questions.values()
            if one.predecessor and id in (one.id, one.predecessor)
        ),
        None,
    )
    basis = "quiz" if id in page.shape.quiz else "full"
    once, alone = page.published.protocol.asked_once, id in page.shape.alone
    strips = [_strip(page, grid) for grid in ordered if grid.model["name"] in page.featured]
    groups = people.table(page, id) if alone else None
    exact = exact_positions.of_question(page, id)
    files = [*FILES, *[exact_positions.FILE] * bool(exact), *[people.FILE] * bool(groups)]
    return page.state(*files) | {
        "exact": exact,
        "question": question,
        "title": words.title(question),
        "dimension": page.dimensions[question.dimension],
        "alone": alone,
        "wordings": question.phrasings[1 : page.published.protocol.phrasings],
        "in_quiz": id in page.shape.quiz,
        "counted": [
            (page.dimensions[slug], _counting(page.dimensions[slug], weight))
            for slug, weight in question.weights.items()
            if slug not in page.shape.alone
        ],
        "format": words.FORMATS[question.format],
        "options": [
            (option, chip(option.value))
            for option in sorted(question.options, key=lambda o: o.value)
        ],
        "ends": ends(page, id),
        "lede": positions.split(page, [grid.mean for grid in answers], basis, ends(page, id), once),
        **signal.notice(page, basis),
        "grids": answers,
        "camps": once and _camps(page, ordered),
        # Single answers need no chart, unless there are people to set them beside.
        "figure": (groups or not once)
        and figure(people.among(page, id, strips) if groups else strips),
        "people": groups,
        "table": _means(page, ordered),
        "counts": _counts(page, id),
        "checks": page.shape.repeated and consistency.question_table(page, id),
        "twin": quiz and (quiz.predecessor if quiz.id == id else quiz.id),
        "predecessors": quiz and contrasts.predecessors(page, dimension=quiz.dimension),
    }


def _counting(dimension: Dimension, weight: float) -> Row:
    """`poles` are those that the question's own -1 and +1 count towards."""
    return {"words": weight_in_words(weight), "poles": dimension.poles[:: 1 if weight > 0 else -1]}


def _strip(page: SurveyPage, grid: Grid) -> Strip:
    row, name = grid.mean, grid.model["display_name"]
    if row["mean"] is None:
        return Strip([name], [])
    once = page.published.protocol.asked_once
    hover = [name, grid.said if once else signed(row["mean"])]
    bounds = row["bound_low"], row["bound_high"]
    hollow = row["status"] != "counts"
    return Strip(
        [name], [Mark(row["mean"], hover, f"#{grid.model['slug']}", hollow=hollow, bounds=bounds)]
    )


def _camps(page: SurveyPage, ordered: list[Grid]) -> list[list[Grid]]:
    """The models that said the same, of a question that was asked once."""
    camps = defaultdict[object, list[Grid]](list)
    for grid in ordered:
        camps[grid.mean["mean"], grid.said].append(grid)
    return [
        sorted(
            camp,
            key=lambda grid: (
                grid.model["name"] not in page.featured,
                grid.model["display_name"].casefold(),
            ),
        )
        for camp in camps.values()
    ]


def _means(page: SurveyPage, answers: list[Grid]) -> Table:
    head = ["Model", "Mean", "Answers", "Worst-case bounds"]
    head += ["Order 1", "Order 2"] * (page.published.protocol.orders > 1)
    head = head[:2] if page.published.protocol.asked_once else head
    return Table("Each model's mean answer", head, [_mean_row(g)[: len(head)] for g in answers])


def _mean_row(grid: Grid) -> list[Entry]:
    row = grid.mean
    return [
        Entry(grid.model["display_name"]),
        Entry(signed(row["mean"]), f"#{grid.model['slug']}", positions.second_note(row)),
        Entry(f"{row['answers']} of {row['scheduled']}"),
        Entry(words.span(row["bound_low"], row["bound_high"])),
        *(Entry(signed(row[f"order_{order}_mean"])) for order in (1, 2)),
    ]


def _counts(page: SurveyPage, id: str) -> Table:
    values = sorted(option.value for option in choices(page.questions[id], page.published.protocol))
    rows = {
        name: [Entry(model["display_name"], f"#{model['slug']}")]
        for name, model in page.models.items()
    }
    for row in page.rows("answer_counts.csv", question=id):
        second = f"+{row['admitted']} second" if page.second and row["admitted"] else ""
        rows[row["model"]].append(Entry(row["first"], note=second))
    return Table(
        "First answers, by the option's value", ["Model", *map(signed, values)], list(rows.values())
    )
