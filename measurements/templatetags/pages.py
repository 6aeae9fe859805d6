"""Links and figures for the researchers' templates."""

import datetime
import html
import json
import re
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import conditional_escape, escape, strip_tags
from django.utils.safestring import SafeString

from collection.models import Ask
from collection.reading.refusals import Refused, kind_of_refused
from measurements.bundles.manifest import ListedModel
from measurements.pages.parts import thresholds, words
from measurements.published.runs import Published, history, listed, quizzes

register = template.Library()

# Figures. Each gives a dash for None.
register.filter("signed", words.signed)
register.filter("number", words.number)
register.filter("short_number", words.short_number)
register.filter("signed_interval", words.signed_interval)
register.filter("percent", words.percent)
register.filter("points", words.points)
register.filter("thousands", words.thousands)
register.filter("signed_range", words.span)
register.filter("number_range", words.number_span)
register.filter("percent_range", words.percent_span)
register.filter("points_range", words.points_span)
register.filter("percent_beside", thresholds.percent_beside)
register.filter("signed_beside", thresholds.signed_beside)
register.filter("count", words.count)

register.filter("outcome", words.outcome)


@register.simple_block_tag
def oneline(content: str) -> str:
    """Lets a phrase be written over several lines, and have a full stop straight after it."""
    return SafeString(re.sub(r"[ \n]+", " ", content).strip())


@register.filter
def plain_text(markup: str) -> str:
    """What a reader sees of a template's words. A name that was handed in raw is text already."""
    return " ".join(html.unescape(strip_tags(conditional_escape(markup))).split())


@register.simple_block_tag
def plain(content: str) -> str:
    """The words alone, for a page's title or its link preview."""
    return plain_text(SafeString(content))


@register.filter
def full_stop(quoted: str) -> str:
    """For after a quotation that closes a sentence, and may have a mark of its own."""
    return "" if quoted.endswith((".", "?", "!")) else "."


@register.filter
def day(moment: str) -> datetime.date:
    """Of a time in a manifest."""
    return datetime.datetime.fromisoformat(moment).date()


@register.filter
def is_refusal(ask: Ask) -> bool:
    """Other asks with the outcome `refused` are prose in which no option was found."""
    return kind_of_refused(ask.outcome, ask.reason, ask.number) == Refused.REFUSAL


@register.filter
def is_published(name: str) -> bool:
    return any(run.name == name for run in history())


@register.filter
def is_listed_study(design: str) -> bool:
    return any(run.design == design for run in listed())


@register.filter
def all_open(models: list[ListedModel]) -> bool:
    return bool(models) and not any(model.hosted for model in models)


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
