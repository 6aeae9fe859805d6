"""Parts of the sentences that say what a study found, model by model."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from measurements.pages.parts import words
from measurements.pages.parts.page import Page

Finding = TypeVar("Finding", bound=Hashable)

# More names than this make a sentence that nobody can repeat. The page's tables have them all.
MOST_NAMED = 3


def grouped(by_model: Mapping[str, Finding]) -> dict[Finding, list[str]]:
    """The models that share each finding."""
    found: dict[Finding, list[str]] = {}
    for model, finding in by_model.items():
        found.setdefault(finding, []).append(model)
    return found


def who(page: Page, models: Sequence[str]) -> str:
    if len(models) <= MOST_NAMED:
        return words.listed([page.models[model]["display_name"] for model in models])
    every = len(page.models)
    return f"all {every} models" if len(models) == every else f"{len(models)} of the {every} models"


def clauses(parts: Sequence[str], *, opens: bool = False) -> str:
    """Joined so that a list of names within one is not read as a further clause."""
    joints = [", and "] if len(parts) == 2 else ["; "] * (len(parts) - 2) + ["; and "]
    joined = format_html_join("", "{}{}", zip(parts, [*joints[: len(parts) - 1], ""], strict=True))
    return opening(joined) if opens else joined


def opening(text: str) -> str:
    """A model's name keeps its case, so only `who`'s own words get a capital."""
    text = format_html("{}", text)
    return SafeString(f"A{text[1:]}") if text.startswith("all ") else text


def spread(low: str, high: str) -> str:
    return low if low == high else f"{low} to {high}"
