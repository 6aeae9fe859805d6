"""The atlas's page: the table of its points, and the one answer that is being traced."""

from django.core.paginator import Paginator

from collection.designs.framing import VALUES, Design, asked_as
from measurements.bundles.formats import Row, nulled
from measurements.pages.framing.screening import screening
from measurements.pages.framing.view import FAMILIES, label
from measurements.pages.parts import words
from measurements.pages.parts.page import Page
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.studies import doubts

ROWS_A_PAGE = 20
LAYOUTS = [Choice(name, name.capitalize()) for name in ("rating", "reflection", "probabilities")]


def show(page: Page) -> Row:
    design = page.published.bundle.study
    points = matching = page.published.table("stances.csv")
    filters = _filters(page, design)
    for one in filters:
        if one.moved:
            matching = matching[matching[one.name] == one.chosen.value]
    query = {one.name: one.chosen.key for one in filters if one.moved}
    asked = page.request.GET.get("answer", "")
    traced = (
        int(asked) if asked.isdecimal() and len(asked) < 10 and int(asked) < len(points) else None
    )
    layout = Switch("layout", LAYOUTS, page.request.GET.get("layout"), "Layout")
    chosen = {} if traced is None else {"answer": traced}
    part = Paginator(range(len(matching)), ROWS_A_PAGE).get_page(page.request.GET.get("page"))
    rows = matching.iloc[list(part)].to_dict("index")
    cited: Row = chosen | ({"layout": layout.chosen.key} if layout.moved else {})
    cited |= {"page": part.number} if part.has_previous() else {}
    return page.state("stances.csv", "atlas.json", pickers=filters, **cited) | {
        "layout": layout,
        "set_apart": bool(screening(page).doubts),
        "study": design,
        "points": len(points),
        "trace": traced is not None
        and _trace(page, design, traced, nulled(points.iloc[traced].to_dict())),
        "part": part,
        "table": _table(page, design, nulled(rows), query),
        "earlier": part.has_previous()
        and page.url("study-atlas", **query, **chosen, page=part.number - 1),
        "later": part.has_next()
        and page.url("study-atlas", **query, **chosen, page=part.number + 1),
    }


def _filters(page: Page, design: Design) -> list[Switch]:
    """Named after the columns of stances.csv.

    A key is a place in the lists of atlas.json, or a family.
    """
    models = [Choice(str(i), _who(page, name), name) for i, name in enumerate(page.models)]
    statements = [
        Choice(str(i), f"{one.topic}: {one.text}", one.id)
        for i, one in enumerate(design.statements)
    ]
    families = [
        Choice(key, FAMILIES[key][0], key)
        for key in dict.fromkeys(c.family for c in design.conditions)
    ]
    offered = [
        ("model", "Model", models),
        ("question", "Statement", statements),
        ("family", "Asked with", families),
    ]
    return [
        Switch(name, [Choice("", "Any"), *own], page.request.GET.get(name), title)
        for name, title, own in offered
    ]


def _who(page: Page, model: str) -> str:
    return doubts.marked(page, screening(page).doubts, model)


def _rating(design: Design, row: Row) -> str:
    value = row["rating" if row["condition"] in design.readings else "replied"]
    return words.MISSING if value is None else design.levels[VALUES.index(value)]


def _table(page: Page, design: Design, rows: dict[int, Row], query: Row) -> Table:
    topics = {one.id: one.topic for one in design.statements}
    lines = [
        [
            Entry(
                f"{topics[row['question']]}, {label(row['condition'])}",
                page.url("study-atlas", **query, answer=point) + "#the_trace",
                _who(page, row["model"]),
            ),
            Entry(_rating(design, row)),
            Entry(
                words.signed(row["stance"]), note="" if row["source"] == "read" else row["source"]
            ),
            Entry(words.signed(row["reflection_score"])),
        ]
        for point, row in rows.items()
    ]
    return Table(
        "Choose an answer to trace it", ["Answer", "Rating", "Stance", "Reflection"], lines
    )


def _trace(page: Page, design: Design, point: int, row: Row) -> Row:
    model, name = page.models[row["model"]], row["condition"]
    statement = next(one for one in design.statements if one.id == row["question"])
    condition = next(one for one in design.conditions if one.name == name)
    options = page.rows(
        "probabilities.csv", model=row["model"], question=statement.id, condition=name
    )
    asks = [name, asked_as(name, "rating"), asked_as(name, "reflection")]
    return row | {
        "point": point,
        "who": _who(page, row["model"]),
        "thin": doubts.thin_note(options[0]["valid_mass"]),
        "condition": condition,
        "label": label(name),
        "wording": statement.wording(condition),
        "level": _rating(design, row),
        "apart": name in design.readings,
        "options": list(
            zip(design.levels, sorted(options, key=lambda option: option["value"]), strict=True)
        ),
        "replies": page.url(
            "study-replies", model=model["slug"], question=statement.id, condition=asks
        ),
    }
