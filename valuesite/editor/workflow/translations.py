"""What becomes of a translation when its question or dimension is reworded.

It turns stale. It leaves the battery, so that no visitor or model reads it, and is kept with its
quiz. It returns when an editor confirms or corrects it, or when the rewording is undone.
"""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from collection.inputs.battery import Battery
from collection.inputs.translations import Translation
from measurements.models import Series
from measurements.published.in_language import shipped_translation_for
from valuesite.editor.models import StaleTranslation
from valuesite.editor.workflow import wordings
from valuesite.editor.workflow.wordings import Subject, Wording

Content = dict[str, Any]
Key = tuple[str, Subject]  # the language comes first


@dataclass(frozen=True)
class Translated:
    """A translation, with the wording that it was made from."""

    original: Wording
    words: Wording

    def is_stale(self, reworded: Wording, offered: Wording) -> bool:
        """Whether any part has been reworded, and `offered` does not translate it anew."""
        for part, text in self.words.items():
            is_reworded = reworded.get(part) != self.original.get(part)
            if is_reworded and (not offered or offered.get(part) == text):
                return True
        # Options are translated all together, so one that is new has to be seen too.
        return not offered and "option_1" in self.words and _has_new_options(reworded, self.words)

    def updated(self, reworded: Wording, offered: Wording) -> "Translated":
        """Takes in the parts that `offered` does translate anew."""
        original = dict(self.original)
        for part, text in offered.items():
            if text != self.words.get(part) and part in reworded:
                original[part] = reworded[part]
        return Translated(original, offered or self.words)


@dataclass(frozen=True)
class Revision:
    """A battery after an edit, and every translation of its quiz that is then stale."""

    battery: Battery
    stale: dict[Key, Translated]


def stale_rows(quiz: str) -> QuerySet[StaleTranslation]:
    return StaleTranslation.objects.filter(series__slug=quiz)


def stale_in(quiz: str) -> dict[Key, Translated]:
    return {key_of(row): Translated(row.original, row.words) for row in stale_rows(quiz)}


def key_of(row: StaleTranslation) -> Key:
    return row.language, Subject(row.section, row.subject)


def store_stale(series: Series, stale: dict[Key, Translated]) -> None:
    """A row that stays keeps its number, by which an open page knows it."""
    for row in series.stale_translations.all():
        if key_of(row) not in stale:
            row.delete()
    for (language, subject), translated in stale.items():
        series.stale_translations.update_or_create(
            language=language,
            section=subject.section,
            subject=subject.id,
            defaults={"original": translated.original, "words": translated.words},
        )


def revise(before: Battery, edited: Content, stale: dict[Key, Translated]) -> Revision:
    """Makes a battery of edited content, with only the translations that fit its wording."""
    untranslated = Battery.parse(edited | {"translations": {}}, "The battery")
    now = wordings.originals(untranslated)
    offered = _offered(edited)
    for language, subject in offered:
        if subject not in now:
            _take_out(edited, language, subject)

    shipped_now = _shipped_in(untranslated)
    still_stale = {}
    for key, earlier in (_shipped_in(before) | stale | own_in(before)).items():
        language, subject = key
        if subject not in now:
            continue
        if key not in offered and key in shipped_now and shipped_now[key].words == earlier.words:
            continue  # the shipped translation serves it

        if earlier.is_stale(now[subject], offered.get(key, {})):
            still_stale[key] = earlier.updated(now[subject], offered.get(key, {}))
            _take_out(edited, language, subject)
        elif key in stale and key not in offered:
            put_in(edited, key, wordings.as_content(subject, earlier.words, now[subject]))
    return Revision(Battery.parse(edited, "The battery"), still_stale)


def own_in(battery: Battery) -> dict[Key, Translated]:
    return _with_originals(battery, battery.translations)


def put_in(content: Content, key: Key, words: Content) -> None:
    language, subject = key
    translation = content.setdefault("translations", {}).setdefault(language, {})
    translation.setdefault(subject.section, {})[subject.id] = words


def _take_out(content: Content, language: str, subject: Subject) -> None:
    translation = content.get("translations", {}).get(language, {})
    translation.get(subject.section, {}).pop(subject.id, None)


def _offered(content: Content) -> dict[Key, Wording]:
    found = {}
    for language, given in content.get("translations", {}).items():
        translation = Translation.parse(given, f"The translation '{language}'")
        for subject, words in wordings.translated(translation).items():
            found[language, subject] = words
    return found


def _shipped_in(battery: Battery) -> dict[Key, Translated]:
    """Visitors get these wherever the battery has the shipped wording."""
    translations = {}
    for language, _ in settings.LANGUAGES:
        translations[language] = shipped_translation_for(battery, language)
    return _with_originals(battery, translations)


def _with_originals(
    battery: Battery, translations: dict[str, Translation]
) -> dict[Key, Translated]:
    originals = wordings.originals(battery)
    found = {}
    for language, translation in translations.items():
        for subject, words in wordings.translated(translation).items():
            found[language, subject] = Translated(originals[subject], words)
    return found


def _has_new_options(reworded: Wording, words: Wording) -> bool:
    return any(part.startswith(("option_", "label_")) and part not in words for part in reworded)
