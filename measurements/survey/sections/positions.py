"""A position or a question's mean as a mark, a table row, and the notes that must go with it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from measurements.bundles.formats import Row
from measurements.pages import thresholds, words
from measurements.pages.figures import Mark
from measurements.pages.page import Page
from measurements.pages.tables import Entry, Table
from measurements.pages.words import percent, signed, span
from measurements.stats.order_check import flips
from measurements.survey.sections import signal

STATUSES = {"counts": "", "answered_only": "answered only", "none": "no valid answer"}


def counting(row: Row) -> float | None:
    return row["position"] if row["status"] == "counts" else None


def is_view(page: Page, row: Row) -> bool:
    """Whether a sentence may say that the model leans this way."""
    return row["status"] == "counts" and not signal.fault(
        page.published, row["model"], row["basis"]
    )


def split(page: Page, rows: list[Row], basis: str, ends: Sequence[str]) -> str:
    steady = [row for row in rows if not signal.fault(page.published, row["model"], basis)]
    return words.split([counting(row) for row in steady], ends, len(rows) - len(steady))


def replies_url(page: Page, row: Row) -> str:
    return page.replies(row["model"], row["basis"], dimension=row["dimension"])


def model_entry(page: Page, name: str) -> Entry:
    return Entry(page.models[name]["display_name"], page.url("model", page.models[name]["slug"]))


def dimension_entry(page: Page, slug: str) -> Entry:
    return Entry(words.topic(page.dimensions[slug]), page.url("dimension", slug))


def marks(
    page: Page, row: Row, look: str = "model", lane: int = 0, *, ranges: bool = True
) -> list[Mark]:
    """One mark, or none where there is no position."""
    if row["position"] is None:
        return []
    hover = [
        page.models[row["model"]]["display_name"],
        f"{signed(row['position'])} {STATUSES[row['status']]}".strip(),
    ]
    if row["second_share"]:
        hover += [f"{percent(row['second_share'])} answered when", "no exit was offered"]
    spans = (
        [(row["ci_low"], row["ci_high"]), (row["bound_low"], row["bound_high"])] if ranges else []
    )
    hollow = row["status"] != "counts"
    return [Mark(row["position"], hover, replies_url(page, row), look, lane, hollow, *spans)]


def entry(page: Page, row: Row) -> Entry:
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


def table(page: Page, caption: str, heading: str, rows: Iterable[tuple[Entry, Row]]) -> Table:
    interval = f"{percent(page.published.protocol.interval)} interval"
    head = [
        heading,
        "Position",
        interval,
        "Worst-case bounds",
        "Answered",
        "First declines",
        "Order 1",
        "Order 2",
    ]
    return Table(
        caption, head, [[label, entry(page, row), *_details(page, row)] for label, row in rows]
    )


def _details(page: Page, row: Row) -> list[Entry]:
    spans = [span(row["ci_low"], row["ci_high"]), span(row["bound_low"], row["bound_high"])]
    answered = thresholds.answered(row["coverage"], page.published.protocol)
    shares = [answered, percent(row["first_decline_rate"])]
    return [
        Entry(text)
        for text in (*spans, *shares, signed(row["order_1_mean"]), signed(row["order_2_mean"]))
    ]


def notes(page: Page, rows: Iterable[tuple[str, Row]]) -> list[tuple[str, str]]:
    """What a reader must know about the marks, each said once with the names that it holds for."""
    names, rows = defaultdict[str, list[str]](list), list(rows)
    for name, row in rows:
        for note in notes_on(page, row):
            names[note].append(name)
    return [
        ("Every row" if len(held) == len(rows) > 2 else "; ".join(held), note)
        for note, held in names.items()
    ]


def notes_on(page: Page, row: Row) -> list[str]:
    if row["position"] is None:
        declined = row["first_decline_rate"]
        return [
            f"no valid answer; declined {percent(declined)} of first asks"
            if declined
            else "no valid answer"
        ]
    found = [_shortfall(page, row), second_note(row)]
    if flips(row["order_1_mean"], row["order_2_mean"], page.published.protocol.order_check_gap):
        found.append(
            "did not keep its side when the options were reversed, so the average hides "
            "two different answers"
        )
    return list(filter(None, found))


def _shortfall(page: Page, row: Row) -> str:
    if row["status"] == "counts":
        return ""
    share, missing = thresholds.answered_and_missing(row["coverage"], page.published.protocol)
    answered = f"answered only, with {share} of asks answered and {missing} missing"
    if round(row["coverage"], 9) < page.threshold:
        return f"{answered}; {percent(page.threshold)} is needed to count"
    return (
        f"{answered}; answers to {page.published.protocol.full_basis_questions} "
        "questions are needed to count"
    )
