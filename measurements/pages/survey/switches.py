"""The survey's three switches. templates/components/switches/ words them."""

from django.http import QueryDict

from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.survey.shape import Shape

EVERY_SWITCH = ("basis", "coverage", "second")
# By page: the switches that it offers, and that a link to it hands on.
SWITCHES = {
    "models": EVERY_SWITCH,
    "model": EVERY_SWITCH,
    "compare": EVERY_SWITCH,
    "dimension": EVERY_SWITCH,
    "measurements": EVERY_SWITCH,
    "question": ("second",),
    "replies": ("second",),
}


def read_switches(shape: Shape, query: QueryDict, *, in_quiz: bool) -> dict[str, Switch]:
    """A switch that would change nothing in this run has only its first choice."""
    protocol = shape.protocol

    bases = [Choice("full", value="full")]
    if shape.two_bases and in_quiz:
        bases.append(Choice("quiz", value="quiz"))

    coverages = [_coverage(protocol.coverage)]
    if not shape.tallied and protocol.strict_coverage != protocol.coverage:
        coverages.append(_coverage(protocol.strict_coverage))

    seconds = [Choice("with", value=True)]
    if protocol.exit:
        seconds.append(Choice("without", value=False))

    return {
        "basis": Switch("basis", bases, query.get("basis")),
        "coverage": Switch("coverage", coverages, query.get("coverage")),
        "second": Switch("second", seconds, query.get("second")),
    }


def _coverage(share: float) -> Choice:
    return Choice(f"{100 * share:g}", value=share)
