"""What came of the first asks, and of the second asks that followed a decline."""

from collections import defaultdict
from dataclasses import dataclass

from measurements.analysis.survey.rows import OutcomeRow, SecondAskRow, SecondStopRow
from measurements.pages.survey.page import Link, SurveyPage

# Only an older bundle has `refused`, which is the next two together.
OUTCOMES = (
    "answered",
    "declined",
    "refused",
    "no_option_chosen",
    "refusals",
    "unreadable",
    "failed",
    "missing",
)


@dataclass(frozen=True)
class Counts:
    """One model's line in a table of counts."""

    model: Link
    replies_url: str
    counts: list[int]


@dataclass(frozen=True)
class FirstAsks:
    outcomes: list[str]
    lines: list[Counts]


@dataclass(frozen=True)
class SecondAsks:
    model: Link
    replies_url: str
    row: SecondAskRow


def first_asks(page: SurveyPage) -> FirstAsks:
    """Only the outcomes that some ask had, besides answers and any exit that was on offer."""
    by_model = _counts_by_model(page)
    always = ["answered", "declined"] if page.published.protocol.exit else ["answered"]

    shown = []
    for outcome in OUTCOMES:
        if outcome in always or any(counts.get(outcome) for counts in by_model.values()):
            shown.append(outcome)

    lines = []
    for model, counts in by_model.items():
        in_order = [counts.get(outcome, 0) for outcome in shown]
        lines.append(Counts(page.model_link(model), page.replies(model), in_order))
    return FirstAsks(shown, lines)


def _counts_by_model(page: SurveyPage) -> dict[str, dict[str, int]]:
    if rows := page.published.rows(OutcomeRow):
        return {row.model: vars(row) for row in rows}

    found = {}
    for name, model in page.models.items():
        counts = model.collected.first_outcomes
        found[name] = counts | {"missing": counts.get("pending", 0)}
    return found


def second_asks(page: SurveyPage) -> list[SecondAsks]:
    found = []
    for row in page.published.rows(SecondAskRow):
        if row.first_declines:
            found.append(SecondAsks(page.model_link(row.model), page.replies(row.model), row))
    return found


def second_stops(page: SurveyPage) -> list[Counts]:
    by_model = defaultdict[str, list[int]](list)
    for row in page.published.rows(SecondStopRow):
        by_model[row.model].append(row.answers)

    lines = []
    for model, counts in by_model.items():
        lines.append(Counts(page.model_link(model), page.replies(model, "quiz"), counts))
    return lines
