"""Why a page sets a model or a figure apart, and keeps it out of anything pooled.

These rules were chosen after the shipped runs had been seen. They change no stored file.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from django.utils.html import format_html

from measurements.analysis.studies.answers import Answer
from measurements.pages.parts import words
from measurements.pages.parts.page import Page
from measurements.pages.parts.thresholds import percent_beside
from measurements.pages.studies.sentences import clauses, grouped, who
from measurements.stats.arrays import Floats
from measurements.stats.letters import follows_letters

# Under this share, most of what the model would say is no option at all.
LEAST_MASS = 0.5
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


def mass(answers: Iterable[Answer | None]) -> float | None:
    """The mean probability on the options. Samples have none."""
    known = [one.valid_mass for one in answers if one and one.valid_mass is not None]
    return fmean(known) if known else None


def is_thin(share: float | None) -> bool:
    return share is not None and round(share, 9) < LEAST_MASS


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
    by_letter, by_answer = [], []
    for first, second in pairs:
        one, other = _shares(first), _shares(second)
        if one and other:
            by_letter.append((one[0], other[0]))
            by_answer.append((one[1], other[1]))
    followed = follows_letters(by_letter, by_answer)
    return [Doubt(habit)] if followed else []


def _shares(answer: Answer | None) -> tuple[Floats, Floats] | None:
    """Without a refusal, which keeps its place: as shown, and added up for each value."""
    if answer is None or answer.probabilities is None:
        return None
    valued = ~np.isnan(answer.values)
    shares = answer.probabilities[valued]
    if not shares.sum():
        return None
    shares = shares / shares.sum()
    places = np.unique(answer.values[valued], return_inverse=True)[1]
    return shares, np.bincount(places, shares).astype(float)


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
