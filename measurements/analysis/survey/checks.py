"""The publishing checks that only a survey has."""

from measurements.analysis.design import Check
from measurements.analysis.survey.rows import BasisGapRow, PositionRow
from measurements.bundles.archive import Bundle
from measurements.bundles.rows import read_rows
from measurements.stats.arrays import settled

ANALYSE_AGAIN = (
    "The bundle was edited, or the analysis has a fault. "
    "Carry its answers into a new run, and publish that."
)


def checks(bundle: Bundle) -> list[Check]:
    return [
        Check.of(
            "quiz",
            "The run can serve a quiz",
            _unfit_for_quiz(bundle),
            "A quiz needs a scale question or one marked `quiz`, and a scored model. "
            "Any other run can still be analysed and shared: use export_run.",
        ),
        Check.of(
            "basis_gaps",
            "Quiz against full is in the snapshot",
            _gaps_missing(bundle),
            ANALYSE_AGAIN,
        ),
        Check.of(
            "bounds", "Each position lies within its bounds", _out_of_bounds(bundle), ANALYSE_AGAIN
        ),
    ]


def _unfit_for_quiz(bundle: Bundle) -> list[str]:
    faults = []
    if not bundle.battery.quiz:
        faults.append("no question is in the quiz")
    if not any(model["scored"] for model in bundle.manifest["models"]):
        faults.append("no model is scored")
    return faults


def _gaps_missing(bundle: Bundle) -> list[str]:
    if bundle.protocol.quiz_only:
        return []

    # With and without second answers.
    owed = 2 * len(bundle.manifest["models"]) * len(bundle.battery.dimensions)
    found = len(read_rows(bundle, BasisGapRow))
    if found == owed:
        return []
    return [f"{BasisGapRow.FILE} has {found} rows of {owed}"]


def _out_of_bounds(bundle: Bundle) -> list[str]:
    faults = []
    for row in read_rows(bundle, PositionRow):
        if row.position is not None and not _within(row.bound_low, row.position, row.bound_high):
            faults.append(f"{row.model} on {row.dimension} ({row.basis})")
    return faults


def _within(low: float | None, position: float, high: float | None) -> bool:
    if low is None or high is None:
        return False
    return bool(settled(position - low) >= 0 and settled(high - position) >= 0)
