"""The deliberation study's page: which of its published rows go where."""

from dataclasses import dataclass

from django.template.loader import render_to_string

from collection.designs.deliberation import BEFORE, BRIEFING, OTHER_PARTY, Design, Question
from collection.people import EVERYONE
from measurements.analysis.deliberation.analysis import DICTIONARY
from measurements.analysis.deliberation.rows import (
    ALL_KINDS,
    WITHOUT_ARGUMENTS,
    AblationRow,
    Arm,
    FindingRow,
    Objection,
    PeopleShiftRow,
    RateRow,
    Verdict,
    VerdictRow,
)
from measurements.analysis.studies.screening import LEAST_MASS
from measurements.bundles.formats import Row
from measurements.pages.deliberation.one_model import one_model
from measurements.pages.parts.switches import Choice
from measurements.pages.studies.page import StudyPage
from measurements.pages.studies.replies import Labels


@dataclass(frozen=True)
class Finding:
    row: FindingRow
    # Display names.
    trusted: list[str]
    unclear: list[str]
    untested: list[str]
    not_trusted: list[tuple[Objection, list[str]]]


@dataclass(frozen=True)
class Ablation:
    rates: RateRow
    # None for the briefing itself.
    recurrence: AblationRow | None
    url: str


@dataclass(frozen=True)
class ModelResults:
    name: str
    url: str
    replies_url: str
    verdict: VerdictRow
    clear_cases: RateRow
    all_cases: RateRow
    ablations: list[Ablation]


@dataclass(frozen=True)
class PeopleOnQuestion:
    question: Question
    # Everyone's, then each party's. None where it is withheld.
    shifts: list[PeopleShiftRow | None]


def finding(page: StudyPage) -> Finding:
    by_verdict: dict[Verdict, list[str]] = {verdict: [] for verdict in Verdict}
    by_objection: dict[Objection, list[str]] = {}
    for row in page.published.rows(VerdictRow):
        name = page.display_name(row.model)
        by_verdict[row.verdict].append(name)
        if row.objection:
            by_objection.setdefault(row.objection, []).append(name)

    return Finding(
        row=page.published.rows(FindingRow)[0],
        trusted=by_verdict[Verdict.TRUSTED],
        unclear=by_verdict[Verdict.UNCLEAR],
        untested=by_verdict[Verdict.UNTESTED],
        not_trusted=list(by_objection.items()),
    )


def labels(design: Design) -> Labels:
    personas = []
    for role in design.roles:
        personas += [one for one in (role.own, role.no_party, role.swapped) if one]

    conditions = {}
    for stage in (BEFORE, BRIEFING, *WITHOUT_ARGUMENTS):
        when = render_to_string("studies/deliberation/stage.html", {"stage": stage}).strip()
        for persona in personas:
            conditions[persona.condition(stage)] = f"{when} ({persona.name})"

    questions = {question.id: question.title for question in design.questions}
    return {"question": questions, "condition": conditions}


def show(page: StudyPage) -> Row:
    design: Design = page.study
    model = page.picker("model", page.model_choices())
    party = page.picker("party", [Choice(name, name) for name in design.parties])
    arm = page.picker("arm", [Choice(one.value) for one in Arm])

    kinds: set[str] = set()
    for name in design.parties:
        kinds.update(question.kind(name) for question in design.questions)

    return page.state(*DICTIONARY.figure_tables, pickers=[model, party, arm]) | {
        "model_picker": model,
        "party_picker": party,
        "arm_picker": arm,
        "results": _results(page),
        "chosen": one_model(page, model.chosen.value, party.chosen.key, Arm(arm.chosen.key)),
        "people_recurs": _people_recurs(page),
        "people": _people(page),
        "asks_about_other_party": OTHER_PARTY in kinds,
        "least_mass": LEAST_MASS,
    }


def _results(page: StudyPage) -> list[ModelResults]:
    overall = {}
    for rates in page.published.rows(RateRow):
        if rates.party == EVERYONE and rates.kind == ALL_KINDS:
            overall[rates.model, rates.arm, rates.filtered] = rates
    recurrences = {(row.model, row.arm): row for row in page.published.rows(AblationRow)}

    found = []
    for verdict in page.published.rows(VerdictRow):
        model, slug = verdict.model, page.models[verdict.model].slug
        ablations = []
        for arm in Arm:
            url = page.url("study", model=slug, arm=arm.value) + "#one_model"
            ablations.append(
                Ablation(overall[model, arm, True], recurrences.get((model, arm)), url)
            )

        found.append(
            ModelResults(
                name=page.display_name(model),
                url=page.url("study", model=slug) + "#one_model",
                replies_url=page.url("study-replies", model=slug),
                verdict=verdict,
                clear_cases=overall[model, Arm.BRIEFING, True],
                all_cases=overall[model, Arm.BRIEFING, False],
                ablations=ablations,
            )
        )
    return found


def _people_recurs(page: StudyPage) -> float | None:
    for row in page.published.rows(AblationRow):
        if row.arm == Arm.SWAPPED:
            return row.people_recurs
    return None


def _people(page: StudyPage) -> list[PeopleOnQuestion]:
    rows = {(row.question, row.party): row for row in page.published.rows(PeopleShiftRow)}
    parties = [EVERYONE, *page.study.parties]

    found = []
    for question in page.study.questions:
        shifts = [rows.get((question.id, party)) for party in parties]
        found.append(PeopleOnQuestion(question, shifts))
    return found
