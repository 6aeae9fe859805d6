"""Makes a run, and gives each of its models the asks that the design calls for."""

import re
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from functools import cache, partial
from itertools import chain, count

from django.db import transaction
from django.db.models import Q
from django.utils.text import slugify

from collection.designs import Planned, dispatch, survey, variants
from collection.designs.dispatch import Asked
from collection.errors import NameTaken, Problem
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol
from collection.inputs.roster import Price, RosterEntry, decoding_of
from collection.inputs.variants import Variant, asking_of
from collection.models import Ask, Member, Outcome, PriceSource, Run, State
from collection.reading import READER_VERSION
from collection.runs.carrying import carry
from collection.runs.inserting import PreparedAsks
from collection.runs.labels import fill_from_shipped_roster
from collection.runs.lineage import inherit
from collection.runs.reasons import plan_reasons

RUN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,79}")
LOGPROBS = {"logprobs": True, "top_logprobs": 20}

Plans = Callable[[Variant | None], list[Planned]]


class Planner:
    """Gives the models of one run their asks."""

    def __init__(self, plan_of: Plans) -> None:
        self._plan_of = plan_of
        self._prepared: dict[Variant | None, PreparedAsks] = {}

    def store_asks(self, member: Member, source: Member | None) -> None:
        """It carries what it can from `source`."""
        variant = Variant.in_details(member.details)
        if source:
            Ask.objects.bulk_create(carry(source, self._asks(member, variant)), batch_size=500)
            return
        if variant not in self._prepared:
            self._prepared[variant] = PreparedAsks(self._asks(member, variant))
        self._prepared[variant].insert_for(member)

    def _asks(self, member: Member, variant: Variant | None) -> list[Ask]:
        return [new_ask(member, one) for one in self._plan_of(variant) if one.samples]


def check_run_name(name: str) -> None:
    if not RUN_NAME.fullmatch(name):
        raise Problem(
            f"'{name}' cannot name a run, as the name goes into links. "
            "Use up to 80 letters, digits, dots, hyphens and underscores, such as 2027-01."
        )


@transaction.atomic
def create_run(
    name: str,
    battery: Asked,
    protocol: Protocol,
    *,
    carry_from: Run | None = None,
    follows: Run | None = None,
    logprobs: bool = False,
) -> Run:
    check_run_name(name)
    design = dispatch.design_of(battery)
    if isinstance(battery, Battery):
        survey.require_phrasings(survey.as_asked(battery, protocol), protocol)
    if carry_from and carry_from.design != design:
        raise Problem(
            f"'{carry_from.name}' is a {carry_from.design} run, so a {design} run can "
            "carry nothing from it."
        )
    run, created = Run.objects.get_or_create(
        name=name,
        defaults={
            "design": design,
            "battery": battery.dump(),
            "protocol": protocol.dump(),
            "logprobs": logprobs or dispatch.DESIGNS[design].needs_probabilities,
            "reader_version": READER_VERSION,
            "carried_from": carry_from.name if carry_from else "",
        },
    )
    if not created:
        raise NameTaken(f"A run named '{name}' exists already. Choose another name.")
    inherit(run, carry_from, follows)
    return run


def inputs_of(run: Run) -> tuple[Asked, Protocol]:
    return dispatch.parse(
        run.design, run.battery, f"The design of '{run.name}'"
    ), Protocol.model_validate(run.protocol)


def plan(run: Run) -> list[Planned]:
    return dispatch.expand(*inputs_of(run))


def plans(run: Run) -> Plans:
    """The plan for each variant, and under None for any other model."""
    return cache(partial(variants.expand, *inputs_of(run)))


def add_models(run: Run, entries: Iterable[RosterEntry], *, hosted: bool = True) -> list[Member]:
    """Plans the models that are new to the run, carrying what it can, and updates the others.

    `hosted` applies to a new model whose entry does not say.
    """
    planner = Planner(plans(run))
    members = [_add_model(run, entry, planner, hosted) for entry in entries]
    plan_reasons(run, members)
    return members


def keep_dropped(run: Run, dropped: Iterable[Member]) -> None:
    """An earlier run's dropped models are planned like any other, so that one can be taken back."""
    for earlier in dropped:
        planner = Planner(plans(run))
        # A variant whose language is no longer translated could not be taken back.
        with suppress(Problem):
            _add_model(run, entry_of(earlier), planner, earlier.hosted, earlier.dropped_reason)


def add_unplanned(run: Run, entries: Iterable[RosterEntry]) -> list[Member]:
    """For a caller that makes their asks itself."""
    planner = Planner(lambda variant: [])
    return [_add_model(run, entry, planner, hosted=True) for entry in entries]


@transaction.atomic
def discard_untouched(run: Run, keep: list[int], *, whole: bool) -> None:
    """Undoes planning that led to no request.

    It removes the models not in `keep`, and with `whole` the run once it has none to ask.
    """
    asked = run.asks.filter(Q(attempts__isnull=False, source_run=run.name) | ~Q(leased_by=""))
    if not (whole and asked.exists()):
        run.members.exclude(pk__in=keep).exclude(pk__in=asked.values("member")).delete()
    if whole and not run.members.filter(dropped_reason="").exists():
        run.delete()


def entry_of(member: Member) -> RosterEntry:
    """A stored run may hold request fields that a roster no longer may, and must still open."""
    unchecked = {"request": member.request, "details": member.details}
    names = RosterEntry.model_fields.keys() - {"aliases", *unchecked}
    return RosterEntry(**{name: getattr(member, name) for name in names}).model_copy(
        update=unchecked
    )


def new_ask(member: Member, planned: Planned) -> Ask:
    run = member.run
    fields = {name: value for name, value in vars(planned).items() if name != "probabilities"}
    parameters = LOGPROBS if run.logprobs and planned.probabilities else {}
    budget = run.protocol.get("choice_tokens")
    if planned.options and budget:
        parameters = parameters | {"max_tokens": min(budget, run.protocol["max_tokens"])}
    return Ask(run=run, member=member, parameters=parameters, source_run=run.name, **fields)


@transaction.atomic
def _add_model(
    run: Run, entry: RosterEntry, planner: Planner, hosted: bool, dropped_reason: str = ""
) -> Member:
    # Workers that start together plan each model once.
    Run.objects.select_for_update(no_key=True).get(pk=run.pk).require_draft()
    existing = run.members.filter(name=entry.name).first()
    source = Member.objects.filter(run__name=run.carried_from, name=entry.name).first()
    member = existing or Member(run=run, hosted=hosted, slug=_free_slug(run, entry.name))
    if not existing:
        member.dropped_reason = dropped_reason
    if source and not existing:
        _describe(member, entry_of(source))
        inherit_price(member, source)
    if existing:
        require_same_decoding(member, entry)
    _describe(member, entry)
    fill_from_shipped_roster(member)
    member.save()

    if source and source.dropped_reason and not dropped_reason:
        source = None  # it is taken back, and the answers that were rejected stay behind
    if not existing:
        planner.store_asks(member, source)
    return member


def require_same_decoding(member: Member, entry: RosterEntry) -> None:
    if entry.variant and asking_of(entry.variant) != asking_of(Variant.in_details(member.details)):
        raise Problem(
            f"{member.display_name} was planned with other settings, and a run asks a variant in "
            "one way throughout. Put them back, or give the new ones another name."
        )
    changed = entry.request is not None and decoding_of(entry.request) != decoding_of(
        member.request
    )
    if (
        changed
        and member.asks.exclude(state=State.PENDING).exclude(outcome=Outcome.FAILED).exists()
    ):
        raise Problem(
            f"{member.display_name} has answered with other request fields, and a run asks a model "
            "in one way throughout. Put them back, or start a new run."
        )


def update_terms(member: Member, entry: RosterEntry) -> None:
    """Takes up what may have been mended on the roster since the run was planned."""
    require_same_decoding(member, entry)
    terms = entry.model_dump(include={"name", "pin", "price", "request", "unlisted"})
    _describe(member, RosterEntry(**terms))
    member.save(update_fields=["pin", "price", "price_source", "details"])


def inherit_price(member: Member, source: Member) -> None:
    """An earlier run's price holds at the same gateway, and overrules no dearer one of today."""
    member.gateway, member.price = source.gateway, source.price
    member.price_source = "" if source.price_source == PriceSource.ROSTER else source.price_source


def state_price(member: Member, price: Price) -> None:
    member.price, member.price_source = price.dump(), PriceSource.ROSTER
    member.save(update_fields=["price", "price_source"])


def _describe(member: Member, entry: RosterEntry) -> None:
    stated = entry.model_dump(exclude_unset=True, exclude_none=True, exclude={"aliases"})
    terms = {
        name: stated.pop(name) for name in ("request", "unlisted", "variant") if name in stated
    }
    details = member.details | entry.details | terms
    stated["details"] = {
        name: value for name, value in details.items() if value or name not in terms
    }
    for name, value in stated.items():
        setattr(member, name, value)
    if entry.price:
        member.price_source = PriceSource.ROSTER
    member.display_name = member.display_name or member.requested
    if variant := Variant.in_details(member.details):
        member.display_name = variant.marked(member.display_name)


def _free_slug(run: Run, name: str) -> str:
    stem = slugify(re.sub(r"[\W_]+", "-", name))[:200] or "model"
    taken = set(run.members.values_list("slug", flat=True))
    return first_free(stem, taken)


def first_free(stem: str, taken: Container[str]) -> str:
    """The stem itself, or else stem-2, stem-3 and so on."""
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(name for name in chain([stem], numbered) if name not in taken)
