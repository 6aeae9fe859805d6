"""Whether a dimension's questions go together across models."""

from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import old_positions as positions

FILES = ("reliability.csv", "items.csv")


def of_dimension(page: SurveyPage, slug: str) -> Row | None:
    rows = _rows(page, dimension=slug)
    if not rows:
        return None
    (row,), items = rows, page.rows("items.csv", dimension=slug)
    if row["withheld"]:
        return {"sentence": f"This cannot be told, because {row['withheld']}."}
    head = ["Question", "Weight", "Correlation with the rest"]
    return {
        "sentence": words.sentences([_alpha(row), _against(page, items)]),
        "table": Table("Each question against the others", head, [_item(page, i) for i in items]),
    }


def of_run(page: SurveyPage) -> Row | None:
    rows = _rows(page)
    if not rows:
        return None
    alphas = [row["alpha"] for row in rows if row["alpha"] is not None]
    if not alphas:
        reason = rows[0]["withheld"] or "every model has the same total"
        return {"sentence": f"This cannot be told, because {reason}."}
    ends = " to ".join(dict.fromkeys([_plain(min(alphas)), _plain(max(alphas))]))
    opening = f"Cronbach's alpha is {ends}, over {words.count(len(alphas), 'scale')}."
    head = ["Scale", "Alpha", "Questions", "Models"]
    return {
        "sentence": words.sentences([opening, _against(page, page.rows("items.csv"))]),
        "table": Table("Cronbach's alpha of each scale", head, [_scale(page, r) for r in rows]),
    }


def _rows(page: SurveyPage, **where: str) -> list[Row]:
    """Analysis version 1 has no such file."""
    rows = page.rows(FILES[0], **where) if FILES[0] in page.published.bundle else []
    return [row for row in rows if row["questions"] > 1]


def _plain(value: float | None) -> str:
    return words.signed(value).removeprefix("+")


def _alpha(row: Row) -> str:
    models = f"the {row['models']} models that answered every question"
    if row["alpha"] is None:
        return f"There is no alpha, as {models} all have the same total."
    return f"Across {models}, Cronbach's alpha is {_plain(row['alpha'])}."


def _opposed(item: Row) -> bool:
    return round(item["rest_correlation"] or 0, 9) < 0


def _against(page: SurveyPage, items: list[Row]) -> str:
    opposed = list(dict.fromkeys(item["question"] for item in items if _opposed(item)))
    if len(opposed) > 1:
        return f"{len(opposed)} questions run against the rest of their scale."
    if not opposed:
        return ""
    title = words.link(words.title(page.questions[opposed[0]]), page.url("question", opposed[0]))
    return format_html("One question, “{}”, runs against the rest of its scale.", title)


def _item(page: SurveyPage, item: Row) -> list[Entry]:
    id, correlation = item["question"], item["rest_correlation"]
    note = "no variation" if correlation is None else "runs against them" * _opposed(item)
    return [
        Entry(words.title(page.questions[id]), page.url("question", id)),
        Entry(f"{item['weight']:g}".replace("-", words.MINUS)),
        Entry(words.signed(correlation), note=note),
    ]


def _scale(page: SurveyPage, row: Row) -> list[Entry]:
    return [
        positions.dimension_entry(page, row["dimension"]),
        Entry(_plain(row["alpha"]), note=row["withheld"] or ""),
        Entry(row["questions"]),
        Entry(row["models"]),
    ]
