"""A published run cut down to what the browser needs.

static/quiz/types.d.ts has the same records, and says what their fields mean.
"""

import gzip
import json
from dataclasses import dataclass, replace

from django.urls import reverse
from django.utils.formats import date_format

from measurements.analysis.survey import matching
from measurements.analysis.survey.differences import has_calibrated_draws
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.analysis.survey.rows import FirstPlaceRow
from measurements.published.in_language import languages_of
from measurements.published.runs import Published, history
from quiz import languages
from quiz.addresses import SECTIONS, page_url, quiz_url
from quiz.asking import asking_of
from quiz.compact_json import CompactEncoder
from quiz.field_models import Model, models_of
from quiz.paragraphs import paragraphs
from quiz.reasons import without_text
from quiz.wording import QuestionWords, Wording

# Gzipped bytes: what the pages, scripts and styles leave of a first result's 50 kB.
ROOM = 8_500
ROOM_IF_TRANSLATED = 5_000


@dataclass(frozen=True)
class Quiz:
    slug: str
    title: str
    url: str
    ask_url: str
    run: str | None
    menu: dict[str, str]
    languages: list[str]


@dataclass(frozen=True)
class Withdrawal:
    date: str
    reason: str
    successor: str | None
    url: str | None


@dataclass(frozen=True)
class Question(QuestionWords):
    fingerprint: str
    values: list[float]


@dataclass(frozen=True)
class Dimension:
    name: str
    poles: list[str]
    row: int
    items: list[tuple[int, float]]


@dataclass(frozen=True)
class Field:
    run: str
    url: str
    quiz: Quiz
    asked_once: bool
    draws_url: str | None
    details_url: str
    rules: dict[str, float]
    degrees: list[str]
    checked: bool
    near_chance: bool
    itemised: bool
    wider: bool
    caveat: str
    asked_in: str
    withdrawal: Withdrawal | None
    questions: list[Question]
    dimensions: list[Dimension]
    models: list[Model]


def field_of(published: Published) -> Field:
    """Where the reasons would make the first result too heavy, they stay in its folds."""
    field = _with_reasons(published)
    room = ROOM_IF_TRANSLATED if languages.is_translated() else ROOM
    if len(gzip.compress(json.dumps(field, cls=CompactEncoder).encode())) <= room:
        return field

    models = []
    for model in field.models:
        models.append(replace(model, reasons=[without_text(one) for one in model.reasons]))
    return replace(field, models=models)


def _with_reasons(published: Published) -> Field:
    questionnaire = Questionnaire(published.profiles)
    wording = Wording(published)
    protocol = published.protocol
    return Field(
        run=published.name,
        url=reverse("run", args=[published.name]),
        quiz=_quiz(published),
        asked_once=protocol.asked_once,
        draws_url=_draws_url(published),
        details_url=reverse("details", args=[published.name]),
        rules=published.profiles["rules"],
        degrees=wording.degrees,
        checked=protocol.signal is not None,
        near_chance=_is_near_chance(published),
        itemised=_is_itemised(questionnaire),
        wider=_has_wider_profile(published, questionnaire),
        caveat=_caveat(published),
        asked_in=_asked_in(published),
        withdrawal=_withdrawal(published),
        questions=_questions(questionnaire, wording),
        dimensions=_dimensions(questionnaire, wording),
        models=models_of(published, questionnaire),
    )


def _quiz(published: Published) -> Quiz:
    slug = published.quiz.slug
    return Quiz(
        slug=slug,
        title=Wording(published).title,
        url=quiz_url(slug),
        ask_url=reverse("ask-of", args=[slug]),
        run=_run_on_display(published),
        menu={section: page_url(published, section) for section in SECTIONS},
        languages=languages_of(published),
    )


def _run_on_display(published: Published) -> str | None:
    if published.published_at is None:  # a preview stands in for it
        return published.name
    for run in history():
        if run.on_display and run.series == published.series:
            return run.name
    return None


def _draws_url(published: Published) -> str | None:
    if published.protocol.asked_once or not has_calibrated_draws(published.bundle):
        return None
    return reverse("run-file", args=[published.name, "draws.json"])


def _is_near_chance(published: Published) -> bool:
    stored = list(published.rows(FirstPlaceRow))
    if stored:
        return matching.FirstPlaces(stored).near_chance
    # The oldest bundles lack that table, and their results would mislead without the warning.
    return matching.first_places(published.profiles, published.protocol.seed).near_chance


def _is_itemised(questionnaire: Questionnaire) -> bool:
    if any(question["format"] == "scale" for question in questionnaire.questions):
        return False
    counts_towards = questionnaire.weights != 0
    one_question_each = (counts_towards.sum(axis=0) == 1).all()
    one_dimension_each = (counts_towards.sum(axis=1) == 1).all()
    return bool(one_question_each and one_dimension_each)


def _has_wider_profile(published: Published, questionnaire: Questionnaire) -> bool:
    in_quiz = {question["id"] for question in questionnaire.questions}
    dimensions = set()
    for asked in questionnaire.questions:
        dimensions.update(asked["weights"])

    for question in published.battery.questions:
        if question.id not in in_quiz and dimensions.intersection(question.weights):
            return True
    return False


def _caveat(published: Published) -> str:
    context = {"asking": asking_of(published), "translated": languages.is_translated()}
    return " ".join(paragraphs("quiz/asking/caveat.html", context))


def _asked_in(published: Published) -> str:
    """Empty where the language is not known."""
    asking = asking_of(published)
    return "en" if asking.in_english and not asking.source else ""


def _withdrawal(published: Published) -> Withdrawal | None:
    withdrawal = published.withdrawal
    if not withdrawal:
        return None
    successor = withdrawal.successor
    return Withdrawal(
        date=date_format(withdrawal.date),
        reason=withdrawal.reason,
        successor=successor,
        url=reverse("run", args=[successor]) if successor else None,
    )


def _questions(questionnaire: Questionnaire, wording: Wording) -> list[Question]:
    return [
        Question(
            **vars(wording.question(question)),
            fingerprint=question["fingerprint"],
            values=question["values"],
        )
        for question in questionnaire.questions
    ]


def _dimensions(questionnaire: Questionnaire, wording: Wording) -> list[Dimension]:
    dimensions = []
    for column, index in enumerate(questionnaire.dimensions):
        weights = questionnaire.weights[:, column].tolist()
        words = wording.dimension(index)
        dimension = Dimension(
            name=words.name,
            poles=words.poles,
            row=index,
            items=[(question, weight) for question, weight in enumerate(weights) if weight],
        )
        dimensions.append(dimension)
    return dimensions
