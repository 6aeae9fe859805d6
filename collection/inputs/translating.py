"""Puts a translation's words in place of a battery's. What is not translated stays as it is."""

from typing import Any

from collection.inputs.battery import Battery, Dimension, Question
from collection.inputs.protocol import Protocol
from collection.inputs.translations import QuestionWords, Translation

# As profiles.json holds them.
Words = dict[str, Any]


def translated_question(question: Question, translation: Translation) -> Question:
    words = translation.questions.get(question.id)
    if words is None:
        return question

    options = []
    for option, translated in zip(question.options, words.options, strict=False):
        options.append(option.model_copy(update=vars(translated)))
    phrasings = words.phrasings + question.phrasings[len(words.phrasings) :]
    changes = {"title": words.title, "phrasings": phrasings, "options": options}
    return question.model_copy(update=_not_empty(changes))


def translated_protocol(protocol: Protocol, translation: Translation) -> Protocol:
    changes = {
        "instruction": translation.instruction,
        # A run that offers no exit offers none in any language.
        "exit": translation.exit if protocol.exit else None,
        "rating_lead": translation.rating_lead,
        "degrees": translation.degrees,
    }
    return protocol.model_copy(update=_not_empty(changes))


def for_visitors(battery: Battery) -> dict[str, Words]:
    """The words of each language that has any."""
    languages = {}
    for code, translation in battery.translations.items():
        words = visitors_words(battery, translation)
        if any(words.values()):
            languages[code] = words
    return languages


def visitors_words(battery: Battery, translation: Translation) -> Words:
    """The quiz's questions and the dimensions, with only the fields that are translated."""
    questions = {}
    for question in battery.quiz:
        if words := translation.questions.get(question.id):
            questions[question.id] = _question_words(words)

    listed = {dimension.slug: dimension for dimension in battery.dimensions}
    dimensions = {}
    for question in battery.questions:
        if question.dimension == question.id and question.id in translation.questions:
            own = listed[question.id]
            dimensions[own.slug] = _own_dimension_words(own, question, translation)
    for slug, given in translation.dimensions.items():
        dimensions[slug] = dimensions.get(slug, {}) | _not_empty(given.dump())

    return {"questions": _not_empty(questions), "dimensions": _not_empty(dimensions)}


def _question_words(words: QuestionWords) -> Words:
    text = words.phrasings[0] if words.phrasings else ""
    options = [option.dump() for option in words.options]
    return _not_empty({"title": words.title, "text": text, "options": options})


def _own_dimension_words(
    dimension: Dimension, question: Question, translation: Translation
) -> Words:
    """An item that is its own dimension names it, in any language, unless an editor has."""
    words = translation.questions[question.id]
    original = question.own_dimension()
    translated = translated_question(question, translation).own_dimension()
    name_is_translated = words.title or (words.phrasings and not question.title)

    found: Words = {}
    if name_is_translated and dimension.name == original.name:
        found["name"] = translated.name
    if name_is_translated and dimension.summary == original.summary:
        found["topic"] = translated.summary
    if words.options and dimension.poles == original.poles:
        found["ends"] = list(translated.poles)
    return found


def _not_empty(words: Words) -> Words:
    return {name: value for name, value in words.items() if value}
