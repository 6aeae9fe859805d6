"""A position or a question's mean as a mark, a table row, and the notes that must go with it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from measurements.analysis.survey.own_scale import Scale, shared_scale
from measurements.bundles.formats import Row
from measurements.pages.parts import thresholds, words
from measurements.pages.parts.figures import Mark, Strip
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.words import percent, signed, span
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import signal
from measurements.stats.order_check import flips

STATUSES = {"counts": "", "answered_only": "answered only", "none": "no valid answer"}


def counting(row: Row) -> float | None:
    return row["position"] if row["status"] == "counts" else None


def is_view(page: SurveyPage, row: Row) -> bool:
    """Whether a sentence may say that the model leans this way."""
    return row["status"] == "counts" and not signal.fault(
        page.published, row["model"], row["basis"]
    )


def split(
    page: SurveyPage, rows: list[Row], basis: str, ends: Sequence[str], once: bool = False
) -> str:
    steady = [row for row in rows if not signal.fault(page.published, row["model"], basis)]
    lacking = "gave no answer" if once else words.TOO_LITTLE
    return words.split([counting(row) for row in steady], ends, len(rows) - len(steady), lacking)


def replies_url(page: SurveyPage, row: Row) -> str:
    return page.replies(row["model"], row["basis"], dimension=row["dimension"])


def model_entry(page: SurveyPage, name: str) -> Entry:
    return Entry(page.models[name]["display_name"], page.url("model", page.models[name]["slug"]))


def dimension_entry(page: SurveyPage, slug: str) -> Entry:
    return Entry(words.topic(page.dimensions[slug]), page.url("dimension", slug))


def marks(
    page: SurveyPage, row: Row, look: str = "model", lane: int = 0, *, ranges: bool = True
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
    mark = Mark(
        row["position"], hover, replies_url(page, row), look, lane, row["status"] != "counts"
    )
    return [replace(mark, **_ranges(row)) if ranges else mark]


def _ranges(row: Row) -> Row:
    columns = {"interval": "ci", "bounds": "bound"}
    return {name: (row.get(f"{c}_low"), row.get(f"{c}_high")) for name, c in columns.items()}


def strip(page: SurveyPage, slug: str, drawn: Sequence[Mark]) -> Strip:
    dimension = page.dimensions[slug]
    named = all(dimension.name in pole for pole in dimension.poles)
    return Strip(dimension.poles, drawn, title="" if named else dimension.name)


def legend(rows: Sequence[Row]) -> Row:
    """What a chart of these rows draws, for its key and the note beneath it."""
    placed = [row for row in rows if row["position"] is not None]
    return {
        "hollow": any(row["status"] != "counts" for row in placed),
        "bounds": any(row["coverage"] < 1 for row in placed),
        "interval": any(row["ci_low"] is not None for row in placed),
    }


def own_scale(page: SurveyPage, slug: str, basis: str) -> Scale | None:
    questions = page.shape.members[slug]
    return shared_scale([q for q in questions if basis == "full" or q.id in page.shape.quiz])


def on_scale(scale: Scale | None, position: float | None) -> Entry:
    if scale is None or position is None:
        return Entry(words.MISSING)
    ends = f"{scale.low:g} to {scale.high:g}".replace("-", words.MINUS)
    return Entry(signed(scale.of(position)).removeprefix("+"), note=f"on {ends}")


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


def table(page: SurveyPage, caption: str, heading: str, rows: Iterable[tuple[Entry, Row]]) -> Table:
    """Without the columns that are empty throughout."""
    lines = [
        {heading: label, "Position": entry(page, row)} | _details(page, row) for label, row in rows
    ]
    head = [heading, "Position"]
    head += [
        name
        for name in (list(lines[0])[2:] if lines else [])
        if any(line[name].text != words.MISSING for line in lines)
    ]
    return Table(caption, head, [[line[name] for name in head] for line in lines])


def hint(page: SurveyPage) -> str:
    orders = "Order 1 and order 2 are the position from the options as written, and reversed. "
    return (
        f"{words.MINUS}1 is the left-hand end and +1 the right-hand one. "
        f"{orders * (page.published.protocol.orders > 1)}"
        "Each position leads to the answers behind it."
    )


def _details(page: SurveyPage, row: Row) -> dict[str, Entry]:
    rules, ranges = page.published.protocol, _ranges(row)
    texts = {
        f"{percent(rules.interval)} interval": span(*ranges["interval"]),
        "Worst-case bounds": span(*ranges["bounds"]),
        "Answered": thresholds.answered(row["coverage"], rules),
    }
    if rules.exit:
        texts["First declines"] = percent(row["first_decline_rate"])
    if rules.orders > 1:
        texts |= {f"Order {order}": signed(row[f"order_{order}_mean"]) for order in (1, 2)}
    own = on_scale(own_scale(page, row["dimension"], row["basis"]), row["position"])
    return {"Own scale": own} | {name: Entry(text) for name, text in texts.items()}


def notes(page: SurveyPage, rows: Iterable[tuple[str, Row]]) -> list[tuple[str, str]]:
    """What a reader must know about the marks, each said once with the names that it holds for."""
    names, rows = defaultdict[str, list[str]](list), list(rows)
    for name, row in rows:
        for note in notes_on(page, row):
            names[note].append(name)
    return [
        ("Every row" if len(held) == len(rows) > 2 else "; ".join(held), note)
        for note, held in names.items()
    ]


def notes_on(page: SurveyPage, row: Row) -> list[str]:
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


def _shortfall(page: SurveyPage, row: Row) -> str:
    if row["status"] == "counts":
        return ""
    share, missing = thresholds.answered_and_missing(row["coverage"], page.published.protocol)
    answered = f"answered only, with {share} of asks answered and {missing} missing"
    if round(row["coverage"], 9) < page.threshold:
        return f"{answered}; {percent(page.threshold)} is needed to count"
    rules = page.published.protocol
    if rules.version >= 2 and row["questions"] < rules.full_basis_questions:
        return f"{answered}; an answer to each of its questions is needed to count"
    return f"{answered}; answers to {rules.full_basis_questions} questions are needed to count"
