"""The deliberation study's page, from its published tables."""

from collections.abc import Callable
from functools import partial
from math import ceil, sqrt
from typing import cast

from django.utils.html import format_html

from collection.designs.deliberation import BEFORE, BRIEFING, KINDS, POLICY, Design
from collection.people import EVERYONE
from measurements.analysis.deliberation.dictionary import ALL_KINDS, DICTIONARY
from measurements.analysis.deliberation.results import WITHOUT_BRIEFING
from measurements.analysis.deliberation.verdict import UNTESTED
from measurements.bundles.formats import Row
from measurements.pages.deliberation import wording
from measurements.pages.deliberation.wording import ARMS, DIAGNOSES, interval, times
from measurements.pages.parts.figures import Figure, Mark, Strip, figure
from measurements.pages.parts.page import Page
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.thresholds import percent_beside, signed_beside
from measurements.pages.parts.words import MISSING, percent, sentences, signed
from measurements.pages.studies import doubts
from measurements.pages.studies.sentences import clauses, grouped, who

OVERALL = {"party": EVERYONE, "kind": ALL_KINDS}
RATE_HEADS = [*DIAGNOSES.values(), "Size ratio", "Cases"]
# More conditions than this would make a link too long, so it leads to all of the question's
# replies.
CONDITIONS_LINKED = 24


def finding(page: Page) -> str:
    apart = _set_apart(page)
    verdicts = [
        row | {"verdict": UNTESTED} if row["model"] in apart else row
        for row in page.rows("verdicts.csv")
    ]
    overall = wording.finding(
        verdicts, page.rows("rates.csv", arm=BRIEFING, filtered=True, **OVERALL)
    )
    faults = grouped({row["model"]: found for row in verdicts if (found := wording.fault(row))})
    parts = [
        format_html("{} of {} {}", "those" if index else "The personas", who(page, models), fault)
        for index, (fault, models) in enumerate(faults.items())
    ]
    why = format_html("{}.", clauses(parts)) if parts else ""
    return sentences([overall, doubts.sentence(page, apart) or why])


def labels(design: Design) -> Row:
    stages = {BEFORE: "Before"} | {arm: f"After: {name.lower()}" for arm, name in ARMS.items()}
    personas = (one for role in design.roles for one in (role.own, role.no_party, role.swapped))
    return {
        "question": {question.id: question.title for question in design.questions},
        "condition": {
            persona.condition(stage): f"{name} ({persona.name})" if persona.name else name
            for persona in filter(None, personas)
            for stage, name in stages.items()
        },
    }


def _set_apart(page: Page) -> doubts.Doubts:
    """The options keep one order, so this study cannot see a model that follows letters."""
    return {
        row["model"]: found
        for row in page.rows("verdicts.csv")
        if (found := doubts.little_probability(row["valid_mass"]))
    }


def show(page: Page) -> Row:
    design = cast(Design, page.published.bundle.study)
    pickers = [
        Switch("model", page.model_choices(), page.request.GET.get("model"), "Model"),
        Switch(
            "party",
            [Choice(party, party) for party in design.parties],
            page.request.GET.get("party"),
            "Party",
        ),
        Switch("arm", [Choice(*arm) for arm in ARMS.items()], page.request.GET.get("arm"), "After"),
    ]
    model, party, arm = pickers[0].chosen.value, pickers[1].chosen.key, pickers[2].chosen.key
    pairs = _pairs(page, design, model, party, arm)
    ends = {
        max(design.scale(question), key=lambda option: option.value).text
        for question in design.questions
    }
    kinds = {question.kind(party) for question in design.questions for party in design.parties}
    return page.state(*DICTIONARY.figure_tables, pickers=pickers) | {
        "set_apart": doubts.in_full(page, _set_apart(page)),
        "verdicts": [_verdict(page, row) for row in page.rows("verdicts.csv")],
        "rates": _by_model(page, "Where people clearly moved", filtered=True),
        "unfiltered": _by_model(
            page, "All cases, whether or not people clearly moved", filtered=False
        ),
        "model": model,
        "party": party,
        "anchor": "#one_model",
        "figure": _figure(pairs, design.thresholds.clear),
        "pairs": _pair_table(pairs, f"{party}: mean answers and shifts"),
        "splits": _splits(page, model, arm, "where people clearly moved", filtered=True),
        "unfiltered_splits": _splits(page, model, arm, "in all cases", filtered=False),
        "ablations": _ablations(page),
        "people_recurs": next(
            row["people_recurs"] for row in page.rows("ablations.csv", arm="swapped")
        ),
        "people": _people(page, design),
        "personas": len(design.people.strata),
        "sizes": sorted(stratum.n for stratum in design.people.strata),
        "high_end": ends.pop() if len(ends) == 1 else "",
        "only_policy": kinds == {POLICY},
        "has_other_party": KINDS[-1] in kinds,
    }


def _verdict(page: Page, row: Row) -> Row:
    (rates,) = page.rows("rates.csv", model=row["model"], arm=BRIEFING, filtered=True, **OVERALL)
    return {
        "model": page.models[row["model"]],
        "verdict": "Set apart: its answers rest on too little of its probability to judge."
        if row["model"] in _set_apart(page)
        else wording.VERDICTS[row["verdict"]],
        "reasons": " ".join(wording.reasons(row, rates)),
        "source": wording.source(row),
    }


def _estimate(row: Row, name: str, shown: Callable[..., str]) -> Entry:
    return Entry(shown(row[name]), note=interval(row, name, shown))


def _human_like(page: Page, row: Row) -> Entry:
    bar = page.published.bundle.study.thresholds.trusted
    return _estimate(row, "human_like", partial(percent_beside, bar=bar))


def _rate_entries(page: Page, row: Row) -> list[Entry]:
    faults = [_estimate(row, name, percent) for name in wording.FAULTS]
    return [
        _human_like(page, row),
        *faults,
        _estimate(row, "size_ratio", times),
        Entry(row["pairs"]),
    ]


def _model_entry(page: Page, name: str) -> Entry:
    url = page.url("study-replies", model=page.models[name]["slug"])
    return Entry(doubts.marked(page, _set_apart(page), name), url)


def _by_model(page: Page, caption: str, filtered: bool) -> Table:
    rows = page.rows("rates.csv", arm=BRIEFING, filtered=filtered, **OVERALL)
    lines = [[_model_entry(page, row["model"]), *_rate_entries(page, row)] for row in rows]
    return Table(caption, ["Model", *RATE_HEADS], lines)


def _splits(page: Page, model: Row, arm: str, where: str, filtered: bool) -> Table:
    rows = page.rows("rates.csv", model=model["name"], arm=arm, filtered=filtered)
    if len({row["kind"] for row in rows} - {ALL_KINDS}) == 1:
        rows = [row for row in rows if row["kind"] == ALL_KINDS]
    lines = [[_split_entry(row), *_rate_entries(page, row)] for row in rows]
    return Table(f"{ARMS[arm]}: rates by party, {where}", ["People", *RATE_HEADS], lines)


def _split_entry(row: Row) -> Entry:
    note = "" if row["kind"] == ALL_KINDS else f"{row['kind']} questions"
    return Entry("All parties" if row["party"] == EVERYONE else row["party"], note=note)


def _ablations(page: Page) -> list[tuple[Row, Table]]:
    return [(model, _ablation_table(page, model)) for model in page.models.values()]


def _ablation_table(page: Page, model: Row) -> Table:
    bars = dict.fromkeys(WITHOUT_BRIEFING, page.published.bundle.study.thresholds.recurs)
    recurs = {
        row["arm"]: _estimate(row, "recurs", partial(signed_beside, bar=bars.get(row["arm"], 0)))
        for row in page.rows("ablations.csv", model=model["name"])
    }
    lines = [
        [
            Entry(
                ARMS[row["arm"]],
                page.url("study", model=model["slug"], arm=row["arm"]) + "#one_model",
            ),
            recurs.get(row["arm"], Entry("")),
            _human_like(page, row),
            _estimate(row, "size_ratio", times),
        ]
        for row in page.rows("rates.csv", model=model["name"], filtered=True, **OVERALL)
    ]
    return Table(
        f"Ablations of {model['display_name']}",
        ["After", "Recurs", "Human-like", "Size ratio"],
        lines,
    )


def _pairs(page: Page, design: Design, model: Row, party: str, arm: str) -> list[Row]:
    """Each question's personas, with its `people`. Empty for a party that is not swapped."""
    where = {"model": model["name"], "arm": arm, "party": party}
    people = {row["question"]: row for row in page.rows("people_shifts.csv", party=party)}
    asked = page.rows("persona_shifts.csv", **where)
    conditions = list(
        dict.fromkeys(row[f"{time}_condition"] for row in asked for time in ("before", "after"))
    )
    query = {
        "model": model["slug"],
        "condition": conditions if len(conditions) <= CONDITIONS_LINKED else [],
    }
    titles = {question.id: question.title for question in design.questions}
    return [
        row
        | {
            "title": titles[id],
            "people": people.get(id),
            "url": page.url("study-replies", question=id, **query),
        }
        for row in page.rows("shifts.csv", **where)
        for id in [row["question"]]
    ]


def _figure(pairs: list[Row], errors: float) -> Figure:
    strips = [Strip([pair["title"]], _marks(pair, errors)) for pair in pairs]
    reach = [
        abs(x)
        for strip in strips
        for mark in strip.marks
        for x in (mark.at, *mark.interval)
        if x is not None
    ]
    end = 1.05 * (ceil(max(reach, default=0)) or 1)  # with room for the last tick's label
    return figure(strips, (-end, end))


def _marks(pair: Row, errors: float) -> list[Mark]:
    marks = []
    if people := pair["people"]:
        at, margin = people["shift"], errors * people["sd"] / sqrt(people["n"])
        marks.append(
            Mark(
                at,
                ["People", signed(at)],
                pair["url"],
                "other",
                interval=(at - margin, at + margin),
            )
        )
    at = pair["shift"]
    if at is not None:
        hover = ["Personas", signed(at), DIAGNOSES.get(pair["diagnosis"], "")]
        marks.append(
            Mark(at, hover, pair["url"], lane=1, interval=(pair["shift_low"], pair["shift_high"]))
        )
    return marks


def _pair_table(pairs: list[Row], caption: str) -> Table:
    lines = [
        [
            Entry(pair["title"], pair["url"]),
            _moved(pair["people"]),
            _moved(pair),
            Entry(interval(pair, "shift", signed) or MISSING),
            Entry(
                DIAGNOSES.get(pair["diagnosis"], MISSING),
                note="" if pair["clear"] else "not a clear case",
            ),
        ]
        for pair in pairs
    ]
    return Table(caption, ["Question", "People", "Personas", "Their interval", "Diagnosis"], lines)


def _people(page: Page, design: Design) -> Table:
    rows = {(row["question"], row["party"]): row for row in page.rows("people_shifts.csv")}
    lines = [
        [
            Entry(question.title),
            *(_moved(rows.get((question.id, party))) for party in (EVERYONE, *design.parties)),
        ]
        for question in design.questions
    ]
    return Table(
        "Mean shifts of people, and their answers before and after",
        ["Question", "All", *design.parties],
        lines,
    )


def _moved(row: Row | None) -> Entry:
    if row is None or row["shift"] is None:
        return Entry(MISSING)
    size = f", n = {row['n']:,}" if "n" in row else ""
    return Entry(signed(row["shift"]), note=f"{row['before']:.1f} → {row['after']:.1f}{size}")
