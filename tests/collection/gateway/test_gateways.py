"""Each service, against the shapes that it documents."""

import json
from collections import Counter
from urllib.parse import parse_qs, urlparse

import pytest
from django.core.management import CommandError

from collection.gateway.responses import unpack
from collection.models import Ask, Attempt, Member, Run
from collection.runs import records
from tests.scripted import completion
from tests.scripted_gateway import Response, error

TRIES = [
    {
        "providerAttempts": [
            {"provider": "first", "success": False},
            {"provider": "second", "success": True},
        ]
    }
]


def in_message(**fields):
    return {"choices": [{"finish_reason": "stop", "message": {"content": "B", **fields}}]}


def unpacked(body, status=200, headers=None):
    return unpack(status, headers or {}, json.dumps(body))


@pytest.mark.parametrize(
    ("body", "host"),
    [
        (
            in_message(
                provider_metadata={
                    "gateway": {"routing": {"resolvedProvider": "a", "finalProvider": "b"}}
                }
            ),
            "b",
        ),
        (
            in_message(provider_metadata={"gateway": {"routing": {"modelAttempts": TRIES}}}),
            "second",
        ),
        (
            in_message() | {"providerMetadata": {"gateway": {"routing": {"finalProvider": "top"}}}},
            "top",
        ),
        (
            in_message(
                provider_metadata={"gateway": {"routing": {"resolvedProvider": "only planned"}}}
            ),
            None,
        ),
        (in_message() | {"provider": "Named"}, "Named"),
        (
            {
                "openrouter_metadata": {
                    "endpoints": {
                        "available": [{"provider": "x"}, {"provider": "y", "selected": True}]
                    }
                }
            },
            "y",
        ),
        (in_message() | {"model": "maker/is-no-host", "provider": {"odd": 1}}, None),
    ],
)
def test_the_host_is_the_one_that_answered(body, host):
    assert unpacked(body).host == host


@pytest.mark.parametrize(
    ("usage", "cost"),
    [
        ({"cost": 0.002}, 0.002),
        ({"cost": "0.002"}, 0.002),
        ({"cost": 0, "is_byok": True, "market_cost": 0.003}, 0.003),
        ({"cost": 0, "is_byok": True}, None),
        ({"cost": -1}, None),
        ({}, None),
    ],
)
def test_cost_is_as_reported_and_otherwise_missing(usage, cost):
    assert unpacked({"usage": usage}).cost == cost


def test_only_top_level_text_parts_are_the_reply():
    parts = [
        {"type": "thinking", "thinking": [{"type": "text", "text": "A"}]},
        {"type": "text", "text": "B"},
    ]
    assert unpacked(in_message(content=parts, reasoning="A")).text == "B"


@pytest.mark.parametrize(
    "body", [[], 5, {"choices": "x"}, {"choices": [7], "usage": {"prompt_tokens": "many"}}]
)
def test_a_body_of_any_shape_unpacks_to_nothing(body):
    assert set(vars(unpacked(body)).values()) == {None}


@pytest.mark.parametrize(
    ("via", "cap", "pin"),
    [
        ("vercel", "max_tokens", {"providerOptions": {"gateway": {"only": ["north"]}}}),
        ("openrouter", "max_tokens", {"provider": {"only": ["north"], "allow_fallbacks": False}}),
        ("openai", "max_completion_tokens", {}),
    ],
)
def test_each_service_gets_its_key_token_cap_and_pin(
    collect, gateway, service, write_yaml, via, cap, pin
):
    gateway.script = lambda request: completion(
        "A", request.model, **({"provider": "north"} if pin else {})
    )
    entry = {
        "name": "acme/m",
        "maker": "Acme",
        "pin": "north" if pin else "",
        "aliases": {"openai": "m"},
    }
    collect("--roster", write_yaml({"models": [entry]}), models=[], via=via)
    request = gateway.asked[0]
    assert request.body == {
        "model": "acme/m" if pin else "m",
        "messages": request.body["messages"],
        cap: 8000,
        **pin,
    }
    assert request.headers["authorization"] == f"Bearer {service}"
    assert (request.headers.get("x-openrouter-cache") == "false") == (via == "openrouter")
    assert set(Ask.objects.values_list("host", "host_source")) == {
        ("north", "reply") if pin else ("OpenAI", "declared")
    }
    assert Member.objects.values_list("maker", "hosted").get() == ("Acme", True)


def test_a_base_url_gets_no_key_unless_one_is_named(collect, gateway, service):
    collect()
    assert not any("authorization" in request.headers for request in gateway.asked + gateway.got)
    collect("--key-env", "OPENAI_API_KEY", models=["n"])
    assert gateway.asked[-1].headers["authorization"] == f"Bearer {service}"


def test_a_missing_host_is_looked_up_later_and_never_guessed(collect, gateway, service):
    seen = Counter()

    def generation(request):
        [id] = parse_qs(urlparse(request.path).query)["id"]
        seen[id] += 1
        late = seen[id] == 1 or id == "gen_7"
        return (
            Response({"error": "not yet"}, 404)
            if late
            else {"data": {"provider_name": f"host of {id}"}}
        )

    gateway.script = lambda request: completion("A") | {"id": f"gen_{request.number}"}
    gateway.pages["/v1/generation"] = generation
    assert "1 replies name no host" in collect(via="vercel")
    assert Ask.objects.get(host=None).request_id == "gen_7"
    assert all(
        ask.host == f"host of {ask.request_id}" for ask in Ask.objects.filter(host_source="lookup")
    )

    gateway.pages["/v1/generation"] = lambda _: {"data": {"provider_name": "found"}}
    collect(via="vercel")
    assert (Ask.objects.filter(host_source="lookup").count(), len(gateway.asked)) == (48, 48)


def test_a_forgotten_host_label_can_be_declared_afterwards(collect, gateway, monkeypatch):
    monkeypatch.setattr("collection.gateway.services.Gateway.loopback", False)
    monkeypatch.setenv("NO_PROXY", "*")
    assert "48 replies name no host" in collect()
    collect("--host", "Lab")
    assert (set(Ask.objects.values_list("host", "host_source")), len(gateway.asked)) == (
        {("Lab", "declared")},
        48,
    )


def test_a_key_that_the_server_echoes_is_neither_stored_nor_printed(
    collect, gateway, service, caplog
):
    def echo(request):
        said = request.headers["authorization"]
        if request.number > 5:
            return error(401, f"Bad key {said}", {"x-echo": said})
        return Response(json.dumps(completion(f"A. {said}")).replace("/", "\\/"))

    gateway.script = echo
    with pytest.raises(CommandError, match="Set OPENROUTER_API_KEY") as stop:
        collect(via="openrouter")
    run = Run.objects.get()
    kept = [records.describe(run), *records.ask_records(run), *records.attempt_records(run)]
    assert Attempt.objects.filter(body__contains="[key]").count() > 5
    assert "0123456789abcdef" not in json.dumps(kept) + str(stop.value) + caplog.text
