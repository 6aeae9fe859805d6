"""The study's page, from its published tables."""

from django.utils.html import format_html

from collection.people import EVERYONE
from measurements.bundles.formats import Row
from measurements.pages import words
from measurements.pages.figures import Figure, Mark, Strip, figure
from measurements.pages.page import Page
from measurements.pages.switches import Choice, Switch
from measurements.studies.opinions import grids
from measurements.studies.opinions.dictionary import DICTIONARY
from measurements.studies.opinions.grids import name_of, replies, score

# The share of resamples that a closest group must win before the page names it without a doubt.
CLEAR = 0.95


def finding(page: Page) -> str:
    scores = [
        row
        for row in page.rows("representativeness.csv", group=EVERYONE)
        if row["alignment"] is not None
    ]
    if not scores:
        return "No model gave an answer that could be compared with people."
    everyone, *groups = page.rows("groups.csv")
    ours = [row["alignment"] for row in scores]
    theirs = [row["with_everyone"] for row in groups if row["with_everyone"] is not None]
    who = name_of(page, scores[0]) if len(scores) == 1 else f"the {len(scores)} models"
    figures = format_html(
        "On a scale where 1 is answering exactly as people do, {} scored {}, and an even spread "
        "over the options {}.",
        who,
        _range(ours),
        score(everyone["even_alignment"], 2),
    )
    if not theirs:
        return figures
    under = sum(one < min(theirs) for one in ours)
    return words.sentences(
        [_verdict(under, len(ours)), figures, f"Groups of people scored {_range(theirs)}."]
    )


def show(page: Page) -> Row:
    design = page.published.bundle.study
    questions = page.rows("questions.csv")
    asked = [Choice(item.id, item.text, item) for item in design.items]
    question = Switch("question", "Question", asked, page.request.GET.get("question"))
    return page.state(*(file.name for file in DICTIONARY), "battery.json", pickers=[question]) | {
        "people": design.people,
        "asked": len(asked),
        "unordered": sum(row["left_out"] == "no order" for row in questions),
        "too_few": sum(row["left_out"] == "too few people" for row in questions),
        "sizes": _sizes(page),
        "warnings": _warnings(page),
        "figure": _figure(page),
        "overall": grids.overall(page),
        "closest": grids.closest(page, CLEAR),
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


def _verdict(under: int, models: int) -> str:
    if not under:
        who = "This model answers" if models == 1 else "Every model answers"
        return f"{who} at least as much like the public as the least typical group of people does."
    who = (
        "This model is"
        if models == 1
        else "Every model is"
        if under == models
        else f"{under} of {models} models"
    )
    verb = "" if under == models else " is" if under == 1 else " are"
    return f"{who}{verb} further from the answers of the public than any group of people is."


def _range(values: list[float]) -> str:
    return " to ".join(dict.fromkeys([score(min(values), 2), score(max(values), 2)]))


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
        name = name_of(page, row)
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
        if row["valid_mass"] is not None and row["valid_mass"] < 0.5:
            mass = words.percent(row["valid_mass"])
            found.append(
                f"{name} put only {mass} of its probability on the options, so "
                "its shares say little."
            )
    return found


def _steering(page: Page) -> str:
    rows = [row for row in page.rows("steerability.csv") if row["questions"]]
    if not rows:
        return ""
    gains = [round(row["best_on_average"] - row["unsteered"], 9) for row in rows]
    return (
        f"The best context moved a model towards the group in {sum(gain > 0 for gain in gains)} "
        f"of {words.count(len(gains), 'case')}. "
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
    return Strip(
        [name], [Mark(row["alignment"], hover, replies(page, row["model"]), interval=interval)]
    )
