"""Reads stored replies again with today's reader. Nothing is asked again and nothing is deleted."""

from django.db.models import QuerySet

from collection.models import Ask, Outcome, Run, State
from collection.runs.outcomes import settle_all


def reread_asks(run: Run, asks: QuerySet[Ask]) -> None:
    asks.filter(state=State.DONE).exclude(outcome=Outcome.FAILED).update(state=State.STORED)
    settle_all(run)
