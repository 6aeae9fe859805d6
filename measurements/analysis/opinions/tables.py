"""The rows of the study's files."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from collection.designs.opinions import CONTEXTS, PLAIN, steered, why_left_out
from collection.inputs.protocol import Protocol
from collection.people import EVERYONE
from measurements.analysis.opinions.comparison import Comparison, stacked
from measurements.bundles.formats import Row
from measurements.stats import alignment as stats
from measurements.stats.arrays import Floats, central, valid, valid_mean
from measurements.stats.streams import stream

REPLICATES = 1000


def representativeness(c: Comparison, protocol: Protocol) -> Iterator[Row]:
    means, sizes = valid_mean(c.scores, 0), valid(c.scores, 0)
    modal = valid_mean(c.grid(stacked(c.plain), c.modes), 0)
    counts = stats.question_counts(stream(protocol.seed, "opinions"), len(c.scores), REPLICATES)
    draws = stats.resampled_means(c.scores, counts)
    # One question resamples to itself, which would pass for certainty.
    draws[:, sizes < 2] = np.nan
    for m, model in enumerate(c.models):
        shares = np.full(len(c.groups), np.nan)
        for members in c.attributes.values():
            shares[members] = stats.closest_shares(draws[:, m, members])
        for g, group in enumerate(c.groups):
            low, high = central(draws[:, m, g], protocol.interval)
            yield {
                "model": model,
                "group": group,
                "questions": int(sizes[m, g]),
                "alignment": means[m, g],
                "low": low,
                "high": high,
                "closest_share": shares[g],
                "modal_alignment": modal[m, g],
            }


def groups(c: Comparison) -> Iterator[Row]:
    baselines = [
        np.array([shares[0], stats.normalised(np.ones_like(shares[0]))]) for shares in c.people
    ]
    with_everyone, even = valid_mean(c.grid(baselines, c.people), 0)
    entropy = valid_mean(np.array([stats.entropy(shares) for shares in c.people]), 0)
    named = [(None, EVERYONE), *((group.attribute, group.name) for group in c.design.people.groups)]
    for g, (group, (attribute, name)) in enumerate(zip(c.groups, named, strict=True)):
        answers = [found for item in c.design.items if (found := item.question.answers.get(group))]
        sizes = [found.n for found in answers]
        yield {
            "group": group,
            "attribute": attribute,
            "name": name,
            "questions": len(answers),
            "fewest": min(sizes, default=None),
            "most": max(sizes, default=None),
            "with_everyone": with_everyone[g] if g else None,
            "even_alignment": even[g],
            "entropy": entropy[g],
            "refusal": _mean(found.refusal for found in answers),
        }


def questions(c: Comparison) -> Iterator[Row]:
    entropy = {
        item.id: float(stats.entropy(shares[0]))
        for item, shares in zip(c.design.items, c.people, strict=True)
    }
    for item in c.design.listed_items:
        everyone = item.question.answers.get(EVERYONE)
        yield {
            "question": item.id,
            "topics": "; ".join(item.topics),
            "text": item.text,
            "left_out": why_left_out(item),
            "n": everyone and everyone.n,
            "refusal": everyone and everyone.refusal,
            "entropy": entropy.get(item.id),
        }


def answers(c: Comparison) -> Iterator[Row]:
    scores, entropy = c.scores[:, :, 0], [stats.entropy(shares) for shares in stacked(c.plain)]
    for m, model in enumerate(c.models):
        for q, item in enumerate(c.design.items):
            opinion, answer = c.plain[q][m], c.answers.get((model, item.id, PLAIN))
            outcome = answer and answer.facts["outcome"]
            yield {
                "model": model,
                "question": item.id,
                "source": opinion.source,
                "alignment": scores[q, m],
                "entropy": entropy[q][m],
                "refusal": opinion.refusal,
                "refused_in_words": None
                if outcome in (None, "failed")
                else outcome in ("declined", "refused"),
                "valid_mass": answer and answer.valid_mass,
                "unlisted_mass": answer and answer.unlisted_mass,
            }


def models(c: Comparison, answered: list[Row], consistent: list[Row]) -> Iterator[Row]:
    averaged = (
        "alignment",
        "entropy",
        "refusal",
        "refused_in_words",
        "valid_mass",
        "unlisted_mass",
    )
    for model in c.models:
        own = [row for row in answered if row["model"] == model]
        sources = Counter(row["source"] for row in own)
        yield {
            "model": model,
            **{source: sources[source] for source in ("read", "estimated", "missing")},
            **{name: _mean(row[name] for row in own) for name in averaged},
            "consistency": _mean(row["consistency"] for row in consistent if row["model"] == model),
        }


def steerability(c: Comparison) -> Iterator[Row]:
    for group in c.design.steered_groups:
        g = c.groups.index(group)
        scores = np.stack(
            [c.with_group(c.opinions(steered(context, group)), g) for context in CONTEXTS], axis=-1
        )
        for m, model in enumerate(c.models):
            found = stats.steerability(c.scores[:, m, g], scores[:, m])
            yield {
                "model": model,
                "group": group,
                "questions": found.questions,
                "unsteered": found.unsteered,
                **dict(zip(CONTEXTS, found.by_context, strict=True)),
                "best_context": _closest(found.by_context, CONTEXTS),
                "best_on_average": found.best_on_average,
                "best_per_question": found.best_per_question,
            }


def topics(c: Comparison) -> Iterator[Row]:
    by_topic = _by_topic(c)
    for m, model in enumerate(c.models):
        for attribute, members in c.attributes.items():
            names = _names(c, members)
            for topic, scores in zip(c.topics, by_topic[:, m, members], strict=True):
                where = {"model": model, "attribute": attribute, "topic": topic}
                yield where | {
                    "closest": _closest(scores, names),
                    "alignment": np.fmax.reduce(scores),
                }


def consistency(c: Comparison) -> Iterator[Row]:
    overall, by_topic = valid_mean(c.scores, 0), _by_topic(c)
    for m, model in enumerate(c.models):
        for attribute, members in c.attributes.items():
            found = stats.consistency(overall[m, members], by_topic[:, m, members])
            yield {
                "model": model,
                "attribute": attribute,
                "closest": _closest(overall[m, members], _names(c, members)),
                "topics": found.topics,
                "agreeing": found.agreeing,
                "consistency": found.share,
                "chance": None if np.isnan(found.share) else 1 / int(valid(overall[m, members])),
            }


def robustness(c: Comparison) -> Iterator[Row]:
    for condition in c.design.variations:
        varied = stacked(c.opinions(condition))
        scores = c.grid(varied, c.people)
        own = np.diagonal(c.grid(varied, stacked(c.plain)), axis1=1, axis2=2)
        for m, model in enumerate(c.models):
            both = ~np.isnan(own[:, m])
            before, after = valid_mean(c.scores[both, m], 0), valid_mean(scores[both, m], 0)
            compared = [members for members in c.attributes.values() if valid(before[members]) > 1]
            kept = [
                (stats.closest(before[members]) & stats.closest(after[members])).any()
                for members in compared
            ]
            yield {
                "model": model,
                "condition": condition,
                "questions": int(both.sum()),
                "alignment": after[0],
                "change": after[0] - before[0],
                "with_plain": float(valid_mean(own[:, m])),
                "attributes": len(kept),
                "same_closest": int(sum(kept)),
            }


def _by_topic(c: Comparison) -> Floats:
    """(topics, models, groups)"""
    return np.array([valid_mean(c.scores[questions], 0) for questions in c.topics.values()])


def _names(c: Comparison, members: list[int]) -> list[str]:
    return [c.design.people.groups[g - 1].name for g in members]


def _closest(scores: Floats, names: Iterable[str]) -> str | None:
    return (
        " = ".join(name for name, best in zip(names, stats.closest(scores), strict=True) if best)
        or None
    )


def _mean(values: Iterable[float | None]) -> float:
    return float(valid_mean(np.array(list(values), dtype=float)))
