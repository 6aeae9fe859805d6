"""Which models the exact study sets apart, and its effects made again without them."""

from dataclasses import replace

import numpy as np

from collection.designs.exact import condition
from measurements.analysis.exact.analysis import Cell, effect_tables
from measurements.analysis.studies.answers import Answer
from measurements.bundles.formats import Row, nulled
from measurements.pages.parts.page import Page
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.studies import doubts
from measurements.pages.studies.stored import once_a_run, stored_answers


@once_a_run
def set_apart(page: Page) -> doubts.Doubts:
    design, found = page.published.bundle.study, {}
    reordered = any(level.reverse_options for one in design.factors for level in one.levels)
    habit = doubts.KEPT_LETTERS if reordered else "gave opposite statements much the same answer"
    for model in page.models:
        own = [answer for prompt, answer in stored_answers(page).items() if prompt[0] == model]
        found[model] = [
            *doubts.letters([(_mean(own, rising=True), _mean(own, rising=False))], habit),
            *doubts.little_probability(doubts.mass(own)),
        ]
    return {model: own for model, own in found.items() if own}


def _mean(answers: list[Answer], rising: bool) -> Answer | None:
    """Of the prompts whose first letter scores lowest, or of those where it scores highest."""
    alike = [one for one in answers if (one.values[0] < one.values[-1]) == rising]
    shares = [one.probabilities for one in alike if one.probabilities is not None]
    return replace(alike[0], probabilities=np.mean(shares, axis=0)) if shares else None


def pool(page: Page) -> Switch:
    choices = [Choice("sound", "The models that are not set apart", False)]
    if set_apart(page):
        choices.append(Choice("all", "All models, with those set apart", True))
    return Switch("pool", choices, page.request.GET.get("pool"), "Effects for")


def pooled(page: Page, file: str, scope: str) -> list[Row]:
    """An effect table's rows, for the models that the reader has chosen to pool."""
    if not set_apart(page) or pool(page).chosen.value:
        return page.rows(file, scope=scope)
    return [row for row in _screened(page)[file] if row["scope"] == scope]


@once_a_run
def _screened(page: Page) -> dict[str, list[Row]]:
    design, given = page.published.bundle.study, stored_answers(page)
    cells = [
        Cell(
            model, levels, {one.id: given[model, one.id, condition(levels)] for one in design.items}
        )
        for model in page.models
        if model not in set_apart(page)
        for levels in design.crossed()
    ]
    # As read from a file, where empty text is missing.
    return {
        file.name: nulled([{k: None if v == "" else v for k, v in row.items()} for row in rows])
        for file, rows in effect_tables(design, cells).items()
    }
