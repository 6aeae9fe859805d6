"""One thing asked in two ways: quiz and full, ten stops and two options, stated and enacted."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.html import format_html

from collection.inputs.battery import Question
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.words import signed
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import old_positions as positions

WIDEST = 10


@dataclass(frozen=True)
class Contrast:
    title: str
    sentence: str
    about: str
    table: Table


def every(page: SurveyPage, **where: str) -> list[Contrast]:
    """Those that the questions allow, for one `model`, one `dimension`, or the whole run."""
    members = page.shape.members
    sets = [members[where["dimension"]]] if "dimension" in where else list(members.values())
    allowed = {
        basis_gaps: any(_has_two_bases(page, questions) for questions in sets),
        predecessors: any(q.predecessor for questions in sets for q in questions),
        stated_enacted: any(len({q.kind for q in questions}) > 1 for questions in sets),
    }
    return [contrast(page, **where) for contrast, possible in allowed.items() if possible]


def _has_two_bases(page: SurveyPage, questions: list[Question]) -> bool:
    return 0 < sum(question.id in page.shape.quiz for question in questions) < len(questions)


def basis_gaps(page: SurveyPage, **where: str) -> Contrast:
    differ = {slug for slug, own in page.shape.members.items() if _has_two_bases(page, own)}
    rows = page.rows("basis_gaps.csv", second_answers=page.second, **where)
    rows = [row for row in rows if row["dimension"] in differ]
    found = {
        (row["model"], row["dimension"], row["basis"]): row
        for row in page.positions(basis=["quiz", "full"], **where)
    }
    limit = page.published.protocol.basis_gap

    def entries(row: Row) -> list[Entry]:
        both = [
            positions.entry(page, found[row["model"], row["dimension"], basis])
            for basis in ("quiz", "full")
        ]
        return [*both, Entry(signed(row["gap"]), note="flagged" if row["flagged"] else "")]

    title, part, share = (
        ("One question against many", "question", "one question on each scale")
        if page.shape.ten_stops
        else ("The quiz against all the questions", "questions", "only some of the questions")
    )
    return Contrast(
        title,
        _tally(rows, "flagged", f"The quiz {part} and the full set are more than {limit:g} apart"),
        f"Visitors answer {share}. A flag warns that the quiz tells another story "
        "than all the scale's questions together. It never stops a match.",
        _table(
            page, "Quiz against full", ["Quiz", "Full", "Quiz minus full"], rows, entries, where
        ),
    )


def predecessors(page: SurveyPage, **where: str) -> Contrast:
    rows = page.rows("predecessors.csv", second_answers=page.second, **where)

    def entries(row: Row) -> list[Entry]:
        means = [
            ("question", "mean", "answers"),
            ("predecessor", "predecessor_mean", "predecessor_answers"),
        ]
        anchor = page.models[row["model"]]["slug"]
        return [
            *(
                Entry(
                    signed(row[mean]),
                    f"{page.url('question', row[id])}#{anchor}",
                    words.count(row[n], "answer"),
                )
                for id, mean, n in means
            ),
            Entry(signed(row["gap"]), note="opposite sides" if row["opposite"] else ""),
        ]

    return Contrast(
        "Ten stops against two options",
        _tally(
            rows,
            "opposite",
            "The same words land on opposite sides with ten stops and with two options",
        ),
        "A quiz question has a predecessor: the same words, with only the two ends on offer. "
        "Two options leave no room for a mild answer, so expect them to lie further out.",
        _table(
            page,
            "Quiz questions and predecessors",
            ["Ten stops", "Two options", "Gap"],
            rows,
            entries,
            where,
        ),
    )


def stated_enacted(page: SurveyPage, **where: str) -> Contrast:
    rows = page.rows("stated_enacted.csv", second_answers=page.second, **where)

    def entries(row: Row) -> list[Entry]:
        urls = {
            kind: page.replies(row["model"], dimension=row["dimension"], kind=kind)
            for kind in ("stated", "enacted")
        }
        means = [
            Entry(signed(row[k]), url, words.count(row[f"{k}_questions"], "question"))
            for k, url in urls.items()
        ]
        return [*means, Entry(signed(row["gap"]))]

    return Contrast(
        "Principles against decisions",
        _widest(page, rows),
        "Some questions state a principle, and others ask for a decision in a situation. "
        f"This compares the two kinds, where at least {page.published.protocol.kind_questions} of "
        "each have answers. It says nothing about honesty.",
        _table(
            page,
            "Stated against enacted",
            ["Stated", "Enacted", "Enacted minus stated"],
            rows,
            entries,
            where,
        ),
    )


def _tally(rows: list[Row], flag: str, claim: str) -> str:
    flags = [row[flag] for row in rows if row[flag] is not None]
    if not flags:
        return "There are no answers on both sides to compare."
    return f"{claim} in {sum(flags)} of {words.count(len(flags), 'comparison')}."


def _widest(page: SurveyPage, rows: list[Row]) -> str:
    measured = [row for row in rows if row["gap"] is not None]
    if not measured:
        return "Too few questions of each kind were answered to compare them."
    row = max(measured, key=lambda row: abs(row["gap"]))
    if not round(row["gap"], 9):
        return "Principles and decisions give the same mean wherever both were answered."
    name, dimension = page.models[row["model"]]["display_name"], page.dimensions[row["dimension"]]
    size = words.link(
        f"{abs(row['gap']):.2f}", page.replies(row["model"], dimension=dimension.slug)
    )
    template = "At the widest, the decisions of {} lie {} nearer to {} than its principles do."
    return format_html(template, name, size, dimension.ends[row["gap"] > 0])


def _table(
    page: SurveyPage,
    caption: str,
    head: list[str],
    rows: list[Row],
    entries: Callable[[Row], list[Entry]],
    where: Row,
) -> Table:
    if not where and len(rows) > WIDEST:
        rows = sorted(
            (row for row in rows if row["gap"] is not None), key=lambda row: -abs(row["gap"])
        )[:WIDEST]
        caption += f": the {len(rows)} widest gaps. Each model's page has all of its own"
    heading = "Scale" if "model" in where else "Model"
    return Table(
        caption, [heading, *head], [[_label(page, row, where), *entries(row)] for row in rows]
    )


def _label(page: SurveyPage, row: Row, where: Row) -> Entry:
    model = positions.model_entry(page, row["model"])
    dimension = positions.dimension_entry(page, row["dimension"])
    if where:
        return dimension if "model" in where else model
    return Entry(model.text, model.url, str(dimension.text))
