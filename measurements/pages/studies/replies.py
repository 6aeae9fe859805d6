"""The prompts and raw replies behind a study."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db import Error
from django.db.models import QuerySet

from collection.models import Ask
from measurements.analysis.studies.answers import OptionProbability
from measurements.analysis.studies.screening import LEAST_MASS, is_too_little
from measurements.bundles.formats import Row
from measurements.pages.parts.paging import pager
from measurements.pages.studies.page import StudyPage
from measurements.published.asks import public_asks, stored_names
from measurements.published.database import short_waits

ASKS_A_PAGE = 20
FILES = ("asks.jsonl", "attempts.jsonl", OptionProbability.FILE)

# Under "question" and "condition": what a reader calls each one, by its id.
Labels = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class Reply:
    ask: Ask
    question: str
    condition: str
    # Empty for a further sample, and for a prompt that was not read for its probabilities.
    options: list[OptionProbability]

    @property
    def rests_on_little(self) -> bool:
        return bool(self.options) and is_too_little(self.options[0].valid_mass)


def show(labels_of: Callable[[Any], Labels], page: StudyPage) -> Row:
    labels = labels_of(page.study)
    models = [page.model(slug) for slug in _asked(page, "model")]
    questions = _asked(page, "question")
    conditions = _asked(page, "condition")

    query: Row = {
        "question": questions,
        "condition": conditions,
        "model": [model.slug for model in models],
    }
    chosen = [model.display_name for model in models]
    chosen += [labels["question"].get(id, id) for id in questions]
    chosen += [labels["condition"].get(id, id) for id in conditions]
    context = page.state(*FILES, **query) | {"chosen": chosen, "least_mass": LEAST_MASS}

    try:
        with short_waits():
            stored = stored_names(page.published.manifest)
            wanted = [model.name for model in models] or list(page.models)
            matching = _asks(page, [stored[name] for name in wanted], questions, conditions)
            part = Paginator(matching, ASKS_A_PAGE).get_page(page.request.GET.get("page"))
            asks = public_asks(part)
    except Error:
        return context | {"status": 503}

    published = {stored_name: name for name, stored_name in stored.items()}
    return context | {
        "total": part.paginator.count,
        "replies": [_reply(page, ask, published[ask.member.name], labels) for ask in asks],
        "pager": pager(page, part, **query),
    }


def _asked(page: StudyPage, name: str) -> list[str]:
    values = dict.fromkeys(page.request.GET.getlist(name))
    return [value for value in values if value and value.isprintable()]


def _asks(
    page: StudyPage, models: list[str], questions: list[str], conditions: list[str]
) -> QuerySet[Ask]:
    asks = Ask.objects.filter(run__name=page.published.name, member__name__in=models)
    if questions:
        asks = asks.filter(question__in=questions)
    if conditions:
        asks = asks.filter(condition__in=conditions)
    return asks.select_related("member").order_by("member_id", "question", "condition", "repeat")


def _reply(page: StudyPage, ask: Ask, model: str, labels: Labels) -> Reply:
    options = []
    if ask.repeat == 1:
        options = page.published.rows_where(
            OptionProbability, model=model, question=ask.question, condition=ask.condition
        )

    question = labels["question"].get(ask.question, ask.question)
    condition = labels["condition"].get(ask.condition, ask.condition)
    return Reply(ask, question, condition, options)
