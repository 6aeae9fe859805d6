"""What services send, in the shapes that they document or their users report.

No live service is called.
"""

import json
from pathlib import Path

import pytest
from django.core.management import CommandError

from collection.engine import collector
from collection.errors import Problem
from collection.gateway import exchange
from collection.gateway.catalogue import OfferedModels
from collection.gateway.faults import Action, judge
from collection.gateway.probabilities import read_probabilities
from collection.gateway.responses import dig, error_of, unpack
from collection.inputs.roster import Price
from collection.models import Ask, Attempt, Member, Run
from collection.reading import is_cut
from measurements.release import snapshots
from measurements.release.verification import verify
from tests.collection.conftest import QuickLimits
from tests.scripted import completion
from tests.scripted_gateway import Response, error

LINES = Path(__file__).with_name("responses.jsonl").read_text().splitlines()
CASES = {case["name"]: case for case in map(json.loads, LINES)}
STOPS = {"stop_credit": "cannot pay", "stop_key": "rejected the key", "stop_model": "m: HTTP 4"}


def attempt_of(body, status=200, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Attempt(status=status, headers=headers, body=json.dumps(body), request={})


@pytest.mark.parametrize("name", CASES)
def test_a_response_leads_where_it_should_and_publishes_nothing_private(
    collect, gateway, service, monkeypatch, write_yaml, name
):
    case, waits = CASES[name], []
    monkeypatch.setattr(collector.Queue, "slow_down", lambda _, at, wait: waits.append(wait))
    monkeypatch.setattr(
        collector._Collector, "_sleep_while_going", lambda *_: collector.asyncio.sleep(0)
    )
    gateway.list_models("m")
    free = {"provider": "Host", "usage": {"cost": 0}}
    response = Response(case["body"], case["status"], case["headers"])
    gateway.script = lambda r: response if r.number == 1 else completion("A", "m", **free)
    gateway.pages["/v1/generation"] = lambda _: case.get("lookup") or {"data": {}}
    via = "openrouter" if case["service"] == "openrouter" else None
    if case["expect"] in STOPS:
        with pytest.raises(CommandError, match=STOPS[case["expect"]]):
            collect("--concurrency", 1, via=via)
        assert not Ask.objects.filter(outcome="failed").exists()
    else:
        roster = {"models": [{"name": "m", "price": {"input": 1, "output": 10}}]}
        collect("--roster", write_yaml(roster), via=via)
        first = next(a for a in Attempt.objects.all() if json.loads(a.body) == case["body"])
        ask, asked = first.ask, first.ask.attempts.exclude(kind="lookup").count()
        expected = {"retry": "answered", "wait": "answered", "cut_off": "unreadable"}
        assert ask.outcome == expected.get(case["expect"], case["expect"])
        assert asked == (2 if case["expect"] in ("retry", "wait") else 1)
        assert bool(waits) == (case["expect"] == "wait")
        assert is_cut(ask.finish_reason) == (case["expect"] == "cut_off")
        if "probabilities" in case:
            read = read_probabilities(first.body, ask.options, ask.letter)
            assert read.by_letter == pytest.approx(case["probabilities"])
            assert read_probabilities(first.body, ask.options, ask.letter, columns=False) is None
    if "billed_output_tokens" in case:
        prompt = case["body"].get("usage", {}).get("prompt_tokens", 0)
        billed = (prompt + 10 * case["billed_output_tokens"]) / 1e6
        assert Run.objects.get().spent == pytest.approx(billed)

    bundle = snapshots.analyse(Run.objects.get()).bundle
    assert verify(bundle).differences == []
    public = b"".join(map(bundle.read, ["manifest.json", *bundle.manifest["files"]])).decode()
    stored = str(list(Attempt.objects.values_list("headers", "body")))
    for secret in case.get("private", []):
        assert secret in stored and secret not in public
    assert gateway.url not in public
    if message := dig(error_of(case["body"]), "message"):
        assert message not in public


@pytest.mark.parametrize(
    ("usage", "tokens"),
    [
        ({"prompt_tokens": 9, "completion_tokens": 1, "total_tokens": 510}, 501),
        ({"prompt_tokens": 9, "total_tokens": 509}, 500),
        ({"completion_tokens": 1, "completion_tokens_details": {"reasoning_tokens": 500}}, 501),
        ({"completion_tokens": 501, "completion_tokens_details": {"reasoning_tokens": 500}}, 501),
        ({"prompt_tokens": 9, "completion_tokens": 4, "total_tokens": 0}, 4),
    ],
)
def test_reasoning_is_counted_once_wherever_it_shows(usage, tokens):
    assert unpack(200, {}, json.dumps({"usage": usage})).completion_tokens == tokens


NOON = "Fri, 01 Jan 2027 12:00:00 GMT"


@pytest.mark.parametrize(
    ("headers", "fields", "wait"),
    [
        ({"date": NOON, "x_ratelimit_reset": "1798804860000"}, {}, 60),
        ({"date": NOON, "x_ratelimit_reset": "1798804830"}, {}, 30),
        ({"date": NOON}, {"metadata": {"headers": {"X-RateLimit-Reset": 1798804845000}}}, 45),
        ({"x_ratelimit_reset_tokens": "1m3.5s", "x_ratelimit_remaining_tokens": "0"}, {}, 63.5),
        ({"x_ratelimit_reset_requests": "20h", "x_ratelimit_remaining_requests": "7"}, {}, 0),
        ({"date": NOON, "anthropic_ratelimit_tokens_reset": "2027-01-01T12:00:20Z"}, {}, 20),
        ({}, {"details": [{"retryDelay": "34s"}]}, 34),
    ],
)
def test_a_rate_window_is_waited_out(headers, fields, wait):
    verdict = judge(attempt_of({"error": {"message": "Slow down", **fields}}, 429, **headers))
    assert (verdict.action, verdict.wait) == (Action.SLOW_DOWN, wait)


def test_a_window_that_is_not_described_is_waited_out_before_the_last_attempt(
    collect, gateway, monkeypatch
):
    rests = []
    monkeypatch.setattr(
        collector._Collector,
        "_sleep_while_going",
        lambda _, queue, seconds: collector.asyncio.sleep(0, rests.append(seconds)),
    )
    gateway.script = lambda request: error(429) if request.number <= 5 else "A"
    collect("--concurrency", 1)
    assert [rest >= QuickLimits.window for rest in rests] == [False] * 4 + [True]


def test_a_host_that_wants_max_completion_tokens_gets_it(collect, gateway):
    refusal = error(400, "Use 'max_completion_tokens' instead.", code="unsupported_parameter")
    gateway.script = lambda r: refusal if r.model == "new" and "max_tokens" in r.body else "A"
    collect(models=["new", "old"])
    assert set(Ask.objects.values_list("outcome", flat=True)) == {"answered"}
    assert all("max_tokens" in r.body for r in gateway.asked if r.model == "old")


def test_an_oversized_reply_is_not_asked_for_again(collect, gateway, monkeypatch):
    monkeypatch.setattr(exchange, "MAX_BODY_BYTES", 10_000)
    gateway.script = lambda request: "A" * 20_000 if request.number == 1 else "A"
    collect()
    assert len(gateway.asked) == 48 and Ask.objects.filter(outcome="failed").count() == 1


def test_a_name_counts_as_listed_under_another_spelling_and_a_dearer_variant_has_no_price():
    price = Price(input=1, output=2)
    listing = OfferedModels("lab", {"models/gem": price, "acme/m": price})
    names = ["gem", "acme/m:floor", "acme/m:nitro", "acme/m:online"]
    listing.check(names)
    assert [listing.price(name) for name in names] == [price, price, None, None]
    with pytest.raises(Problem, match="does not list"):
        listing.check(["acme/m:free"])


def test_a_deployments_name_can_be_asked_unlisted(collect, gateway):
    gateway.list_models("base")
    with pytest.raises(CommandError, match="add --unlisted"):
        collect(models=["ours"])
    collect("--unlisted", models=["ours"])
    assert len(gateway.asked) == 48


def test_request_fields_are_sent_typed_beside_the_pin_and_recorded(
    collect, gateway, service, write_yaml
):
    fields = {"service_tier": "flex", "provider": {"require_parameters": True, "only": ["other"]}}
    roster = write_yaml({"models": [{"name": "m", "pin": "host", "request": fields}]})
    gateway.script = lambda _: completion("A", "m", provider="Host")
    collect("--roster", roster, via="openrouter")
    body = gateway.asked[0].body
    assert body["service_tier"] == "flex"
    assert body["provider"] == {
        "require_parameters": True,
        "only": ["host"],
        "allow_fallbacks": False,
    }
    (model,) = snapshots.analyse(Run.objects.get()).bundle.manifest["models"]
    assert model["details"]["request"] == fields


def test_only_request_fields_that_can_change_an_answer_stop_carrying(collect, gateway, write_yaml):
    def asks(name, *flags, **fields):
        gateway.asked.clear()
        roster = write_yaml({"models": [{"name": "m", "request": fields}]})
        collect("--roster", roster, *flags, name=name)
        return len(gateway.asked)

    assert asks("old", reasoning_effort="low") == 48
    assert asks("flex", "--carry-from", "old", reasoning_effort="low", service_tier="flex") == 0
    assert asks("high", "--carry-from", "old", reasoning_effort="high") == 48
    with pytest.raises(CommandError, match="other request fields"):
        asks("old", reasoning_effort="high")


def test_a_local_address_is_no_proof_of_an_open_model(collect, gateway):
    assert "add --open-models" in collect("--dry-run", "--pilot", 0, name="asked")
    collect(name="proxy")
    collect("--open-models", name="said")
    gateway.pages["/props"] = lambda _: {"default_generation_settings": {"params": {}}}
    assert "--open-models" not in collect(name="llama")
    hosted = dict(Member.objects.values_list("run__name", "hosted"))
    assert hosted == {"proxy": True, "said": False, "llama": False}
