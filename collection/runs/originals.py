"""Finds the stored rows that a bundle's carried records repeat, so that they can borrow."""

import json

from django.db.models import Model

from collection.borrowing import borrowed_by
from collection.models import Ask, Attempt


def with_original_asks(asks: list[Ask]) -> list[Ask]:
    carried = [ask for ask in asks if ask.source_run != ask.run.name]
    if carried:
        stored = Ask.objects.filter(
            original=None,
            source_run__in={ask.source_run for ask in carried},
            member__name__in={ask.member.name for ask in carried},
            question__in={ask.question for ask in carried},
        ).exclude(run=carried[0].run)
        found = {_ask_identity(ask): ask.pk for ask in stored.prefetch_related("member")}
        if found:
            for ask in carried:
                ask.original_id = found.get(_ask_identity(ask))
    return asks


def with_original_attempts(attempts: list[Attempt]) -> list[Attempt]:
    asks = Ask.objects.filter(pk__in={attempt.ask_id for attempt in attempts})
    originals = dict(asks.exclude(original=None).values_list("pk", "original"))
    stored = Attempt.objects.filter(ask__in=originals.values(), original=None)
    found = {(attempt.ask_id, _content(attempt)): attempt.pk for attempt in stored}
    for attempt in attempts:
        if attempt.ask_id in originals:
            attempt.original_id = found.get((originals[attempt.ask_id], _content(attempt)))
    return attempts


def _ask_identity(ask: Ask) -> tuple[object, ...]:
    return ask.source_run, ask.member.name, ask.key, ask.number, _content(ask)


def _content(row: Model) -> str:
    return json.dumps([getattr(row, name) for name in borrowed_by(type(row))], sort_keys=True)
