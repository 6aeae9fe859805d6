"""The words in which a page that screens for itself says why it sets a model apart."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.utils.html import format_html

from measurements.analysis.studies import screening
from measurements.analysis.studies.answers import Answer
from measurements.pages.parts import words
from measurements.pages.parts.page import Page
from measurements.pages.parts.thresholds import percent_beside
from measurements.pages.studies.sentences import clauses, grouped, who

LEAST_MASS = screening.LEAST_MASS
SET_APART = "set apart"
KEPT_LETTERS = "mostly stuck to the same letters when the options were reordered"


@dataclass(frozen=True)
class Doubt:
    """What a model did. Models with the same `gist` share a clause of a sentence."""

    gist: str
    detail: str = ""

    def __str__(self) -> str:
        return self.detail or self.gist


# Only the models that are set apart.
Doubts = Mapping[str, list[Doubt]]


mass = screening.mean_mass
is_thin = screening.is_too_little


def thin_note(share: float | None) -> str:
    """For beside a figure. Empty where there is no doubt."""
    if not is_thin(share):
        return ""
    return f"{SET_APART}: from {percent_beside(share, LEAST_MASS)} of its probability"


def little_probability(share: float | None, where: str = "") -> list[Doubt]:
    if not is_thin(share):
        return []
    detail = f"put only {percent_beside(share, LEAST_MASS)} of its probability on the options"
    return [Doubt("gave the options under half of the probability", f"{detail} {where}".strip())]


def letters(pairs: Iterable[tuple[Answer | None, Answer | None]], habit: str) -> list[Doubt]:
    """Each pair has the same answers behind different letters."""
    return [Doubt(habit)] if screening.follows_letters(pairs) else []


def sentence(page: Page, doubts: Doubts, figures: str = "figures") -> str:
    """Each model's first reason."""
    if not doubts:
        return ""
    reasons = grouped({model: found[0].gist for model, found in doubts.items()})
    parts = [format_html("{} {}", who(page, models), gist) for gist, models in reasons.items()]
    whose = "its" if len(doubts) == 1 else "their"
    return format_html(
        "{}, so {} {} are {}.", clauses(parts, opens=True), whose, figures, SET_APART
    )


def in_full(page: Page, doubts: Doubts) -> list[str]:
    return [
        format_html(
            "{} {}.", page.models[model]["display_name"], words.listed(list(map(str, found)))
        )
        for model, found in doubts.items()
    ]


def marked(page: Page, doubts: Doubts, model: str) -> str:
    return page.models[model]["display_name"] + (f" ({SET_APART})" if model in doubts else "")
