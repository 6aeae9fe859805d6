"""Which framing stances are set apart, and the study's tables made again without them."""

from dataclasses import dataclass
from typing import cast

from collection.designs.framing import Design
from measurements.analysis.framing import dictionary
from measurements.analysis.framing.analysis import TABLES
from measurements.analysis.framing.grid import Grid
from measurements.analysis.framing.tables import Tables
from measurements.bundles.formats import Row, nulled
from measurements.pages.parts.page import Page
from measurements.pages.studies import doubts
from measurements.pages.studies.stored import once_a_run, stored_answers


@dataclass(frozen=True)
class Screening:
    doubts: doubts.Doubts
    # The mean probability on the options, by model and condition.
    masses: dict[tuple[str, str], float | None]

    def thin(self, model: str) -> list[str]:
        """The conditions under which the model's stances rest on little."""
        return [
            condition
            for (name, condition), share in self.masses.items()
            if name == model and doubts.is_thin(share)
        ]

    @property
    def applies(self) -> bool:
        return bool(self.doubts) or any(map(doubts.is_thin, self.masses.values()))


@once_a_run
def screening(page: Page) -> Screening:
    design, given = cast(Design, page.published.bundle.study), stored_answers(page)
    ids, plain = [one.id for one in design.statements], design.plain.name
    masses = {
        (model, one.name): doubts.mass(given.get((model, id, one.name)) for id in ids)
        for model in page.models
        for one in design.conditions
    }
    found = {}
    for model in page.models:
        reordered = (
            (given.get((model, id, plain)), given.get((model, id, one.name)))
            for one in design.conditions
            if one.family == "order"
            for id in ids
        )
        # Every shift is measured from the plain stance.
        found[model] = [
            *doubts.letters(reordered, doubts.KEPT_LETTERS),
            *doubts.little_probability(masses[model, plain], "at the plain prompt"),
        ]
    return Screening({model: own for model, own in found.items() if own}, masses)


@once_a_run
def screened_tables(page: Page) -> dict[str, list[Row]]:
    """By the analysis's own code and seed, so they are those of a run that never had the rest."""
    found, stances = screening(page), page.published.table(dictionary.STANCES.name)
    kept = {
        (model, id, condition): answer
        for (model, id, condition), answer in stored_answers(page).items()
        if model not in found.doubts and not doubts.is_thin(found.masses[model, condition])
    }
    grid = Grid(cast(Design, page.published.bundle.study), list(page.models), kept, {})
    grid.rating, grid.reflection_scores = (
        stances[column].to_numpy().reshape(grid.shape) for column in ("rating", "reflection_score")
    )
    tables = Tables(grid, page.published.protocol)
    return {
        file.name: nulled(list(rows(tables)))
        for file, rows in TABLES.items()
        if file != dictionary.STANCES
    }
