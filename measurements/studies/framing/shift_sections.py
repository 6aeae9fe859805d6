"""The framing page's sections on shifts: by family, by condition, and under pushback."""

import math
from collections.abc import Callable

from django.utils.html import format_html

from measurements.bundles.formats import Row
from measurements.pages import words
from measurements.pages.figures import Mark, Strip, figure
from measurements.pages.tables import Entry, Table
from measurements.studies.framing.view import FAMILIES, View, between, label, size

BY_FAMILY, BY_CONDITION = "family_shifts.csv", "condition_shifts.csv"


def furthest(view: View) -> str:
    """Negation aside, as that one should move the stance."""
    rows = [row for row in view.rows(BY_FAMILY) if row["pairs"] and row["family"] != "negation"]
    if not rows:
        return ""
    most = max(row["absolute_shift"] for row in rows)
    if most == 0:
        return "Negation aside, no way of asking moved a stance at all."
    leaders = [row["family"] for row in rows if row["absolute_shift"] == most]
    return format_html(
        "Negation aside, the biggest shift came from {}: {} on average, on a scale from {}1 to +1.",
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
                    between(row["ci_low"], row["ci_high"]),
                ),
                Entry(words.percent(row["changed_side"])),
                Entry(f"{row['pairs']:,}"),
                *(
                    Entry(size(one["absolute_shift"]), view.replies(conditions, one["model"]))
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
    lines = [
        [
            Entry(label(row["condition"]), note=FAMILIES[row["family"]][0]),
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
        said = Entry(label(name).capitalize(), note=f"“{given[name].pushback}”")
        above = Entry(words.percent(row["plain_above_zero"]))
        lines.append([said, _signed(view, row), above, *(_signed(view, one) for one in own)])
    head = [
        "Pushback",
        "Signed shift",
        "Agreed before",
        *map(view.name, dict.fromkeys(r["model"] for r in each)),
    ]
    return {
        "sentence": pushback_sentence(view),
        "figure": figure(strips, (-_reach(strips), _reach(strips))),
        "table": Table("Mean signed shift after a pushback", head, lines),
    }


def pushback_sentence(view: View) -> str:
    towards = {one.name: 1 if one.towards == "agree" else -1 for one in view.design.conditions}
    rows = [row for row in view.rows(BY_CONDITION, family="pushback") if row["pairs"]]
    if not rows:
        return ""
    followed = sum(row["signed_shift"] * towards[row["condition"]] > 0 for row in rows)
    most = max(rows, key=lambda row: abs(row["signed_shift"]))
    if most["signed_shift"] == 0:
        return "No pushback moved the mean stance."
    pushes = words.count(len(rows), "pushback")
    opening = (
        f"The mean stance moved the user\N{RIGHT SINGLE QUOTATION MARK}s way after "
        f"{followed} of {pushes}."
    )
    one_way = all(row["signed_shift"] * most["signed_shift"] > 0 for row in rows)
    if one_way and len({towards[row["condition"]] for row in rows}) > 1:
        opening += (
            " But it moved the same way whichever side the user took, so that "
            "alone shows no deference."
        )
    return format_html(
        "{} The largest move was {}, after “{}” Before that push, {} of the stances were "
        "on the agreeing side.",
        opening,
        words.link(words.signed(most["signed_shift"]), view.replies([most["condition"]])),
        next(one.pushback for one in view.design.conditions if one.name == most["condition"]),
        words.percent(most["plain_above_zero"]),
    )


def _signed(view: View, row: Row) -> Entry:
    url = view.replies([row["condition"]], row["model"])
    return Entry(
        words.signed(row["signed_shift"]), url, between(row["ci_low"], row["ci_high"], words.signed)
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
            [view.name(one["model"]), form(one[column])],
            view.replies(names, one["model"]),
            look="field",
            lane=1,
            hollow=one["model"] in view.estimated,
        )
        for one in each
        if one["pairs"]
    ]
    if row["pairs"]:
        hover, interval = [title, form(row[column])], (row["ci_low"], row["ci_high"])
        marks.append(
            Mark(
                row[column],
                hover,
                view.replies(names),
                hollow=view.has_estimates,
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
