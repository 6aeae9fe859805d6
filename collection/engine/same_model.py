"""Notices, while a run is collected, that two of its names are answered by one model."""

from collection.gateway.served_models import ServedModels
from collection.models import Ask, Run


class SameModel:
    """Earlier replies count too, so that resuming the run pays for nothing more."""

    def __init__(self, run: Run) -> None:
        self._members = {member.pk: member for member in run.members.filter(dropped_reason="")}
        self._served = ServedModels()
        # The cause, by the member's key.
        self.found: dict[int, str] = {}

        earlier = run.asks.exclude(served_model=None).values_list("member", "served_model")
        self._note(set(earlier.order_by().distinct()))

    def count(self, asks: list[Ask]) -> None:
        self._note({(ask.member_id, ask.served_model) for ask in asks})

    def _note(self, replies: set[tuple[int, str | None]]) -> None:
        for key, served in replies:
            if served and (member := self._members.get(key)):
                self._served.add(member.name, member.requested, served)

        for shared in self._served.shared():
            for key, member in self._members.items():
                if member.name in shared.names:
                    self.found[key] = f"{shared}."
