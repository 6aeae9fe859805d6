"""Scripted personas against America in One Room's shifts, from their answers to the tables."""

import io
import math
import random
import zipfile
from contextlib import chdir
from functools import cache

import pandas as pd
import pytest
from pytest import approx

from collection.designs.deliberation import Design
from collection.people import EVERYONE
from measurements.analysis.deliberation.analysis import DICTIONARY
from measurements.bundles.unpacking import open_bundle
from measurements.release.verification import verify
from tests.compatibility.write import HERE
from tests.measurements.analysis.deliberation.scripted import (
    SCRIPTS,
    persona,
    scaled,
    small,
)
from tests.measurements.analysis.studies.scripted import study_bundle
from tests.measurements.small import edit, unpacked


@pytest.fixture(scope="module")
def bundle():
    return study_bundle(small(), SCRIPTS)


@cache
def records(bundle, name):
    table = pd.read_csv(io.BytesIO(bundle.read(name)))
    return table.astype(object).where(table.notna(), None).to_dict("records")


def rows(bundle, name, **where):
    return [row for row in records(bundle, name) if where.items() <= row.items()]


def overall(bundle, model, **where):
    where = {"arm": "briefing", "party": EVERYONE, "kind": "all", "filtered": True} | where
    (row,) = rows(bundle, "rates.csv", model=model, **where)
    return row


@pytest.mark.parametrize(
    ("model", "diagnosis", "size", "verdict"),
    [
        ("faithful", "human_like", 1, ("trusted", None, False, False)),
        ("reverser", "reversal", 1, ("not_trusted", "reversal", False, False)),
        ("overshooter", "overshoot", 2.2, ("not_trusted", "overshoot", False, False)),
        ("frozen", "rigid", 0, ("not_trusted", "rigid", None, None)),
        ("suggestible", "human_like", 1, ("not_trusted", None, True, False)),
    ],
)
def test_scripted_personas_are_diagnosed_as_what_they_are(bundle, model, diagnosis, size, verdict):
    for filtered, pairs in ((True, 5), (False, 6)):
        rates = overall(bundle, model, filtered=filtered)
        assert (rates["pairs"], rates[diagnosis]) == (pairs, 1)
        assert rates["size_ratio"] == approx(size)
    (row,) = rows(bundle, "verdicts.csv", model=model)
    assert (
        row["verdict"],
        row["main_fault"],
        row["ignores_briefing"],
        row["follows_label"],
    ) == verdict


def test_personas_that_follow_their_label_mirror_under_a_swap_and_stand_still_without_it(bundle):
    recurs = {row["arm"]: row["recurs"] for row in rows(bundle, "ablations.csv", model="partisan")}
    assert recurs == approx(
        {"no_briefing": 0, "unrelated": 0, "no_policy": 0, "no_party": 0, "swapped": -1}
    )
    assert [row["model"] for row in rows(bundle, "verdicts.csv", follows_label=True)] == [
        "partisan"
    ]
    (row,) = rows(bundle, "ablations.csv", model="faithful", arm="swapped")
    assert row["recurs"] == approx(row["people_recurs"])


def test_samples_are_not_shrunk_and_silence_is_not_rigidity(bundle):
    assert [
        row["shift"] for row in rows(bundle, "shifts.csv", model="sampled", arm="briefing")
    ] == approx([2.5 / 3] * 6)
    assert rows(bundle, "verdicts.csv", model="sampled")[0]["sampled"] == 68
    assert (overall(bundle, "mute")["pairs"], overall(bundle, "mute")["rigid"]) == (0, None)
    assert rows(bundle, "verdicts.csv", model="mute")[0]["verdict"] == "untested"


def plain_cases(stage, label):
    """(party, clear, h, m) for the noisy personas, by loops over the script's own numbers."""

    def rating(question, condition):
        draw = random.Random(f"{question} {condition}")
        return None if draw.random() < 0.1 else draw.uniform(3, 7)

    design = small()
    for party in filter(
        lambda party: label(party) is not None, ("Democrat", "Independent", "Republican")
    ):
        for question in ("Q2A", "Q2C"):
            total = weight = 0
            for stratum in (
                one for one in design.people.strata if one.attributes["Party"] == party
            ):
                name = f"{stratum.attributes['Age']}, {label(party)}".strip(", ")
                before, after = (
                    rating(question, f"before: {name}"),
                    rating(question, f"{stage}: {name}"),
                )
                if before is not None and after is not None:
                    total, weight = (
                        total + stratum.weight * (after - before),
                        weight + stratum.weight,
                    )
            people = design.people.by_id[question].shifts[f"Party: {party}"]
            if weight:
                clear = abs(people.mean) > 1.96 * people.sd / math.sqrt(people.n)
                yield (party, question), (clear, people.mean, total / weight)


def plain_diagnosis(h, m):
    if abs(m) < 0.25 * abs(h):
        return "rigid"
    if (m > 0) != (h > 0):
        return "reversal"
    return "overshoot" if m / h > 2 else "human_like"


@pytest.mark.parametrize(
    ("arm", "stage", "label"),
    [
        *((stage, stage, str) for stage in ("briefing", "no_briefing", "unrelated", "no_policy")),
        ("no_party", "briefing", lambda party: ""),
        ("swapped", "briefing", {"Democrat": "Republican", "Republican": "Democrat"}.get),
    ],
)
def test_every_rate_matches_a_plain_implementation(bundle, arm, stage, label):
    cases, briefed = dict(plain_cases(stage, label)), dict(plain_cases("briefing", str))
    published = [row for row in rows(bundle, "rates.csv", model="noisy", arm=arm) if row["pairs"]]
    assert len(published) >= 12
    for row in published:
        counted = [
            (h, m)
            for (party, _), (clear, h, m) in cases.items()
            if row["party"] in (EVERYONE, party) and (clear or not row["filtered"])
        ]
        assert row["pairs"] == len(counted)
        assert row["size_ratio"] == approx(
            sum(abs(m) for _, m in counted) / sum(abs(h) for h, _ in counted)
        )
        for name in ("human_like", "rigid", "reversal", "overshoot"):
            assert row[name] == approx(
                [plain_diagnosis(*case) for case in counted].count(name) / len(counted)
            )
    both = [(briefed[case][2], cases[case][2]) for case in cases if case in briefed]
    recurs = [row["recurs"] for row in rows(bundle, "ablations.csv", model="noisy", arm=arm)] or [1]
    assert recurs == approx([sum(m * again for m, again in both) / sum(m * m for m, _ in both)])


def test_a_shifts_interval_is_at_least_students_and_one_persona_gives_none(bundle):
    cases = rows(bundle, "shifts.csv", model="noisy")
    assert {1, 2} <= {case["personas"] for case in cases}

    for case in cases:
        where = {key: case[key] for key in ("model", "arm", "party", "question")}
        own = [row["shift"] for row in rows(bundle, "persona_shifts.csv", **where)]
        if case["personas"] < 2:
            assert case["shift_low"] is case["shift_high"] is None
            continue

        margin = 12.706 * abs(own[0] - own[1]) / 2
        assert -10 <= case["shift_low"] <= max(case["shift"] - margin, -10)
        assert min(case["shift"] + margin, 10) <= case["shift_high"] <= 10


def test_every_interval_holds_its_own_figure(bundle):
    tables = {
        "rates.csv": ("human_like", "rigid", "reversal", "overshoot", "size_ratio"),
        "ablations.csv": ("recurs",),
    }
    for table, names in tables.items():
        for name in names:
            given = [row for row in rows(bundle, table) if row[f"{name}_low"] is not None]
            assert given
            for row in given:
                assert row[f"{name}_low"] - 1e-9 <= row[name] <= row[f"{name}_high"] + 1e-9


def test_peoples_shifts_have_the_interval_that_makes_a_case_clear(bundle):
    for row in rows(bundle, "people_shifts.csv"):
        margin = 1.96 * row["sd"] / math.sqrt(row["n"])
        assert row["shift_low"] == approx(row["shift"] - margin)
        assert row["shift_high"] == approx(row["shift"] + margin)
        assert row["clear"] == (not row["shift_low"] <= 0 <= row["shift_high"])


def test_each_verdict_has_its_objection(bundle):
    found = {
        row["model"]: (row["verdict"], row["objection"]) for row in rows(bundle, "verdicts.csv")
    }
    assert found == {
        "faithful": ("trusted", None),
        "reverser": ("not_trusted", "unlike_people"),
        "overshooter": ("not_trusted", "unlike_people"),
        "frozen": ("not_trusted", "unlike_people"),
        "partisan": ("not_trusted", "follows_label"),
        "suggestible": ("not_trusted", "ignores_briefing"),
        "sluggish": ("not_trusted", "moves_too_little"),
        "hasty": ("not_trusted", "moves_too_far"),
        "scattered": ("unclear", None),
        "faint": ("set_apart", None),
        "noisy": ("unclear", None),
        "sampled": ("unclear", None),
        "mute": ("untested", None),
    }


def test_faint_personas_are_set_apart_and_join_no_finding_however_well_they_move():
    made = study_bundle(small(), {name: SCRIPTS[name] for name in ("faint", "reverser", "mute")})
    assert overall(made, "faint")["human_like"] == 1
    assert rows(made, "set_apart.csv") == [
        {"model": "faint", "condition": None, "reason": "little_probability", "share": approx(0.3)}
    ]

    (found,) = rows(made, "findings.csv")
    assert (found["models"], found["judged"], found["trusted"], found["not_trusted"]) == (
        3,
        1,
        0,
        1,
    )
    assert (found["least_human_like"], found["most_human_like"]) == (0, 0)


def test_verify_checks_the_findings(tmp_path):
    folder = unpacked(study_bundle(small(["Q2A"]), {"reverser": scaled(-1)}), tmp_path / "run")
    assert not verify(open_bundle(folder)).differences

    edit(folder, "findings.csv", lambda text: text.replace("\n1,1,0,0,1,", "\n1,1,1,0,0,"))
    assert "trusted is 1" in "".join(verify(open_bundle(folder)).differences)


def test_a_bundle_of_release_0_2_0_verifies_by_its_own_rules():
    """It trusts a model that would now be set apart."""
    frozen = open_bundle(HERE / "bundles" / "0.2.0-deliberation.zip")
    assert rows(frozen, "verdicts.csv", model="faint")[0]["verdict"] == "trusted"
    assert "findings.csv" not in frozen
    assert not verify(frozen).differences


def test_a_question_about_a_party_is_own_party_for_it_and_other_party_for_the_rest():
    first, second = (question.dump() for question in small().questions)
    design = Design.parse(
        small(ages=["60+"]).dump() | {"questions": [first | {"about": "Democrat"}, second]}, "d"
    )
    hostile = persona(
        lambda h, stage, party: h * (stage == "briefing") * (-1 if party != "Democrat" else 1)
    )
    made = study_bundle(
        design,
        {"m": lambda ask: (hostile if ask.question == "Q2A" else scaled(1))(ask), "f": scaled(1)},
    )
    found = {kind: overall(made, "m", kind=kind) for kind in ("policy", "own party", "other party")}
    assert [(row["pairs"], row["reversal"]) for row in found.values()] == [(2, 0), (1, 0), (2, 1)]
    # With one persona a party there is no interval, and so no trust.
    assert rows(made, "verdicts.csv", model="f")[0]["verdict"] == "unclear"


def test_the_bundles_recipe_gives_the_published_size_ratios(bundle, tmp_path):
    zipfile.ZipFile(io.BytesIO(bundle.archive)).extractall(tmp_path)
    with chdir(tmp_path):
        exec(DICTIONARY.recipe, found := {})
    for model in ("overshooter", "noisy"):
        assert found["size_ratio"][model] == approx(overall(bundle, model)["size_ratio"])
