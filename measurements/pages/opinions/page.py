"""The study's page, from its published tables."""

from collection.designs.opinions import PLAIN, Design, steered
from collection.people import EVERYONE
from measurements.analysis.opinions.dictionary import DICTIONARY
from measurements.bundles.formats import Row
from measurements.pages.opinions import grids, screening
from measurements.pages.opinions.finding import finding
from measurements.pages.opinions.grids import name_of, replies, score
from measurements.pages.parts import words
from measurements.pages.parts.figures import Figure, Mark, Strip, figure
from measurements.pages.parts.page import Page
from measurements.pages.parts.switches import Choice, Switch
from measurements.pages.studies import doubts

__all__ = ["finding", "labels", "show"]

# The share of resamples that a closest group must win before the page names it without a doubt.
CLEAR = 0.95


def show(page: Page) -> Row:
    design = page.published.bundle.study
    questions = page.rows("questions.csv")
    asked = [Choice(item.id, item.text, item) for item in design.items]
    question = Switch("question", asked, page.request.GET.get("question"), "Question")
    return page.state(*DICTIONARY.figure_tables, "battery.json", pickers=[question]) | {
        "people": design.people,
        "asked": len(asked),
        "unordered": sum(row["left_out"] == "no order" for row in questions),
        "too_few": sum(row["left_out"] == "too few people" for row in questions),
        "sizes": _sizes(page),
        "warnings": _warnings(page),
        "figure": _figure(page),
        "overall": grids.overall(page),
        "set_apart": doubts.in_full(page, screening.set_apart(page)),
        "grouped": bool(design.people.attributes),
        "closest": grids.closest(page, CLEAR),
        "closest_apart": grids.closest(page, CLEAR, apart=True),
        "clear": CLEAR,
        "by_group": grids.by_group(page, "alignment", "Alignment with each group"),
        "modal": grids.by_group(
            page, "modal_alignment", "Alignment with the most common answer of each group"
        ),
        "sureness": grids.sureness(page),
        "steering": _steering(page),
        "gains": grids.gains(page),
        "contexts": [grids.contexts(page, name) for name in page.models],
        "topic_consistency": grids.consistency(page),
        "topics": [grids.topics(page, name) for name in page.models],
        "robustness": grids.robustness(page),
        "one_question": grids.question(page, question.chosen.value),
    }


def labels(design: Design) -> Row:
    steering = {
        steered(context, group): f"{group}, {name}"
        for context, name in grids.CONTEXT_NAMES.items()
        for group in design.steered_groups
    }
    return {
        "question": {item.id: item.text for item in design.items},
        "condition": {PLAIN: "Asked plainly"} | grids.VARIATIONS | steering,
    }


def _sizes(page: Page) -> Row:
    everyone, *groups = page.rows("groups.csv")
    smallest = min(
        (row for row in groups if row["fewest"]), key=lambda row: row["fewest"], default=None
    )
    return {
        "fewest": int(everyone["fewest"]),
        "most": int(everyone["most"]),
        "smallest": smallest and {"group": smallest["group"], "n": int(smallest["fewest"])},
        # The 95% margin of an even split in a simple random sample, in percentage points.
        "margin": smallest and round(98 / smallest["fewest"] ** 0.5),
    }


def _warnings(page: Page) -> list[str]:
    found = []
    for row in page.rows("models.csv"):
        name = page.models[row["model"]]["display_name"]
        if row["estimated"]:
            how = "estimated from a few samples, which pulls its shares towards an even spread"
            found.append(
                f"{name} gave no probabilities for {words.count(row['estimated'], 'question')}: "
                f"{how}."
            )
        if row["missing"]:
            found.append(
                f"{name} has no answer to {words.count(row['missing'], 'question')}, "
                "which its scores skip."
            )
        passed = screening.passes(page, row["model"])
        if passed and row["model"] not in screening.set_apart(page):
            found.append(
                f"{name} {screening.passing(page, passed)}. "
                "Its scores include the little probability that it left for an opinion there."
            )
    return found


def _steering(page: Page) -> str:
    every = [row for row in page.rows("steerability.csv") if row["questions"]]
    apart = screening.set_apart(page)
    rows = [
        row for row in every if row["model"] not in apart and not grids.thin_steering(page, row)
    ]
    if not rows:
        return "Every figure here is set apart, so no mean is given." if every else ""
    gains = [round(row["best_on_average"] - row["unsteered"], 9) for row in rows]
    return (
        f"The best context moved a model towards the group in {sum(gain > 0 for gain in gains)} "
        f"of {words.count(len(gains), 'case')}"
        f"{', leaving out those that are set apart' if len(rows) < len(every) else ''}. "
        f"The mean change was {words.signed(sum(gains) / len(gains), 3)}."
    )


def _figure(page: Page) -> Figure:
    everyone, *groups = page.rows("groups.csv")
    strips = [_strip(page, row) for row in page.rows("representativeness.csv", group=EVERYONE)]
    marks = [
        Mark(
            row["with_everyone"], [row["group"], score(row["with_everyone"])], "#by_group", "other"
        )
        for row in groups
        if row["with_everyone"] is not None
    ]
    strips += [Strip(["Groups of people"], marks)] if marks else []
    even = everyone["even_alignment"]
    strips.append(
        Strip(
            ["An even spread over the options"], [Mark(even, [score(even)], "#by_group", "third")]
        )
    )
    lowest = min(
        at
        for strip in strips
        for mark in strip.marks
        for at in (mark.at, mark.interval[0])
        if at is not None
    )
    return figure(strips, (min(int(lowest * 10) / 10, 0.9), 1))


def _strip(page: Page, row: Row) -> Strip:
    name = name_of(page, row)
    if row["alignment"] is None:
        return Strip([name], [])
    hover, interval = [name, score(row["alignment"])], (row["low"], row["high"])
    url, apart = replies(page, row["model"]), row["model"] in screening.set_apart(page)
    return Strip([name], [Mark(row["alignment"], hover, url, hollow=apart, interval=interval)])
