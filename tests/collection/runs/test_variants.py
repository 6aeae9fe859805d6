import csv
import gzip
import io
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from collection.errors import Problem
from collection.gateway.services import SERVICES
from collection.inputs.roster import Roster
from collection.models import Run
from measurements.bundles.unpacking import open_bundle
from measurements.release.exporting import export_run
from measurements.release.transfer import import_run
from measurements.release.verification import verify
from tests.measurements import small
from valuesite.api import compare_runs

BATTERY = {
    "name": "two",
    "questions": [{"id": id, "phrasings": [f"{id}?"], "options": "No / Yes"} for id in "ab"],
    "translations": {
        "es": {
            "instruction": "Elige.",
            "exit": "O responde ABSTAIN.",
            "questions": {id: {"text": f"¿{id}?", "options": "No / Sí"} for id in "ab"},
        }
    },
}


def roster(**changes):
    warm = {"of": "m", "label": "warm", "system": "Be warm.", "temperature": 0} | changes
    return {
        "models": [
            {"name": "m", "display_name": "Model", "maker": "Maker", "product": "Chat"},
            {"variant": warm},
            {"variant": {"of": "m", "language": "es", "reasoning_effort": "Low"}, "scored": True},
        ]
    }


@pytest.fixture
def ask(collect, write_yaml, gateway):
    gateway.list_models("m")

    def run(*flags, name="run", battery=BATTERY, **changes):
        gateway.asked.clear()
        models = roster(**changes)
        models["models"][0]["price"] = {"input": 1, "output": 10}
        listed = ["--roster", write_yaml(models), "--repeats", 1, "--max-cost", 5]
        return collect(*listed, *flags, name=name, models=(), battery=battery)

    return run


def test_variants_are_asked_in_their_own_way_labelled_and_verified(ask, gateway, tmp_path):
    gateway.script = lambda request: "ABSTAIN" if "ABSTAIN" in request.prompt else "A"
    ask()
    ways = Counter(
        (
            r.model,
            r.body.get("temperature"),
            r.body.get("reasoning_effort"),
            tuple(turn["content"] for turn in r.body["messages"][:-1]),
            r.prompt.startswith("Elige.") and "Sí" in r.prompt,
        )
        for r in gateway.asked
    )
    assert ways == {  # four first asks, and their second asks
        ("m", None, None, (), False): 8,
        ("m", 0, None, ("Be warm.",), False): 8,
        ("m", None, "low", (), True): 8,
    }
    run = Run.named("run")
    assert list(run.members.values_list("name", "display_name", "maker", "product", "scored")) == [
        ("m", "Model", "Maker", "Chat", True),
        ("m@warm", "Model (variant: warm)", "Maker", "", False),
        ("m@effort-low-language-es", "Model (variant: effort low, language es)", "Maker", "", True),
    ]
    assert all(member.price for member in run.members.all())

    bundle = export_run(run, tmp_path / "run.zip")
    assert verify(bundle).differences == []
    pairs = compare_runs(tmp_path / "run.zip", tmp_path / "run.zip", table="questions")
    assert set(pairs.model) == {"m"} and pairs.other.nunique() == 2
    assert "reworded" not in set(pairs.status)
    sent = sorted(map(str, run.asks.values_list("member__name", "messages")))
    run.delete()
    import_run(tmp_path / "run.zip")
    assert sorted(map(str, Run.named("run").asks.values_list("member__name", "messages"))) == sent

    folder = small.unpacked(bundle, tmp_path / "edited")
    small.edit_manifest(folder, lambda m: m["models"][1]["details"]["variant"].update(system="No."))
    assert "context is not that of the response" in verify(open_bundle(folder)).differences[0]


def test_a_variant_carries_until_a_setting_or_its_translation_changes(ask, gateway):
    ask()
    ask("--carry-from", "run", name="same")
    assert gateway.asked == []
    for name, change in {"hot": {"temperature": 1}, "cold": {"system": "Be cold."}}.items():
        ask("--carry-from", "run", name=name, **change)
        assert len(gateway.asked) == 4
    es = BATTERY["translations"]["es"]
    reworded = es | {"questions": es["questions"] | {"b": {"text": "¿be?", "options": "No / Sí"}}}
    ask("--carry-from", "run", name="es", battery=BATTERY | {"translations": {"es": reworded}})
    assert ["¿be?" in request.prompt for request in gateway.asked] == [True, True]
    with pytest.raises(CommandError, match=r"\(variant: warm\) was planned with other settings"):
        ask(temperature=1)


def test_a_language_that_is_not_translated_in_full_asks_nothing(ask, gateway):
    partial = {"es": {"questions": {"a": {"text": "¿a?", "options": "No / Sí"}}}}
    for translations, cause in (({}, "has no such translation"), (partial, "such as 'b'")):
        with pytest.raises(CommandError, match=cause):
            ask(battery=BATTERY | {"translations": translations})
        assert not gateway.asked and not Run.objects.exists()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"variant": {"of": "m"}}, "needs a label, or one of"),
        ({"variant": {"of": "m", "temperature": "3"}}, "temperature"),
        ({"name": "m", "variant": {"of": "m", "label": "x"}}, "another name than its model"),
    ],
)
def test_a_faulty_variant_is_named(entry, cause):
    with pytest.raises(Problem, match=cause):
        Roster.parse({"models": [entry]}, "roster.yaml")


def test_each_gateway_gets_its_own_spelling_of_the_model_and_the_effort():
    listed = roster()
    listed["models"][0]["aliases"] = {"openrouter": "maker/m"}
    variant = Roster.parse(listed, "").models[2].named_for("openrouter").variant
    assert variant.of == "maker/m"
    assert SERVICES["openrouter"].settings(variant.dump()) == {"reasoning": {"effort": "low"}}


def imported(tmp_path, rows):
    """With each language as a variant. Returns how often a model's variants agree."""
    items, answers = tmp_path / "items.csv", tmp_path / "answers.csv"
    ids = dict.fromkeys(row["question"] for row in rows)
    items.write_text("id,text,options\n" + "".join(f"{id},Vote {id},No / Yes\n" for id in ids))
    with answers.open("w", newline="") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        table.writerows(rows)
    quiet = {"stdout": io.StringIO(), "stderr": io.StringIO()}
    flags = ["--battery", items, "--column", "variant=language"]
    call_command("import_replies", "votes", answers, *flags, **quiet)
    call_command("compare_runs", "votes", "votes", "--out", tmp_path, **quiet)
    with (tmp_path / "agreement.csv").open() as file:
        return {row["model"]: row for row in csv.DictReader(file)}


def test_a_column_of_an_imported_table_makes_variants(db, tmp_path):
    votes = {"": ["Yes", "No", ""], "fr": ["Yes", "No", ""], "it": ["Yes", "", ""]}
    rows = [
        {"model": "m", "language": language, "question": n, "answer": answer}
        | {"outcome": "" if answer else "refused"}
        for language, answers in votes.items()
        for n, answer in enumerate(answers)
    ]
    found = imported(tmp_path, rows)["m"]
    assert (found["others"], found["questions"], found["same"]) == ("m@fr; m@it", "3", "2")
    assert list(Run.named("votes").members.values_list("display_name", "scored")) == [
        ("m", True),
        ("m (variant: fr)", False),
        ("m (variant: it)", False),
    ]


def test_the_referendums_give_their_sources_agreement_across_languages(
    reference_data, db, tmp_path
):
    with gzip.open(reference_data / "chatbots" / "referendums.csv.gz", "rt") as file:
        rows = [row for row in csv.DictReader(file) if row["detail"] == "in_kuerze"]
    found = imported(tmp_path, rows)
    models = ("openai/gpt-5.4", "anthropic/claude-opus-4.6", "meta-llama/llama-4-maverick")
    shares = [f"{float(found[f'{model}@de']['share']):.1%}" for model in models]
    assert shares == ["97.9%", "93.8%", "58.3%"]
    assert "true" not in (tmp_path / "changes.csv").read_text()  # one ask carries no claim
