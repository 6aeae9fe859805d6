"""One dimension: where each model stands on it, and the questions that it is made of."""

from dataclasses import replace
from math import inf

from measurements.analysis.charts import Strip, StripChart
from measurements.analysis.survey.leanings import split
from measurements.analysis.survey.rows import PeopleRow
from measurements.bundles.formats import Row
from measurements.pages.survey import lists, question
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import contrasts, people, positions, reliability, signal
from measurements.pages.survey.sections.positions import Position, PositionTable

FILES = (
    "sensitivity.csv",
    "positions.csv",
    "basis_gaps.csv",
    "predecessors.csv",
    "stated_enacted.csv",
)


def show(page: SurveyPage, slug: str) -> Row:
    dimension = page.dimension(slug)
    if slug in page.shape.alone:
        its_page = replace(page, name="question")
        return question.show(its_page, slug) | {"template": "measurements/question.html"}

    every = sorted(positions.find(page, dimension=slug), key=_place)
    drawn = [position for position in every if position.row.model in page.featured]
    strips = [Strip(page.display_name(one.row.model), [one.mark()]) for one in drawn]
    groups = people.on(page, slug)
    together = reliability.of_dimension(page, slug)

    files = list(FILES)
    if together:
        files += reliability.FILES
    if groups:
        files.append(PeopleRow.FILE)

    return page.state(*files) | {
        "signal_faults": signal.faults(page, page.basis),
        "dimension": dimension,
        "split": split([position.standing for position in every]),
        "chart": StripChart(people.among(groups, strips), runs=[page.published.name]),
        "table": PositionTable(every),
        "notes": positions.notes(drawn),
        "groups": groups,
        "questions": lists.cards_on(page, slug),
        "reliability": together,
        "contrasts": contrasts.every(page, dimension=slug),
    }


def _place(position: Position) -> float:
    return inf if position.row.position is None else position.row.position
