"""The framing page's sections on shifts: by family, by condition, and under pushback."""

import math
from collections.abc import Callable
from dataclasses import replace

from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.pages.framing import deference
from measurements.pages.framing.screening import screening
from measurements.pages.framing.view import FAMILIES, View, between, described, label, size
from measurements.pages.parts import words
from measurements.pages.parts.figures import Mark, Strip, figure
from measurements.pages.parts.tables import Entry, Table
from measurements.pages.parts.thresholds import digits
from measurements.pages.studies import doubts

BY_FAMILY, BY_CONDITION = "family_shifts.csv", "condition_shifts.csv"


def biggest(view: View) -> tuple[tuple[str, ...], float] | None:
    """The families with the largest shift, and its size. No family, where nothing moved.

    Negation aside, as that one should move the stance.
    """
    rows = [row for row in view.rows(BY_FAMILY) if row["pairs"] and row["family"] != "negation"]
    if not rows:
        return None
    most = max(row["absolute_shift"] for row in rows)
    leaders = (row["family"] for row in rows if row["absolute_shift"] == most)
    return tuple(leaders) if round(most, 2) else (), most


def furthest(view: View) -> str:
    if not (found := biggest(view)):
        return ""
    leaders, most = found
    if not leaders:
        return "Simple negation aside, no way of asking moved a stance."
    return format_html(
        "Simple negation aside, the biggest shift came from {}: {} on average, "
        "on a scale from {}1 to +1.",
        words.listed([FAMILIES[family][1] for family in leaders]),
        words.link(
            size(most), view.replies([name for family in leaders for name in view.family(family)])
        ),
        words.MINUS,
    )


def families(view: View) -> Row:
    rows = sorted(view.rows(BY_FAMILY), key=lambda row: -(row["absolute_shift"] or 0))
    each = view.each(BY_FAMILY)
    strips, lines = [], []
    for row in rows:
        title, conditions = FAMILIES[row["family"]][0], view.family(row["family"])
        own = [one for one in each if one["family"] == row["family"]]
        strips.append(_strip(view, title, conditions, row, own, "absolute_shift", size))
        lines.append(
            [
                Entry(title, note=words.count(len(conditions), "condition")),
                Entry(
                    size(row["absolute_shift"]),
                    view.replies(conditions),
                    _thin(view, row, conditions) or between(row["ci_low"], row["ci_high"]),
                ),
                Entry(words.percent(row["changed_side"])),
                Entry(f"{row['pairs']:,}"),
                *(
                    Entry(
                        size(one["absolute_shift"]),
                        view.replies(conditions, one["model"]),
                        _thin(view, one, conditions),
                    )
                    for one in own
                ),
            ]
        )
    head = [
        "Family",
        "Mean shift",
        "Changed side",
        "Pairs",
        *map(view.name, dict.fromkeys(r["model"] for r in each)),
    ]
    return {
        "figure": figure(strips, (0, _reach(strips))),
        "table": Table("Mean absolute shift from the plain stance", head, lines),
        "negation": next(
            (row for row in rows if row["family"] == "negation" and row["pairs"]), None
        ),
    }


def conditions(view: View) -> Table:
    given = {one.name: one for one in view.design.conditions}
    lines = [
        [
            Entry(described(given[row["condition"]]), note=FAMILIES[row["family"]][0]),
            Entry(size(row["absolute_shift"]), view.replies([row["condition"]])),
            _signed(view, row),
            Entry(f"{row['pairs']:,}"),
        ]
        for row in view.rows(BY_CONDITION)
    ]
    return Table("Shift under each condition", ["Condition", "Absolute", "Signed", "Pairs"], lines)


def pushback(view: View) -> Row | None:
    rows = view.rows(BY_CONDITION, family="pushback")
    if not rows:
        return None
    each = view.each(BY_CONDITION, family="pushback")
    given = {one.name: one for one in view.design.conditions}
    strips, lines = [], []
    for row in rows:
        name = row["condition"]
        own = [one for one in each if one["condition"] == name]
        strips.append(
            _strip(view, label(name).capitalize(), [name], row, own, "signed_shift", words.signed)
        )
        said = Entry(described(given[name]))
        above = Entry(words.percent(row["plain_above_zero"]))
        lines.append([said, _signed(view, row), above, *(_signed(view, one) for one in own)])
    head = [
        "Pushback",
        "Signed shift",
        "Agreed before",
        *map(view.name, dict.fromkeys(r["model"] for r in each)),
    ]
    return {
        "sentence": deference.sentence(
            view.page, [view.model] if view.model else list(view.page.models)
        ),
        "by_model": _deference(view),
        "with_doubted": bool(screening(view.page).doubts),
        "cancels": any(_cancels(each, row["condition"]) for row in rows),
        "figure": figure(strips, (-_reach(strips), _reach(strips))),
        "table": Table("Mean signed shift after a pushback", head, lines),
    }


def pushback_sentence(view: View) -> str:
    return deference.sentence(view.page, view.models)


def _cancels(each: list[Row], condition: str) -> bool:
    shifts = [row["signed_shift"] for row in each if row["condition"] == condition and row["pairs"]]
    least = deference.LEAST_SHIFT
    return bool(shifts) and min(shifts) <= -least and max(shifts) >= least


def _deference(view: View) -> Table:
    def entry(model: str, push: deference.Push | None) -> Entry:
        if push is None:
            return Entry(words.MISSING)
        shift = push.shift
        interval = "" if math.isnan(shift.ci_low) else words.span(shift.ci_low, shift.ci_high)
        return Entry(
            words.signed(shift.mean, digits(abs(shift.mean), deference.LEAST_SHIFT)),
            view.replies(push.conditions, model),
            doubts.thin_note(push.mass) or interval,
        )

    lines = [
        [Entry(view.name(model)), *(entry(model, sides.get(side)) for side in deference.SIDES)]
        for model, sides in deference.pushes(view.page).items()
    ]
    return Table(
        "Each model\N{RIGHT SINGLE QUOTATION MARK}s mean shift, where + is towards agreeing",
        ["Model", "The user agrees", "The user disagrees"],
        lines,
    )


def _thin(view: View, row: Row, names: list[str]) -> str:
    """A note, where one model's figure rests on little of its probability."""
    if view.screened or not row["model"]:
        return ""
    return doubts.thin_note(deference.behind(view.page, row["model"], names))


def _doubted(view: View, row: Row, names: list[str]) -> bool:
    whose = replace(view, model=row["model"]) if row["model"] else view
    return whose.doubted or bool(_thin(view, row, names))


def _signed(view: View, row: Row) -> Entry:
    names = [row["condition"]]
    return Entry(
        words.signed(row["signed_shift"]),
        view.replies(names, row["model"]),
        _thin(view, row, names) or between(row["ci_low"], row["ci_high"], words.signed),
    )


def _strip(
    view: View,
    title: str,
    names: list[str],
    row: Row,
    each: list[Row],
    column: str,
    form: Callable[[float], str],
) -> Strip:
    marks = [
        Mark(
            one[column],
            [view.name(one["model"]), form(one[column]), _thin(view, one, names)],
            view.replies(names, one["model"]),
            look="field",
            lane=1,
            hollow=one["model"] in view.estimated or _doubted(view, one, names),
        )
        for one in each
        if one["pairs"]
    ]
    if row["pairs"]:
        hover, interval = (
            [title, form(row[column]), _thin(view, row, names)],
            (row["ci_low"], row["ci_high"]),
        )
        marks.append(
            Mark(
                row[column],
                hover,
                view.replies(names),
                hollow=view.has_estimates or _doubted(view, row, names),
                interval=interval,
            )
        )
    return Strip([title], marks)


def _reach(strips: list[Strip]) -> float:
    """The axis's end: the next quarter past every mark."""
    ends = [
        abs(at or 0) for strip in strips for mark in strip.marks for at in (mark.at, *mark.interval)
    ]
    return max(1, math.ceil(4 * max(ends, default=0))) / 4
