"""How the page names a row of the study's tables, and where its replies are."""

from collection.designs.exact import condition
from measurements.bundles.formats import Row
from measurements.pages.exact.screening import set_apart
from measurements.pages.parts.page import Page
from measurements.pages.studies import doubts

# Rows of one table or figure. A large design's other rows are in its files.
MOST = 120


def ends(page: Page) -> tuple[int, int]:
    design = page.published.bundle.study
    return len(design.items), len(design.items) * len(design.options)


def statement(page: Page, row: Row) -> str:
    """As it was worded in the row's cell."""
    design = page.published.bundle.study
    item = next(item for item in design.items if item.id == row["question"])
    return design.statement(item, levels_of(row))


def levels_of(row: Row) -> dict[str, str]:
    return dict(part.split(": ", 1) for part in (row["condition"] or "").split("; ") if part)


def levels(row: Row) -> str:
    return ", ".join(levels_of(row).values())


def name(page: Page, row: Row) -> str:
    model = doubts.marked(page, set_apart(page), row["model"]) if row["model"] else ""
    return ", ".join(filter(None, [model, levels(row)]))


def replies(page: Page, row: Row) -> str:
    """Of every cell that has the row's levels."""
    slug = [page.models[row["model"]]["slug"]] if row["model"] else []
    query: Row = {"model": slug, "question": [row["question"]] if "question" in row else []}
    design, held = page.published.bundle.study, levels_of(row)
    if len(held) == len(design.factors):
        return page.url("study-replies", **query, condition=[row["condition"]] if held else [])
    cells = [condition(cell) for cell in design.crossed() if held and held.items() <= cell.items()]
    # An address has a limited length, so a level of very many cells leads to all of them.
    return page.url("study-replies", **query, condition=cells if len(cells) <= 8 else [])


def caption(text: str, rows: list[Row], file: str) -> str:
    return (
        text
        if len(rows) <= MOST
        else f"{text}: the first {MOST} of {len(rows):,} rows. {file} has them all"
    )
