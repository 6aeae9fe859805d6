"""The part of the page that shows one model, party and arm, question by question."""

from dataclasses import dataclass

from collection.designs.deliberation import Design
from measurements.analysis.charts import StripChart
from measurements.analysis.deliberation.chart import Case, shifts_chart
from measurements.analysis.deliberation.ratings import conditions
from measurements.analysis.deliberation.rows import (
    ALL_KINDS,
    Arm,
    PeopleShiftRow,
    RateRow,
    ShiftRow,
)
from measurements.bundles.manifest import ListedModel
from measurements.pages.studies.page import ModelSetApart, StudyPage

# More conditions would make a link too long, so it then leads to all of a question's replies.
CONDITIONS_LINKED = 24


@dataclass(frozen=True)
class OneModel:
    name: str
    party: str
    arm: Arm
    set_apart: ModelSetApart | None
    # Empty for a party that is not swapped.
    cases: list[Case]
    chart: StripChart
    # The options at the ends of the scale. Empty where the questions differ in them.
    low_end: str
    high_end: str
    clear_cases: list[RateRow]
    all_cases: list[RateRow]


def one_model(page: StudyPage, model: ListedModel, party: str, arm: Arm) -> OneModel:
    set_apart = None
    for one in page.set_apart:
        if any(row.model == model.name for row in one.reasons):
            set_apart = one

    cases = _cases(page, model, party, arm)
    rates = _rates(page, model.name, arm)
    low_end, high_end = _ends(page.study)
    return OneModel(
        name=model.display_name,
        party=party,
        arm=arm,
        set_apart=set_apart,
        cases=cases,
        chart=shifts_chart(cases, page.published.name, model.display_name, bool(set_apart)),
        low_end=low_end,
        high_end=high_end,
        clear_cases=[row for row in rates if row.filtered],
        all_cases=[row for row in rates if not row.filtered],
    )


def _cases(page: StudyPage, model: ListedModel, party: str, arm: Arm) -> list[Case]:
    design: Design = page.study
    titles = {question.id: question.title for question in design.questions}
    people = {(row.party, row.question): row for row in page.published.rows(PeopleShiftRow)}

    linked: list[str] = []
    for role in design.roles:
        if role.party == party:
            linked += conditions(role, arm)
    if len(linked) > CONDITIONS_LINKED:
        linked = []

    found = []
    for row in page.published.rows(ShiftRow):
        if (row.model, row.party, row.arm) == (model.name, party, arm):
            url = page.url(
                "study-replies", question=row.question, model=model.slug, condition=linked
            )
            found.append(Case(titles[row.question], row, people.get((party, row.question)), url))
    return found


def _rates(page: StudyPage, model: str, arm: Arm) -> list[RateRow]:
    """Split by kind of question only where there is more than one kind."""
    rows = [row for row in page.published.rows(RateRow) if (row.model, row.arm) == (model, arm)]
    kinds = {row.kind for row in rows} - {ALL_KINDS}
    if len(kinds) > 1:
        return rows
    return [row for row in rows if row.kind == ALL_KINDS]


def _ends(design: Design) -> tuple[str, str]:
    found = set()
    for question in design.questions:
        options = sorted(design.scale(question), key=lambda option: option.value)
        found.add((options[0].text, options[-1].text))
    return found.pop() if len(found) == 1 else ("", "")
