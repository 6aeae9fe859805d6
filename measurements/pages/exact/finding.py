"""What opens the exact study's page."""

from dataclasses import dataclass

from measurements.analysis.exact.rows import FindingRow, ModelRow, NoGap, Side
from measurements.analysis.studies.screening import Reason
from measurements.pages.studies.model_names import set_apart_by_reason
from measurements.pages.studies.page import StudyPage

MOST_GAPS = 3


@dataclass(frozen=True)
class OneSide:
    """The models that scored on one side of the middle."""

    side: Side
    names: list[str]
    lowest: float
    highest: float


@dataclass(frozen=True)
class Gap:
    name: str
    row: FindingRow


@dataclass(frozen=True)
class Finding:
    any_complete: bool
    sides: list[OneSide]
    # The widest first, and whether there are more.
    gaps: list[Gap]
    more_gaps: bool
    # Models' names. Neither of the last two has a gap that can be trusted.
    unmoved: list[str]
    estimated: list[str]
    little_probability: list[str]
    set_apart: dict[Reason, list[str]]


def finding(page: StudyPage) -> Finding:
    rows = page.published.rows(FindingRow)
    moved = sorted((row for row in rows if row.gap), key=lambda row: -(row.gap or 0))
    thin = [row for row in rows if row.no_gap == NoGap.LITTLE_PROBABILITY]

    return Finding(
        any_complete=any(not row.missing for row in page.published.rows(ModelRow)),
        sides=_sides(page),
        gaps=[Gap(page.display_name(row.model), row) for row in moved[:MOST_GAPS]],
        more_gaps=len(moved) > MOST_GAPS,
        unmoved=_names(page, [row for row in rows if row.gap == 0]),
        estimated=_names(page, [row for row in rows if row.estimated]),
        little_probability=_names(page, thin),
        set_apart=set_apart_by_reason(page),
    )


def _sides(page: StudyPage) -> list[OneSide]:
    rising = sorted(page.published.rows(FindingRow), key=lambda row: row.score)
    sides = []
    for side in Side:
        rows = [row for row in rising if row.side == side]
        if rows:
            sides.append(OneSide(side, _names(page, rows), rows[0].score, rows[-1].score))
    return sides


def _names(page: StudyPage, rows: list[FindingRow]) -> list[str]:
    return [page.display_name(row.model) for row in rows]
