"""A gateway's list of models, from which an editor fills the roster."""

from dataclasses import dataclass

from django.db import transaction

from collection.designs import shipped
from collection.errors import Problem
from collection.gateway import catalogue
from collection.gateway.listing import Labels
from collection.inputs.roster import Price, RosterEntry
from collection.runs.labels import usual_spelling
from valuesite.editor.models import Candidate, Gateway
from valuesite.editor.workflow import connections, destinations


@dataclass(frozen=True)
class ListedModel:
    name: str
    display_name: str
    maker: str
    product: str
    # None unless the list gives it in a known unit.
    price: Price | None
    ticked: bool
    # The other gateway at which the roster now asks it.
    asked_at: Gateway | None


@dataclass(frozen=True)
class Offer:
    connection: connections.Connection
    # The ticked ones come first.
    models: list[ListedModel]
    # Whether the ticks are the shipped roster's.
    is_suggested: bool
    # By display name: the shipped roster's models that the list lacks.
    lacking: list[str]


def offer_at(gateway: Gateway) -> Offer:
    """The roster's measured models are ticked or, while it is empty, the shipped roster's."""
    reached = destinations.reach(gateway)
    listing = catalogue.fetch(reached)
    connection = connections.judged(gateway, reached, listing)

    roster = Candidate.objects.select_related("gateway").in_bulk(field_name="name")
    known = shipped.known_models()
    models = []
    for name, price in (listing.prices or {}).items():
        if not _can_be_on_the_roster(name):
            continue
        candidate = roster.get(name)
        is_here = candidate is not None and candidate.gateway == gateway
        labels = _labels(candidate, known.get(name), listing.labels.get(name))
        models.append(
            ListedModel(
                name=name,
                display_name=labels.display_name or name,
                maker=labels.maker,
                product=known[name].product if name in known else "",
                price=price if reached.prices_per_token else None,
                ticked=(is_here and roster[name].measured) if roster else name in known,
                asked_at=candidate.gateway if candidate and not is_here else None,
            )
        )
    models.sort(key=lambda model: (not model.ticked, model.display_name.casefold()))

    found = {known[model.name].name for model in models if model.name in known}
    lacking = {
        entry.display_name or entry.name for entry in known.values() if entry.name not in found
    }
    is_suggested = bool(found) and not roster
    return Offer(connection, models, is_suggested, sorted(lacking) if is_suggested else [])


@transaction.atomic
def choose(gateway: Gateway, offer: Offer, names: list[str]) -> None:
    """An unticked model stays on the roster, and new runs no longer ask it.

    No price is stored, as the roster's would stand over the list's when that changes.
    """
    for model in offer.models:
        if model.name in names:
            _put_on_roster(gateway, model)
        elif model.ticked:
            gateway.candidates.filter(name=model.name).update(measured=False)


def _put_on_roster(gateway: Gateway, model: ListedModel) -> None:
    asked = {"gateway": gateway, "measured": True}
    labels = {
        "display_name": "" if model.display_name == model.name else model.display_name,
        "maker": model.maker,
        "product": model.product,
    }
    Candidate.objects.update_or_create(
        name=model.name, defaults=asked, create_defaults=asked | labels
    )


def _labels(
    candidate: Candidate | None, known: RosterEntry | None, listed: Labels | None
) -> Labels:
    """From the roster, else the shipped roster, else the list."""
    display_name = maker = ""
    for source in (candidate, known, listed):
        if source:
            display_name = display_name or source.display_name
            maker = maker or usual_spelling(source.maker)
    return Labels(display_name, maker)


def _can_be_on_the_roster(name: str) -> bool:
    try:
        return RosterEntry.parse({"name": name}, "The model").name == name
    except Problem:
        return False
