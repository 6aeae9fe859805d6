"""Positions as entries of measurements/parts/table.html."""

from measurements.bundles.formats import Row
from measurements.pages.parts import thresholds, words
from measurements.pages.parts.tables import Entry
from measurements.pages.parts.words import percent, signed
from measurements.pages.survey.page import SurveyPage

STATUSES = {"counts": "", "answered_only": "answered only", "none": "no valid answer"}


def replies_url(page: SurveyPage, row: Row) -> str:
    return page.replies(row["model"], row["basis"], dimension=row["dimension"])


def model_entry(page: SurveyPage, name: str) -> Entry:
    return Entry(page.models[name]["display_name"], page.url("model", page.models[name]["slug"]))


def dimension_entry(page: SurveyPage, slug: str) -> Entry:
    return Entry(words.topic(page.dimensions[slug]), page.url("dimension", slug))


def entry(page: SurveyPage, row: Row) -> Entry:
    """A position that says, wherever it stands, if it does not count or rests on second answers."""
    status = STATUSES[row["status"]]
    if row["status"] == "answered_only":
        status += f" ({thresholds.answered(row['coverage'], page.published.protocol)} of asks)"
    note = "; ".join(filter(None, [status, second_note(row)]))
    return Entry(signed(row["position"]), replies_url(page, row), note)


def second_note(row: Row) -> str:
    if not row["second_share"]:
        return ""
    forced, declined = percent(row["second_share"]), percent(row["first_decline_rate"])
    return f"{forced} answered when no exit was offered, after declining {declined} of first asks"
