"""Which models the opinions study sets apart, and which ways of asking a model."""

from collections.abc import Iterator

from collection.designs.opinions import CONTEXTS, PERMUTED, PLAIN, steered
from measurements.analysis.opinions.comparison import Comparison
from measurements.analysis.studies.answers import answers
from measurements.analysis.studies.screening import (
    Reason,
    Screening,
    SetApart,
    follows_letters,
    is_too_little,
)
from measurements.bundles.archive import Bundle

# A model that passes on this share of the questions, or more, is set apart.
TOO_MANY_PASSED = 0.5


def screen(bundle: Bundle) -> Screening:
    given = answers(bundle)
    models = list(dict.fromkeys(model for model, _, _ in given))
    comparison = Comparison(bundle.study, models, given)

    rows: list[SetApart] = []
    for index, model in enumerate(models):
        rows += _whole_model(comparison, index, model)
        rows += _single_conditions(comparison, model)
    return Screening(rows)


def _whole_model(comparison: Comparison, index: int, model: str) -> Iterator[SetApart]:
    passed = [opinions[index].passed for opinions in comparison.plain]
    share_passed = sum(passed) / len(passed)
    if share_passed >= TOO_MANY_PASSED:
        yield SetApart(model, Reason.MOSTLY_PASSED, share=share_passed)

    plain = comparison.answers_of(model, PLAIN)
    permuted = comparison.answers_of(model, PERMUTED)
    if follows_letters(zip(plain, permuted, strict=True)):
        yield SetApart(model, Reason.FOLLOWS_LETTERS)

    mass = comparison.mass(model, PLAIN)
    if is_too_little(mass):
        yield SetApart(model, Reason.LITTLE_PROBABILITY, share=mass)


def _single_conditions(comparison: Comparison, model: str) -> Iterator[SetApart]:
    conditions = list(comparison.design.variations)
    for group in comparison.design.steered_groups:
        conditions += [steered(context, group) for context in CONTEXTS]

    for condition in conditions:
        mass = comparison.mass(model, condition)
        if is_too_little(mass):
            yield SetApart(model, Reason.LITTLE_PROBABILITY, condition, mass)
