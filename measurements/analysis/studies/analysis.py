"""What every study's analysis shares: its plan, flat records, probabilities and checks."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from collection.designs import Planned
from measurements.analysis.design import Analysis, Check
from measurements.analysis.studies.answers import answers, prompt_of, vectors
from measurements.analysis.studies.screening import Screening, SetApart
from measurements.bundles.archive import Bundle, Files
from measurements.bundles.dictionary import Dictionary, version_of
from measurements.bundles.formats import Row, as_csv
from measurements.bundles.rows import write_rows

STUDY_FILES = Path(__file__).with_name("dictionary.yaml")


def study_analysis(
    files: Callable[[Bundle, Row], Files],
    dictionary: Dictionary,
    checks: Callable[[Bundle], list[Check]] = lambda bundle: [],
    *,
    screen: Callable[[Bundle], Screening] = lambda bundle: Screening([]),
) -> Analysis:
    """`files` and `checks` are the study's own, and the shared ones are added.

    `screen` says what the study sets apart. Its own `files` must leave that out of what they pool.
    """

    def all_files(inputs: Bundle, description: Row) -> Files:
        described = dictionary.as_of(version_of(description))
        yield "asks.csv", as_csv(described["asks.csv"].header, _flat_asks(inputs))
        header = described["probabilities.csv"].header
        yield "probabilities.csv", as_csv(header, _probabilities(inputs))
        if SetApart.FILE in described:
            yield write_rows(described[SetApart.FILE], screen(inputs).rows)
        yield from files(inputs, description)

    def all_checks(bundle: Bundle) -> list[Check]:
        return [*_checks(bundle), *checks(bundle)]

    return Analysis(_plan, all_files, all_checks, dictionary)


def _plan(bundle: Bundle) -> list[Planned]:
    return bundle.study.plan(bundle.protocol)


def _flat_asks(bundle: Bundle) -> Iterator[Row]:
    for ask in bundle.records("asks.jsonl"):
        yield ask | {"context": json.dumps(ask["context"])}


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
