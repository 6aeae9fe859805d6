"""The parts of the protocol that one survey run may set for itself."""

from dataclasses import dataclass
from typing import Any

from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol


@dataclass(frozen=True)
class Asking:
    """None leaves a part as it is."""

    phrasings: int | None = None
    orders: int | None = None
    repeats: int | None = None
    instruction: str | None = None
    # Whether a model is offered a way to decline.
    exit: bool | None = None

    @classmethod
    def of(cls, protocol: Protocol) -> "Asking":
        grid = protocol.phrasings, protocol.orders, protocol.repeats
        return cls(*grid, protocol.instruction, bool(protocol.exit))

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def over(self, earlier: "Asking") -> "Asking":
        return Asking(**vars(earlier) | self.given())

    def applied(self, protocol: Protocol, battery: Battery) -> Protocol:
        """Unless told otherwise, it asks no more phrasings than every question has."""
        parts = {"phrasings": min(protocol.phrasings, battery.phrasings)} | self.given()
        parts["exit"] = None if self.exit is False else protocol.exit
        return Protocol.parse(protocol.dump() | parts, "The run's design")


def design_in_words(protocol: Protocol) -> str:
    counts = {
        "phrasing": protocol.phrasings,
        "option order": protocol.orders,
        "repeat": protocol.repeats,
    }
    if protocol.shuffled:
        del counts["option order"]

    words = " x ".join(f"{n} {noun}{'s' * (n > 1)}" for noun, n in counts.items())
    if protocol.asked_once:
        words = "asked once"
    return f"{words}, with the options shuffled for each ask" if protocol.shuffled else words
