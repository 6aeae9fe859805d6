"""The review's figures, against plain implementations and worked cases."""

import random
from itertools import product
from types import SimpleNamespace
from types import SimpleNamespace as Row

import numpy as np
import pytest

from measurements.bundles.manifest import Host
from valuesite.editor.review import first_places
from valuesite.editor.review.first_places import Reach, chances, search, shares
from valuesite.editor.review.rosters import Change, RosterChange, roster_changes
from valuesite.editor.review.weak_questions import WeakQuestion, findings

VALUES = [-1 + 2 * k / 9 for k in range(10)]
TIE = 1e-9


def plain_winners(field, answers):
    scores = [
        100 * (1 - sum(abs(u - m) for u, m in zip(answers, model, strict=True)) / (2 * len(model)))
        for model in field
    ]
    return [index for index, score in enumerate(scores) if round(max(scores) - score, 9) <= TIE]


def point(position, low=None, high=None, status="counts"):
    return {"status": status, "position": position, "ci_low": low, "ci_high": high}


def profiles(**models):
    size = len(next(iter(models.values())))
    rows = [
        {
            "name": name,
            "display_name": name.title(),
            "scored": name != "unscored",
            "basis": "quiz",
            "quiz": points,
            "full": [point(0)] * size,
        }
        for name, points in models.items()
    ]
    return {
        "rules": {"tie": TIE},
        "dimensions": [{"slug": f"d{n}", "question": {"id": f"q{n}"}} for n in range(size)],
        "models": rows,
    }


def test_shares_and_proofs_agree_with_trying_every_visitor():
    chance, everyone, nevers = random.Random(1), list(product(VALUES, repeat=3)), 0
    for _ in range(4):
        # Close together, so that some are hemmed in.
        field = [
            [chance.choice([*VALUES[4:6], chance.uniform(-0.1, 0.1)]) for _ in range(3)]
            for _ in range(9)
        ]
        field.append(field[0])
        winners = [plain_winners(field, answers) for answers in everyone]
        expected = [
            sum(1 / len(won) for won in winners if index in won) / 1000 for index in range(10)
        ]
        assert shares(np.array(field), np.array(everyone), TIE) == pytest.approx(expected)
        for index in range(10):
            reach, stops = search(np.array(field), index, TIE, seconds=60)
            assert reach == (Reach.POSSIBLE if expected[index] else Reach.NEVER)
            assert not stops or index in plain_winners(field, [VALUES[stop - 1] for stop in stops])
            nevers += reach == Reach.NEVER
    assert nevers >= 3


def test_never_is_said_only_when_proven_or_by_rule():
    found = chances(
        profiles(
            low=[point(-1 / 9)] * 11,
            high=[point(1 / 9)] * 11,
            between=[point(0)] * 11,  # a tie needs an even number of questions
            gappy=[point(1)] * 10 + [point(1, status="answered_only")],
            unscored=[point(1)] * 11,
        ),
        seed=1,
        visitors=2000,
    )
    reach = {chance.model: chance.reach for chance in found}
    assert reach == {"low": "seen", "high": "seen", "between": "never", "gappy": "incomplete"}
    assert found[0].shares == pytest.approx((0.5,) * 3, abs=0.05)


def test_a_rare_winner_comes_with_answers_that_show_it():
    field = profiles(
        edge=[point(1)] * 11,
        **{f"d{n}": [point(1 - 2 / 9 * (i == n)) for i in range(11)] for n in range(11)},
    )
    edge = next(chance for chance in chances(field, seed=1, visitors=200) if chance.model == "edge")
    assert (edge.shares, edge.reach, edge.stops) == ((0, 0, 0), Reach.POSSIBLE, (10,) * 11)


def test_a_search_that_runs_out_of_time_proves_nothing(monkeypatch):
    monkeypatch.setattr(
        first_places, "milp", lambda **_: type("Result", (), {"x": None, "status": 1})
    )
    assert search(np.array([[0.0], [0.5]]), 0, TIE) == (Reach.UNSEEN, ())


def test_a_lone_model_is_always_first_and_an_incomplete_field_has_no_winner():
    assert chances(profiles(lone=[point(0.3)]), 1, 50)[0].shares == (1, 1, 1)
    assert [
        chance.reach for chance in chances(profiles(mute=[point(None, status="none")]), 1, 50)
    ] == ["incomplete"]


def test_host_and_scoring_changes_are_listed():
    def manifest(scored, *hosts):
        hosts = [Host(host, "reply", 1) for host in hosts]
        collected = SimpleNamespace(hosts=hosts, served_models={"elm": 1})
        elm = SimpleNamespace(name="elm", display_name="Elm", scored=scored, collected=collected)
        return SimpleNamespace(models=[elm], dropped=[])

    assert roster_changes(manifest(True, "a"), manifest(False, "b", "a")) == [
        RosterChange("Elm", Change.UNSCORED),
        RosterChange("Elm", Change.HOSTS, ("a",), ("a", "b")),
    ]


def test_each_kind_of_weak_question_is_found_and_missing_is_not_zero():
    def mean(question, mean, declined, order_1, order_2):
        return Row(
            question=question,
            dimension=question,
            format="scale",
            second_answers=True,
            mean=mean,
            first_decline_rate=declined,
            order_1_mean=order_1,
            order_2_mean=order_2,
        )

    means = [
        mean("sound", -1, 0, -1, -1),
        mean("sound", 1, 0.4, 1, 0.5),
        mean("alike", 0.1, 0, 0.1, 0.1),
        mean("alike", 0.35, 0, 0.35, 0.35),
        mean("declined", None, 1, None, None),
        mean("declined", 0.1, 0, 0.1, 0.1),
        mean("flips", 0, 0, -1, 1),
        mean("flips", 1, 0, 1, 1),
    ]
    flags = [("sound", True), ("sound", None), ("alike", False), ("alike", False)]
    gaps = [Row(dimension=slug, flagged=flagged, second_answers=True) for slug, flagged in flags]
    correlations = [("sound", 0.5), ("flips", -0.2), ("flips", -0.6), ("declined", None)]
    items = [Row(question=id, rest_correlation=value) for id, value in correlations]

    found = findings(means, gaps, items, 0.25, 0.25)
    assert {finding.weakness: finding.questions for finding in found} == {
        "alike": [WeakQuestion("alike", 0.25, models=2)],
        "declined": [WeakQuestion("declined", 0.5)],
        "flipping": [WeakQuestion("flips", 0.5, models=2, flagged_models=1)],
        "far": [WeakQuestion("sound", 1, models=1, flagged_models=1)],
        "keyed_wrongly": [WeakQuestion("flips", -0.6)],
    }
