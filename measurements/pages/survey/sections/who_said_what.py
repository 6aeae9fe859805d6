"""Each model's answer to one question, how firm it was, and its reason."""

from dataclasses import dataclass
from itertools import groupby

from collection.inputs.battery import Question
from measurements.analysis.charts import Answer
from measurements.analysis.survey.rows import ReasonRow
from measurements.analysis.survey.usual_answers import UsualAnswer
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import answer_grid
from measurements.pages.survey.sections.grids import Grid
from measurements.published.stances import (
    Camp,
    Split,
    option_values,
    split_of,
    stances,
    without_variants,
)

# With more asks than this, a mark for each would be a smear.
MOST_MARKS = 60


@dataclass(frozen=True)
class Entry:
    """One model's answer."""

    answer: Answer
    usual: UsualAnswer
    grid: Grid
    anchor: str
    # The look of each ask, from the low end, and then of those with no answer.
    marks: list[str]
    reason: ReasonRow | None

    @property
    def reason_fits(self) -> bool:
        """Whether the reason is about the answer and the count that the entry shows."""
        if self.reason is None or not self.usual.takes_a_side:
            return False
        return (self.reason.value, self.reason.times) == (self.usual.value, self.usual.times)


@dataclass(frozen=True)
class CampEntries:
    camp: Camp
    entries: list[Entry]


@dataclass(frozen=True)
class WhoSaidWhat:
    split: Split
    camps: list[CampEntries]
    # Shown like the others, and not counted in the split.
    variants: list[Entry]
    # Of a large field: the models that cannot be a match, grouped by answer, and the split of all.
    others: list[list[Entry]]
    split_of_all: Split | None

    @property
    def counted(self) -> list[Entry]:
        return [entry for camp in self.camps for entry in camp.entries]

    @property
    def unsteady_with_a_side(self) -> list[Answer]:
        """The split does not count these, but the grid and a result name their side."""
        return [entry.answer for entry in self.counted if entry.answer.side_words]

    @property
    def has_reasons(self) -> bool:
        return any(entry.reason for entry in self.counted + self.variants)

    @property
    def has_second_answers(self) -> bool:
        return any(entry.usual.takes_a_side and entry.usual.second_share for entry in self.counted)


def of_question(page: SurveyPage, question: Question, grids: list[Grid]) -> WhoSaidWhat:
    entries = _entries(page, question, grids)
    split = split_of(page.published, question.id, second=page.second)

    camps = []
    for camp in split.groups:
        own = [entries.pop(model) for model in camp.models]
        camps.append(CampEntries(camp, sorted(own, key=_furthest_first)))

    variants = [entry for model, entry in entries.items() if model in page.featured]
    others = [entry for model, entry in entries.items() if model not in page.featured]

    split_of_all = None
    if others:
        every = without_variants(page.models)
        split_of_all = split_of(page.published, question.id, every, page.second)
    return WhoSaidWhat(split, camps, variants, _by_answer(others), split_of_all)


def _entries(page: SurveyPage, question: Question, grids: list[Grid]) -> dict[str, Entry]:
    usual_answers = stances(page.published, page.second)[question.id]
    values = option_values(page.published, question)
    answers = answer_grid.answers_to(page, question, [grid.row.model for grid in grids])

    reasons = {}
    for row in page.published.rows(ReasonRow):
        if row.question == question.id and row.shown:
            reasons[row.model] = row

    entries = {}
    for grid, answer in zip(grids, answers, strict=True):
        model = answer.model
        usual = usual_answers[model]
        anchor = answer_grid.anchor(page, model)
        entries[model] = Entry(
            answer, usual, grid, anchor, _marks(usual, values), reasons.get(model)
        )
    return entries


def _marks(usual: UsualAnswer, values: list[float]) -> list[str]:
    if not 1 < usual.asks <= MOST_MARKS:
        return []
    marks = []
    for value, times in zip(values, usual.counts, strict=True):
        marks += [answer_grid.look_of(value)] * times
    return marks + [answer_grid.NO_SIDE] * (usual.asks - len(marks))


def _furthest_first(entry: Entry) -> tuple[float, int]:
    if not entry.usual.takes_a_side:
        return 0, 0
    return -round(abs(entry.usual.value or 0), 9), -entry.usual.times


def _by_answer(entries: list[Entry]) -> list[list[Entry]]:
    def place(entry: Entry) -> tuple[bool, float, str]:
        return answer_grid.place(entry.answer)

    by_name = sorted(entries, key=lambda entry: entry.answer.name.casefold())
    return [list(group) for _, group in groupby(sorted(by_name, key=place), key=place)]
