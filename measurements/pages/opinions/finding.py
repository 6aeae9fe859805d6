"""What opens the opinions study's page."""

from dataclasses import dataclass

from measurements.analysis.opinions.rows import FindingRow, GroupRow, ModelRow, Verdict
from measurements.analysis.studies.screening import Reason
from measurements.pages.parts.thresholds import MOST_DIGITS
from measurements.pages.studies.model_names import set_apart_by_reason
from measurements.pages.studies.page import StudyPage


@dataclass(frozen=True)
class Scores:
    """The lowest and the highest of some alignments."""

    lowest: float
    highest: float


@dataclass(frozen=True)
class Finding:
    any_answer: bool
    # The names of the models that can be judged, and of some among them.
    judged: list[str]
    below_every_group: list[str]
    reach_a_group: list[str]
    no_better_than_even: list[str]
    models: Scores | None
    groups: Scores | None
    even_spread: float | None
    digits: int
    set_apart: dict[Reason, list[str]]


def finding(page: StudyPage) -> Finding:
    rows = page.published.rows(FindingRow)
    below = [row for row in rows if row.verdict == Verdict.BELOW_EVERY_GROUP]
    reaching = [row for row in rows if row.verdict == Verdict.REACHES_A_GROUP]
    everyone, *groups = page.published.rows(GroupRow)
    of_groups = _scores([row.with_everyone for row in groups if row.with_everyone is not None])

    return Finding(
        any_answer=any(row.alignment is not None for row in page.published.rows(ModelRow)),
        judged=_names(page, list(rows)),
        below_every_group=_names(page, below),
        reach_a_group=_names(page, reaching),
        no_better_than_even=_names(page, [row for row in rows if not row.beats_even_spread]),
        models=_scores([row.alignment for row in rows]),
        groups=of_groups,
        even_spread=everyone.even_alignment,
        digits=digits_to_show(below, of_groups),
        set_apart=set_apart_by_reason(page),
    )


def _names(page: StudyPage, rows: list[FindingRow]) -> list[str]:
    return [page.display_name(row.model) for row in rows]


def _scores(alignments: list[float]) -> Scores | None:
    return Scores(min(alignments), max(alignments)) if alignments else None


def digits_to_show(below: list[FindingRow], groups: Scores | None) -> int:
    """A model that is said to be below every group must not be shown level with one."""
    if not below or not groups:
        return 2

    nearest = max(row.alignment for row in below)
    for digits in range(2, MOST_DIGITS):
        if round(nearest, digits) < round(groups.lowest, digits):
            return digits
    return MOST_DIGITS
