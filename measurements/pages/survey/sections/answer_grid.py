"""The grid of questions by models that opens the overview."""

from collections import defaultdict
from dataclasses import dataclass

from collection.inputs.battery import Question
from measurements.analysis.charts import Answer, AnswerGrid, AnswerRow
from measurements.analysis.survey.rows import SideRow
from measurements.analysis.survey.usual_answers import UsualAnswer, side_of
from measurements.bundles.manifest import ListedModel
from measurements.pages.parts import words
from measurements.pages.parts.short_names import short_names
from measurements.pages.survey.page import Link, SurveyPage
from measurements.pages.survey.sections.answers import FIRM, ends
from measurements.published.stances import (
    Camp,
    Split,
    option_values,
    option_words,
    split_of,
    stances,
)

MOST_ROWS = 60
# How many columns of words fit on a phone, a tablet and a desk. More are drawn as marks.
COLUMNS = {"few": 4, "some": 8, "dozen": 12}
NO_SIDE = "no-side"


@dataclass(frozen=True)
class QuestionRow:
    link: Link
    split: Split
    answers: list[Answer]

    @property
    def from_low_to_high(self) -> list[Answer]:
        return sorted(self.answers, key=place)

    @property
    def tallies(self) -> list[tuple[Camp, list[str]]]:
        """Each side, with the looks that its models have."""
        found = []
        for camp in self.split.sides:
            looks = [one.look for one in self.from_low_to_high if one.model in camp.models]
            found.append((camp, list(dict.fromkeys(looks))))
        return found


@dataclass(frozen=True)
class Overview:
    chart: AnswerGrid
    models: list[ListedModel]
    rows: list[QuestionRow]
    is_quiz: bool
    # How many questions there were to show, which may be more than the rows.
    questions: int
    # The options that each look stands for, where every question has the same few.
    shared_options: dict[str, list[str]]
    # A quiz is often chosen to divide the models, so the caption says how often they agree.
    unanimous: SideRow | None

    @property
    def columns(self) -> list[tuple[ListedModel, str]]:
        """Each model, with the name that heads its column."""
        names = short_names([model.display_name for model in self.models])
        return list(zip(self.models, names, strict=True))

    @property
    def size(self) -> str:
        return next((name for name, most in COLUMNS.items() if len(self.models) <= most), "many")

    @property
    def answers(self) -> list[Answer]:
        return [answer for row in self.rows for answer in row.answers]

    @property
    def looks(self) -> set[str]:
        return {answer.look for answer in self.answers}

    @property
    def has_second_answers(self) -> bool:
        return any(answer.second_share for answer in self.answers)

    @property
    def unsteady(self) -> list[str]:
        names = [answer.name for answer in self.answers if answer.standing == "unsteady"]
        return list(dict.fromkeys(names))

    @property
    def names_unsteady_sides(self) -> bool:
        return any(answer.side_words for answer in self.answers)

    @property
    def has_titles(self) -> bool:
        return any(row.title != " ".join(row.text.split()) for row in self.chart.rows)

    @property
    def has_variants(self) -> bool:
        return self.rows[0].split.models < len(self.models)


def of_field(page: SurveyPage) -> Overview:
    """The quiz's questions, or every question where the run has no quiz."""
    battery = page.published.battery
    questions = battery.quiz or battery.questions
    shown = questions[:MOST_ROWS]

    rows = []
    described = []
    for question in shown:
        answers = answers_to(page, question, list(page.featured))
        split = split_of(page.published, question.id, second=page.second)
        rows.append(QuestionRow(page.question_link(question.id), split, answers))
        described.append(
            AnswerRow(question.id, words.title(question), words.gist(question), answers)
        )

    sides = {row.measure: row for row in page.published.rows(SideRow)}
    return Overview(
        chart=AnswerGrid(described, [page.published.name]),
        models=list(page.featured.values()),
        rows=rows,
        is_quiz=bool(battery.quiz),
        questions=len(questions),
        shared_options=_shared_options(page, shown),
        unanimous=sides.get("unanimous"),
    )


def answers_to(page: SurveyPage, question: Question, models: list[str]) -> list[Answer]:
    usual_answers = stances(page.published, page.second)[question.id]
    options = option_words(page.published, question)
    url = page.url("question", question.id)

    found = []
    for model in models:
        usual = usual_answers[model]
        answer = Answer(
            model=model,
            name=page.display_name(model),
            standing=usual.standing,
            look=look_of(usual.value if usual.takes_a_side else None),
            words=options[usual.option - 1] if usual.option else "",
            value=usual.value,
            times=usual.times if usual.option else None,
            asks=usual.asks,
            second_share=usual.second_share,
            url=f"{url}#{anchor(page, model)}",
            end=_end(page, question, usual),
            side_words=_side_words(page, question, usual),
            side_times=usual.side_times if usual.option else None,
        )
        found.append(answer)
    return found


def _end(page: SurveyPage, question: Question, usual: UsualAnswer) -> str:
    if question.format != "scale" or not usual.takes_a_side:
        return ""
    low, high = ends(page, question.id)
    return high if usual.standing == "high" else low


def _side_words(page: SurveyPage, question: Question, usual: UsualAnswer) -> list[str]:
    if usual.takes_a_side or not usual.is_clear:
        return []
    if question.format == "scale":
        low, high = ends(page, question.id)
        return [high if usual.side == "high" else low]

    values = option_values(page.published, question)
    options = option_words(page.published, question)
    said = []
    for value, text, times in zip(values, options, usual.counts, strict=True):
        if times and side_of(value) == usual.side:
            said.append(text)
    return said


def anchor(page: SurveyPage, model: str) -> str:
    """Of a model's answer on a question's page. Its slug alone leads to its replies."""
    slug = page.models[model].slug
    return slug if page.published.protocol.asked_once else f"said_{slug}"


def look_of(value: float | None) -> str:
    if value is None:
        return NO_SIDE
    return f"{side_of(value)}-far" if abs(value) > FIRM else side_of(value)


def place(answer: Answer) -> tuple[bool, float, str]:
    """From the low end to the high, and then those that took no side."""
    if answer.look == NO_SIDE or answer.value is None:
        return True, 0, answer.standing
    return False, answer.value, ""


def _shared_options(page: SurveyPage, questions: list[Question]) -> dict[str, list[str]]:
    offered = set()
    for question in questions:
        values = option_values(page.published, question)
        offered.add(tuple(zip(values, option_words(page.published, question), strict=True)))
    if len(offered) > 1 or questions[0].format == "scale":
        return {}

    by_look = defaultdict[str, list[str]](list)
    for value, text in offered.pop():
        by_look[look_of(value)].append(text)
    return dict(by_look)
