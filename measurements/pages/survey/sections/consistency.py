"""The three consistency checks, in percentage points."""

from collections import defaultdict

from django.utils.html import format_html, format_html_join

from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.figures import Figure, Mark, Strip, figure
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.words import points
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import old_positions as positions

# Each check's name for readers, and the look of its mark.
CHECKS = {
    "repeat": ("Asked again", "third"),
    "wording": ("Reworded", "other"),
    "order": ("Options reversed", "model"),
}
CHANGES = {"wording": "rewording the question", "order": "reversing the options"}

Checks = dict[str, Row]


def _head(page: SurveyPage) -> list[str]:
    return [CHECKS[check][0] for check in page.shape.checks]


def scopes(page: SurveyPage) -> Switch:
    formats = dict.fromkeys(question.format for question in page.questions.values())
    names = {"all": "All eligible questions", "complete": "Questions with every ask answered"}
    names |= {f"format:{format}": words.FORMATS[format] for format in formats}
    names |= {
        f"dimension:{slug}": words.topic(dimension)
        for slug, dimension in page.dimensions.items()
        if slug not in page.shape.alone
    }
    choices = [Choice(scope, name) for scope, name in names.items()]
    return Switch("scope", choices, page.request.GET.get("scope"), "Questions to include")


def of_field(page: SurveyPage, scope: Choice) -> Row:
    by_model = _grouped(page.rows("consistency.csv", scope=scope.key), "model")
    rows = [
        [positions.model_entry(page, model), *_entries(page, checks)]
        for model, checks in by_model.items()
    ]
    return {
        "sentence": _field_sentence(page, list(by_model.values())),
        "figure": _figure(page, by_model),
        "table": Table(
            f"Consistency in percentage points: {scope.label}",
            ["Model", *_head(page), "Questions"],
            rows,
        ),
    }


def of_model(page: SurveyPage, model: str) -> Row:
    by_scope = _grouped(page.rows("consistency.csv", model=model), "scope")
    rows = [
        [Entry(scope.label), *_entries(page, by_scope[scope.key])] for scope in scopes(page).choices
    ]
    table = Table(
        "Consistency in percentage points", ["Questions included", *_head(page), "Questions"], rows
    )
    return {"sentence": _model_sentence(page, by_scope["all"]), "table": table}


def question_table(page: SurveyPage, id: str) -> Table:
    rows = []
    for row in page.rows("consistency_questions.csv", question=id):
        model = page.models[row["model"]]
        label = Entry(
            model["display_name"], f"#{model['slug']}", "" if row["eligible"] else "too few answers"
        )
        rows.append([label, *(Entry(points(row[check])) for check in page.shape.checks)])
    return Table(
        "Consistency on this question, in percentage points", ["Model", *_head(page)], rows
    )


def _grouped(rows: list[Row], column: str) -> dict[str, Checks]:
    groups = defaultdict[str, Checks](dict)
    for row in rows:
        groups[row[column]][row["check"]] = row
    return groups


def _replies(page: SurveyPage, row: Row) -> str:
    facet, _, name = row["scope"].partition(":")
    return page.replies(row["model"], **({facet: name} if name else {}))


def _entries(page: SurveyPage, checks: Checks) -> list[Entry]:
    rows = [checks[check] for check in page.shape.checks]
    return [
        *(Entry(points(r["estimate"]), _replies(page, r), _range(r)) for r in rows),
        Entry(rows[0]["questions"]),
    ]


def _range(row: Row) -> str:
    return "" if row["ci_low"] is None else f"{points(row['ci_low'])} to {points(row['ci_high'])}"


def _model_sentence(page: SurveyPage, checks: Checks) -> str:
    if checks["repeat"]["estimate"] is None:
        return "No question was answered often enough in every form to tell."
    url = _replies(page, checks["repeat"])
    return format_html(
        "Two answers to the very same prompt differed {} of the time.{}",
        words.link(words.percent(checks["repeat"]["estimate"]), url),
        _added({c: words.link(points(checks[c]["estimate"]), url) for c in page.shape.checks[1:]}),
    )


def _added(figures: dict[str, str]) -> str:
    """What rewording and reversing added, of those that the run tried."""
    if not figures:
        return ""
    (check, figure), *rest = figures.items()
    return format_html(
        " Beyond that, {} added {} percentage points of disagreement{}.",
        CHANGES[check],
        figure,
        format_html_join("", ", and {} {}", ((CHANGES[name], more) for name, more in rest)),
    )


def _field_sentence(page: SurveyPage, field: list[Checks]) -> str:
    measured = [checks for checks in field if checks["repeat"]["estimate"] is not None]
    if not measured:
        return "No model answered these questions often enough in every form to tell."
    if len(measured) == 1:
        name = page.models[measured[0]["repeat"]["model"]]["display_name"]
        return format_html("Only {} can be checked. {}", name, _model_sentence(page, measured[0]))
    spans = {c: _extremes(page, [checks[c] for checks in measured]) for c in page.shape.checks}
    return format_html(
        "Depending on the model, two answers to the very same prompt differed {} per cent of the "
        "time.{}",
        spans.pop("repeat"),
        _added(spans),
    )


def _extremes(page: SurveyPage, rows: list[Row]) -> str:
    low, *_, high = sorted(rows, key=lambda row: row["estimate"])
    links = [words.link(points(row["estimate"]), _replies(page, row)) for row in (low, high)]
    return (
        links[0]
        if points(low["estimate"]) == points(high["estimate"])
        else format_html("{} to {}", *links)
    )


def _figure(page: SurveyPage, by_model: dict[str, Checks]) -> Figure:
    strips = [
        Strip([page.models[model]["display_name"]], _marks(page, checks), "no eligible question")
        for model, checks in by_model.items()
        if model in page.featured
    ]
    values = [
        x
        for strip in strips
        for mark in strip.marks
        for x in (mark.at, *mark.interval)
        if x is not None
    ]
    return figure(strips, (min([0, *values]), max([10, *values])))


def _marks(page: SurveyPage, checks: Checks) -> list[Mark]:
    marks = []
    for lane, (check, (name, look)) in enumerate(CHECKS.items()):
        row = checks[check]
        if row["estimate"] is not None:
            low, high = (
                None if row[end] is None else 100 * row[end] for end in ("ci_low", "ci_high")
            )
            hover = [name, f"{points(row['estimate'])} points"]
            marks.append(
                Mark(
                    100 * row["estimate"],
                    hover,
                    _replies(page, row),
                    look,
                    lane,
                    interval=(low, high),
                )
            )
    return marks
