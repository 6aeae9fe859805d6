"""The words of a published quiz in another language."""

from functools import cache
from pathlib import Path

from django.conf import settings

from collection.designs import shipped
from collection.inputs.battery import Battery
from collection.inputs.translating import visitors_words
from collection.inputs.translations import Translation
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.bundles.formats import Row
from measurements.published.runs import Published


def languages_of(published: Published) -> list[str]:
    """Those of the site's languages in which a visitor can read every one of its questions."""
    found = []
    for language, _ in settings.LANGUAGES:
        if language == settings.LANGUAGE_CODE or _is_translated(published, language):
            found.append(language)
    return found


def _is_translated(published: Published, language: str) -> bool:
    translated = words_in(published, language)["questions"]
    asked = Questionnaire(published.profiles).questions
    return all("text" in translated.get(question["id"], {}) for question in asked)


def words_in(published: Published, language: str) -> Row:
    """`questions` and `dimensions` as in profiles.json, and `degrees`. The rest stays English.

    A battery's own translation comes first. The shipped one serves any run, however old, wherever
    that run's wording is the shipped battery's.
    """
    words = _shipped_words(published, language)
    if own := published.battery.translations.get(language):
        for kind, found in visitors_words(published.battery, own).items():
            words[kind] |= found
        words["degrees"] = own.degrees or words["degrees"]
    return words


def shipped_translation_for(battery: Battery, language: str) -> Translation:
    """The shipped translation of the questions and dimensions that have the shipped wording."""
    translation = _load(settings.FIXTURES / "translations" / f"{language}.yaml", language)
    ours = shipped.battery()

    asked = {question.id: (question.phrasings[0], question.options) for question in battery.quiz}
    questions = {}
    for question in ours.quiz:
        is_the_same = asked.get(question.id) == (question.phrasings[0], question.options)
        if is_the_same and question.id in translation.questions:
            questions[question.id] = translation.questions[question.id]

    named = {one.slug: (one.poles, one.summary) for one in battery.dimensions}
    dimensions = {}
    for dimension in ours.dimensions:
        is_the_same = named.get(dimension.slug) == (dimension.poles, dimension.summary)
        if is_the_same and dimension.slug in translation.dimensions:
            dimensions[dimension.slug] = translation.dimensions[dimension.slug]

    return translation.model_copy(update={"questions": questions, "dimensions": dimensions})


def _shipped_words(published: Published, language: str) -> Row:
    translation = shipped_translation_for(published.battery, language)
    same_degrees = published.protocol.degrees == shipped.protocol().degrees
    degrees = translation.degrees if same_degrees else None
    return visitors_words(shipped.battery(), translation) | {"degrees": degrees}


@cache
def _load(path: Path, language: str) -> Translation:
    if not path.exists():
        return Translation()
    translation = Translation.load(path)
    shipped.battery().check_translation(translation, language)
    return translation
