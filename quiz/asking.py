"""Who asked a run's models, and how. templates/quiz/asking/ has the words."""

from dataclasses import dataclass
from datetime import date, datetime

from measurements.analysis.survey.rows import OutcomeRow, SideRow
from measurements.bundles.formats import Row
from measurements.published.credit import Askers, shipped_share
from measurements.published.runs import Published
from quiz.wording import SourceWords, Wording

# Fewer comparisons than this would make a share that means little.
FEWEST_COMPARISONS = 10
MOST_LEFT_OUT_NAMED = 2
THIS_SITE = Askers(this_site=True, others=[])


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
    # Of each question.
    asks: int
    phrasings: int
    orders: int
    # None unless the answers were imported with a source record.
    source: SourceWords | None
    # The battery's other questions were not asked.
    quiz_only: bool = False
    askers: Askers = THIS_SITE
    # The source record names this site.
    own_source: bool = False
    # Imported answers may have come from the chat apps, or from anywhere.
    through_api: bool = True
    # No model was asked in a translation.
    untranslated: bool = True
    # A battery does not name its language, so this is known of the shipped questions alone.
    in_english: bool = True


@dataclass(frozen=True)
class LeftOut:
    """An unscored model that chose no option on most questions, for whatever reason."""

    name: str
    unanswered: int
    questions: int


@dataclass(frozen=True)
class Agreement:
    """How often models take the same side. None where that rests on too little."""

    unanimous: SideRow | None
    makers: SideRow | None
    siblings: SideRow | None
    left_out: list[LeftOut]


def scored_models(published: Published) -> list[Row]:
    return [model for model in published.profiles["models"] if model["scored"]]


def asking_of(published: Published) -> Asking:
    hosted = [model["hosted"] for model in scored_models(published)]
    days = _days_asked(published)
    untranslated = not _any_asked_in_translation(published)
    return Asking(
        models=len(hosted),
        all_local=all(one is False for one in hosted),
        all_hosted=all(hosted),
        any_hosted=any(hosted),
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        asks=published.protocol.asks,
        phrasings=published.protocol.phrasings,
        orders=published.protocol.orders,
        source=Wording(published).source,
        quiz_only=published.protocol.quiz_only,
        askers=published.credit.askers(_source_runs(published)),
        own_source=published.has_own_source,
        through_api=published.example or published.manifest.source is None,
        untranslated=untranslated,
        in_english=untranslated and shipped_share(published.battery) == "all",
    )


def agreement_of(published: Published) -> Agreement | None:
    """Only with one ask each, where nothing else shows how firm the answers are."""
    if not published.protocol.asked_once:
        return None

    sides = {row.measure: row for row in published.rows(SideRow) if row.of >= FEWEST_COMPARISONS}
    return Agreement(
        unanimous=sides.get("unanimous"),
        makers=sides.get("makers"),
        siblings=sides.get("siblings"),
        left_out=_left_out(published)[:MOST_LEFT_OUT_NAMED],
    )


def _left_out(published: Published) -> list[LeftOut]:
    """The one with the most unanswered questions comes first."""
    models = {model.name: model for model in published.manifest.models}
    found = []
    for row in published.rows(OutcomeRow):
        model = models[row.model]
        if row.mostly_unanswered and not model.scored:
            unanswered = row.declined + row.refusals + row.no_option_chosen
            found.append(LeftOut(model.display_name, unanswered, row.first_asks))
    return sorted(found, key=lambda one: -one.unanswered)


def _any_asked_in_translation(published: Published) -> bool:
    return any(model.scored and model.language for model in published.manifest.models)


def _source_runs(published: Published) -> set[str]:
    names = set[str]()
    for model in published.manifest.models:
        if model.scored:
            names.update(model.collected.source_runs)
    return names


def _days_asked(published: Published) -> list[date]:
    days = []
    for model in published.manifest.models:
        for moment in (model.collected.first_at, model.collected.last_at):
            if model.scored and moment:
                days.append(datetime.fromisoformat(moment).date())
    return days


def telling_product(display_name: str, product: str) -> str:
    """The chat app that a model is related to, unless its name says so already."""
    return "" if product.casefold() in display_name.casefold() else product
