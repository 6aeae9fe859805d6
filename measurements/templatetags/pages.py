"""Links and figures for the researchers' templates."""

import json
import re
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

from measurements.pages.parts import words
from measurements.published.runs import Published, quizzes

register = template.Library()

for _filter in (words.signed, words.percent, words.topic, words.dates, words.count, words.outcome):
    register.filter(_filter.__name__, _filter)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}"


@register.filter
def listed(parts: list[str]) -> str:
    return words.listed(parts)


@register.filter
def all_open(models: list[dict[str, Any]]) -> bool:
    return bool(models) and all(model["hosted"] is False for model in models)


@register.filter
def pairs(details: dict[str, Any]) -> list[tuple[str, str]]:
    """An editor's free-form details, as names and text."""
    return [
        (
            name.replace("_", " ").capitalize(),
            value if isinstance(value, str) else json.dumps(value, ensure_ascii=False),
        )
        for name, value in details.items()
    ]


@register.filter
def with_code(text: str) -> str:
    """The data dictionary marks names with backticks."""
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


@register.simple_tag(takes_context=True)
def other_quizzes(context: template.Context) -> list[Published]:
    return [run for run in quizzes(context["request"]) if run.series != context["published"].series]


@register.simple_tag(takes_context=True)
def to(context: template.Context, name: str, *args: Any, **query: Any) -> str:
    """Like `url`, but stays within the run being read and keeps the reader's switches."""
    page = context.get("page")
    return page.url(name, *args, **query) if page else reverse(name, args=args)
