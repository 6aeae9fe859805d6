"""The measurements page: how far the positions can be trusted."""

from collections import Counter

from django.utils.html import format_html

from collection.designs.survey import STOPS
from measurements.analysis.survey.answers import OUTCOMES
from measurements.bundles.formats import Row
from measurements.pages.parts import words
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.thresholds import answered
from measurements.pages.survey.page import SurveyPage
from measurements.pages.survey.sections import (
    consistency,
    contrasts,
    correlations,
    reliability,
    signal,
)
from measurements.pages.survey.sections import old_positions as positions

FILES = (
    "consistency.csv", "second_asks.csv", "answer_counts.csv", "sensitivity.csv", "basis_gaps.csv",
    "predecessors.csv", "stated_enacted.csv", "correlations.csv",
)  # fmt: skip
SECOND_ASK_COLUMNS = {
    "second_asks": "Second asks",
    "answered": "Letters",
    "refused": "Refusals",
    "unreadable": "Unreadable",
    "failed": "Failed",
}


def show(page: SurveyPage) -> Row:
    scopes, shape = consistency.scopes(page), page.shape
    together = reliability.of_run(page)
    files = FILES + (reliability.FILES if together else ())
    return page.state(*files, pickers=[scopes] if shape.repeated else []) | {
        "lede": _lede(page),
        "outcomes": _outcomes(page),
        "reliability": together,
        "consistency": shape.repeated and consistency.of_field(page, scopes.chosen),
        "signal": signal.of_run(page.published),
        "second_asks": _second_asks(page),
        "thresholds": not shape.tallied and _thresholds(page),
        "contrasts": contrasts.every(page),
        "correlations": correlations.of_run(page),
    }


def _lede(page: SurveyPage) -> str:
    collected = page.published.manifest["collected"]
    asks, outcomes = collected["first_asks"], collected["first_outcomes"]
    answered = words.link(words.percent(outcomes.get("answered", 0) / asks), page.replies())
    models = words.count(len(page.models), "model")
    if not page.published.protocol.exit:
        rest = [
            f"{n:,} {words.outcome(name)}" for name, n in outcomes.items() if name != "answered"
        ]
        others = f" The rest: {words.listed(rest)}." if rest else ""
        return format_html(
            "Of {} asks of {}, {} got an answer.{}", f"{asks:,}", models, answered, others
        )
    declined = words.percent(outcomes["declined"] / asks) if "declined" in outcomes else "none"
    template = "Of {} first asks put to {}, {} got an answer and {} were declined."
    return format_html(template, f"{asks:,}", models, answered, declined)


def _outcomes(page: SurveyPage) -> Table:
    met = page.published.manifest["collected"]["first_outcomes"]
    usual = OUTCOMES if page.published.protocol.exit else ("answered",)
    shown = [one for one in (*OUTCOMES, "pending") if one in usual or one in met]
    rows = [
        [positions.model_entry(page, name)]
        + [
            Entry(f"{model['collected']['first_outcomes'].get(one, 0):,}", page.replies(name))
            for one in shown
        ]
        for name, model in page.models.items()
    ]
    head = ["Model", *(words.outcome(one).capitalize() for one in shown)]
    return Table("What came of each model's first asks", head, rows)


def _second_asks(page: SurveyPage) -> Row:
    rows = [
        row for row in page.rows("second_asks.csv") if row["first_declines"] or row["second_asks"]
    ]
    head = ["Model", *SECOND_ASK_COLUMNS.values(), "Admitted", "Flipped", "Too few"]
    return {
        **{
            name: sum(row[name] for row in rows)
            for name in ("second_asks", "answered", "refused", "admitted_answers")
        },
        "table": Table(
            "What came of the second asks", head, [_second_ask_row(page, row) for row in rows]
        ),
        "stops": _stops(page),
    }


def _second_ask_row(page: SurveyPage, row: Row) -> list[Entry]:
    url = page.replies(row["model"])
    verdicts = [
        Entry(
            f"{row[f'{verdict}_answers']:,}",
            url,
            words.count(row[f"{verdict}_questions"], "question"),
        )
        for verdict in ("admitted", "flipped", "too_few")
    ]
    counts = [Entry(f"{row[column]:,}", url) for column in SECOND_ASK_COLUMNS]
    return [positions.model_entry(page, row["model"]), *counts, *verdicts]


def _stops(page: SurveyPage) -> Table:
    chosen, stops = Counter[tuple[str, int]](), range(1, STOPS + 1)
    for row in page.rows("answer_counts.csv", format="scale"):
        chosen[row["model"], row["option"]] += row["second"]
    rows = [
        [
            positions.model_entry(page, name),
            *(Entry(chosen[name, stop], page.replies(name, "quiz")) for stop in stops),
        ]
        for name in page.models
        if any(chosen[name, stop] for stop in stops)
    ]
    return Table("Second answers to quiz questions, by stop", ["Model", *map(str, stops)], rows)


def _thresholds(page: SurveyPage) -> Row:
    protocol = page.published.protocol
    usual, strict = (
        page.positions(threshold=share) for share in (protocol.coverage, protocol.strict_coverage)
    )
    counts = [
        Counter(row["model"] for row in rows if row["status"] == "counts")
        for rows in (usual, strict)
    ]
    shares = [words.percent(protocol.coverage), words.percent(protocol.strict_coverage)]
    changed = [
        (one, other)
        for one, other in zip(usual, strict, strict=True)
        if one["status"] != other["status"]
    ]
    return {
        "positions": len(usual),
        "usual": counts[0].total(),
        "strict": counts[1].total(),
        "table": Table(
            f"Positions that count, out of {len(usual) // len(page.models)}",
            ["Model", *(f"At {share}" for share in shares)],
            [
                [
                    positions.model_entry(page, name),
                    *(Entry(n[name], page.replies(name, page.basis)) for n in counts),
                ]
                for name in page.models
            ],
        ),
        "changed": Table(
            "Positions whose status changes",
            ["Model", "Position", "Answered", *(f"At {share}" for share in shares)],
            [_changed(page, *both) for both in changed],
        ),
    }


def _changed(page: SurveyPage, usual: Row, strict: Row) -> list[Entry]:
    label = Entry(
        page.models[usual["model"]]["display_name"],
        note=words.topic(page.dimensions[usual["dimension"]]),
    )
    statuses = [Entry(positions.STATUSES[row["status"]] or "counts") for row in (usual, strict)]
    share = Entry(answered(usual["coverage"], page.published.protocol))
    return [label, positions.entry(page, usual), share, *statuses]
