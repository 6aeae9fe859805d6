"""The survey's three switches. templates/components/switches/ words them."""

from django.http import QueryDict

from measurements.analysis.survey.rows import SensitivityRow
from measurements.analysis.survey.shape import Shape
from measurements.pages.parts.switches import Choice, Switch
from measurements.published.runs import Published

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


def read_switches(
    published: Published, shape: Shape, query: QueryDict, *, in_quiz: bool
) -> dict[str, Switch]:
    """A switch that would change nothing in this run has only its first choice."""
    protocol = shape.protocol

    bases = [Choice(shape.main_basis, value=shape.main_basis)]
    if shape.two_bases and in_quiz:
        bases.append(Choice("quiz", value="quiz"))

    coverages = [_coverage(protocol.coverage)]
    if not shape.tallied and _has_two_thresholds_that_matter(published):
        coverages.append(_coverage(protocol.strict_coverage))

    seconds = [Choice("with", value=True)]
    if published.manifest.collected.second_asks:
        seconds.append(Choice("without", value=False))

    return {
        "basis": Switch("basis", bases, query.get("basis")),
        "coverage": Switch("coverage", coverages, query.get("coverage")),
        "second": Switch("second", seconds, query.get("second")),
    }


def _has_two_thresholds_that_matter(published: Published) -> bool:
    """Unless a position is partly answered, a threshold is only mistaken for the share answered."""
    protocol = published.protocol
    if protocol.strict_coverage == protocol.coverage:
        return False

    highest = max(protocol.coverage, protocol.strict_coverage)
    return any(row.coverage and row.coverage < highest for row in published.rows(SensitivityRow))


def _coverage(share: float) -> Choice:
    return Choice(f"{100 * share:g}", value=share)
