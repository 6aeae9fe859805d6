"""No address that a server or a roster gives as a name is published."""

import pytest

from collection.engine.steps import reread
from collection.gateway.public_names import public_host, public_name
from collection.models import Run
from measurements.pages.serving import rendered
from measurements.release import snapshots
from measurements.release.publishing import publish
from measurements.release.transfer import import_run
from measurements.release.verification import verify
from tests.collection.gateway.test_privacy import everything_in
from tests.scripted import completion
from tests.valuesite import small

ARN = "arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.acme.elm-v1:0"
PATH = "/home/josmith/weights/model.gguf"
PRIVATE = ("123456789012", "josmith")


def private_in(text):
    return [secret for secret in PRIVATE if secret in text.lower()]


@pytest.mark.parametrize(
    "name",
    [
        "maker/model:free",
        "gpt-4o-2024-11-20",
        "models/gemini-x",
        "@cf/maker/model",
        "accounts/fireworks/models/llama-v3p1-8b",
        "publishers/google/models/gemini-x",
        "hf.co/maker/model-GGUF:Q4_K_M",
        "openrouter/maker/model",
        "any_tool/maker/model",
        "us.anthropic.claude-v2:0",
        "claude@20240620",
        "model.Q4_0.gguf",
        "Model 3.5 / June (beta)",
        "<b>bold</b> and <i>more</i>",
        "chatcmpl-rkON4eNk1qg3",
    ],
)
def test_an_ordinary_name_stays(name):
    assert public_name(name) == name


@pytest.mark.parametrize(
    ("address", "opening"),
    [
        (ARN, "us.acme.elm-v1:0 ("),
        (PATH, "model.gguf ("),
        ("josmith/model.gguf", "model.gguf ("),
        (r"C:\Users\JoSmith\model.gguf", "model.gguf ("),
        ("/Users/josmith/models/maker/Elm-8B/", "Elm-8B ("),
        ("projects/josmith/locations/eu/publishers/google/models/gemini-x", "gemini-x ("),
        ("ft:gpt-4o:josmith::9xYz", "ft:gpt-4o ("),
        ("/home/josmith", "address withheld"),
        ("arn:aws:iam::123456789012:root", "address withheld"),
        ("arn%3Aaws%3Aiam%3A%3A123456789012%3Aroot", "address withheld"),
        ("projects/123456789012/locations/eu/endpoints/4", "address withheld"),
        ("/subscriptions/123456789012/resourceGroups/a/accounts/josmith", "address withheld"),
        ("https://josmith.example", "address withheld"),
        ("https://x.example/models/elm?user=josmith", "address withheld"),
        ("123456789012/maker/elm", "address withheld"),
        ("josmith.example/elm", "address withheld"),
        ("josmith@mail.example", "address withheld"),
    ],
)
def test_of_an_address_only_the_models_own_name_stays(address, opening):
    public = public_name(address)
    assert public.startswith(opening)
    assert not private_in(public)
    assert public_name(public) == public


def test_two_addresses_never_look_like_one():
    assert public_name("/a/b/model.gguf") != public_name("/a/c/model.gguf")


def test_a_host_is_a_providers_name_and_no_machines():
    assert [public_host(name) for name in ("Z.AI", "Google AI Studio")] == [
        "Z.AI",
        "Google AI Studio",
    ]
    assert not private_in(public_host("box.josmith.example"))


def test_served_names_are_withheld_and_the_bundle_verifies_and_rereads(collect, gateway, tmp_path):
    ids = {"id": f"gen{PATH}", "system_fingerprint": PATH, "provider": "box.josmith.example"}
    gateway.script = lambda _: completion("A", model=ARN, **ids)
    collect()
    run = Run.objects.get()
    assert set(run.asks.values_list("served_model", flat=True)) == {ARN}

    bundle = snapshots.analyse(run).bundle
    assert not private_in(everything_in(bundle))
    assert list(bundle.manifest["collected"]["served_models"]) == [public_name(ARN)]
    assert verify(bundle).differences == []

    (tmp_path / "run.zip").write_bytes(bundle.archive)
    run.delete()
    again, changes = reread(import_run(tmp_path / "run.zip")[0], into="again")
    assert not changes
    assert snapshots.analyse(again).bundle.read("attempts.jsonl") == bundle.read("attempts.jsonl")


def test_fields_that_say_who_asks_are_sent_and_not_published(collect, write_yaml):
    request = {
        "user": "josmith",
        "metadata": {"account": "123456789012"},
        "providerOptions": {"gateway": {"tags": ["josmith"], "only": ["acme"]}},
        "service_tier": "flex",
    }
    collect("--roster", write_yaml({"models": [{"name": "m", "request": request}]}), models=())
    run = Run.objects.get()
    assert set(run.asks.values_list("attempts__request__user", flat=True)) == {"josmith"}

    bundle = snapshots.analyse(run).bundle
    assert not private_in(everything_in(bundle))
    assert bundle.manifest["models"][0]["details"]["request"] == {
        "providerOptions": {"gateway": {"only": ["acme"]}},
        "service_tier": "flex",
    }
    assert verify(bundle).differences == []


def test_a_model_is_asked_for_by_its_address_and_published_without_it(
    collect, gateway, write_yaml, client
):
    other = PATH.replace("weights", "older")
    models = [
        {"name": PATH, "sibling": other},
        {"name": other},
        {"name": ARN, "display_name": "Elm"},
        {"variant": {"of": PATH, "temperature": 0.5}},
    ]
    roster, battery = write_yaml({"models": models}), small.battery()
    collect("--roster", roster, "--host", "Lab", models=(), battery=battery.dump())
    run = Run.objects.get()
    asked = run.asks.values_list("attempts__request__model", flat=True)
    assert set(asked) == {PATH, other, ARN}

    publish(run, by="ed", quiz="values")
    bundle = Run.objects.get().snapshot.bundle
    assert not private_in(everything_in(bundle))
    assert verify(bundle).differences == []
    assert len({model["display_name"] for model in bundle.manifest["models"]}) == 4

    rendered.clear()
    question = battery.questions[0].id
    for model in bundle.manifest["models"]:
        page = client.get(f"/runs/run/models/{model['slug']}/")
        replies = client.get(f"/runs/run/questions/{question}/{model['slug']}/1-1/")
        assert page.status_code == 200 and replies.context["first_replies"]
        assert not private_in(page.text + replies.text)
