"""Two models side by side."""

from dataclasses import dataclass, replace

from measurements.analysis.charts import Strip, StripChart
from measurements.analysis.survey import two_models
from measurements.analysis.survey.charts import dimension_strip
from measurements.analysis.survey.differences import has_calibrated_draws
from measurements.analysis.survey.two_models import Comparison, Difference
from measurements.bundles.formats import Row
from measurements.pages.parts.switches import Switch
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import positions, signal
from measurements.pages.survey.sections.positions import Position
from measurements.pages.survey.sections.tallies import Answer, Tallies


@dataclass(frozen=True)
class PositionPair:
    first: Position
    second: Position
    # None unless both count.
    difference: Difference | None

    @property
    def replies_url(self) -> str:
        row = self.first.row
        models = [row.model, self.second.row.model]
        return self.first.page.replies(models, row.basis, dimension=row.dimension)

    @property
    def pole(self) -> str:
        """The end that the first model is nearer to."""
        is_higher = self.difference is not None and self.difference.gap > 0
        return self.first.dimension.poles[is_higher]


@dataclass(frozen=True)
class AnswerPair:
    first: Answer
    second: Answer


def show(page: SurveyPage) -> Row:
    if len(page.models) < 2:
        return {}

    pickers = _pickers(page)
    first, second = (picker.chosen.value for picker in pickers)
    known = {model.slug for model in page.models.values()}
    context = {
        "signal_faults": signal.faults(page, page.basis, [first.name, second.name]),
        "first": first,
        "second": second,
        "unknown": [one.asked for one in pickers if one.asked and one.asked not in known],
        "asked_for_itself": pickers[1].asked == first.slug,
    }

    if page.shape.tallied:
        context |= page.state("audit.csv", pickers=pickers)
        return context | _show_answers(page, first.name, second.name)
    context |= page.state("sensitivity.csv", "paired_draws.jsonl", pickers=pickers)
    return context | _show_positions(page, first.name, second.name)


def _pickers(page: SurveyPage) -> list[Switch]:
    first = page.picker("model", page.model_choices())
    others = [choice for choice in first.choices if choice != first.chosen]
    return [first, page.picker("against", others)]


def _show_positions(page: SurveyPage, first: str, second: str) -> Row:
    firsts = positions.find(page, model=first)
    seconds = positions.find(page, model=second)

    # A model that fails the signal check has no view for the other's to differ from.
    unsteady = [name for name in (first, second) if page.fails_signal(name, page.basis)]
    comparison = Comparison({})
    if not unsteady:
        comparison = two_models.compare_positions(
            page.published.bundle, [one.row for one in firsts], [one.row for one in seconds]
        )

    pairs = {}
    strips: list[Strip] = []
    for one, other in zip(firsts, seconds, strict=True):
        slug = one.row.dimension
        pairs[slug] = PositionPair(one, other, comparison.differences.get(slug))
        marks = [one.mark(), other.mark("other", lane=1)]
        if not strips:
            # The key lies below a tall chart, so the top strip says which model is which.
            marks = [replace(mark, named=True) for mark in marks]
        strips.append(dimension_strip(one.dimension, marks))

    widest = comparison.widest
    return {
        "comparison": comparison,
        "is_older_run": not has_calibrated_draws(page.published.bundle),
        "unsteady": [page.display_name(name) for name in unsteady],
        "pairs": list(pairs.values()),
        "clear": [pairs[difference.dimension] for difference in comparison.clear],
        "widest": pairs[widest.dimension] if widest else None,
        "chart": StripChart(strips, runs=[page.published.name]),
        "notes": positions.notes(firsts + seconds),
    }


def _show_answers(page: SurveyPage, first: str, second: str) -> Row:
    tallies = Tallies(page)
    pairs = {}
    for id in tallies.ids:
        pairs[id] = AnswerPair(tallies.answer(first, id), tallies.answer(second, id))

    sides = two_models.compare_answers(
        {id: pair.first.chip.value for id, pair in pairs.items()},
        {id: pair.second.chip.value for id, pair in pairs.items()},
    )
    return {
        "sides": sides,
        "pairs": list(pairs.values()),
        "apart": [pairs[id] for id in sides.different_sides],
    }
