from urllib.parse import urlencode

from django import template

from collection.engine.progress import dollars
from collection.inputs.battery import Question
from measurements.models import VALUES

register = template.Library()
register.filter("dollars", dollars)


@register.filter
def query(quiz: str) -> str:
    """What an address needs to be about that quiz."""
    return "" if quiz == VALUES else f"?{urlencode({'quiz': quiz})}"


@register.filter
def heading(question: Question) -> str:
    """An item's id may be a bare number, so its words stand in for a title."""
    return question.title or (question.phrasings[0] if question.format == "item" else question.id)


@register.filter
def signed(position: float | None) -> str:
    return "none" if position is None else f"{position:+.2f}".replace("-", "\N{MINUS SIGN}")


@register.filter
def share(part: float) -> str:
    """Rare is not shown as never."""
    return "under 0.1%" if 0 < part < 0.001 else "over 99.9%" if 0.999 < part < 1 else f"{part:.1%}"
