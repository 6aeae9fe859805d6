"""One dimension: where each model stands on it, and the questions that it is made of."""

from collection.inputs.battery import Question
from measurements.bundles.formats import Row
from measurements.pages import words
from measurements.pages.figures import Strip, figure
from measurements.pages.page import Page
from measurements.survey.sections import contrasts, positions, signal

FILES = (
    "sensitivity.csv",
    "positions.csv",
    "basis_gaps.csv",
    "predecessors.csv",
    "stated_enacted.csv",
)


def show(page: Page, slug: str) -> Row:
    dimension = page.dimension(slug)
    rows = sorted(
        page.positions(dimension=slug), key=lambda row: (row["position"] is None, row["position"])
    )
    labelled = [(positions.model_entry(page, row["model"]), row) for row in rows]
    return page.state(*FILES) | {
        "dimension": dimension,
        "lede": positions.split(page, rows, page.basis, dimension.poles),
        **signal.notice(page, page.basis),
        "figure": figure(
            [Strip([str(label.text)], positions.marks(page, row)) for label, row in labelled]
        ),
        "table": positions.table(page, "Each model's position", "Model", labelled),
        "notes": positions.notes(page, [(str(label.text), row) for label, row in labelled]),
        "questions": [_listed(question) for question in page.published.battery.questions_of(slug)],
        "contrasts": contrasts.every(page, dimension=slug),
    }


def _listed(question: Question) -> Row:
    text = question.phrasings[0]
    if question.format == "pair":
        text = " Or: ".join(option.text for option in question.options)
    return {
        "id": question.id,
        "title": words.title(question),
        "format": words.FORMATS[question.format],
        "text": text,
    }
