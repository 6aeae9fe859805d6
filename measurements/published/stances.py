"""Who said what on each question of a survey, for the visitor's pages and the researchers'."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from collection.designs.survey import choices
from collection.inputs.battery import Question
from measurements.analysis.survey.charts import featured
from measurements.analysis.survey.rows import AnswerCountRow, QuestionMeanRow, SignalRow
from measurements.analysis.survey.usual_answers import (
    SIDES,
    Standing,
    UsualAnswer,
    side_of,
    usual_answer_of,
)
from measurements.bundles.manifest import ListedModel
from measurements.published.runs import Published

WITHOUT_A_SIDE: tuple[Standing, ...] = ("mixed", "declined", "too_little", "unsteady")


@dataclass(frozen=True)
class Camp:
    """The models that stand alike on a question."""

    standing: Standing
    models: list[str]
    # What they said, from the outermost option inwards. Empty where they took no side.
    answers: list[str]


@dataclass(frozen=True)
class Split:
    """How models divide on a question. <c-survey.question.split> words it."""

    models: int
    # The sides come first, the largest at their head. None is empty.
    groups: list[Camp]
    # Its `answers` then name an end of the ten stops, whatever the degree.
    is_scale: bool
    asked_once: bool

    @property
    def sides(self) -> list[Camp]:
        return [camp for camp in self.groups if camp.standing in SIDES]

    @property
    def tied(self) -> list[Camp]:
        """The other sides that are as large as the first."""
        return [camp for camp in self.sides[1:] if len(camp.models) == len(self.sides[0].models)]

    @property
    def rest(self) -> list[Camp]:
        return self.groups[1 + len(self.tied) :]


def stances(published: Published, second: bool = True) -> dict[str, dict[str, UsualAnswer]]:
    """By question and model. With `second`, admitted second answers count."""
    # One way of calling it, as the cache would keep a copy for each.
    return _stances(published, second)


@lru_cache(8)
def _stances(published: Published, second: bool) -> dict[str, dict[str, UsualAnswer]]:
    counted = defaultdict[tuple[str, str], dict[int, AnswerCountRow]](dict)
    for count in published.rows(AnswerCountRow):
        counted[count.question, count.model][count.option] = count

    failing = {(row.model, row.basis) for row in published.rows(SignalRow) if row.status == "fails"}
    in_quiz = {question.id for question in published.battery.quiz}
    numbers = {one.id: _option_numbers(published, one) for one in published.battery.questions}

    found: dict[str, dict[str, UsualAnswer]] = {id: {} for id in numbers}
    for row in published.rows(QuestionMeanRow):
        if row.second_answers != second:
            continue
        options = [counted[row.question, row.model][number] for number in numbers[row.question]]
        basis = "quiz" if row.question in in_quiz else "full"
        found[row.question][row.model] = usual_answer_of(
            row,
            options,
            coverage=published.protocol.coverage,
            steady=(row.model, basis) not in failing,
        )
    return found


def counted_models(published: Published) -> list[ListedModel]:
    """Those that a split is about: of a large field, the ones that can be a match."""
    return without_variants(featured({model.name: model for model in published.manifest.models}))


def without_variants(models: dict[str, ListedModel]) -> list[ListedModel]:
    """A variant beside its original would count one model twice."""
    return [one for one in models.values() if not (one.variant and one.original in models)]


def split_of(
    published: Published, id: str, models: list[ListedModel] | None = None, second: bool = True
) -> Split:
    """Among the counted models, unless others are given."""
    question = published.battery.question(id)
    answers = stances(published, second)[id]
    models = counted_models(published) if models is None else models

    camps = []
    for standing in SIDES + WITHOUT_A_SIDE:
        names = [model.name for model in models if answers[model.name].standing == standing]
        if names:
            said = _said(published, question, [answers[name] for name in names])
            camps.append(Camp(standing, names, said))

    camps.sort(key=lambda camp: -len(camp.models) if camp.standing in SIDES else 0)
    return Split(len(models), camps, question.format == "scale", published.protocol.asked_once)


def option_values(published: Published, question: Question) -> list[float]:
    """From the low end."""
    return sorted(option.value for option in choices(question, published.protocol))


def option_words(published: Published, question: Question) -> list[str]:
    """From the low end."""
    options = sorted(choices(question, published.protocol), key=lambda option: option.value)
    return [option.label or option.text for option in options]


def _option_numbers(published: Published, question: Question) -> list[int]:
    """Each option's number from the low end, in the battery's order."""
    values = [option.value for option in choices(question, published.protocol)]
    return [sorted(values).index(value) + 1 for value in values]


def _said(published: Published, question: Question, camp: list[UsualAnswer]) -> list[str]:
    if not camp[0].takes_a_side:
        return []

    standing = camp[0].standing
    if question.format == "scale":
        return [end.label or end.text for end in question.options if side_of(end.value) == standing]

    words = option_words(published, question)
    chosen = {answer.option for answer in camp if answer.option}
    return [words[number - 1] for number in sorted(chosen, reverse=standing == "high")]
