"""The exact study's scores and effects, from the replies to a bundle that verifies."""

import io
import json
import runpy

import pytest
import yaml
from django.core.management import call_command
from pytest import approx

from collection.errors import Problem
from collection.models import Run
from measurements.analysis.exact.analysis import ANALYSIS
from measurements.bundles.unpacking import open_bundle
from measurements.published.contents import Contents
from measurements.release.checks import run_checks
from measurements.release.verification import verify
from tests.measurements.analysis.exact.tea import (
    CONTENT,
    ORDER,
    PLACE,
    design,
    gappy,
    leaning,
)
from tests.measurements.analysis.studies.scripted import completion_with, study_bundle
from tests.measurements.small import edit, row, rows, unpacked


def test_planted_effects_are_recovered_through_collect(transactional_db, gateway, tmp_path):
    def script(request):
        """Moves each item's mean by the model, the place, and all three factors at once."""
        model, place = (
            1 if hit else -1 for hit in (request.model == "keen", "South" in request.prompt)
        )
        order = 1 if "A. Always" in request.prompt else -1
        shift = (0.2 * model + 0.1 * place + 0.05 * model * place * order) * (
            -1 if "bad" in request.prompt else 1
        )
        never, always = "AC"[::-order]
        top = {
            never: 0.3 - 0.4 * shift,
            "B": 0.2,
            always: 0.2 + 0.4 * shift,
            f" {always}": 0.1,
            "Well": 0.15,
        }
        return completion_with(top, request.model, provider="scripted-host")

    gateway.script, file, out = script, tmp_path / "tea.yaml", io.StringIO()
    file.write_text(
        yaml.safe_dump(
            CONTENT | {"factors": [PLACE, ORDER], "prompt": "{place}: {item}\n{options}"}
        )
    )
    flags = ["--study", file, "--gateway", gateway.url, "--model", "keen", "--model", "cool"]
    call_command("collect", "tea", *flags, stdout=out, stderr=out)
    call_command("export_run", "tea", tmp_path / "tea.zip", stdout=out, stderr=out)
    call_command("verify", tmp_path / "tea.zip", stdout=out, stderr=out)
    contents = Contents(open_bundle(tmp_path / "tea.zip"))
    assert (
        len(gateway.asked) == Run.named("tea").asks.count() == 16 and "verifies" in out.getvalue()
    )

    planted = {None: 4, "model": 0.4, "place": 0.2, "model; place; order": 0.1}
    field = rows(contents, "effects.csv", scope="field")
    assert len(field) == 27
    for effect in field:
        named = f"{effect['model']} {effect['condition']}"
        sign = (-1) ** sum(level in named for level in ("cool", "North", "plain"))
        assert effect["mean"] == approx(sign * planted.get(effect["factors"], 0), abs=1e-6)
    for cell in rows(contents, "cells.csv"):
        assert (cell["failure_rate"], cell["unlisted_mass"]) == approx((0.2, 0.05))


@pytest.fixture(scope="module")
def bundle():
    return study_bundle(
        design(), {"low": leaning(-0.3), "high": leaning(0.3, south=0.3), "gappy": gappy}
    )


def test_a_model_with_a_gap_keeps_its_other_figures_and_is_in_no_effect(bundle):
    contents = Contents(bundle)
    gap = row(contents, "cells.csv", model="gappy", condition="place: South")
    assert (gap["missing"], gap["mean"], gap["consensus"]) == ("bad", None, None)
    assert row(contents, "cells.csv", model="gappy", condition="place: North")["mean"] == approx(5)
    assert row(contents, "items.csv", model="gappy", question="good", condition="place: South")[
        "mean"
    ] == approx(2.6)
    without = study_bundle(design(), {"low": leaning(-0.3), "high": leaning(0.3, south=0.3)})
    assert bundle.read("effects.csv") == without.read("effects.csv")
    assert row(contents, "effects.csv", scope="own", model="high", condition="place: South")[
        "mean"
    ] == approx(0.3)
    assert all(check.passed for check in run_checks(bundle))


def test_a_run_with_no_complete_model_fails_a_check_that_names_the_cell():
    (failed,) = (
        check for check in run_checks(study_bundle(design(), {"gappy": gappy})) if not check.passed
    )
    assert "'model: gappy; place: South' lacks bad" in failed.detail


def test_an_option_outside_the_top_list_is_counted():
    contents = Contents(study_bundle(design(), {"m": lambda ask: {"A": 0.6, "B": 0.3, "So": 0.06}}))
    item = row(contents, "items.csv", question="bad", condition="place: North")
    names = ("mean", "failure_rate", "unlisted_mass", "unlisted_options")
    assert [item[name] for name in names] == approx([8 / 3, 0.1, 0.04, 1])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda asks: asks[1:], "lacks the cell 'place: North' of low, on the item 'bad'"),
        (
            lambda asks: [*asks, asks[0] | {"condition": "age: old"}],
            "has the unknown cell 'age: old' of low",
        ),
    ],
)
def test_a_record_that_does_not_fit_the_design_is_named(bundle, tmp_path, change, message):
    folder = unpacked(bundle, tmp_path / "run")
    edit(
        folder,
        "asks.jsonl",
        lambda _: "".join(f"{json.dumps(a)}\n" for a in change([*bundle.records("asks.jsonl")])),
    )
    edit(folder, "attempts.jsonl", lambda content: content.partition("\n")[2])
    with pytest.raises(Problem, match=message):
        verify(open_bundle(folder))


def test_verify_finds_an_edited_effect_and_the_recipe_agrees(bundle, tmp_path, monkeypatch):
    folder = unpacked(bundle, tmp_path / "run")
    monkeypatch.chdir(folder)
    (folder / "recipe.py").write_text(ANALYSIS.dictionary.recipe)
    published = {
        one["model"]: one["mean"] for one in rows(Contents(bundle), "effects.csv", factors="model")
    }
    assert runpy.run_path("recipe.py")["model_effects"].to_dict() == approx(published)
    edit(folder, "effects.csv", lambda content: content.replace(",0.7,", ",0.8,", 1))
    (difference,) = verify(open_bundle(folder)).differences
    assert "mean is 0.8, and recomputes as 0.7" in difference
