"""The publishing checks that only a survey has."""

from measurements.analysis.design import Check
from measurements.analysis.survey.dictionary import BASIS_GAPS, POSITIONS
from measurements.bundles.archive import Bundle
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
    scored = any(model["scored"] for model in bundle.manifest["models"])
    faults = [] if bundle.battery.quiz else ["no question is in the quiz"]
    return faults + ([] if scored else ["no model is scored"])


def _gaps_missing(bundle: Bundle) -> list[str]:
    owed = 2 * len(bundle.manifest["models"]) * len(bundle.battery.dimensions)
    found = sum(1 for _ in bundle.rows(BASIS_GAPS.name)) if BASIS_GAPS.name in bundle else 0
    return [] if found == owed else [f"{BASIS_GAPS.name} has {found} rows of {owed}"]


def _out_of_bounds(bundle: Bundle) -> list[str]:
    placed = (row for row in bundle.rows(POSITIONS.name) if row["position"])
    return [
        f"{row['model']} on {row['dimension']} ({row['basis']})"
        for row in placed
        if not _within(*(float(row[name]) for name in ("bound_low", "position", "bound_high")))
    ]


def _within(low: float, position: float, high: float) -> bool:
    return bool(settled(position - low) >= 0 and settled(high - position) >= 0)
