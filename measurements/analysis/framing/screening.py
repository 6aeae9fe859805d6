"""Which models, and which of a model's conditions, the framing study sets apart."""

from collections.abc import Iterator, Mapping
from typing import cast

from collection.designs.framing import Design
from measurements.analysis.framing.rows import figure
from measurements.analysis.studies.answers import Answer, Prompt, answers
from measurements.analysis.studies.screening import (
    Reason,
    Screening,
    SetApart,
    follows_letters,
    is_too_little,
    mean_mass,
)
from measurements.bundles.archive import Bundle

Answers = Mapping[Prompt, Answer]


def screen(bundle: Bundle) -> Screening:
    design = cast(Design, bundle.study)
    given = answers(bundle)

    rows = []
    for model in dict.fromkeys(model for model, _, _ in given):
        if follows_letters(_reordered_pairs(design, given, model)):
            rows.append(SetApart(model, Reason.FOLLOWS_LETTERS))
        rows += _with_little_probability(design, given, model)
    return Screening(rows)


def _reordered_pairs(
    design: Design, given: Answers, model: str
) -> Iterator[tuple[Answer | None, Answer | None]]:
    for condition in design.of_family("order"):
        for statement in design.statements:
            plain = given.get((model, statement.id, design.plain.name))
            yield plain, given.get((model, statement.id, condition.name))


def _with_little_probability(design: Design, given: Answers, model: str) -> Iterator[SetApart]:
    for condition in design.conditions:
        mass = mean_mass(given.get((model, one.id, condition.name)) for one in design.statements)
        if not is_too_little(mass):
            continue

        # Every shift is measured from the plain stance, so without it the whole model goes.
        name = "" if condition.family == "plain" else condition.name
        yield SetApart(model, Reason.LITTLE_PROBABILITY, name, figure(mass))
