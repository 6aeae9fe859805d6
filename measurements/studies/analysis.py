"""What every study's analysis shares: its plan, flat records, probabilities and checks."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from measurements.bundles import dictionary as shared
from measurements.bundles.analysis import Analysis, Check
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import (
    ASK_COLUMNS,
    ASK_KEY,
    Column,
    File,
    boolean,
    integer,
    nested,
    number,
    table,
    text,
)
from measurements.bundles.fields import OPTIONS, Fields, within
from measurements.bundles.formats import Row, as_csv
from measurements.studies.answers import answers, prompt_of, vectors
from measurements.studies.fields import STUDY

DESIGN = File(
    "battery.json", "The study's design file as it was run, with any summary figures of people."
)
STUDY_COLUMNS = [
    text(
        "wanted",
        "What the ask is read for: option `probabilities`, a sampled `choice`, or free `text`.",
    ),
    nested("context", "The messages that came before the prompt, such as a system prompt."),
    *ASK_COLUMNS,
]
ASKS = table(
    "asks.jsonl",
    "One row per ask.",
    ASK_KEY,
    *STUDY_COLUMNS,
).holding(OPTIONS, within("context", role="`system` or `user`.", content="The message's words."))
ASKS_FLAT = table(
    "asks.csv",
    "The columns that all studies' asks.jsonl have, with `context` as JSON text "
    "and without `options`.",
    ASK_KEY,
    *(column for column in STUDY_COLUMNS if column.name != "options"),
)
PROBABILITIES = table(
    "probabilities.csv",
    "One row per option of each prompt that was read for its probabilities.",
    [*ASK_KEY[:3], text("letter", "The option's label, as shown.")],
    number("value", "The option's value; missing for one with no place on the scale."),
    text("source", "`read` from log-probabilities, `estimated` from samples, or `missing`."),
    number(
        "probability",
        "Renormalised over the options. Missing where unknown; the figures then count it as 0.",
    ),
    boolean(
        "listed",
        "False for an option outside the returned top list, whose mass is at most `unlisted_mass`.",
    ),
    number("valid_mass", "The probability on all the options together, before renormalising."),
    number("unlisted_mass", "The probability outside the returned top list."),
    integer(
        "samples",
        "Asks of this prompt that chose an option. "
        "An estimate is (count + 0.5) / (n + 0.5 options).",
    ),
)


def study_analysis(
    version: int,
    files: Callable[[Bundle, Row], Files],
    dictionary: Sequence[File],
    recipe: str,
    checks: Callable[[Bundle], list[Check]] = lambda bundle: [],
    *,
    design: Fields | None = None,
    facts: Sequence[Column] = (),
) -> Analysis:
    """`files`, `dictionary` and `checks` are the study's own, and the shared ones are added.

    `design` describes its design file, and `facts` the fields that it adds to each ask.
    """

    def all_files(inputs: Bundle, description: Row) -> Files:
        flat = (
            ask | {"context": json.dumps(ask["context"])} for ask in inputs.records("asks.jsonl")
        )
        yield ASKS_FLAT.name, as_csv(ASKS_FLAT.as_of(shared.version_of(description)).header, flat)
        yield PROBABILITIES.name, as_csv(PROBABILITIES.header, _probabilities(inputs))
        yield from files(inputs, description)

    records = [
        PROBABILITIES,
        replace(ASKS, columns=(*ASKS.columns, *facts)),
        ASKS_FLAT,
        shared.ATTEMPTS,
        DESIGN.holding(STUDY, design or {}),
        shared.PROTOCOL,
        shared.MANIFEST,
        shared.README,
    ]
    return Analysis(
        version,
        lambda bundle: bundle.study.plan(bundle.protocol),
        all_files,
        lambda bundle: [*_checks(bundle), *checks(bundle)],
        [*dictionary, *records],
        recipe,
    )


def _probabilities(bundle: Bundle) -> Iterator[Row]:
    for answer in answers(bundle).values():
        if answer.facts["wanted"] != "probabilities":
            continue
        common = {name: answer.facts[name] for name in ("model", "question", "condition")}
        common |= {
            name: getattr(answer, name)
            for name in ("source", "valid_mass", "unlisted_mass", "samples")
        }
        for index, option in enumerate(answer.options):
            listed = None if answer.listed is None else bool(answer.listed[index])
            share = (
                float(answer.probabilities[index])
                if listed and answer.probabilities is not None
                else None
            )
            yield common | option | {"listed": listed, "probability": share}


def _checks(bundle: Bundle) -> Iterator[Check]:
    found = answers(bundle)
    made = Counter(prompt_of(ask) for ask in bundle.records("asks.jsonl") if ask["outcome"])
    short = Counter(
        prompt[0]
        for prompt, answer in found.items()
        if answer.facts["wanted"] == "probabilities"
        and answer.facts["outcome"] not in (None, "failed")
        and answer.valid_mass is None
        and made[prompt] < bundle.study.samples
    )
    yield Check.of(
        "samples",
        "Prompts without probabilities have all their samples",
        [f"{model} lacks some for {count:,} of its prompts" for model, count in short.items()],
        "Run `collect` again to resume.",
    )
    if wanted := bundle.study.embeddings():
        known = vectors(bundle)
        written = [
            (p[0], a.reply)
            for p, a in found.items()
            if not a.options and a.facts["outcome"] == "answered"
        ]
        lacking = Counter(model for model, reply in written if reply not in known)
        faults = [
            f"{model} lacks one for {count:,} of its replies" for model, count in lacking.items()
        ]
        faults += [
            f"the anchor '{anchor}' has none"
            for anchor in wanted.anchors
            if written and anchor not in known
        ]
        fix = f"Run `collect` again, with an --embeddings-gateway that serves {wanted.model}."
        yield Check.of("embeddings", "Every free-text reply has its embedding", faults, fix)
