"""What readers call a model: from the roster, else the shipped roster, else the gateway's list."""

from django.db import transaction

from collection.designs import shipped
from collection.inputs.roster import RosterEntry
from collection.inputs.variants import Variant
from collection.models import Member, Run

# What a roster says of a model that changes no ask.
LABELS = ("display_name", "maker", "product", "family", "released", "sibling")


def fill_from_shipped_roster(member: Member) -> None:
    if known := shipped.known_models().get(member.requested):
        fill_labels(member, known.display_name, known.maker)
        member.product = member.product or known.product


def fill_labels(member: Member, display_name: str, maker: str) -> None:
    """Only where nothing better is known. It does not save."""
    if display_name and member.display_name in ("", _as_shown(member, member.requested)):
        member.display_name = _as_shown(member, display_name)
    member.maker = member.maker or maker


def usual_spelling(maker: str) -> str:
    """A list may say `openai` where the shipped roster says OpenAI, and they are one maker."""
    for name, entry in shipped.known_models().items():
        if maker.casefold() in (entry.maker.casefold(), name.partition("/")[0]):
            return entry.maker
    return maker


@transaction.atomic
def correct_labels(member: Member, entry: RosterEntry) -> bool:
    """Takes the roster's words into a draft, and returns whether any had changed.

    What the roster leaves blank stays as it is.
    """
    Run.objects.select_for_update(no_key=True).get(pk=member.run_id).require_draft()
    stated = {name: getattr(entry, name) for name in LABELS if getattr(entry, name)}
    if entry.display_name:
        stated["display_name"] = _as_shown(member, entry.display_name)

    changed = [name for name, value in stated.items() if getattr(member, name) != value]
    for name in changed:
        setattr(member, name, stated[name])
    member.save(update_fields=changed)
    return bool(changed)


def _as_shown(member: Member, display_name: str) -> str:
    variant = Variant.in_details(member.details)
    return variant.marked(display_name) if variant else display_name
