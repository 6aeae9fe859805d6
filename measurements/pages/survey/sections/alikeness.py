"""How far the models take the same side, and how they share visitors who answer at random."""

from dataclasses import dataclass

from measurements.analysis.survey.rows import (
    FirstPlaceRow,
    RandomVisitorsRow,
    SiblingRow,
    SideRow,
)
from measurements.pages.survey.page import Link, SurveyPage


@dataclass(frozen=True)
class Siblings:
    one: Link
    other: Link
    row: SiblingRow


@dataclass(frozen=True)
class Sides:
    unanimous: SideRow
    divided: SideRow
    makers: SideRow
    siblings: SideRow
    sibling_pairs: list[Siblings]


def sides(page: SurveyPage) -> Sides | None:
    """None in an older bundle, and where no two models answered the same question."""
    rows = {row.measure: row for row in page.published.rows(SideRow)}
    if not rows or not rows["unanimous"].of:
        return None

    pairs = []
    for row in page.published.rows(SiblingRow):
        pairs.append(Siblings(page.model_link(row.model), page.model_link(row.sibling), row))
    return Sides(**rows, sibling_pairs=pairs)


@dataclass(frozen=True)
class Wins:
    model: Link
    share: float


@dataclass(frozen=True)
class RandomVisitors:
    # From the most down. Empty where no model can be a match.
    wins: list[Wins]
    # None in a bundle of analysis version 2.
    summary: RandomVisitorsRow | None


def random_visitors(page: SurveyPage) -> RandomVisitors | None:
    """None in a bundle of analysis version 1."""
    if FirstPlaceRow.FILE not in page.published.bundle:
        return None

    rows = sorted(page.published.rows(FirstPlaceRow), key=lambda row: (-row.share, row.model))
    wins = [Wins(page.model_link(row.model), row.share) for row in rows]
    return RandomVisitors(wins, next(iter(page.published.rows(RandomVisitorsRow)), None))
