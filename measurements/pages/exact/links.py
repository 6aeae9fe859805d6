"""Where the replies behind one of the exact study's figures are."""

from collection.designs.exact import condition, levels_of
from measurements.pages.studies.page import StudyPage

# An address has a limited length, so a level of more cells than this leads to every cell.
MOST_CELLS_NAMED = 8


def replies_url(page: StudyPage, model: str, name: str, question: str = "") -> str:
    """Of every cell that has the levels in `name`. An empty `model` stands for all of them."""
    return page.url(
        "study-replies",
        model=[page.models[model].slug] if model else [],
        question=[question] if question else [],
        condition=_conditions(page, name),
    )


def _conditions(page: StudyPage, name: str) -> list[str]:
    levels = levels_of(name)
    if not levels:
        return []
    if len(levels) == len(page.study.factors):
        return [name]

    cells = [cell for cell in page.study.crossed() if levels.items() <= cell.items()]
    return [condition(cell) for cell in cells] if len(cells) <= MOST_CELLS_NAMED else []
