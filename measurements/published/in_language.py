"""The words of a published quiz in another language."""

from functools import cache

from django.conf import settings

from collection.designs import shipped
from collection.inputs.translating import visitors_words
from collection.inputs.translations import Translation
from measurements.bundles.formats import Row
from measurements.published.runs import Published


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


def _shipped_words(published: Published, language: str) -> Row:
    translation = shipped_translation(language)
    if translation is None:
        return {"questions": {}, "dimensions": {}, "degrees": None}
    ours, theirs = shipped.battery(), published.battery
    asked = {q.id: (q.phrasings[0], q.options) for q in theirs.quiz}
    questions = {q.id for q in ours.quiz if asked.get(q.id) == (q.phrasings[0], q.options)}
    named = {d.slug: (d.poles, d.summary) for d in theirs.dimensions}
    dimensions = {d.slug for d in ours.dimensions if named.get(d.slug) == (d.poles, d.summary)}
    words = visitors_words(ours, translation)
    same_degrees = published.protocol.degrees == shipped.protocol().degrees
    return {
        "questions": {id: one for id, one in words["questions"].items() if id in questions},
        "dimensions": {id: one for id, one in words["dimensions"].items() if id in dimensions},
        "degrees": translation.degrees if same_degrees else None,
    }


@cache
def shipped_translation(language: str) -> Translation | None:
    path = settings.FIXTURES / "translations" / f"{language}.yaml"
    if not path.exists():
        return None
    translation = Translation.load(path)
    shipped.battery().check_translation(translation, language)
    return translation
