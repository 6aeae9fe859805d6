"""One exact prompt, and a model's raw replies to it."""

from dataclasses import dataclass

from django.db import Error

from collection.models import Ask
from measurements.analysis.survey.rows import OrderCheckRow
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.page import Missing
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections.answers import Chip, ask_chip
from measurements.published.asks import public_asks, stored_names
from measurements.published.database import short_waits


@dataclass(frozen=True)
class Reply:
    ask: Ask

    @property
    def chip(self) -> Chip:
        return ask_chip(self.ask.outcome, self.ask.value, self.ask.reason, self.ask.number)

    @property
    def option(self) -> str:
        """The text of the one that it was read as choosing."""
        for option in self.ask.options:
            if option["letter"] == self.ask.letter:
                return option["text"]
        return ""


def show(page: SurveyPage, id: str, slug: str, phrasing: int, order: int) -> Row:
    question = page.question(id)
    model = page.model(slug)
    if (phrasing, order) not in page.published.protocol.cells:
        raise Missing("prompt")

    is_for_dialog = bool(page.request.headers.get("HX-Request"))
    context = page.state("asks.jsonl", "attempts.jsonl") | {
        "frame": "measurements/bare.html" if is_for_dialog else "measurements/base.html",
        "question": question,
        "title": words.title(question),
        "model": model,
        "phrasing": phrasing,
        "order": order,
        "order_check": _order_check(page, model.name, id),
    }

    try:
        asks = _asks(page, model.name, id, phrasing, order)
    except Error:
        return context | {"status": 503}
    return context | {
        "first_replies": [Reply(ask) for ask in asks if ask.number == 1],
        "second_replies": [Reply(ask) for ask in asks if ask.number == 2],
    }


def _asks(page: SurveyPage, model: str, question: str, phrasing: int, order: int) -> list[Ask]:
    with short_waits():
        asks = Ask.objects.filter(
            member__run__name=page.published.name,
            member__name=stored_names(page.published.manifest).get(model),
            question=question,
            phrasing=phrasing,
            order=order,
        )
        return public_asks(asks.order_by("number", "repeat"))


def _order_check(page: SurveyPage, model: str, question: str) -> OrderCheckRow | None:
    for row in page.published.rows(OrderCheckRow):
        if (row.model, row.question) == (model, question):
            return row
    return None
