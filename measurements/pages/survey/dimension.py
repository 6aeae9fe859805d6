"""One dimension: where each model stands on it, and the questions that it is made of."""

from dataclasses import replace

from measurements.bundles.formats import Row
from measurements.pages.parts.figures import Strip, figure
from measurements.pages.survey import lists, question
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import contrasts, people, reliability, signal
from measurements.pages.survey.sections import old_positions as positions

FILES = (
    "sensitivity.csv",
    "positions.csv",
    "basis_gaps.csv",
    "predecessors.csv",
    "stated_enacted.csv",
)


def show(page: SurveyPage, slug: str) -> Row:
    dimension = page.dimension(slug)
    if slug in page.shape.alone:
        its_page = replace(page, name="question")
        return question.show(its_page, slug) | {"template": "measurements/question.html"}
    rows = sorted(
        page.positions(dimension=slug), key=lambda row: (row["position"] is None, row["position"])
    )
    labelled = [(positions.model_entry(page, row["model"]), row) for row in rows]
    drawn = [(label, row) for label, row in labelled if row["model"] in page.featured]
    strips = [Strip([str(label.text)], positions.marks(page, row)) for label, row in drawn]
    groups, together = people.table(page, slug), reliability.of_dimension(page, slug)
    files = [*FILES, *(reliability.FILES if together else ()), *([people.FILE] if groups else ())]
    return page.state(*files) | {
        "dimension": dimension,
        "lede": positions.split(page, rows, page.basis, dimension.ends),
        **signal.notice(page, page.basis),
        "figure": figure(people.among(page, slug, strips)),
        "legend": positions.legend([row for _, row in drawn]),
        "scale": positions.own_scale(page, slug, page.basis),
        "table": positions.table(page, "Each model's position", "Model", labelled),
        "people": groups,
        "hint": positions.hint(page),
        "notes": positions.notes(page, [(str(label.text), row) for label, row in drawn]),
        "questions": [lists.card(page, one, slug) for one in page.shape.members[slug]],
        "reliability": together,
        "contrasts": contrasts.every(page, dimension=slug),
    }
