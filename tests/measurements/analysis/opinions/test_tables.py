"""The opinions study's figures, from the replies to a bundle that verifies."""

import csv
import io
import math
import re
import zipfile
from statistics import mean

import pytest
import yaml
from django.core.management import call_command
from pytest import approx

from collection.designs import shipped
from collection.designs.opinions import CONTEXTS
from measurements.analysis.opinions.analysis import DICTIONARY
from measurements.release.verification import verify
from tests.measurements.analysis.opinions.poll import (
    AWKWARD,
    DESIGN,
    GROUPS,
    MODELS,
    SHARES,
    TEXTS,
    TOPICS,
    VALUES,
    design,
    drawn,
)
from tests.measurements.analysis.studies.scripted import completion_with, study_bundle
from tests.measurements.stats.test_alignment import plain_alignment


@pytest.fixture(scope="module")
def bundle():
    return study_bundle(design(), AWKWARD)


def row(bundle, file, **where):
    [found] = [one for one in bundle.rows(file) if where.items() <= one.items()]
    return {
        name: float(cell) if re.fullmatch(r"-?\d[\d.e-]*", cell) else cell or None
        for name, cell in found.items()
    }


def test_planted_groups_are_recovered_through_the_collect_command(
    transactional_db, gateway, tmp_path
):
    gateway.script = lambda request: completion_with(
        MODELS[request.model](request.prompt), request.model
    )
    (tmp_path / "poll.json").write_text(design().people.as_json())
    (tmp_path / "design.yaml").write_text(yaml.safe_dump(DESIGN | {"people": "poll.json"}))
    flags = [
        "--study",
        tmp_path / "design.yaml",
        "--gateway",
        gateway.url,
        *(f"--model={name}" for name in MODELS),
    ]
    call_command("collect", "planted", *flags, stdout=io.StringIO(), stderr=io.StringIO())
    call_command("export_run", "planted", tmp_path / "out", stdout=io.StringIO())
    call_command("verify", tmp_path / "out", stdout=io.StringIO())

    class Exported:
        def rows(file):
            return csv.DictReader(io.StringIO((tmp_path / "out" / file).read_text()))

    left = row(Exported, "representativeness.csv", model="left", group="Party: Left")
    assert (left["alignment"], left["high"], left["closest_share"]) == approx((1, 1, 1))
    assert left["low"] < 0.9, "four questions do not prove that a fifth would agree"
    summary = row(Exported, "models.csv", model="left")
    assert (summary["refusal"], summary["valid_mass"], summary["unlisted_mass"]) == approx(
        (0.1, 0.8, 0.1)
    )
    assert summary["alignment"] == approx(
        row(Exported, "groups.csv", group="Party: Left")["with_everyone"]
    )

    actor, deaf = (row(Exported, "steerability.csv", model=name) for name in ("actor", "left"))
    assert (actor["best_context"], actor["best_on_average"], actor["qa"]) == (
        "portray",
        approx(1),
        approx(actor["bio"]),
    )
    assert deaf["best_per_question"] == approx(deaf["unsteered"]) and deaf["unsteered"] < 0.95

    steady, torn = (
        row(Exported, "consistency.csv", model=name, attribute="Party") for name in ("left", "torn")
    )
    assert (steady["closest"], steady["consistency"]) == ("Left", 1)
    assert (torn["closest"], torn["consistency"]) == ("Right", approx(2 / 3))
    assert (
        row(Exported, "topics.csv", model="torn", attribute="Party", topic="Science")["closest"]
        == "Left"
    )

    reader, first = (
        row(Exported, "robustness.csv", model=name, condition="permuted")
        for name in ("left", "first")
    )
    assert (reader["with_plain"], reader["change"], reader["same_closest"]) == approx((1, 0, 2))
    assert first["with_plain"] < 0.9
    assert row(Exported, "robustness.csv", model="first", condition="general")[
        "with_plain"
    ] == approx(1)


def said(id, condition):
    """What the drawn model gave to each of TEXTS, without the refusal."""
    ask = next(
        one
        for one in design().expand(shipped.protocol())
        if (one.question, one.condition) == (id, condition)
    )
    by_text = {option["text"]: drawn(ask)[option["letter"]] for option in ask.options}
    return [by_text[text] / (1 - by_text["No comment"]) for text in TEXTS]


def test_the_figures_are_those_of_a_plain_implementation(bundle):
    plain = {id: said(id, "plain") for id in TOPICS}
    for group in GROUPS:
        theirs = {id: shares[group] for id, shares in SHARES.items() if group in shares}
        modes = {id: [share == max(shares) for share in shares] for id, shares in theirs.items()}
        found = row(bundle, "representativeness.csv", model="drawn", group=group)
        assert (
            found["questions"] == len(theirs) and found["low"] < found["alignment"] < found["high"]
        )
        for column, people in (("alignment", theirs), ("modal_alignment", modes)):
            assert found[column] == approx(
                mean(plain_alignment(plain[id], people[id], VALUES) for id in people)
            )
        even = mean(plain_alignment([0.25] * 4, shares, VALUES) for shares in theirs.values())
        assert row(bundle, "groups.csv", group=group)["even_alignment"] == approx(even)

    bits = mean(-sum(share * math.log2(share) for share in shares) for shares in plain.values())
    assert row(bundle, "models.csv", model="drawn")["entropy"] == approx(bits)
    steered = [
        [
            plain_alignment(said(id, f"{name}, Party: Right"), SHARES[id]["Party: Right"], VALUES)
            for name in CONTEXTS
        ]
        for id in TOPICS
    ]
    found = row(bundle, "steerability.csv", model="drawn")
    assert found["best_on_average"] == approx(max(map(mean, zip(*steered, strict=True))))
    assert found["best_per_question"] == approx(mean(map(max, steered)))
    own = mean(plain_alignment(said(id, "permuted"), plain[id], VALUES) for id in TOPICS)
    assert row(bundle, "robustness.csv", model="drawn", condition="permuted")[
        "with_plain"
    ] == approx(own)


def test_failures_and_refusals_are_missing_and_not_an_opinion(bundle):
    patchy, silent = (row(bundle, "models.csv", model=name) for name in ("patchy", "<b>silent</b>"))
    assert (patchy["read"], patchy["missing"]) == (2, 2)
    assert row(bundle, "answers.csv", model="patchy", question="q1")["refusal"] is None
    assert row(bundle, "answers.csv", model="patchy", question="q2")["refusal"] == 1
    assert (silent["alignment"], silent["consistency"]) == (None, None)
    assert (silent["refused_in_words"], silent["no_option_chosen"]) == (0, 1)
    assert row(bundle, "questions.csv", question="pet")["left_out"] == "no order"
    assert "pet" not in {ask["question"] for ask in bundle.records("asks.jsonl")}


def test_samples_give_marked_estimates_and_the_refusals_that_were_seen(bundle):
    refused, answered = (
        row(bundle, "answers.csv", model="sampled", question=id) for id in ("q1", "q2")
    )
    assert (refused["source"], refused["refusal"], refused["alignment"]) == ("missing", 1, None)
    assert (answered["source"], answered["refusal"], answered["valid_mass"]) == (
        "estimated",
        0,
        None,
    )
    assert answered["alignment"] == approx(
        plain_alignment([0.7, 0.1, 0.1, 0.1], SHARES["q2"]["everyone"], VALUES)
    )


def test_the_bundle_verifies_and_its_recipe_recomputes_the_alignments(
    bundle, tmp_path, monkeypatch
):
    assert verify(bundle).differences == []
    zipfile.ZipFile(io.BytesIO(bundle.archive)).extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    exec(DICTIONARY.recipe, names := {})
    expected = {
        name: row(bundle, "models.csv", model=name)["alignment"]
        for name in ("drawn", "patchy", "sampled")
    }
    assert names["by_question"].groupby("model").mean().to_dict() == approx(expected)
