"""Filters for the admin's templates."""

from urllib.parse import urlencode

from django import template

from collection.designs import survey
from collection.designs.dispatch import has_quiz
from collection.engine.progress import dollars
from collection.inputs.battery import Battery, Question
from collection.models import Run
from measurements.models import VALUES
from measurements.pages.parts import words
from valuesite.editor.models import StaleTranslation

register = template.Library()
register.filter("dollars", dollars)
register.filter("has_quiz", has_quiz)


@register.filter
def query(quiz: str) -> str:
    """What an address needs to be about that quiz."""
    return "" if quiz == VALUES else f"?{urlencode({'quiz': quiz})}"


@register.filter
def heading(question: Question) -> str:
    """An item's id may be a bare number, so its words stand in for a title."""
    return question.title or words.gist(question)


@register.filter
def question(battery: Battery, id: str) -> Question:
    return battery.question(id)


@register.filter
def questions_left(run: Run) -> int:
    """How many a quiz-only run leaves for later."""
    if not run.protocol.get("quiz_only"):
        return 0
    return survey.beyond_the_quiz(Battery.model_validate(run.battery))


@register.filter
def subject_in(stale: StaleTranslation, battery: Battery) -> str:
    """The present heading of the question or dimension that it translates."""
    if stale.section == "questions":
        headings = {question.id: heading(question) for question in battery.questions}
    else:
        headings = {dimension.slug: dimension.topic for dimension in battery.dimensions}
    return headings.get(stale.subject, stale.subject)


@register.filter
def share(part: float) -> str:
    """Rare is not shown as never."""
    if 0 < part < 0.001:
        return "under 0.1%"
    if 0.999 < part < 1:
        return "over 99.9%"
    return f"{part:.1%}"
