"""Asks from the database, as public pages may show them."""

from collections.abc import Iterable

from collection.gateway.privacy import public_reason
from collection.gateway.responses import BLOCKED, unpack
from collection.models import Ask, Attempt, Kind, Outcome


def public_asks(stored: Iterable[Ask]) -> list[Ask]:
    """Without a service's words, which the database keeps. They are to be shown, never saved."""
    asks = list(stored)
    for ask in asks:
        if ask.outcome == Outcome.FAILED:
            ask.reason = public_reason(ask.reason)

    # Earlier readers took a block's error message for the reply.
    blocked = {ask.pk: ask for ask in asks if ask.finish_reason == BLOCKED and ask.reply}
    for attempt in Attempt.objects.filter(ask__in=blocked, kind=Kind.REPLY):
        blocked[attempt.ask_id].reply = unpack(attempt.status, attempt.headers, attempt.body).text
    return asks
