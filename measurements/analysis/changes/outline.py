"""The little that the history needs of a run, so that its bundle can stay closed."""

from dataclasses import dataclass

from collection.inputs.battery import Battery
from collection.inputs.documents import content_hash
from measurements.analysis.changes.measurement import Measurement
from measurements.analysis.changes.results import Scale
from measurements.analysis.changes.standing import StandingRules
from measurements.analysis.survey.rows import PositionRow
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row
from measurements.bundles.rows import read_rows


@dataclass(frozen=True)
class FullPosition:
    position: float | None
    status: str


@dataclass(frozen=True)
class Outline:
    manifest: Row
    protocol: Row
    # Those of the quiz come first.
    scales: list[Scale]
    # By dimension: a hash of its questions.
    question_hashes: dict[str, str]
    # By model and dimension.
    positions: dict[str, dict[str, FullPosition]]
    # The models that fail the signal check on the full basis, whether or not the bundle says so.
    unsteady: list[str]


def outline_of(bundle: Bundle, measurements: dict[str, Measurement]) -> Outline:
    battery, protocol = bundle.battery, bundle.protocol

    # A quiz-only run has no full basis. Its questions' hashes keep it apart from runs that have.
    basis = "quiz" if protocol.quiz_only else "full"
    positions: dict[str, dict[str, FullPosition]] = {model: {} for model in measurements}
    for row in read_rows(bundle, PositionRow):
        if row.basis == basis:
            positions[row.model][row.dimension] = FullPosition(row.position, row.status)

    rules = StandingRules(battery, protocol)
    unsteady = []
    for model, measurement in measurements.items():
        if rules.signal_status(measurement.answers(protocol), basis) == "fails":
            unsteady.append(model)

    return Outline(
        manifest=bundle.manifest,
        protocol=bundle.json("protocol.json"),
        scales=_scales(battery),
        question_hashes={one.slug: _hash(battery, one.slug) for one in battery.dimensions},
        positions=positions,
        unsteady=unsteady,
    )


def _scales(battery: Battery) -> list[Scale]:
    in_quiz: set[str] = set()
    for question in battery.quiz:
        in_quiz.update(question.weights)
    dimensions = sorted(battery.dimensions, key=lambda one: one.slug not in in_quiz)
    return [Scale.of(dimension) for dimension in dimensions]


def _hash(battery: Battery, dimension: str) -> str:
    asked = []
    for question in battery.questions_of(dimension):
        wording = question.model_dump(include={"id", "phrasings", "options"})
        asked.append([wording, question.weights[dimension]])
    return content_hash(asked)
