"""A published quiz's own words, in the page's language: its title, questions and dimensions."""

from functools import cached_property

from django.utils.translation import gettext as _

from measurements.bundles.formats import Row
from measurements.published.in_language import words_in
from measurements.published.runs import Published
from quiz import languages


class Wording:
    def __init__(self, published: Published) -> None:
        self.published = published

    @cached_property
    def _words(self) -> Row:
        return words_in(self.published, languages.current())

    @property
    def card(self) -> dict[str, str]:
        quiz = self.published.quiz
        given = quiz.translations.get(languages.current(), {})
        return {name: given.get(name) or getattr(quiz, name) for name in ("title", "about")}

    @property
    def source(self) -> Row | None:
        source = self.published.manifest.get("source")
        return source and source | source.get("translations", {}).get(languages.current(), {})

    @property
    def degrees(self) -> list[str]:
        return list(self._words["degrees"] or self.published.protocol.degrees)

    def question(self, question: Row) -> Row:
        """From one of profiles.json. A scale's stops are named as they were for the models."""
        words = question | self._words["questions"].get(question["id"], {})
        shown = {"title": words["title"], "text": words["text"]}
        if question["format"] != "scale":
            return shown | {"ends": None, "options": [one["text"] for one in words["options"]]}
        low, high = (end["label"] for end in words["options"])
        stops = [f"{degree}: {low}" for degree in self.degrees]
        stops += [f"{degree}: {high}" for degree in reversed(self.degrees)]
        return shown | {"ends": words["options"], "options": stops}

    def dimension(self, index: int) -> Row:
        dimension = self.published.battery.dimensions[index]
        words = self._words["dimensions"].get(dimension.slug, {})
        name, poles = words.get("name", dimension.name), list(dimension.poles)
        if poles == [f"Low {dimension.name}", f"High {dimension.name}"]:
            poles = [_("Low %(trait)s") % {"trait": name}, _("High %(trait)s") % {"trait": name}]
        return {
            "name": name,
            "poles": words.get("ends", poles),
            "group": words.get("group", dimension.group),
            "summary": words.get("topic", dimension.summary),
        }
