"""A published study's answers, read back from probabilities.csv for its page."""

from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from measurements.analysis.studies.answers import Answer, Prompt
from measurements.bundles.archive import Bundle
from measurements.bundles.formats import Row
from measurements.pages.parts.page import Page

Made = TypeVar("Made")


def once_a_run(make: Callable[[Page], Made]) -> Callable[[Page], Made]:
    """For what depends on the bundle alone. The result must not hold the page or the bundle."""
    made: WeakKeyDictionary[Bundle, Made] = WeakKeyDictionary()

    @wraps(make)
    def kept(page: Page) -> Made:
        bundle = page.published.bundle
        if bundle not in made:
            made[bundle] = make(page)
        return made[bundle]

    return kept


@once_a_run
def stored_answers(page: Page) -> dict[Prompt, Answer]:
    """Far quicker than `answers`, which parses every raw response. They have no `facts`."""
    options = defaultdict(list)
    for row in page.rows("probabilities.csv"):
        options[row["model"], row["question"], row["condition"] or ""].append(row)
    return {prompt: _answer(rows) for prompt, rows in options.items()}


def _answer(rows: list[Row]) -> Answer:
    first, shares = rows[0], np.array([row["probability"] or 0 for row in rows], dtype=float)
    return Answer(
        [{"letter": row["letter"], "value": row["value"]} for row in rows],
        facts={},
        source=first["source"],
        probabilities=None if first["source"] == "missing" else shares,
        valid_mass=first["valid_mass"],
    )
