"""Asks from the database, as public pages may show them."""

from collections.abc import Iterable

from collection.gateway.privacy import public_names_of, public_reason
from collection.gateway.public_names import WITHHELD
from collection.gateway.responses import BLOCKED, unpack
from collection.models import Ask, Attempt, Kind, Member, Outcome
from measurements.bundles.manifest import Manifest

NAMED_FIELDS = ("served_model", "request_id", "finish_reason", "host", "host_source")


def stored_names(manifest: Manifest) -> dict[str, str]:
    """Each model's name in the database, by its published name. They differ for an address."""
    published = [model.name for model in manifest.models]
    if not any(WITHHELD in name for name in published):
        return {name: name for name in published}

    members = Member.objects.filter(run__name=manifest.run, dropped_reason="")
    return dict(zip(published, members.values_list("name", flat=True), strict=False))


def public_asks(stored: Iterable[Ask]) -> list[Ask]:
    """Without a service's words or addresses. They are to be shown, and never saved."""
    asks = list(stored)
    for ask in asks:
        named = {field: getattr(ask, field) for field in NAMED_FIELDS}
        for field, name in public_names_of(named).items():
            setattr(ask, field, name)
        if ask.outcome == Outcome.FAILED:
            ask.reason = public_reason(ask.reason)

    # Earlier readers took a block's error message for the reply.
    blocked = {ask.pk: ask for ask in asks if ask.finish_reason == BLOCKED and ask.reply}
    for attempt in Attempt.objects.filter(ask__in=blocked, kind=Kind.REPLY):
        blocked[attempt.ask_id].reply = unpack(attempt.status, attempt.headers, attempt.body).text
    return asks
