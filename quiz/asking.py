"""Who asked a run's models, and how. templates/quiz/asking/ has the words."""

from dataclasses import dataclass
from datetime import date, datetime

from collection.inputs.protocol import Protocol
from measurements.bundles.formats import Row
from measurements.published.runs import Published
from measurements.published.sides import Count, sides
from quiz.wording import SourceWords, Wording

# Fewer comparisons than this would make a share that means little.
FEWEST_COMPARISONS = 10
MOST_LEFT_OUT_NAMED = 2


@dataclass(frozen=True)
class Asking:
    """Of the scored models alone, as others in the run may be much older."""

    models: int
    # A roster need not say where a model ran, so all three may be false.
    all_local: bool
    all_hosted: bool
    any_hosted: bool
    # None where the replies came without times.
    first_day: date | None
    last_day: date | None
    protocol: Protocol
    # None where this site did the asking.
    source: SourceWords | None


@dataclass(frozen=True)
class Agreement:
    """How often models take the same side. A count is None where it rests on too little."""

    unanimous: Count | None
    makers: Count | None
    siblings: Count | None
    # Unscored models that chose no option on most questions, by their names.
    left_out: list[tuple[str, Count]]


def scored_models(published: Published) -> list[Row]:
    return [model for model in published.profiles["models"] if model["scored"]]


def asking_of(published: Published) -> Asking:
    hosted = [model["hosted"] for model in scored_models(published)]
    days = _days_asked(published)
    return Asking(
        models=len(hosted),
        all_local=all(one is False for one in hosted),
        all_hosted=all(hosted),
        any_hosted=any(hosted),
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        protocol=published.protocol,
        source=Wording(published).source,
    )


def agreement_of(published: Published) -> Agreement | None:
    """Only with one ask each, where nothing else shows how firm the answers are."""
    if not published.protocol.asked_once:
        return None

    found = sides(published)
    left_out = []
    for model, unanswered in found.reluctant[:MOST_LEFT_OUT_NAMED]:
        if not model["scored"]:
            left_out.append((model["display_name"], unanswered))

    return Agreement(
        unanimous=_if_enough(found.unanimous),
        makers=_if_enough(found.makers),
        siblings=_if_enough(found.siblings),
        left_out=left_out,
    )


def _days_asked(published: Published) -> list[date]:
    days = []
    for model in published.manifest["models"]:
        for end in ("first_at", "last_at"):
            moment = model["collected"][end]
            if model["scored"] and moment:
                days.append(datetime.fromisoformat(moment).date())
    return days


def _if_enough(count: Count) -> Count | None:
    return count if count.of >= FEWEST_COMPARISONS else None
