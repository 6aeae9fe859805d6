"""No gateway's URL and no service's words are published, and the outcomes do not need them."""

import json

import pytest
from django.core.management import CommandError

from collection.engine.steps import reread
from collection.gateway.fault_names import Fault
from collection.gateway.privacy import public_attempt, public_gateway, public_reason
from collection.models import Ask, Attempt, Run
from measurements.published.asks import public_asks
from measurements.release import snapshots
from measurements.release.checks import run_checks
from measurements.release.transfer import import_run
from measurements.release.verification import verify
from tests.scripted import completion
from tests.scripted_gateway import Response, error

SECRET = "jo-of-acme"
ERRORS = {
    1: error(400, f"{SECRET} may not"),
    2: Response({"error": f"Content violates usage guidelines. Team: {SECRET}"}, 403),
    3: error(400, f"For {SECRET}, max_tokens or model output limit was reached."),
    4: error(403, SECRET, metadata={"reasons": [SECRET], "provider_name": "North"}),
}


def everything_in(bundle):
    return b"".join(map(bundle.read, ["manifest.json", *bundle.manifest["files"]])).decode()


def attempt(body, status=200, kind="fault", error="", **more):
    text = body if body is None or isinstance(body, str) else json.dumps(body)
    record = {"kind": kind, "gateway": "openai", "declared_host": "", "headers": {}}
    return record | {"status": status, "body": text, "error": error} | more


def readings(run):
    return list(
        run.asks.order_by("question", "phrasing", "order", "repeat").values_list(
            "outcome", "finish_reason", "reply", "host"
        )
    )


def test_outcomes_follow_from_the_faults_names_here_and_after_an_import(collect, gateway, tmp_path):
    gateway.script = lambda request: ERRORS.get(request.number, "A")
    collect("--concurrency", 1, "--host", "Our lab")
    run = Run.objects.get()
    assert list(run.asks.order_by("pk").values_list("outcome", "finish_reason")[:4]) == [
        ("failed", None),
        ("refused", "content_filter"),
        ("unreadable", "length"),
        ("refused", "content_filter"),
    ]
    assert Attempt.objects.filter(body__contains=SECRET).count() == 4
    assert SECRET in Ask.objects.get(outcome="failed").reason
    assert SECRET not in str([vars(ask) for ask in public_asks(run.asks.all())])

    bundle = snapshots.analyse(run).bundle
    assert SECRET not in everything_in(bundle) and "127.0.0.1" not in everything_in(bundle)
    assert bundle.manifest["models"][0]["gateway"] == "Our lab"
    assert [one["error"] for one in bundle.records("attempts.jsonl") if one["error"]] == [
        "request rejected",
        "content block",
        "token budget used up",
        "content block",
    ]
    assert verify(bundle).differences == []
    assert {check.name: check.passed for check in run_checks(bundle)}["hosts"]

    before = readings(run)
    (tmp_path / "run.zip").write_bytes(bundle.archive)
    run.delete()
    imported, _ = import_run(tmp_path / "run.zip")
    again, changes = reread(imported, into="again")
    assert not changes and readings(again) == before
    assert snapshots.analyse(again).bundle.read("attempts.jsonl") == bundle.read("attempts.jsonl")


@pytest.mark.parametrize(
    ("record", "fault"),
    [
        (attempt(f"<html>{SECRET}</html>", 502), Fault.SERVER_ERROR),
        (attempt(SECRET, error="HTTP 200 without a completion"), Fault.EMPTY),
        (
            attempt({"error": {"code": SECRET, "type": SECRET, "param": SECRET}}, 400),
            Fault.REJECTED,
        ),
        (attempt({"message": f"model {SECRET} does not exist"}, 400), Fault.MODEL_NOT_SERVED),
        (attempt([{"error": {"message": SECRET}}], 429), Fault.RATE_LIMIT),
        (attempt({"error": {"message": SECRET, "code": 402}}), Fault.NO_CREDIT),
        (attempt({"detail": SECRET}, 404, kind="lookup"), Fault.NOT_FOUND),
        (attempt(completion(SECRET, finish_reason="error")), Fault.SERVER_ERROR),
        (attempt(None, None, error=f"could not connect: {SECRET}:443"), Fault.NO_CONNECTION),
        (attempt(None, None, error="no complete reply after 9 s"), Fault.TIMED_OUT),
        (attempt(None, None, error=f"ClientOSError: {SECRET}"), Fault.NO_REPLY),
        (attempt(completion("A", usage={"note": SECRET}, warning=SECRET), kind="reply"), ""),
        (attempt(completion("A", provider={"url": SECRET}), kind="reply"), ""),
        (attempt(completion("A"), kind="reply", headers={"server": SECRET}), ""),
    ],
)
def test_an_attempt_is_published_with_its_faults_name_and_no_other_words(record, fault):
    public = public_attempt(record)
    assert SECRET not in json.dumps(public)
    assert public["error"] == fault
    assert public_attempt(public) == public


@pytest.mark.parametrize(
    ("cause", "public"),
    [
        (f"HTTP 503: {SECRET}", "HTTP 503: server error"),
        ("HTTP 429", "HTTP 429: rate limit"),
        (f"could not connect: {SECRET}", "no connection"),
        (SECRET, "no reply"),
        ("", ""),
    ],
)
def test_a_failed_ask_gives_the_status_and_the_faults_name(cause, public):
    assert public_reason(cause) == public_reason(public) == public


def test_a_gateway_is_published_as_a_known_service_or_by_its_label():
    assert public_gateway("openai", "OpenAI") == "openai"
    assert public_gateway("https://acme.example/v1/acct1", "Our lab") == "Our lab"
    assert public_gateway("https://acme.example/v1/acct1", "") == "unnamed server"


def test_an_address_is_refused_as_a_label(collect, gateway):
    with pytest.raises(CommandError, match="A host label is published"):
        collect("--host", gateway.url)
