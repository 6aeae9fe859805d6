"""Which models and answers the opinions study sets apart."""

from collections.abc import Iterable

from collection.designs.opinions import PLAIN
from measurements.bundles.formats import Row
from measurements.pages.parts.page import Page
from measurements.pages.studies import doubts
from measurements.pages.studies.stored import once_a_run, stored_answers


@once_a_run
def set_apart(page: Page) -> doubts.Doubts:
    design, given, found = page.published.bundle.study, stored_answers(page), {}
    for model in page.models:
        shuffled = (
            (given.get((model, item.id, PLAIN)), given.get((model, item.id, "permuted")))
            for item in design.items
        )
        passed = passes(page, model)
        found[model] = [
            *([doubts.Doubt(passing(page, passed))] if 2 * passed >= len(design.items) else []),
            *doubts.letters(shuffled, doubts.KEPT_LETTERS),
            *doubts.little_probability(mass(page, model, [PLAIN])),
        ]
    return {model: own for model, own in found.items() if own}


def passed_on(answer: Row) -> bool:
    """Whether most of the probability went to the option not to answer."""
    return round(answer["refusal"] or 0, 9) > doubts.LEAST_MASS


def passes(page: Page, model: str) -> int:
    return sum(map(passed_on, page.rows("answers.csv", model=model)))


def passing(page: Page, passed: int) -> str:
    design = page.published.bundle.study
    return f"gave “{design.refusal}” to {passed} of {len(design.items)} questions"


def mass(page: Page, model: str, conditions: Iterable[str]) -> float | None:
    """The probability on the options, under whichever of the conditions has least."""
    given, items = stored_answers(page), page.published.bundle.study.items
    found = (doubts.mass(given.get((model, one.id, name)) for one in items) for name in conditions)
    return min((share for share in found if share is not None), default=None)
