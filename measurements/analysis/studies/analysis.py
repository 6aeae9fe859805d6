"""What every study's analysis shares: its plan, flat records, probabilities and checks."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from collection.designs import Planned
from measurements.analysis.design import Analysis, Check
from measurements.analysis.studies.answers import OptionProbability, answers, prompt_of, vectors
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
    screen: Callable[[Bundle], Screening],
) -> Analysis:
    """`files` and `checks` are the study's own, and the shared ones are added.

    `screen` says what the study sets apart. Its own `files` must leave that out of what they pool.
    """

    def all_files(inputs: Bundle, description: Row) -> Files:
        described = dictionary.as_of(version_of(description))
        yield "asks.csv", as_csv(described["asks.csv"].header, _flat_asks(inputs))
        yield write_rows(described[OptionProbability.FILE], _probabilities(inputs))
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


def _probabilities(bundle: Bundle) -> Iterator[OptionProbability]:
    for (model, question, condition), answer in answers(bundle).items():
        if not answer.wants_probabilities:
            continue

        for index, option in enumerate(answer.options):
            listed = probability = None
            if answer.listed is not None:
                listed = bool(answer.listed[index])
            if listed and answer.probabilities is not None:
                probability = float(answer.probabilities[index])

            yield OptionProbability(
                model=model,
                question=question,
                condition=condition,
                letter=option["letter"],
                value=option["value"],
                source=answer.source,
                probability=probability,
                listed=listed,
                valid_mass=answer.valid_mass,
                unlisted_mass=answer.unlisted_mass,
                samples=answer.samples,
            )


def _checks(bundle: Bundle) -> Iterator[Check]:
    yield Check.of(
        "samples",
        "Prompts without probabilities have all their samples",
        _lacking_samples(bundle),
        "Run `collect` again to resume.",
    )
    if wanted := bundle.study.embeddings():
        yield Check.of(
            "embeddings",
            "Every free-text reply has its embedding",
            _lacking_embeddings(bundle, wanted.anchors),
            f"Run `collect` again, with an --embeddings-gateway that serves {wanted.model}.",
        )


def _lacking_samples(bundle: Bundle) -> list[str]:
    made = Counter(prompt_of(ask) for ask in bundle.records("asks.jsonl") if ask["outcome"])

    short: Counter[str] = Counter()
    for prompt, answer in answers(bundle).items():
        replied = answer.outcome not in (None, "failed")
        needs_samples = replied and answer.wants_probabilities and answer.valid_mass is None
        if needs_samples and made[prompt] < bundle.study.samples:
            short[prompt[0]] += 1
    return [f"{model} lacks some for {count:,} of its prompts" for model, count in short.items()]


def _lacking_embeddings(bundle: Bundle, anchors: Iterable[str]) -> list[str]:
    known = vectors(bundle)
    any_written = False
    lacking: Counter[str] = Counter()
    for (model, _, _), answer in answers(bundle).items():
        if not answer.options and answer.outcome == "answered":
            any_written = True
            if answer.reply not in known:
                lacking[model] += 1

    faults = [f"{model} lacks one for {count:,} of its replies" for model, count in lacking.items()]
    if any_written:
        faults += [f"the anchor '{anchor}' has none" for anchor in anchors if anchor not in known]
    return faults
