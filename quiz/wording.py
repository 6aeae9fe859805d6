"""A published quiz's own words, in the page's language: its title, questions and dimensions."""

from dataclasses import asdict, dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from measurements.bundles.formats import Row
from measurements.published.in_language import words_in
from measurements.published.runs import Published
from quiz import languages


@dataclass(frozen=True)
class SourceWords:
    """What others who asked the models say of it. `by` and `questions` may be empty."""

    by: str
    asked: str
    method: str
    questions: str
    citation: str
    licence: str


@dataclass(frozen=True)
class ScaleEnd:
    label: str
    text: str


@dataclass(frozen=True)
class QuestionWords:
    title: str
    text: str
    # None where the options are simply listed.
    ends: list[ScaleEnd] | None
    options: list[str]


@dataclass(frozen=True)
class DimensionWords:
    name: str
    poles: list[str]
    group: str
    summary: str


class Wording:
    """Whatever has no translation stays in English."""

    def __init__(self, published: Published) -> None:
        self.published = published
        self.language = languages.current()

    @cached_property
    def _translated(self) -> Row:
        return words_in(self.published, self.language)

    @property
    def _translated_card(self) -> dict[str, str]:
        return self.published.quiz.translations.get(self.language, {})

    @property
    def title(self) -> str:
        return self._translated_card.get("title") or self.published.quiz.title

    @property
    def about(self) -> str:
        return self._translated_card.get("about") or self.published.quiz.about

    @property
    def source(self) -> SourceWords | None:
        source = self.published.manifest.source
        if not source:
            return None

        words = asdict(source) | source.translations.get(self.language, {})
        return SourceWords(
            by=words["by"],
            asked=words["asked"],
            method=words["method"],
            questions=words["questions"],
            citation=words["citation"],
            licence=words["licence"],
        )

    @property
    def degrees(self) -> list[str]:
        return list(self._translated["degrees"] or self.published.protocol.degrees)

    def question(self, question: Row) -> QuestionWords:
        """From one of profiles.json. A scale's stops are named as they were for the models."""
        words = question | self._translated["questions"].get(question["id"], {})
        if question["format"] != "scale":
            options = [option["text"] for option in words["options"]]
            return QuestionWords(words["title"], words["text"], None, options)

        low, high = (ScaleEnd(end["label"], end["text"]) for end in words["options"])
        stops = [f"{degree}: {low.label}" for degree in self.degrees]
        stops += [f"{degree}: {high.label}" for degree in reversed(self.degrees)]
        return QuestionWords(words["title"], words["text"], [low, high], stops)

    def dimension(self, index: int) -> DimensionWords:
        dimension = self.published.battery.dimensions[index]
        words = self._translated["dimensions"].get(dimension.slug, {})
        name = words.get("name", dimension.name)

        poles = list(dimension.poles)
        has_default_poles = poles == [f"Low {dimension.name}", f"High {dimension.name}"]
        if has_default_poles:
            poles = [_("Low %(trait)s") % {"trait": name}, _("High %(trait)s") % {"trait": name}]

        return DimensionWords(
            name=name,
            poles=words.get("ends", poles),
            group=words.get("group", dimension.group),
            summary=words.get("topic", dimension.summary),
        )
