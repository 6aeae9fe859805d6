"""The list of studies, each study's page, and the replies behind it."""

from importlib import import_module
from types import ModuleType
from typing import Any

from django.core.paginator import Paginator
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from collection.designs import STUDIES
from collection.models import Ask
from measurements.bundles.formats import Row
from measurements.pages.parts.page import Page
from measurements.pages.parts.thresholds import percent_beside
from measurements.pages.serving import public
from measurements.pages.studies import doubts
from measurements.published.damage import Damaged
from measurements.published.database import short_waits
from measurements.published.runs import shown

ASKS_A_PAGE = 20


@public
def show_all(request: HttpRequest) -> HttpResponse:
    return render(
        request, "studies/index.html", {"studies": [_entry(request, name) for name in STUDIES]}
    )


def show(page: Page) -> Row:
    own = _pages(page.published.design)
    context = {
        "template": f"studies/{page.published.design}.html",
        "study": page.published.bundle.study,
    }
    return context | page.state("bundle.zip") | {"finding": own.finding(page)} | own.show(page)


def show_replies(page: Page) -> Row:
    asked = page.request.GET
    models = [page.model(slug) for slug in dict.fromkeys(asked.getlist("model")) if slug]
    filters = {
        name: [value for value in asked.getlist(name) if value and value.isprintable()]
        for name in ("question", "condition")
    }
    where = filters | {"member__name": [model["name"] for model in models] or list(page.models)}
    asks = Ask.objects.filter(
        run__name=page.published.name, **{f"{k}__in": v for k, v in where.items() if v}
    )
    labels = _pages(page.published.design).labels(page.published.bundle.study)
    query: dict[str, Any] = filters | {"model": [model["slug"] for model in models]}
    context = page.state("asks.jsonl", "attempts.jsonl", "probabilities.csv", **query) | {
        "template": "studies/replies.html",
        "study": page.published.bundle.study,
        "chosen": [model["display_name"] for model in models]
        + [labels[name].get(key, key) for name, keys in filters.items() for key in keys],
    }
    try:
        ordered = asks.select_related("member").order_by(
            "member_id", "question", "condition", "repeat"
        )
        with short_waits():
            part = Paginator(ordered, ASKS_A_PAGE).get_page(asked.get("page"))
            found = list(part)
        replies = [_reply(page, ask, labels) for ask in found]
    except Error:
        return context | {"status": 503}
    return context | {
        "part": part,
        "replies": replies,
        "earlier": part.has_previous() and page.url("study-replies", **query, page=part.number - 1),
        "later": part.has_next() and page.url("study-replies", **query, page=part.number + 1),
    }


def _reply(page: Page, ask: Ask, labels: Row) -> Row:
    options = _options(page, ask)
    mass = options[0]["valid_mass"] if options else None
    keys = {"question": ask.question, "condition": ask.condition}
    names = {name: labels[name].get(key, key) for name, key in keys.items()}
    return names | {
        "ask": ask,
        "options": options,
        "mass": percent_beside(mass, doubts.LEAST_MASS),
        "thin": doubts.is_thin(mass),
    }


def _options(page: Page, ask: Ask) -> list[Row]:
    if ask.repeat > 1:
        return []
    return page.rows(
        "probabilities.csv", model=ask.member.name, question=ask.question, condition=ask.condition
    )


def _entry(request: HttpRequest, name: str) -> Row:
    try:
        published = shown(request, design=name)
    except Damaged:
        return {"name": name, "damaged": True}
    except Http404:
        return {"name": name}
    page = Page(request, published, pinned=False, name="study", args=())
    return {
        "name": name,
        "run": published,
        "title": published.bundle.study.title,
        "finding": _pages(name).finding(page),
    }


def _pages(design: str) -> ModuleType:
    return import_module(f"measurements.pages.{design}.page")
