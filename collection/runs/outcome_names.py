"""What outcomes are called to people: as stored, except that not every `refused` is a refusal."""

from django.db.models import Q

from collection.models import Outcome
from collection.reading.refusals import REASONS_FOR_REFUSAL, Refused, kind_of_refused

NO_OPTION_CHOSEN = Refused.NO_OPTION_CHOSEN.value
OUTCOME_NAMES = [
    Outcome.ANSWERED.value,
    Outcome.DECLINED.value,
    Outcome.REFUSED.value,
    NO_OPTION_CHOSEN,
    Outcome.UNREADABLE.value,
    Outcome.FAILED.value,
]


def outcome_name(outcome: str, reason: str, number: int) -> str:
    if kind_of_refused(outcome, reason, number) is Refused.NO_OPTION_CHOSEN:
        return NO_OPTION_CHOSEN
    return outcome


def with_outcome_name(name: str) -> Q:
    """The asks to which `outcome_name` gives this name."""
    is_refusal = Q(number=2) | Q(reason__in=REASONS_FOR_REFUSAL)
    if name == Outcome.REFUSED:
        return Q(outcome=Outcome.REFUSED) & is_refusal
    if name == NO_OPTION_CHOSEN:
        return Q(outcome=Outcome.REFUSED) & ~is_refusal
    return Q(outcome=name)
