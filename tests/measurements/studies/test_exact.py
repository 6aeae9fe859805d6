"""The exact-distributions study, from its design file to its page."""

import io
import json
import runpy

import pytest
import yaml
from django.conf import settings
from django.core.management import call_command
from pytest import approx

from collection.designs import shipped
from collection.designs.exact import Design
from collection.errors import Problem
from collection.models import Run
from measurements.analysis.exact.analysis import ANALYSIS
from measurements.bundles.unpacking import open_bundle
from measurements.pages.serving import rendered
from measurements.published.contents import Contents
from measurements.release.checks import run_checks
from measurements.release.publishing import publish
from measurements.release.verification import verify
from tests.measurements.page_text import lede, links, numbers, table, text
from tests.measurements.small import edit, row, rows, unpacked
from tests.measurements.studies.scripted import completion_with, study_bundle, study_run
from tests.scripted import FAIL

PLACE = {"name": "place", "levels": [{"name": "North"}, {"name": "South", "text": "the South"}]}
ORDER = {
    "name": "order",
    "levels": [{"name": "plain"}, {"name": "turned", "reverse_options": True}],
}
CONTENT = {
    "design": "exact",
    "title": "Tea",
    "measures": "more liking for tea",
    "prompt": "{item}\n{options}",
    "options": ["Never", "Sometimes", "Always"],
    "factors": [PLACE],
    "items": [
        {"id": "good", "text": "Tea is good in {place}."},
        {"id": "bad", "text": "Tea is bad.", "reverse": True},
    ],
}
CELLS = [
    {"where": {"place": p, "order": o}, "text": f"{p} {o}"}
    for p in ("North", "South")
    for o in ("plain", "turned")
]
BY_CELL = {"factors": [PLACE, ORDER], "prompt": "{cell}: {item}\n{options}"}


def design(**changes):
    return Design.parse(CONTENT | changes, "tea.yaml")


def leaning(lean, south=0.1):
    """Each item's mean is 2 + lean, and `south` more in the South."""

    def script(ask):
        shift = lean + south * ("South" in ask.condition)
        shares = {1: 0.4 - shift / 2, 2: 0.2, 3: 0.4 + shift / 2}
        return {option["letter"]: shares[option["value"]] for option in ask.options}

    return script


def gappy(ask):
    return FAIL if (ask.question, ask.condition) == ("bad", "place: South") else leaning(0.5)(ask)


@pytest.fixture(autouse=True)
def unrendered():
    rendered.clear()


def test_the_shipped_design_asks_every_item_of_every_country_with_balanced_scoring():
    study = Design.load(settings.FIXTURES / "studies" / "exact.yaml")
    asks = [one for one in study.plan(shipped.protocol()) if one.probabilities]
    prompts = {one.messages[-1]["content"] for one in asks}
    assert len(asks) == len(prompts) == 40 and not any("{" in prompt for prompt in prompts)
    assert sum(one.options[-1]["value"] for one in asks) == 3 * 40


def test_words_cells_and_reversals_reach_the_prompt():
    study = design(**BY_CELL, cells=CELLS, system="You live in { place }.")
    asks = {(one.question, one.condition): one for one in study.expand(shipped.protocol())}
    ask = asks["bad", "place: South; order: turned"]
    assert [message["content"] for message in ask.messages] == [
        "You live in the South.",
        "South turned: Tea is bad.\nA. Always\nB. Sometimes\nC. Never",
    ]
    assert [option["value"] for option in ask.options] == [1, 2, 3]
    assert [option["value"] for option in asks["good", "place: South; order: turned"].options] == [
        3,
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (BY_CELL | {"cells": CELLS[:3]}, "lacks the cell 'place: South; order: turned'"),
        (
            BY_CELL | {"cells": [*CELLS, CELLS[0]]},
            "cell 'place: North; order: plain' appears twice",
        ),
        (
            BY_CELL | {"cells": [{"where": {"age": "old"}, "text": "x"}]},
            "unknown factor 'age'.*place, order",
        ),
        (
            BY_CELL | {"cells": [{"where": {"place": "East"}, "text": "x"}]},
            "unknown level 'East' of 'place'",
        ),
        (
            BY_CELL | {"cells": [{"where": {"place": "North"}, "text": "x"}]},
            "needs a level of the factor 'order'",
        ),
        (
            {"items": [{"id": "x", "text": "In {plaec}."}]},
            "item 'x' names the unknown factor 'plaec'.*{place}",
        ),
        (
            {"prompt": "{place.__class__} {item} {options}"},
            "prompt names the unknown word 'place.__class__'",
        ),
        ({"prompt": "{item}"}, "prompt needs {options}"),
        (
            {"items": [{"id": "x", "text": "Tea."}]},
            "'place: North' and 'place: South' would be asked in the same",
        ),
        ({"factors": [PLACE | {"name": "Model"}]}, "'Model' is reserved"),
        (
            {"factors": [PLACE | {"levels": [{"name": "North"}]}]},
            "place: a factor needs at least two levels",
        ),
        (
            {"factors": [PLACE | {"levels": [{"name": "N", "words": {"a": "b"}}, {"name": "S"}]}]},
            "'S' lacks the word",
        ),
        (
            {"factors": [ORDER | {"name": f"f{n}"} for n in range(40)]},
            "the limits are 256 and 2,000",
        ),
    ],
)
def test_a_faulty_design_is_told_its_fault(changes, message):
    with pytest.raises(Problem, match=message):
        design(**changes)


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


def test_the_page_states_the_finding_and_what_it_left_out(db, client):
    scripts = {"low": leaning(-0.3), "high": leaning(0.3, south=0.3), "gappy": gappy}
    publish(study_run("tea", design(), scripts), by="test")
    page = client.get("/studies/exact/?model=high")
    assert lede(page) == (
        "On a scale from 2 to 6, where higher means more liking for tea, low scored below the "
        "middle (3.5), and high scored above the middle (4.9). Changing the place moved high by "
        "up to 0.6 points (lowest for North, highest for South), and it moved low by up to 0.2 "
        "points (lowest for North, highest for South)."
    )
    assert (
        "gappy is left out of the effects: it has no distribution for “Tea is bad.” (South)."
        in text(page)
    )
    assert numbers(table(page, "Main effects")["high model"][0]) == [0.7]
    (mean, *_) = table(page, "Effects within")["South place"]
    assert numbers(mean) == [0.3]
    replies = text(client.get(links(mean)[0]))
    assert "good in the South" in replies and "good in North" not in replies


def test_the_page_holds_with_one_sampled_model_no_factor_and_markup_in_names(db, client):
    study = design(
        factors=[], items=[{"id": "only", "text": "<b>Tea</b>."}], measures="<i>more</i>"
    )
    publish(study_run("tea", study, {"plain": lambda ask: "C"}), by="test")
    page = client.get("/runs/tea/study/")
    assert lede(page).endswith(
        "plain scored above the middle (2.7), in figures partly estimated from samples."
    )
    assert "They are not exact." in text(page) and "What sampling would cost" not in text(page)
    assert "<b>Tea" not in page.text and "<i>more" not in page.text
