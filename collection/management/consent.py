"""Settles a run's cap before `collect` sends anything: from the flags, or by asking."""

from collections.abc import Sequence
from dataclasses import dataclass

from collection.engine import embedding, spending
from collection.engine.reporting import WHAT_A_CAP_PROMISES, estimate_table
from collection.engine.spending import NeedsCap, NeedsPrice, Terms
from collection.gateway.costs import estimate
from collection.gateway.services import Gateway
from collection.management import terminal
from collection.models import Member, Run
from collection.runs.planning import state_price


@dataclass
class Consent:
    run: Run
    members: Sequence[Member]
    gateway: Gateway
    # Where a study's replies will be embedded. None for a pilot, which embeds nothing.
    embedder: Gateway | None
    say: terminal.Say
    at_terminal: bool

    def obtain(self, max_cost: float | None, no_cap: bool) -> bool:
        """Sets the run's cap, and returns whether the user has waived it.

        Raises Problem, with the cap as it was, if nothing may be sent.
        """
        cap = spending.chosen_cap(self.run, max_cost, no_cap=no_cap)
        while refusal := self._refusal(cap, no_cap):
            self.say(estimate_table([estimate(member) for member in self.members]))
            if not self.at_terminal:
                raise refusal

            if isinstance(refusal, NeedsCap):
                self.say(f"\n{WHAT_A_CAP_PROMISES}")
                cap = terminal.ask_for_cap(self.say)
                no_cap = cap is None
            elif not self._ask_for_prices():
                terminal.require_waiver(self.say)
                cap, no_cap = None, True

        spending.set_cap(self.run, cap)
        return no_cap

    def _refusal(self, cap: float | None, no_cap: bool) -> NeedsCap | NeedsPrice | None:
        try:
            spending.require_allowed(self._terms(), cap, no_cap=no_cap)
        except (NeedsCap, NeedsPrice) as refusal:
            return refusal
        return None

    def _terms(self) -> list[Terms]:
        terms = spending.terms_of_pending(self.members, self.gateway)
        embeddings = embedding.wanted(self.run)
        if not (embeddings and self.embedder):
            return terms
        if terms or any(embedding.unembedded(member, embeddings) for member in self.members):
            terms.append(embedding.terms_at(self.run, self.embedder, embeddings))
        return terms

    def _ask_for_prices(self) -> bool:
        """Returns whether the user knew them all."""
        members = {member.name: member for member in self.members}
        for terms in self._terms():
            if not terms.lacks_price:
                continue
            price = terminal.ask_for_price(terms, self.say)
            if price is None:
                return False
            if terms.embeds:
                embedding.set_price(self.run, price.input)
            else:
                state_price(members[terms.model], price)
        return True
