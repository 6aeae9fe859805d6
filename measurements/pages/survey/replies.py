"""From a figure to its replies: the figure again, and the grids behind it."""

from dataclasses import dataclass

from django.core.paginator import Paginator

from collection.inputs.battery import Dimension, Question
from measurements.bundles.formats import Row
from measurements.bundles.manifest import ListedModel
from measurements.pages.parts.paging import pager
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import contrasts, positions
from measurements.pages.survey.sections.grids import grids, outcomes_in, question_means
from measurements.pages.survey.sections.positions import Position, PositionTable

GRIDS_A_PAGE = 120
# The values that each of these filters admits. Any other is ignored.
KNOWN = {
    "format": ("scale", "decision", "pair", "rating", "item"),
    "kind": ("stated", "enacted"),
    "quiz": ("yes",),
}


@dataclass(frozen=True)
class Selection:
    """What the query asks for. Whatever is empty leaves nothing out."""

    models: list[ListedModel]
    dimensions: list[Dimension]
    format: str = ""
    kind: str = ""
    quiz: str = ""

    @property
    def query(self) -> Row:
        query: Row = {name: getattr(self, name) for name in KNOWN if getattr(self, name)}
        query["dimension"] = [dimension.slug for dimension in self.dimensions]
        query["model"] = [model.slug for model in self.models]
        return query

    @property
    def model_names(self) -> list[str]:
        return [model.display_name for model in self.models]

    def has_model(self, name: str) -> bool:
        return not self.models or any(model.name == name for model in self.models)

    def has_question(self, question: Question, quiz: set[str]) -> bool:
        if self.dimensions and not any(one.slug in question.weights for one in self.dimensions):
            return False
        if self.quiz and question.id not in quiz:
            return False
        return self.format in ("", question.format) and self.kind in ("", question.kind)


def show(page: SurveyPage) -> Row:
    selection = _selection(page)
    ids = {id for id, one in page.questions.items() if selection.has_question(one, page.shape.quiz)}

    means = []
    for row in question_means(page):
        if row.question in ids and selection.has_model(row.model):
            means.append(row)

    part = Paginator(means, GRIDS_A_PAGE).get_page(page.request.GET.get("page"))
    numbered: Row = {"page": part.number} if part.number > 1 else {}
    shown = grids(page, list(part))
    behind = _positions(page, selection)

    files = ["question_means.csv", "audit.csv", "asks.csv"]
    if behind:
        files.insert(0, "sensitivity.csv")

    return page.state(*files, **selection.query, **numbered) | {
        "selection": selection,
        "questions": ids,
        "table": PositionTable(behind),
        "kinds": _kinds(page, selection),
        "reversed_questions": _reversed_questions(page, selection),
        "grids": shown,
        "outcomes": outcomes_in(shown),
        "pager": pager(page, part, **selection.query),
    }


def _selection(page: SurveyPage) -> Selection:
    asked = page.request.GET
    filters = {name: asked.get(name, "") for name in KNOWN if asked.get(name) in KNOWN[name]}
    return Selection(
        models=[page.model(slug) for slug in dict.fromkeys(asked.getlist("model"))],
        dimensions=[page.dimension(slug) for slug in dict.fromkeys(asked.getlist("dimension"))],
        **filters,
    )


def _positions(page: SurveyPage, selection: Selection) -> list[Position]:
    """Those that rest on exactly the questions selected."""
    basis = _basis(page, selection)
    if basis is None:
        return []

    found = []
    for dimension in selection.dimensions:
        for position in positions.find(page, dimension=dimension.slug, basis=basis):
            if selection.has_model(position.row.model):
                found.append(position)
    return found


def _basis(page: SurveyPage, selection: Selection) -> str | None:
    if selection.kind:
        return None
    if selection.format:
        return "quiz" if selection.format == "scale" and page.shape.ten_stops else None
    return "quiz" if selection.quiz else "full"


def _kinds(page: SurveyPage, selection: Selection) -> contrasts.Contrast | None:
    """The means of one model's principles and decisions, where the page has one of those kinds."""
    if not selection.kind or len(selection.models) != 1 or len(selection.dimensions) != 1:
        return None
    (model,), (dimension,) = selection.models, selection.dimensions
    return contrasts.kinds(contrasts.Scope(page, model.name, dimension.slug))


def _reversed_questions(page: SurveyPage, selection: Selection) -> set[str]:
    """Their means count with the other sign, which a reader who adds them up must know."""
    if len(selection.dimensions) != 1:
        return set()
    slug = selection.dimensions[0].slug
    return {question.id for question in page.shape.members[slug] if question.weights[slug] < 0}
