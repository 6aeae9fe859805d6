"""All the models of a run, on every scale."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from django.utils.html import format_html

from measurements.analysis.charts import Mark, Strip, StripChart
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.survey.model import leanings
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import old_positions as positions
from measurements.pages.survey.sections import people, signal
from measurements.pages.survey.sections.tallies import Tallies

ONE_MODEL = "This run measured one model, so there is no other to set it against."


def show(page: SurveyPage) -> Row:
    picker = page.picker("model", [Choice(""), *page.model_choices()])
    if page.shape.tallied:
        return _tallied(page, picker)
    rows = page.positions()
    by_dimension, by_model = (_grouped(rows, column) for column in ("dimension", "model"))
    picked = picker.chosen.value
    return page.state("sensitivity.csv", "positions.csv", pickers=[picker]) | {
        "lede": _lede(page, by_dimension),
        "picked": picked,
        **signal.notice(page, page.basis),
        "chart": _chart(page, by_dimension, picked),
        "table": _table(page, by_model, list(by_dimension)),
        "people": any(people.on(page, slug) for slug in by_dimension),
        "forced": sum(bool(row["second_share"]) for row in rows),
        "absent": sum(row["position"] is None for row in rows),
        "cards": _cards(page, lambda name: leanings(page, by_model[name], "It")),
    }


def _tallied(page: SurveyPage, picker: Switch) -> Row:
    tallies = Tallies(page)
    return page.state("question_means.csv", "answer_counts.csv", pickers=[picker]) | {
        "lede": tallies.field_sentence() if len(page.models) > 1 else ONE_MODEL,
        "table": tallies.of_field(picker.chosen.value),
        "cards": _cards(page, lambda name: tallies.model_sentence(name, "It")),
    }


def _grouped(rows: list[Row], column: str) -> dict[str, list[Row]]:
    groups = defaultdict[str, list[Row]](list)
    for row in rows:
        groups[row[column]].append(row)
    return dict(groups)


def _cards(page: SurveyPage, sentence: Callable[[str], str]) -> list[tuple[Row, str]]:
    return [(model, sentence(name)) for name, model in (page.featured | page.models).items()]


def _lede(page: SurveyPage, by_dimension: dict[str, list[Row]]) -> str:
    counting = [
        [row for row in rows if positions.is_view(page, row)] for rows in by_dimension.values()
    ]
    widest = max((sorted(rows, key=lambda row: row["position"]) for rows in counting), key=_width)
    failing = bool(signal.faults(page.published, page.basis))
    if len(page.models) == 1:
        return ONE_MODEL
    if all(len(rows) < 2 for rows in counting):
        enough = "steadily " * failing + "enough"
        return f"On no {page.shape.noun} did two models answer {enough} to be compared."
    if not _width(widest):
        return "Wherever their positions count, the models stand in exactly the same place."
    dimension = page.dimensions[widest[0]["dimension"]]
    topic = words.link(words.topic(dimension), page.url("dimension", dimension.slug))
    ends = (_end(page, widest, widest[index]) for index in (0, -1))
    who = "models that pass the signal check" if failing else f"{len(page.models)} models"
    return format_html("The {} differ most on {}, from {} to {}.", who, topic, *ends)


def _width(ordered: list[Row]) -> float:
    return round(ordered[-1]["position"] - ordered[0]["position"], 9) if ordered else 0


def _end(page: SurveyPage, rows: list[Row], end: Row) -> str:
    tied = [row["model"] for row in rows if round(row["position"] - end["position"], 9) == 0]
    who = page.models[tied[0]]["display_name"] if len(tied) == 1 else f"{len(tied)} models"
    url = page.replies(tied, page.basis, dimension=end["dimension"])
    return format_html("{} at {}", who, words.link(words.signed(end["position"]), url))


def _chart(page: SurveyPage, by_dimension: dict[str, list[Row]], picked: Row | None) -> StripChart:
    strips = []
    for slug, rows in by_dimension.items():
        marks = [_mark(page, row, picked) for row in rows]
        for group in people.on(page, slug):
            marks.append(
                Mark(group["position"], group["group"], named=True, series="people", look="third")
            )

        dimension = page.dimensions[slug]
        ends_name_it = all(dimension.name in pole for pole in dimension.poles)
        strips.append(Strip("" if ends_name_it else dimension.name, marks, dimension.poles))
    return StripChart(strips, runs=[page.published.name])


def _mark(page: SurveyPage, row: Row, picked: Row | None) -> Mark:
    model = row["model"]
    is_picked = picked is not None and picked["name"] == model
    return Mark(
        row["position"],
        page.display_name(model),
        named=is_picked or model in page.featured,
        model=model,
        series="position",
        caveat="" if row["status"] == "counts" else row["status"],
        look="model" if is_picked else "field",
        url=positions.replies_url(page, row),
    )


def _table(page: SurveyPage, by_model: dict[str, list[Row]], slugs: list[str]) -> Table:
    rows = [
        [positions.model_entry(page, name), *(_entry(page, row) for row in own)]
        for name, own in by_model.items()
    ]
    return Table(
        f"Every model's position on every {page.shape.noun}",
        ["Model", *(words.topic(page.dimensions[slug]) for slug in slugs)],
        rows,
    )


def _entry(page: SurveyPage, row: Row) -> Entry:
    entry, scale = (
        positions.entry(page, row),
        positions.own_scale(page, row["dimension"], page.basis),
    )
    if scale is None or row["position"] is None:
        return entry
    own = positions.on_scale(scale, row["position"])
    return replace(entry, note="; ".join(filter(None, [f"{own.text} {own.note}", entry.note])))
