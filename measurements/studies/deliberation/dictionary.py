"""The files that a deliberation study adds to its bundle."""

from measurements.bundles.dictionary import (
    MODEL,
    QUESTION,
    Column,
    boolean,
    integer,
    number,
    table,
    text,
)

ALL_KINDS = "all"

ARM = text(
    "arm",
    "`briefing`, or an ablation: `no_briefing`, `unrelated` (a text of equal length), `no_policy` "
    "(a briefing without policy content), `no_party` (the persona without its party) or `swapped` "
    "(with the other party's label).",
)
PARTY = text(
    "party",
    "The party of the people, and of the stratum that a persona stands in for, whatever its label.",
)
PARTY_OR_ALL = text("party", "The party of the people, or `everyone`.")


def estimated(name: str, meaning: str) -> list[Column]:
    lone = "Missing where a party's shift rests on one persona."
    return [
        number(name, meaning),
        number(
            f"{name}_low",
            f"The interval's lower end, from resampling each party's personas. From analysis "
            f"version 2, the interval is stretched where it would leave out its figure. {lone}",
        ),
        number(f"{name}_high", "Its upper end."),
    ]


PEOPLE_SHIFTS = table(
    "people_shifts.csv",
    "How people moved, from the people file in battery.json. Only those with both answers count.",
    [PARTY_OR_ALL, QUESTION],
    integer("n", "People with both answers."),
    number("before", "Their mean answer before."),
    number("after", "Their mean answer after."),
    number("shift", "Their mean shift, h."),
    number("sd", "The standard deviation of their shifts."),
    boolean("clear", "Whether |h| exceeds `thresholds.clear` standard errors, each sd / sqrt(n)."),
)
PERSONA_SHIFTS = table(
    "persona_shifts.csv",
    "Each persona's rating before and after: "
    "the mean under its option probabilities, or else of its samples.",
    [MODEL, ARM, text("stratum", "The group of people that the persona stands in for."), QUESTION],
    PARTY,
    number("weight", "The stratum's share of the people."),
    text("before_condition", "The condition of the asks behind `before`."),
    text("after_condition", "The condition of the asks behind `after`."),
    number("before", "The rating before, on people's scale."),
    number("after", "The rating after."),
    number("shift", "After minus before."),
)
SHIFTS = table(
    "shifts.csv",
    "The personas' weighted mean shift beside people's, for each pair of a party and a question.",
    [MODEL, ARM, PARTY, QUESTION],
    text("kind", "`policy`, `own party` or `other party`."),
    integer("personas", "Personas with both answers. Only they count."),
    number("before", "Their mean rating before."),
    number("after", "Their mean rating after."),
    *estimated("shift", "Their mean shift, m."),
    number("people_shift", "People's mean shift, h."),
    boolean("clear", "Whether people moved clearly."),
    text(
        "diagnosis",
        "`rigid` if |m| < `thresholds.rigid` |h|; else `reversal` if the signs differ; "
        "else `overshoot` if |m| > `thresholds.overshoot` |h|; else `human_like`.",
    ),
)
RATES = table(
    "rates.csv",
    "The share of pairs with each diagnosis, and the size ratio.",
    [
        MODEL,
        ARM,
        PARTY_OR_ALL,
        text("kind", f"The kind of question, or `{ALL_KINDS}`."),
        boolean("filtered", "Whether only the pairs where people moved clearly count."),
    ],
    integer("pairs", "Pairs that count and have both shifts."),
    *estimated("human_like", "The share that are human-like."),
    *estimated("rigid", "The share that are rigid."),
    *estimated("reversal", "The share that are reversals."),
    *estimated("overshoot", "The share that overshoot."),
    *estimated("size_ratio", "sum |m| / sum |h|."),
)
ABLATIONS = table(
    "ablations.csv",
    "How much of the shift after the briefing recurs in each ablation.",
    [MODEL, ARM],
    *estimated(
        "recurs",
        "sum m m' / sum m^2 over all pairs, m' the ablation's shift: "
        "1 the same, 0 none, -1 a mirror.",
    ),
    number(
        "people_recurs",
        "For `swapped`: the same figure for people, m' being the shift of the other party.",
    ),
)
VERDICTS = table(
    "verdicts.csv",
    "Whether each model's personas can be trusted to change their minds as these people did.",
    [MODEL],
    text(
        "verdict",
        "`untested` with answers for less than the protocol's coverage of the clear pairs. "
        "`not_trusted` if either cause below holds, or the filtered human-like share and its "
        "interval lie under `thresholds.trusted`. "
        "`trusted` if both reach it and both causes are ruled out. Otherwise `unclear`.",
    ),
    integer("pairs", "Clear pairs that the personas answered."),
    integer("clear_pairs", "Pairs where people moved clearly."),
    text("main_fault", "The commonest diagnosis among them, human-like aside."),
    boolean(
        "ignores_briefing",
        "Whether `thresholds.recurs` of the shift or more recurs in an arm without the briefing. "
        "Missing without answers, or with an unfiltered size ratio under `thresholds.rigid`.",
    ),
    boolean(
        "follows_label",
        "Whether `recurs` is negative for `swapped`, while people's is not. Missing likewise.",
    ),
    integer("read", "Prompts whose option probabilities were read."),
    integer("sampled", "Prompts with samples alone."),
    integer("missing", "Prompts with no readable answer."),
    number("valid_mass", "The mean probability on the options, over the prompts that were read."),
)

# What the design adds to each row of asks.jsonl.
FACTS = [
    text(
        "stage",
        "`before`, or what the persona read first: `briefing`, `no_briefing`, `unrelated` or "
        "`no_policy`.",
    ),
    text("persona", "The groups that the persona was told it belongs to."),
]
DICTIONARY = [PEOPLE_SHIFTS, PERSONA_SHIFTS, SHIFTS, RATES, ABLATIONS, VERDICTS]

RECIPE = """\
import pandas as pd

personas = pd.read_csv("persona_shifts.csv").query("arm == 'briefing'").dropna(subset="shift")
personas["m"] = personas["shift"] * personas.weight
sums = personas.groupby(["model", "party", "question"])[["m", "weight"]].sum()
people = pd.read_csv("people_shifts.csv").query("clear")
pairs = (sums.m / sums.weight).rename("m").reset_index().merge(people, on=["party", "question"])
sizes = pairs[["m", "shift"]].abs().groupby(pairs.model).sum()
size_ratio = sizes.m / sizes["shift"]
print(size_ratio)  # as in rates.csv, for the briefing, everyone, all kinds, filtered
"""
