"""A run's reasons, by question, for an editor to read before the public does."""

from dataclasses import dataclass

from collection.inputs.battery import Question
from measurements.analysis.survey.rows import ReasonRow
from measurements.published.asks import stored_names
from measurements.published.runs import Published


@dataclass(frozen=True)
class ModelReason:
    stored_name: str
    display_name: str
    row: ReasonRow


@dataclass(frozen=True)
class QuestionReasons:
    question: Question
    reasons: list[ModelReason]


def reasons_by_question(run: Published) -> list[QuestionReasons]:
    stored = stored_names(run.manifest)
    displayed = {model.name: model.display_name for model in run.manifest.models}

    by_question: dict[str, list[ModelReason]] = {}
    for row in run.rows(ReasonRow):
        reason = ModelReason(stored[row.model], displayed[row.model], row)
        by_question.setdefault(row.question, []).append(reason)

    asked = [question for question in run.battery.quiz if question.id in by_question]
    return [QuestionReasons(question, by_question[question.id]) for question in asked]
