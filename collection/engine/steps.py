"""The steps of a collection, as plain functions for the command and the admin."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from django.db import transaction
from django.db.models import QuerySet

from collection.designs import shipped
from collection.engine.collector import send_asks
from collection.engine.control import Limits, Stopped, Watch
from collection.engine.hosts import find_hosts
from collection.engine.ledger import lock_draft
from collection.errors import Problem, Remedy
from collection.gateway import catalogue
from collection.gateway.costs import pilot_asks
from collection.gateway.services import Gateway
from collection.inputs.protocol import Protocol
from collection.inputs.request_fields import why_not_sendable
from collection.inputs.roster import Price
from collection.models import Ask, Member, Outcome, PriceSource, Run, State
from collection.reading import READER_VERSION
from collection.runs.labels import fill_labels, usual_spelling
from collection.runs.lineage import settle_history
from collection.runs.opening import Options, start_run
from collection.runs.outcome_names import outcome_name
from collection.runs.outcomes import settle_all
from collection.runs.planning import add_models, entry_of
from collection.runs.reasons import plan_reasons
from collection.runs.records import KEY
from collection.runs.rereading import reread_asks

REOPENED = {
    "state": State.PENDING,
    "outcome": None,
    "reason": "",
    "started_at": None,
    "duration_ms": None,
}
Warn = Callable[[str], object]


def connect(run: Run, gateway: Gateway, members: Sequence[Member], warn: Warn) -> None:
    """Checks the names against the gateway's list, and notes each model's price and server."""
    settle_all(run)
    plan_reasons(run, members)
    asking = [member for member in members if member.asks.filter(state=State.PENDING).exists()]
    if not asking:
        return
    if run.protocol.get("elsewhere"):
        raise Problem(
            f"Others asked the models of '{run.name}', with prompts of their own, so this site "
            "cannot add to it. Start a new run on the same questions."
        )
    for member in asking:
        _require_sendable(member, gateway)

    listing = catalogue.fetch(gateway)
    if listing.prices is None:
        why = f" ({listing.trouble})" if listing.trouble else ""
        warn(f"{gateway.name} gives no model list{why}, so the names were not checked.")
    if not (gateway.routes or gateway.host):
        warn(
            "No host is declared. If the replies name none, give the gateway a host "
            "label before publishing."
        )
    listing.check([member.requested for member in asking if not member.unlisted])
    for member in asking:
        _introduce(member, gateway, listing)


def send_pilot(
    run: Run, gateway: Gateway, members: Sequence[Member], limits: Limits, watch: Watch, size: int
) -> None:
    """Reasoning tokens cannot be guessed, so an estimate needs a few replies. They are kept."""
    asks = [pk for member in members for pk in pilot_asks(member, size)]
    if asks:
        aside = send_asks(run, gateway, members, limits, watch, only=asks)
        _require_replies(run.asks.filter(pk__in=asks))
        _require_none_aside(aside)


def collect(
    run: Run,
    gateway: Gateway,
    members: Sequence[Member],
    limits: Limits,
    watch: Watch,
    only: Collection[int] | None = None,
) -> int:
    """First asks, second asks, then hosts.

    Returns the number of replies without a host, or raises Stopped.
    """
    aside = send_asks(run, gateway, members, limits, watch, only)
    hostless = find_hosts(run, gateway, members, limits, watch)
    _require_none_aside(aside)
    return hostless


@transaction.atomic
def retry_failed(run: Run, members: Sequence[Member]) -> int:
    """Opens the failed asks again. Their attempts stay."""
    lock_draft(run)
    failed = run.asks.filter(member__in=members, outcome=Outcome.FAILED)
    reopened = failed.update(**REOPENED, source_run=run.name)
    plan_reasons(run, members)
    return reopened


@transaction.atomic
def reread(source: Run, into: str | None = None) -> tuple[Run, Counter[tuple[str, str]]]:
    """Returns the run as now read, and its changed readings by outcome before and after.

    A draft is read in place. Answers that others read can only be carried into a new run.
    """
    in_place = not (into or source.frozen)
    read_by_others = source.protocol.get("elsewhere", {}).get("read")
    if read_by_others and in_place:
        raise Problem(f"'{source.name}' holds answers that others read, and no replies to read.")

    settle_all(source)
    before, run = _readings(source), source
    if not in_place:
        run = start_run(into or f"{source.name}-reread", Options.repeating(source))
        add_models(run, map(entry_of, source.members.filter(dropped_reason="")))
    if not read_by_others:
        reread_asks(run, run.asks.all())
    plan_reasons(run, run.members.all())

    protocol = Protocol.model_validate(run.protocol)
    run.protocol = protocol.with_changes(shipped.protocol().changes).dump()
    settle_history(run, carries=True)
    run.reader_version = READER_VERSION
    run.save(update_fields=["protocol", "reader_version"])

    changed = Counter[tuple[str, str]]()
    for key, now in _readings(run).items():
        if before[key] != now:
            changed[before[key][0], now[0]] += 1
    return run, changed


def _readings(run: Run) -> dict[tuple[object, ...], tuple[str, str | None]]:
    rows = run.asks.exclude(outcome=None).values_list(
        "number", "outcome", "reason", "letter", "member__name", *KEY
    )
    readings = {}
    for number, outcome, reason, letter, *place in rows:
        readings[*place, number] = outcome_name(outcome, reason, number), letter
    return readings


def _require_sendable(member: Member, gateway: Gateway) -> None:
    """An earlier release, or a bundle from elsewhere, may have stored any request fields."""
    if cause := why_not_sendable(member.request):
        raise Problem(
            f"{member.display_name} has request fields from an earlier roster, so nothing was "
            f"asked. Start a new run, and give it `request: {{}}` or other fields. {cause}."
        )
    if cause := gateway.why_unheeded(member.request | gateway.settings(member.variant or {})):
        raise Problem(
            f"{member.display_name} would be published with a setting that it never had: {cause}. "
            "Leave that setting out, or ask at another gateway."
        )


def _introduce(member: Member, gateway: Gateway, listing: catalogue.OfferedModels) -> None:
    if member.pin and not gateway.routes:
        raise Problem(
            f"{member.display_name} is pinned to a host, which only vercel and openrouter can do. "
            "Remove the pin."
        )
    _take_listed_price(member, gateway, listing.price(member.requested))
    member.gateway = gateway.name
    if listed := listing.labels.get(member.requested):
        fill_labels(member, listed.display_name, usual_spelling(listed.maker))
    member.details = member.details | catalogue.server_details(gateway, member.requested)
    member.save(
        update_fields=["gateway", "display_name", "maker", "details", "price", "price_source"]
    )


def _take_listed_price(member: Member, gateway: Gateway, listed: Price | None) -> None:
    """The roster's price stands over any list's."""
    if member.gateway != gateway.name:  # what it cost elsewhere says nothing of here
        member.dearest_reply = None
        member.save(update_fields=["dearest_reply"])
        if member.price_source != PriceSource.ROSTER:
            member.price, member.price_source = None, ""

    if listed is None or member.price_source == PriceSource.ROSTER:
        return
    if not gateway.prices_per_token:
        if member.price is None and listed.of(1, 1) > 0:
            member.price_source = PriceSource.UNKNOWN_UNIT
    elif member.price and not member.price_source:
        # It comes from an earlier run or release, and may be out of date. The dearer one stands.
        member.price = {side: max(rate, member.price[side]) for side, rate in listed.dump().items()}
    else:
        member.price, member.price_source = listed.dump(), PriceSource.LIST


def _require_replies(pilot: QuerySet[Ask]) -> None:
    """A model whose pilot only failed has no estimate. Its asks are opened again, for the next."""
    replied = pilot.exclude(outcome=None).exclude(outcome=Outcome.FAILED).values("member")
    failed = pilot.filter(outcome=Outcome.FAILED).exclude(member__in=replied)
    if causes := dict(failed.values_list("member__display_name", "reason")):
        failed.update(**REOPENED)
        lines = "".join(f"\n  {model}: {cause}" for model, cause in causes.items())
        raise Problem(f"No trial ask of these models got a reply, so there is no estimate:{lines}")


def _require_none_aside(aside: dict[str, str]) -> None:
    if aside:
        lines = "".join(f"\n  {model}: {cause}" for model, cause in aside.items())
        raise Stopped(f"These models could not be finished:{lines}", Remedy.RETRY)
