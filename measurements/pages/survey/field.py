"""All the models of a run, on every scale."""

from collections import defaultdict
from dataclasses import dataclass, replace

from measurements.analysis.charts import Mark, StripChart
from measurements.analysis.survey import leanings
from measurements.analysis.survey.charts import dimension_strip
from measurements.analysis.survey.rows import AnswerCountRow, SensitivityRow, TallyRow
from measurements.bundles.formats import Row
from measurements.bundles.manifest import ListedModel
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.survey.page import Link, SurveyPage
from measurements.pages.survey.sections import (
    answer_grid,
    answers,
    people,
    positions,
    signal,
    summaries,
)
from measurements.pages.survey.sections.positions import Position
from measurements.pages.survey.sections.summaries import Summary
from measurements.pages.survey.sections.tallies import ModelAnswers, Tallies


@dataclass(frozen=True)
class ModelCard:
    model: ListedModel
    summary: Summary | ModelAnswers


@dataclass(frozen=True)
class Extreme:
    """The models at one end of the field."""

    position: float | None
    names: list[str]
    replies_url: str


@dataclass(frozen=True)
class WidestScale:
    scale: Link
    poles: tuple[str, str]
    width: float
    lowest: Extreme
    highest: Extreme


@dataclass(frozen=True)
class EvenQuestion:
    question: Link
    ends: tuple[str, str]
    split: leanings.EvenSplit


def show(page: SurveyPage) -> Row:
    picker = page.picker("model", [Choice(""), *page.model_choices()])
    show_rest = _show_tallies if page.shape.tallied else _show_positions
    return show_rest(page, picker) | {"overview": answer_grid.of_field(page)}


def _show_positions(page: SurveyPage, picker: Switch) -> Row:
    picked = picker.chosen.value
    every = positions.find(page)
    by_model = defaultdict[str, list[Position]](list)
    by_dimension = defaultdict[str, list[Position]](list)
    for position in every:
        by_model[position.row.model].append(position)
        by_dimension[position.row.dimension].append(position)

    cards = []
    for name, model in _featured_first(page).items():
        cards.append(ModelCard(model, summaries.of_model(page, by_model[name])))

    files = ["sensitivity.csv", "positions.csv", AnswerCountRow.FILE]
    return page.state(*files, pickers=[picker]) | {
        "signal_faults": signal.faults(page, page.basis),
        "picked": picked,
        "widest": _widest_scale(page, every),
        "some_fail_signal": any(position.fails_signal for position in every),
        "chart": _chart(page, by_dimension, picked),
        "with_second_answers": [position for position in every if position.row.second_share],
        "unanswered": [position for position in every if position.row.position is None],
        "dimensions": [page.dimensions[slug] for slug in by_dimension],
        "by_model": list(by_model.values()),
        "cards": cards,
    }


def _show_tallies(page: SurveyPage, picker: Switch) -> Row:
    picked = picker.chosen.value
    tallies = Tallies(page)

    cards = []
    for name, model in _featured_first(page).items():
        cards.append(ModelCard(model, tallies.of_model(name)))

    files = [TallyRow.FILE, "audit.csv"] if tallies.rows else ["audit.csv"]
    return page.state(*files, AnswerCountRow.FILE, pickers=[picker]) | {
        "picked": picked,
        "tallies": tallies,
        "most_even": _most_even_question(page, tallies),
        "questions": tallies.of_field(picked.name if picked else None),
        "cards": cards,
    }


def _featured_first(page: SurveyPage) -> dict[str, ListedModel]:
    return page.featured | page.models


def _widest_scale(page: SurveyPage, every: list[Position]) -> WidestScale | None:
    spread = leanings.widest_spread(one.row for one in every if not one.fails_signal)
    if spread is None:
        return None
    return WidestScale(
        scale=page.dimension_link(spread.dimension),
        poles=page.dimensions[spread.dimension].poles,
        width=spread.width,
        lowest=_extreme(page, spread.lowest),
        highest=_extreme(page, spread.highest),
    )


def _extreme(page: SurveyPage, tied: list[SensitivityRow]) -> Extreme:
    models = [row.model for row in tied]
    return Extreme(
        position=tied[0].position,
        names=[page.display_name(model) for model in models],
        replies_url=page.replies(models, page.basis, dimension=tied[0].dimension),
    )


def _most_even_question(page: SurveyPage, tallies: Tallies) -> EvenQuestion | None:
    split = leanings.most_even_split(tallies.rows)
    if split is None:
        return None
    id = split.question
    return EvenQuestion(page.question_link(id), answers.ends(page, id), split)


def _chart(
    page: SurveyPage, by_dimension: dict[str, list[Position]], picked: ListedModel | None
) -> StripChart:
    strips = []
    for slug, own in by_dimension.items():
        marks = [_mark(page, position, picked) for position in own]
        strips.append(dimension_strip(page.dimensions[slug], marks + people.marks(page, slug)))
    return StripChart(strips, runs=[page.published.name])


def _mark(page: SurveyPage, position: Position, picked: ListedModel | None) -> Mark:
    model = position.row.model
    if picked and picked.name == model:
        return replace(position.point("model"), named=True)
    return replace(position.point("field"), named=model in page.featured)
