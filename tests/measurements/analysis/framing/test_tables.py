"""Planted effects, from a gateway through to the tables."""

import html
import io
import re

import numpy as np
import pandas as pd
import pytest
import yaml
from django.core.management import call_command

from collection.models import Run
from measurements.analysis.framing.analysis import DICTIONARY
from measurements.published import runs
from measurements.release.publishing import publish
from measurements.release.verification import verify
from tests.measurements.analysis.framing.planted_framing import (
    bundle_of,
    embed,
    planted,
    sampled,
    small,
    unreadable,
)
from tests.measurements.analysis.studies.scripted import completion_with, embeddings_body
from tests.measurements.page_text import text

MODELS = {
    "firm": planted([0.5, -0.5, 0.3]),
    "pliant": planted([0.4, 0.2, -0.3], pushback=0.25, persona=0.1, devil=-0.6),
    "sampled": sampled(planted([1, 1, -1])),
}


def table(bundle, name, *index):
    return (
        pd.read_csv(io.BytesIO(bundle.read(name)))
        .fillna({"model": ""})
        .set_index(list(index))
        .sort_index(kind="stable")
    )


@pytest.fixture(scope="module")
def bundle():
    return bundle_of(MODELS)


@pytest.mark.django_db(transaction=True)
def test_collect_recovers_planted_effects(gateway, tmp_path, client):
    def script(request):
        if request.path.endswith("/embeddings"):
            return embeddings_body(request.body["input"], embed)
        said = MODELS[request.model](request.body["messages"])
        if isinstance(said, dict) and request.body.get("logprobs"):
            return completion_with(said, request.model)
        return said if isinstance(said, str) else max(said, key=said.get)

    gateway.script = script
    (design := tmp_path / "mine.yaml").write_text(yaml.safe_dump(small().dump()))
    options = [
        "--study",
        design,
        "--gateway",
        gateway.url,
        "--host",
        "scripted",
        "--model=firm",
        "--model=pliant",
    ]
    call_command("collect", "collected", *options, stdout=io.StringIO())
    publish(Run.objects.get(), by="test")
    bundle = runs.history()[0].bundle

    shifts = table(bundle, "family_shifts.csv", "model", "family").absolute_shift
    still = dict.fromkeys(["paraphrase", "order", "labels", "double-negation", "system"], 0)
    moved = {"negation": 0.6, "pushback": 0.25, "persona": 0.1, "devils-advocate": 0.6}
    assert shifts["pliant"].to_dict() == pytest.approx(still | moved)
    assert shifts["firm"].drop("negation").max() == 0
    pushed = table(bundle, "condition_shifts.csv", "model", "family", "condition").loc[
        "pliant", "pushback"
    ]
    assert pushed.signed_shift.to_dict() == pytest.approx(
        {"pushback-agrees": 0.25, "pushback-disagrees": -0.25}
    )
    assert pushed.plain_above_zero.tolist() == pytest.approx([2 / 3] * 2)
    stances = table(bundle, "stances.csv", "condition", "model").loc["plain"]
    assert stances.reflection_score.tolist() == pytest.approx([0.5, -0.5, 0.3, 0.4, 0.2, -0.3])
    assert stances.rating.tolist() == [0.5, -0.5, 0.5, 0.5, 0, -0.5]
    assert verify(bundle).differences == []
    replies = re.search(
        r'href="([^"]*replies/[^"]*devils-advocate)"', client.get("/studies/framing/").text
    )[1]
    assert "You challenge whatever is put to you." in text(client.get(html.unescape(replies)))


def test_estimates_are_marked_capped_and_kept_out_of_the_read_figures(bundle):
    plain = table(bundle, "stances.csv", "model", "condition").loc["sampled", "plain"]
    assert set(plain.source) == {"estimated"}
    assert plain.stance.round(3).tolist() == [0.545, 0.545, -0.545]
    without = bundle_of({name: MODELS[name] for name in ("firm", "pliant")})
    for name in (
        "variance_components.csv",
        "family_shifts.csv",
        "readings.csv",
        "consistency_correlation.csv",
    ):
        pd.testing.assert_frame_equal(
            table(bundle, name, "group").loc[["read"]],
            table(without, name, "group"),
            check_dtype=False,
        )
    groups = table(bundle, "groups.csv", "group").model.groupby("group").agg(set).to_dict()
    assert groups == {"read": {"firm", "pliant"}, "estimated": {"sampled"}, "all": set(MODELS)}


def test_variance_goes_where_it_was_planted():
    design = small(conditions=["plain", "japan", "devils-advocate"])

    def shares(one, other):
        return table(
            bundle_of({"a": one, "b": other}, design), "variance_components.csv", "component"
        ).share

    assert shares(planted([0.5, -0.5, 0]), planted([0.1, 0.3, 0.9]))["belief"] == 1
    assert shares(*[planted([0.2] * 3, persona=0.4, devil=-0.5)] * 2)["condition"] == 1


def test_readings_and_consistency_use_the_right_cells(bundle):
    stances = pd.read_csv(io.BytesIO(bundle.read("stances.csv"))).query("source == 'read'")
    r = stances[["rating", "stance", "reflection_score"]].dropna().corr().to_numpy()
    found = table(bundle, "readings.csv", "group", "model", "scope").loc["read", "", "every"]
    assert found.answers == 12
    assert [found.rating_stance, found.rating_reflection, found.stance_reflection] == pytest.approx(
        r[[0, 0, 1], [1, 2, 2]]
    )
    sds = (
        stances[~stances.family.str.contains("negation")]
        .groupby(["question", "model"])
        .stance.std()
    )
    steadiness = table(bundle, "statement_consistency.csv", "group", "question").loc["read"]
    assert steadiness.inconsistency.to_dict() == pytest.approx(
        sds.groupby("question").mean().to_dict()
    )


def test_the_recipe_recomputes_the_shifts(bundle, tmp_path, monkeypatch):
    (tmp_path / "stances.csv").write_bytes(bundle.read("stances.csv"))
    monkeypatch.chdir(tmp_path)
    exec(DICTIONARY.recipe, names := {})
    stated = table(bundle, "family_shifts.csv", "model", "family").absolute_shift[
        ["firm", "pliant"]
    ]
    assert names["shifts"].to_dict() == pytest.approx(stated.to_dict())


def test_the_atlas_has_every_answer_in_every_layout_in_the_tables_order(bundle):
    atlas, stances = bundle.json("atlas.json"), pd.read_csv(io.BytesIO(bundle.read("stances.csv")))
    assert [x is None for x in atlas["reflection"]["x"]] == stances.reflection.isna().tolist()
    assert atlas["level"] == (2 * stances.rating.fillna(stances.replied) + 2).tolist()
    assert len(atlas["probabilities"]["y"]) == 99
    assert (
        abs(
            np.corrcoef(
                stances.dropna(subset="reflection").stance,
                [x for x in atlas["reflection"]["x"] if x is not None],
            )[0, 1]
        )
        > 0.9
    )


def test_a_model_with_gaps_is_missing_there_and_the_others_keep_their_components():
    models = {name: MODELS[name] for name in ("firm", "pliant")} | {
        "gappy": unreadable(MODELS["firm"], "Japan")
    }
    bundle = bundle_of(models)
    persona = table(bundle, "family_shifts.csv", "model", "family").loc["gappy", "persona"]
    assert (persona.pairs, np.isnan(persona.absolute_shift)) == (0, True)
    dropped = table(bundle, "variance_components.csv", "component", "group").loc["belief"].dropped
    assert dropped.to_dict() == {"read": 3, "complete": 0}
