"""What only the folds of a result show of its run. static/quiz/types.d.ts explains each field."""

from collections import defaultdict
from dataclasses import dataclass

from django.urls import reverse

from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.rows import Interval, PositionRow
from measurements.analysis.survey.shape import Shape
from measurements.bundles.formats import Row
from measurements.published.runs import Published
from quiz.asking import agreement_of, asking_of, scored_models
from quiz.field_models import Point, short
from quiz.paragraphs import paragraphs
from quiz.reasons import Reason, reasons_of
from quiz.wording import Wording

# By model and basis: one for each of the run's dimensions.
Intervals = dict[tuple[str, str], list[Interval | None]]


@dataclass(frozen=True)
class Uncertainty:
    coverage: float | None
    bound_low: float | None
    bound_high: float | None
    ci_low: float | None
    ci_high: float | None
    first_decline_rate: float | None


@dataclass(frozen=True)
class Profile:
    basis: str
    points: list[Point]


@dataclass(frozen=True)
class Tally:
    stops: list[int]
    declined: int
    missing: int


@dataclass(frozen=True)
class ModelDetails:
    slug: str
    url: str
    quiz: list[Uncertainty]
    full: list[Uncertainty]
    first_only: Profile
    tallies: list[Tally]
    reasons: list[Reason | None]


@dataclass(frozen=True)
class DimensionDetails:
    group: str
    summary: str
    url: str


@dataclass(frozen=True)
class Details:
    asking: list[str]
    question_urls: list[str]
    dimensions: list[DimensionDetails]
    models: dict[str, ModelDetails]


def details_of(published: Published) -> Details:
    questionnaire = Questionnaire(published.profiles)
    intervals = _intervals(published)

    models = {}
    for model in scored_models(published):
        models[model["name"]] = ModelDetails(
            slug=model["slug"],
            url=reverse("run-model", args=[published.name, model["slug"]]),
            quiz=_uncertainties(model, "quiz", questionnaire, intervals),
            full=_uncertainties(model, "full", questionnaire, intervals),
            first_only=_first_only(model, questionnaire),
            tallies=_tallies(model),
            reasons=reasons_of(published, questionnaire, model["name"]),
        )

    context = {"asking": asking_of(published), "agreement": agreement_of(published)}
    return Details(
        asking=paragraphs("quiz/asking/in_full.html", context),
        question_urls=[
            reverse("run-question", args=[published.name, question["id"]])
            for question in questionnaire.questions
        ],
        dimensions=_dimensions(published, questionnaire),
        models=models,
    )


def _dimensions(published: Published, questionnaire: Questionnaire) -> list[DimensionDetails]:
    wording = Wording(published)
    alone = Shape(published.battery, published.protocol).alone
    dimensions = []
    for index in questionnaire.dimensions:
        words = wording.dimension(index)
        slug = published.battery.dimensions[index].slug
        page = "run-question" if slug in alone else "run-dimension"
        url = reverse(page, args=[published.name, slug])
        dimensions.append(DimensionDetails(words.group, words.summary, url))
    return dimensions


def _intervals(published: Published) -> Intervals:
    """From the table, since the `ci_low` and `ci_high` of an older profiles.json do not cover."""
    found = defaultdict(list)
    for row in published.rows(PositionRow):
        found[row.model, row.basis].append(row.interval)
    return found


def _uncertainties(
    model: Row, basis: str, questionnaire: Questionnaire, intervals: Intervals
) -> list[Uncertainty]:
    # A quiz-only run has no rows on the full basis.
    by_index = dict(enumerate(intervals[model["name"], basis]))

    found = []
    for index in questionnaire.dimensions:
        stored = model[basis][index]
        low, high = by_index.get(index) or (None, None)
        uncertainty = Uncertainty(
            coverage=short(stored["coverage"]),
            bound_low=short(stored["bound_low"]),
            bound_high=short(stored["bound_high"]),
            ci_low=short(low),
            ci_high=short(high),
            first_decline_rate=short(stored["first_decline_rate"]),
        )
        found.append(uncertainty)
    return found


def _first_only(model: Row, questionnaire: Questionnaire) -> Profile:
    basis = model["first_only"]["basis"]
    stored = questionnaire.of_quiz(model["first_only"][basis])
    return Profile(basis, [Point(point["status"], point["position"]) for point in stored])


def _tallies(model: Row) -> list[Tally]:
    tallies = []
    for stored in model["answers"]:
        if stored:
            tallies.append(Tally(stored["stops"], stored["declined"], stored["missing"]))
    return tallies
