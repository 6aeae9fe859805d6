"""Trying a gateway out, at no cost."""

from dataclasses import dataclass, field
from enum import StrEnum

from collection.errors import Problem
from collection.gateway import catalogue, services
from collection.gateway.listing import list_needs_key
from valuesite.editor.models import Gateway
from valuesite.editor.workflow import destinations

NAMES_SHOWN = 8


class Answer(StrEnum):
    LIST_REFUSED = "list_refused"
    NO_LIST = "no_list"
    LISTED = "listed"  # and there is no key to check
    KEY_ACCEPTED = "key_accepted"
    KEY_UNCHECKED = "key_unchecked"  # the list is public


@dataclass(frozen=True)
class Connection:
    """A test that found nothing wrong."""

    answer: Answer
    models: list[str] = field(default_factory=list)
    refusal: str | None = None

    @property
    def is_confirmed(self) -> bool:
        return self.answer in (Answer.LISTED, Answer.KEY_ACCEPTED)

    @property
    def first_models(self) -> list[str]:
        return [name[:200] for name in self.models[:NAMES_SHOWN]]

    @property
    def further_models(self) -> int:
        return len(self.models[NAMES_SHOWN:])


def try_out(gateway: Gateway) -> Connection:
    """Checks the key, and holds the roster against the model list."""
    reached = destinations.reach(gateway)
    listing = catalogue.fetch(reached)
    on_roster = gateway.candidates.filter(unlisted=False, variant_of=None)
    listing.check([candidate.name for candidate in on_roster])
    return judged(gateway, reached, listing)


def judged(
    gateway: Gateway, reached: services.Gateway, listing: catalogue.OfferedModels
) -> Connection:
    if listing.key_refused:
        return Connection(Answer.LIST_REFUSED, refusal=listing.trouble)
    if listing.trouble:
        raise Problem(f"{gateway} answers with an error: {listing.trouble}")
    if listing.prices is None:
        return Connection(Answer.NO_LIST)

    models = sorted(listing.prices)
    if not reached.key:
        return Connection(Answer.LISTED, models)
    if listing.key_accepted or list_needs_key(reached):
        return Connection(Answer.KEY_ACCEPTED, models)
    return Connection(Answer.KEY_UNCHECKED, models)
