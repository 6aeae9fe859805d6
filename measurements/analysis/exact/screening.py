"""Which models the exact study sets apart."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from measurements.analysis.studies.answers import Answer, answers
from measurements.analysis.studies.screening import (
    Reason,
    Screening,
    SetApart,
    follows_letters,
    is_too_little,
    mean_mass,
)
from measurements.bundles.archive import Bundle


def screen(bundle: Bundle) -> Screening:
    by_model: dict[str, list[Answer]] = {}
    for (model, _, _), answer in answers(bundle).items():
        by_model.setdefault(model, []).append(answer)

    # Unless a factor reverses the options, only reverse items put other scores behind the letters.
    habit = Reason.FOLLOWS_LETTERS if bundle.study.reverses_options else Reason.SAME_FOR_OPPOSITES

    rows = []
    for model, given in by_model.items():
        rising = [answer for answer in given if _first_letter_is_lowest(answer)]
        falling = [answer for answer in given if not _first_letter_is_lowest(answer)]
        if follows_letters([(_mean_answer(rising), _mean_answer(falling))]):
            rows.append(SetApart(model, habit))

        mass = mean_mass(given)
        if is_too_little(mass):
            rows.append(SetApart(model, Reason.LITTLE_PROBABILITY, share=mass))
    return Screening(rows)


def _first_letter_is_lowest(answer: Answer) -> bool:
    return bool(answer.values[0] < answer.values[-1])


def _mean_answer(alike: Sequence[Answer]) -> Answer | None:
    """Of prompts that have the same scores behind the same letters."""
    shares = [answer.probabilities for answer in alike if answer.probabilities is not None]
    if not shares:
        return None
    return replace(alike[0], probabilities=np.mean(shares, axis=0))
