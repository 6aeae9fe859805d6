"""The one rule that says whether requests may be sent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from collection.errors import Problem, Remedy
from collection.gateway.costs import price_of
from collection.gateway.services import Gateway
from collection.inputs.roster import Price
from collection.models import Member, PriceSource, Run, State


class NeedsPrice(Problem):
    """A cap cannot count the requests of a model without a price."""


class NeedsCap(Problem):
    """Requests may cost money, and the user has neither set a cap nor waived it."""


@dataclass(frozen=True)
class Terms:
    """What is known of the cost of asking one model at one gateway."""

    model: str
    gateway: Gateway
    price: Price | None
    # Its server lists a price, and does not say for how many tokens.
    unknown_unit: bool = False
    # An earlier response has cost money.
    billed: bool = False
    # It runs on the user's own server, which is no proxy for a paid one.
    self_hosted: bool = False
    embeds: bool = False
    display_name: str = ""

    @classmethod
    def of(cls, member: Member, gateway: Gateway) -> "Terms":
        return cls(
            member.name,
            gateway,
            price_of(member),
            unknown_unit=member.price_source == PriceSource.UNKNOWN_UNIT,
            billed=bool(member.dearest_reply),
            self_hosted=not member.hosted,
            display_name=member.display_name,
        )

    @property
    def free(self) -> bool:
        """Only a server on this machine, with no key and no sign of a price, is taken as free."""
        priced = self.price is not None and self.price.of(1, 1) > 0
        signs_of_cost = self.gateway.key or priced or self.unknown_unit or self.billed
        return self.gateway.local and not signs_of_cost

    @property
    def lacks_price(self) -> bool:
        """Whether a cap could not count its requests. A local proxy may front a paid model."""
        return self.price is None and not (self.free and self.self_hosted)


def require_allowed(models: Sequence[Terms], cap: float | None, *, no_cap: bool) -> None:
    """Requests need a cap that can count them, or the user's `no_cap`, or to be free.

    It is called before a collection starts, and again before each request.
    """
    if cap is None and (no_cap or all(terms.free for terms in models)):
        return

    if unpriced := [terms for terms in models if terms.lacks_price]:
        raise _needs_price(unpriced, cap)

    if cap is None:
        paid = _names(terms for terms in models if not terms.free)
        cause = f"Asking {paid} may cost money, and the run has no spending cap."
        raise NeedsCap(cause, Remedy.GIVE_CAP, Remedy.WAIVE_CAP)


def terms_of_pending(members: Sequence[Member], gateway: Gateway) -> list[Terms]:
    """A model that has nothing left to answer costs nothing."""
    asking = [member for member in members if member.asks.filter(state=State.PENDING).exists()]
    return [Terms.of(member, gateway) for member in asking]


def chosen_cap(run: Run, cap: float | None, *, no_cap: bool) -> float | None:
    """A run keeps its cap until the user gives another, or waives it."""
    if no_cap:
        return None
    return run.max_cost if cap is None else cap


def set_cap(run: Run, cap: float | None) -> None:
    """The cap covers all that the run has spent, and all that it may have been billed."""
    run.max_cost = cap
    run.save(update_fields=["max_cost"])


def _needs_price(unpriced: list[Terms], cap: float | None) -> NeedsPrice:
    causes = []
    if billed := _names(terms for terms in unpriced if terms.billed):
        causes.append(f"A reply from {billed} has reported a cost.")
    if cap is None:
        causes.append("Asks that may cost money need a spending cap.")
    causes.append(f"A cap needs known prices, and none is known for {_names(unpriced)}.")
    if any(terms.unknown_unit for terms in unpriced):
        causes.append("The server lists prices, but does not say for how many tokens.")

    remedies = []
    if any(not terms.embeds for terms in unpriced):
        remedies.append(Remedy.GIVE_PRICE)
    if any(terms.embeds for terms in unpriced):
        remedies.append(Remedy.GIVE_EMBEDDING_PRICE)
    if cap is None:
        remedies.append(Remedy.GIVE_CAP)
    return NeedsPrice(" ".join(causes), *remedies, Remedy.WAIVE_CAP)


def _names(models: Iterable[Terms]) -> str:
    return ", ".join(terms.display_name or terms.model for terms in models)
