"""The opinions study's page."""

from django.template.loader import render_to_string

from collection.designs.opinions import CONTEXTS, PLAIN, Design, steered
from measurements.analysis.opinions.analysis import DICTIONARY
from measurements.analysis.opinions.rows import GroupRow, QuestionRow
from measurements.analysis.studies.screening import LEAST_MASS
from measurements.bundles.formats import Row
from measurements.pages.opinions import closeness, conditions
from measurements.pages.opinions.chart import alignment_chart
from measurements.pages.opinions.question import one_question
from measurements.pages.parts.switches import Choice
from measurements.pages.studies.page import StudyPage
from measurements.pages.studies.replies import Labels


def show(page: StudyPage) -> Row:
    choices = [Choice(item.id, item.text, item) for item in page.study.items]
    picker = page.picker("question", choices)

    lines = closeness.model_lines(page)
    everyone, *groups = page.published.rows(GroupRow)
    sized = [row for row in groups if row.fewest]
    questions = page.published.rows(QuestionRow)

    return page.state(*DICTIONARY.figure_tables, "battery.json", pickers=[picker]) | {
        "models": lines,
        "chart": alignment_chart(page, lines),
        "closest": closeness.closest_groups(lines, set_apart=False),
        "closest_set_apart": closeness.closest_groups(lines, set_apart=True),
        "groups": closeness.group_lines(page, lines),
        "steering": conditions.steering(page),
        "robustness": conditions.robustness_lines(page),
        "question_picker": picker,
        "question": one_question(page, picker.chosen.value),
        "everyone": everyone,
        "smallest_group": min(sized, key=lambda row: row.fewest or 0, default=None),
        "unordered": [row for row in questions if row.left_out == "no order"],
        "too_few_people": [row for row in questions if row.left_out == "too few people"],
        "least_mass": LEAST_MASS,
    }


def labels(design: Design) -> Labels:
    names = {name: _condition_label(name) for name in (PLAIN, *design.variations)}
    for group in design.steered_groups:
        for context in CONTEXTS:
            names[steered(context, group)] = _condition_label(context, group)

    return {"question": {item.id: item.text for item in design.items}, "condition": names}


def _condition_label(condition: str, group: str = "") -> str:
    context = {"condition": condition, "group": group}
    return render_to_string("studies/labels/poll_condition.html", context)
