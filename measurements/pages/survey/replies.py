"""From a figure to its replies: the grids behind it, then one cell's prompt and raw replies."""

from typing import Any

from django.core.paginator import Paginator
from django.db import Error

from collection.inputs.battery import Question
from collection.models import Ask
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.page import Missing
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections.grids import VERDICTS, chip, grids
from measurements.published.asks import public_asks
from measurements.published.database import short_waits

GRIDS_A_PAGE = 120


def show(page: SurveyPage) -> Row:
    asked = page.request.GET
    models = [page.model(slug) for slug in dict.fromkeys(asked.getlist("model"))]
    dimensions = [page.dimension(slug) for slug in dict.fromkeys(asked.getlist("dimension"))]
    facets = {"format": words.FORMATS, "kind": ("stated", "enacted"), "quiz": ("yes",)}
    filters: Row = {name: asked[name] for name, known in facets.items() if asked.get(name) in known}
    filters["dimension"] = [dimension.slug for dimension in dimensions]
    where = {"question": [id for id, one in page.questions.items() if _fits(page, one, filters)]}
    where |= {"model": [model["name"] for model in models]} if models else {}
    means = page.rows("question_means.csv", second_answers=page.second, **where)
    part = Paginator(means, GRIDS_A_PAGE).get_page(asked.get("page"))
    filters["model"] = [model["slug"] for model in models]
    numbered: dict[str, Any] = {"page": part.number} if part.number > 1 else {}
    return page.state("question_means.csv", "audit.csv", "asks.csv", **filters, **numbered) | {
        "who": words.listed([model["display_name"] for model in models]) or "every model",
        "one_model": len(models) == 1,
        "models": models,
        "dimensions": dimensions,
        "only": "Quiz questions"
        if "quiz" in filters
        else words.FORMATS.get(filters.get("format", ""), filters.get("kind")),
        "lede": _lede(page, means),
        "grids": grids(page, list(part)),
        "part": part,
        "earlier": part.has_previous() and page.url("replies", **filters, page=part.number - 1),
        "later": part.has_next() and page.url("replies", **filters, page=part.number + 1),
    }


def _fits(page: SurveyPage, question: Question, filters: Row) -> bool:
    """The tables name only the first dimension that a question counts towards."""
    return (
        (not filters["dimension"] or any(slug in question.weights for slug in filters["dimension"]))
        and ("quiz" not in filters or question.id in page.shape.quiz)
        and filters.get("format", question.format) == question.format
        and filters.get("kind", question.kind) == question.kind
    )


def _lede(page: SurveyPage, means: list[Row]) -> str:
    if not means:
        return "This run has no question of that kind."
    questions = words.count(len({row["question"] for row in means}), "question")
    asks, answers = (sum(row[column] for row in means) for column in ("scheduled", "answers"))
    made = words.count(asks, "first ask" if page.published.protocol.exit else "ask")
    return f"{made} of {questions} led to {words.count(answers, 'valid answer')}."


def show_cell(page: SurveyPage, id: str, slug: str, phrasing: int, order: int) -> Row:
    question, model = page.question(id), page.model(slug)
    cells = page.published.protocol.cells
    if (phrasing, order) not in cells:
        raise Missing("prompt")
    key = {"member__name": model["name"], "question": id, "phrasing": phrasing, "order": order}
    verdicts = [
        VERDICTS[row["verdict"]]
        for row in page.rows("order_checks.csv", model=model["name"], question=id)
    ]
    context = page.state("asks.jsonl", "attempts.jsonl") | {
        "frame": (
            "measurements/parts/bare.html"
            if page.request.headers.get("HX-Request")
            else "measurements/base.html"
        ),
        "question": question,
        "title": words.title(question),
        "model": model,
        "phrasing": phrasing,
        "order": order,
        "verdict": "".join(verdicts),
    }
    try:
        with short_waits():
            found = Ask.objects.filter(member__run__name=page.published.name, **key)
            asks = public_asks(found.order_by("number", "repeat"))
    except Error:
        return context | {"status": 503}
    rounds = [_round(asks, number) for number in (1, 2)]
    return context | {"rounds": [shown for shown in rounds if shown]}


def _round(asks: list[Ask], number: int) -> list[Row]:
    return [
        {
            "ask": ask,
            "chip": chip(ask.outcome if ask.value is None else ask.value),
            "option": _option(ask),
        }
        for ask in asks
        if ask.number == number
    ]


def _option(ask: Ask) -> str:
    return next((option["text"] for option in ask.options if option["letter"] == ask.letter), "")
