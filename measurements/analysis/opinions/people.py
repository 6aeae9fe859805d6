"""The tables about people alone: the groups, with their baselines, and the questions."""

import math
from collections.abc import Iterator

import numpy as np

from collection.designs.opinions import why_left_out
from collection.people import EVERYONE
from measurements.analysis.opinions.comparison import Comparison, mean_of_known
from measurements.analysis.opinions.rows import GroupRow, QuestionRow
from measurements.stats.alignment import entropy, normalised
from measurements.stats.arrays import valid_mean

# The 95% margin of error of an even split, times the root of the sample's size.
EVEN_SPLIT_MARGIN = 1.96 * 0.5


def group_rows(comparison: Comparison) -> Iterator[GroupRow]:
    baselines = []
    for shares in comparison.people:
        everyone = shares[0]
        baselines.append(np.array([everyone, normalised(np.ones_like(everyone))]))
    with_everyone, with_even_spread = valid_mean(comparison.grid(baselines, comparison.people), 0)
    entropies = valid_mean(np.array([entropy(shares) for shares in comparison.people]), 0)

    names = {EVERYONE: ("", EVERYONE)}
    for known in comparison.design.people.groups:
        names[known.id] = (known.attribute, known.name)

    questions = [item.question for item in comparison.design.items]
    for index, group in enumerate(comparison.groups):
        attribute, name = names[group]
        answers = [question.answers[group] for question in questions if group in question.answers]
        sizes = [answer.n for answer in answers]
        fewest = min(sizes, default=None)
        yield GroupRow(
            group=group,
            attribute=attribute,
            name=name,
            questions=len(answers),
            fewest=fewest,
            most=max(sizes, default=None),
            with_everyone=None if group == EVERYONE else with_everyone[index],
            even_alignment=with_even_spread[index],
            entropy=entropies[index],
            refusal=mean_of_known(answer.refusal for answer in answers),
            margin=EVEN_SPLIT_MARGIN / math.sqrt(fewest) if fewest else None,
        )


def question_rows(comparison: Comparison) -> Iterator[QuestionRow]:
    entropies = {}
    for item, shares in zip(comparison.design.items, comparison.people, strict=True):
        entropies[item.id] = float(entropy(shares[0]))

    for item in comparison.design.listed_items:
        everyone = item.question.answers.get(EVERYONE)
        yield QuestionRow(
            question=item.id,
            topics="; ".join(item.topics),
            text=item.text,
            left_out=why_left_out(item) or "",
            n=everyone.n if everyone else None,
            refusal=everyone.refusal if everyone else None,
            entropy=entropies.get(item.id),
        )
