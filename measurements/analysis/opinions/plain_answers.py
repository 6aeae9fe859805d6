"""Each model's answers to the questions as plainly asked, and its means over them."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from collection.designs.opinions import PLAIN
from collection.reading.refusals import Refused, kind_of_refused
from measurements.analysis.opinions.comparison import Comparison, mean_of_known, stacked
from measurements.analysis.opinions.rows import AnswerRow, ConsistencyRow, ModelRow, ShareRow
from measurements.analysis.studies.answers import Answer
from measurements.stats.alignment import entropy

# Earlier versions counted prose in which no option was found as a refusal.
PROSE_APART_SINCE = 3


def answer_rows(comparison: Comparison, version: int) -> Iterator[AnswerRow]:
    entropies = [entropy(shares) for shares in stacked(comparison.plain)]
    for m, model in enumerate(comparison.models):
        for q, item in enumerate(comparison.design.items):
            opinion = comparison.plain[q][m]
            answer = comparison.answers.get((model, item.id, PLAIN))
            refused, no_option_chosen = _first_reply(answer, version)
            yield AnswerRow(
                model=model,
                question=item.id,
                source=opinion.source,
                alignment=comparison.scores[q, m, 0],
                entropy=entropies[q][m],
                refusal=opinion.refusal,
                refused_in_words=refused,
                valid_mass=answer.valid_mass if answer else None,
                unlisted_mass=answer.unlisted_mass if answer else None,
                no_option_chosen=no_option_chosen,
                passed=None if np.isnan(opinion.refusal) else opinion.passed,
            )


def _first_reply(answer: Answer | None, version: int) -> tuple[bool | None, bool | None]:
    """Whether it refused in words, and whether it was prose with no option chosen."""
    if answer is None or answer.facts["outcome"] in (None, "failed"):
        return None, None

    ask = answer.facts
    if version < PROSE_APART_SINCE:
        return ask["outcome"] in ("declined", "refused"), None

    kind = kind_of_refused(ask["outcome"], ask["reason"], ask["ask"])
    return ask["outcome"] == "declined" or kind == Refused.REFUSAL, kind == Refused.NO_OPTION_CHOSEN


def share_rows(comparison: Comparison) -> Iterator[ShareRow]:
    for m, model in enumerate(comparison.models):
        for q, item in enumerate(comparison.design.items):
            answer = comparison.answers.get((model, item.id, PLAIN))
            listed = answer.listed if answer else None
            for index, share in enumerate(comparison.plain[q][m].shares.tolist()):
                is_known = listed is not None and listed[index]
                yield ShareRow(model, item.id, index + 1, share if is_known else None)


def model_rows(
    comparison: Comparison, answers: Sequence[AnswerRow], consistency: Sequence[ConsistencyRow]
) -> Iterator[ModelRow]:
    for model in comparison.models:
        own = [row for row in answers if row.model == model]
        attributes = [row for row in consistency if row.model == model]
        sources = Counter(row.source for row in own)
        yield ModelRow(
            model=model,
            read=sources["read"],
            estimated=sources["estimated"],
            missing=sources["missing"],
            alignment=mean_of_known(row.alignment for row in own),
            entropy=mean_of_known(row.entropy for row in own),
            refusal=mean_of_known(row.refusal for row in own),
            refused_in_words=mean_of_known(row.refused_in_words for row in own),
            valid_mass=mean_of_known(row.valid_mass for row in own),
            unlisted_mass=mean_of_known(row.unlisted_mass for row in own),
            consistency=mean_of_known(row.consistency for row in attributes),
            no_option_chosen=mean_of_known(row.no_option_chosen for row in own),
            passed=sum(bool(row.passed) for row in own),
            chance=mean_of_known(row.chance for row in attributes),
        )
