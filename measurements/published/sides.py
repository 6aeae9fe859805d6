"""How far a run's models take the same side, and how evenly they share the quiz's wins.

A model's side on a question is the sign of its mean. With no answer or a zero, it has none.
Visitors' pages show these figures too, so nothing here needs pandas.
"""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from collection.inputs.tables import as_text
from measurements.analysis.survey.matching import contenders
from measurements.analysis.survey.questionnaire import Questionnaire
from measurements.bundles.formats import Row
from measurements.published.runs import Published
from measurements.stats.arrays import settled
from measurements.stats.crowds import crowd, firsts

Pair = tuple[Row, Row]
# By model and question: -1, 0 or 1. A question without an answer is absent.
Taken = dict[str, dict[str, int]]


@dataclass(frozen=True)
class Count:
    count: int
    of: int

    @property
    def share(self) -> float | None:
        return self.count / self.of if self.of else None


@dataclass(frozen=True)
class Wins:
    """Among simulated visitors who pick every option at random. Tied models share a win."""

    shares: dict[str, float]
    ties: float

    @property
    def least(self) -> float:
        return min(self.shares.values())

    @property
    def most(self) -> float:
        return max(self.shares.values())


@dataclass(frozen=True)
class Sides:
    """Models are the manifest's entries."""

    scored: list[Row]
    # Of the questions that every scored model answered, those with all of them on one side.
    unanimous: Count
    # Of the quiz's questions, those with scored models on both sides.
    divided: Count
    # On the quiz's questions: how often two scored models of different makers share a side.
    makers: Count
    # The same for the roster's pairs of siblings, scored or not.
    siblings: Count
    sibling_pairs: list[Pair]
    # The models that declined or refused most of their first asks, the most reluctant first.
    reluctant: list[tuple[Row, Count]]
    # None unless two or more models can be a match.
    wins: Wins | None


_known: dict[str, Sides] = {}


def sides(published: Published) -> Sides:
    """Worked out once for each run and process."""
    if published.checksum not in _known:
        _known[published.checksum] = _sides(published)
    return _known[published.checksum]


def _sides(published: Published) -> Sides:
    models = {model["name"]: model for model in published.manifest["models"]}
    scored = [model for model in models.values() if model["scored"]]
    taken = _taken(published.file("question_means.csv"), models)
    quiz = [as_text(question.id) for question in published.battery.quiz]
    rivals = [
        (a, b)
        for a, b in combinations(scored, 2)
        if a["maker"] and b["maker"] and a["maker"] != b["maker"]
    ]
    # Two siblings may each name the other.
    siblings = {
        frozenset([name, model["sibling"]]): (model, models[model["sibling"]])
        for name, model in models.items()
        if model.get("sibling") in models and model["sibling"] != name
    }
    return Sides(
        scored,
        _unanimous([taken[model["name"]] for model in scored]),
        _divided([taken[model["name"]] for model in scored], quiz),
        _shared(taken, rivals, quiz),
        _shared(taken, siblings.values(), quiz),
        list(siblings.values()),
        _reluctant(models.values()),
        _wins(published.profiles, published.protocol.seed),
    )


def _taken(question_means: bytes, models: Iterable[str]) -> Taken:
    names = {as_text(name): name for name in models}  # as a CSV file spells them
    taken: Taken = {name: {} for name in names.values()}
    for row in csv.DictReader(io.StringIO(question_means.decode("utf-8-sig"), newline="")):
        if row["second_answers"] == "true" and row["mean"]:
            side = int(np.sign(settled(float(row["mean"]))))
            taken[names[row["model"]]][row["question"]] = side
    return taken


def _unanimous(field: list[dict[str, int]]) -> Count:
    if len(field) < 2:
        return Count(0, 0)
    common = [question for question in field[0] if all(question in model for model in field)]
    totals = [sum(model[question] for model in field) for question in common]
    return Count(sum(abs(total) == len(field) for total in totals), len(common))


def _divided(field: list[dict[str, int]], questions: Sequence[str]) -> Count:
    split = [{-1, 1} <= {model.get(question) for model in field} for question in questions]
    return Count(sum(split), len(split))


def _shared(taken: Taken, pairs: Iterable[Pair], questions: Sequence[str]) -> Count:
    """Of the times that both models of a pair took a side."""
    products = [
        taken[a["name"]].get(question, 0) * taken[b["name"]].get(question, 0)
        for a, b in pairs
        for question in questions
    ]
    return Count(products.count(1), len(products) - products.count(0))


def _reluctant(models: Iterable[Row]) -> list[tuple[Row, Count]]:
    found = []
    for model in models:
        outcomes, asks = model["collected"]["first_outcomes"], model["collected"]["first_asks"]
        declined = outcomes.get("declined", 0) + outcomes.get("refused", 0)
        if 2 * declined > asks:
            found.append((model, Count(declined, asks)))
    return sorted(found, key=lambda one: -one[1].count)


def _wins(profiles: Row, seed: int) -> Wins | None:
    models = contenders(profiles)
    if len(models) < 2:
        return None
    quiz = Questionnaire(profiles)
    positions = np.array([[p["position"] for p in quiz.of_quiz(m[m["basis"]])] for m in models])
    first = firsts(positions, quiz.positions(crowd(seed, quiz.options)), profiles["rules"]["tie"])
    leaders = first.sum(axis=1, keepdims=True)
    shares = (first / leaders).mean(axis=0).tolist()
    names = [model["name"] for model in models]
    return Wins(dict(zip(names, shares, strict=True)), float((leaders > 1).mean()))
