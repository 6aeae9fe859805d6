"""The choices that change which figures a page shows.

A value that is not on offer gives the first one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from collection.inputs.protocol import Protocol
from measurements.pages.parts.shape import Shape


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    value: Any = None


@dataclass(frozen=True)
class Switch:
    name: str
    title: str
    choices: list[Choice]
    asked: str | None
    about: str = ""

    @property
    def chosen(self) -> Choice:
        return next(
            (choice for choice in self.choices if choice.key == self.asked), self.choices[0]
        )

    @property
    def moved(self) -> bool:
        return self.chosen != self.choices[0]


def standard(protocol: Protocol, query: Mapping[str, Any]) -> dict[str, Switch]:
    thresholds = dict.fromkeys([protocol.coverage, protocol.strict_coverage])
    offered = {
        "basis": (
            "Basis",
            [Choice("full", "All questions", "full"), Choice("quiz", "Quiz question only", "quiz")],
            "Every question on a scale, or only the one that visitors answer.",
        ),
        "coverage": (
            "Coverage needed",
            [
                Choice(f"{100 * share:g}", f"{100 * share:g}% answered", share)
                for share in thresholds
            ],
            "How much a model must have answered for its position to count.",
        ),
        "second": (
            "Second answers",
            [
                Choice("with", "With second answers", True),
                Choice("without", "First answers only", False),
            ],
            "A model that declined was asked once more, with no exit offered.",
        ),
    }
    return {
        name: Switch(name, title, choices, query.get(name), about)
        for name, (title, choices, about) in offered.items()
    }


def fitted(shape: Shape, query: Mapping[str, Any], *, in_quiz: bool = True) -> dict[str, Switch]:
    """A switch that would change nothing in this design is left with its first choice."""
    switches = standard(shape.protocol, query)
    if not shape.ten_stops:
        switches["basis"] = replace(
            switches["basis"],
            choices=[switches["basis"].choices[0], Choice("quiz", "Quiz questions only", "quiz")],
            about="Every question, or only those that visitors answer.",
        )
    matters = {
        "basis": shape.two_bases and in_quiz,
        "coverage": not shape.tallied,
        "second": bool(shape.protocol.exit),
    }
    return {
        name: switch if matters[name] else replace(switch, choices=switch.choices[:1])
        for name, switch in switches.items()
    }
