"""Questions that were asked once and stand alone: who said what, in the options' own words."""

from collections import defaultdict
from dataclasses import dataclass
from math import isclose

from collection.designs.survey import choices
from measurements.analysis.survey.rows import AuditRow, TallyRow
from measurements.pages.survey.page import Link, SurveyPage
from measurements.pages.survey.sections.answers import Chip, first_chips, option_text

SHADES = 3
# With more options than this, a table has a column for each side instead.
MOST_COLUMNS = 5
SIDES = (-1, 0, 1)


@dataclass(frozen=True)
class Answer:
    """One model's only reply to a question."""

    page: SurveyPage
    model: str
    id: str
    chip: Chip
    # The tally of the option that it chose. An older bundle has none.
    tally: TallyRow | None

    @property
    def question(self) -> Link:
        return self.page.question_link(self.id)

    @property
    def option(self) -> str:
        return option_text(self.page, self.id, self.chip.value)

    @property
    def url(self) -> str:
        return self.page.answers(self.id, self.model)


@dataclass(frozen=True)
class Chosen:
    option: str
    answers: list[Answer]


@dataclass(frozen=True)
class ModelAnswers:
    answers: list[Answer]
    valid: list[Answer]
    # From the high end. Empty unless every question has the same few options.
    by_option: list[Chosen]


@dataclass(frozen=True)
class Count:
    models: int
    shade: int


@dataclass(frozen=True)
class QuestionCounts:
    question: Link
    # By option or by side, and then the models with no answer. Empty in an older bundle.
    counts: list[Count]
    picked: Answer | None


class Tallies:
    """Of the questions on the page's basis."""

    def __init__(self, page: SurveyPage) -> None:
        self.page = page
        self.ids = [id for id in page.questions if page.basis == "full" or id in page.shape.quiz]
        self.rows = [row for row in page.published.rows(TallyRow) if row.question in self.ids]
        self.shared_options = self._shared_options()

        # With shuffled options, a question has a cell for each order, and its ask is in one.
        self._cells = defaultdict[tuple[str, str], list[AuditRow]](list)
        for cell in page.published.rows(AuditRow):
            self._cells[cell.model, cell.question].append(cell)
        self._by_question = defaultdict[str, list[TallyRow]](list)
        for row in self.rows:
            self._by_question[row.question].append(row)

    def answer(self, model: str, id: str) -> Answer:
        chips = {}
        for cell in self._cells[model, id]:
            chips.update(first_chips(self.page.published, cell))
        (chip,) = chips.values()
        tallies = (row for row in self._by_question[id] if _is_at(chip, row.value))
        return Answer(self.page, model, id, chip, next(tallies, None))

    def of_model(self, model: str) -> ModelAnswers:
        answers = [self.answer(model, id) for id in self.ids]
        valid = [answer for answer in answers if answer.chip.value is not None]

        by_option = []
        for value, text in reversed(self.shared_options.items()):
            if chosen := [answer for answer in valid if _is_at(answer.chip, value)]:
                by_option.append(Chosen(text, chosen))
        return ModelAnswers(answers, valid, by_option)

    def of_field(self, picked: str | None) -> list[QuestionCounts]:
        found = []
        for id in self.ids:
            counts = [self._count(models) for models in self._models(id)]
            answer = self.answer(picked, id) if picked else None
            found.append(QuestionCounts(self.page.question_link(id), counts, answer))
        return found

    def _models(self, id: str) -> list[int]:
        rows = self._by_question[id]
        if not rows:
            return []

        if self.shared_options:
            models = [row.models for row in rows]
        else:
            by_side = {row.side: row.side_models for row in rows}
            models = [by_side.get(side, 0) for side in SIDES]
        return [*models, rows[0].other_models]

    def _count(self, models: int) -> Count:
        return Count(models, shade=1 + round(SHADES * models / len(self.page.models)))

    def _shared_options(self) -> dict[float, str]:
        """By value, from the low end, where every question offers the same few."""
        offered = set()
        for id in self.ids:
            options = choices(self.page.questions[id], self.page.published.protocol)
            offered.add(tuple(sorted((option.value, option.text) for option in options)))

        if len(offered) != 1:
            return {}
        (shared,) = offered
        return dict(shared) if len(shared) <= MOST_COLUMNS else {}


def _is_at(chip: Chip, value: float) -> bool:
    return chip.value is not None and isclose(chip.value, value, abs_tol=1e-9)
