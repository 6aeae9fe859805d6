"""One question: its wording, and how each model answered it."""

from collection.designs.survey import choices
from measurements.bundles.formats import Row
from measurements.pages import words
from measurements.pages.figures import Mark, Strip, figure
from measurements.pages.page import Page
from measurements.pages.tables import Entry, Table
from measurements.pages.words import signed
from measurements.survey.sections import consistency, contrasts, exact_positions, positions, signal
from measurements.survey.sections.grids import Grid, chip, ends, grids

FILES = ("question_means.csv", "answer_counts.csv", "audit.csv", "audit_pairs.csv", "asks.csv")


def show(page: Page, id: str) -> Row:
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
    basis = "quiz" if question.format == "scale" else "full"
    exact = exact_positions.of_question(page, id)
    return page.state(*FILES, *([exact_positions.FILE] if exact else [])) | {
        "exact": exact,
        "question": question,
        "title": words.title(question),
        "dimension": page.dimensions[question.dimension],
        "format": words.FORMATS[question.format],
        "options": [
            (option, chip(option.value))
            for option in sorted(question.options, key=lambda o: o.value)
        ],
        "ends": ends(page, id),
        "lede": positions.split(page, [grid.mean for grid in answers], basis, ends(page, id)),
        **signal.notice(page, basis),
        "grids": answers,
        "figure": figure([_strip(page, grid) for grid in ordered]),
        "table": _means(ordered),
        "counts": _counts(page, id),
        "checks": consistency.question_table(page, id),
        "twin": quiz and (quiz.predecessor if quiz.id == id else quiz.id),
        "predecessors": quiz and contrasts.predecessors(page, dimension=quiz.dimension),
    }


def _strip(page: Page, grid: Grid) -> Strip:
    row, name = grid.mean, grid.model["display_name"]
    if row["mean"] is None:
        return Strip([name], [])
    hover, bounds = [name, signed(row["mean"])], (row["bound_low"], row["bound_high"])
    hollow = row["status"] != "counts"
    return Strip(
        [name], [Mark(row["mean"], hover, f"#{grid.model['slug']}", hollow=hollow, bounds=bounds)]
    )


def _means(answers: list[Grid]) -> Table:
    head = ["Model", "Mean", "Answers", "Worst-case bounds", "Order 1", "Order 2"]
    return Table("Each model's mean answer", head, [_mean_row(grid) for grid in answers])


def _mean_row(grid: Grid) -> list[Entry]:
    row = grid.mean
    return [
        Entry(grid.model["display_name"]),
        Entry(signed(row["mean"]), f"#{grid.model['slug']}", positions.second_note(row)),
        Entry(f"{row['answers']} of {row['scheduled']}"),
        Entry(words.span(row["bound_low"], row["bound_high"])),
        *(Entry(signed(row[f"order_{order}_mean"])) for order in (1, 2)),
    ]


def _counts(page: Page, id: str) -> Table:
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
