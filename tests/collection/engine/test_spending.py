"""Whether `collect` may send anything at all."""

import pytest
from django.core.management import CommandError

from collection.engine.spending import NeedsCap, NeedsPrice, Terms, require_allowed
from collection.gateway.services import SERVICES, Gateway
from collection.inputs.roster import Price
from collection.models import Ask, Run
from tests.scripted import completion
from tests.scripted_gateway import Response, error

LOCAL = Gateway(name="local", url="http://127.0.0.1:8080/v1")
KEYED = Gateway(name="keyed", url=LOCAL.url, key="k")
REMOTE = Gateway(name="remote", url="https://models.example/v1")
PRICE, ZERO = Price(input=1, output=2), Price(input=0, output=0)


@pytest.mark.parametrize(
    ("terms", "without_a_cap", "with_a_cap"),
    [
        (Terms("m", LOCAL, None), None, NeedsPrice),
        (Terms("m", LOCAL, None, self_hosted=True), None, None),
        (Terms("m", LOCAL, ZERO), None, None),
        (Terms("m", LOCAL, PRICE, self_hosted=True), NeedsCap, None),
        (Terms("m", LOCAL, None, self_hosted=True, billed=True), NeedsPrice, NeedsPrice),
        (Terms("m", LOCAL, None, unknown_unit=True), NeedsPrice, NeedsPrice),
        (Terms("m", KEYED, None, self_hosted=True), NeedsPrice, NeedsPrice),
        (Terms("m", REMOTE, None), NeedsPrice, NeedsPrice),
        (Terms("m", REMOTE, ZERO), NeedsCap, None),
        (Terms("m", SERVICES["openrouter"], PRICE), NeedsCap, None),
    ],
)
def test_the_rule(terms, without_a_cap, with_a_cap):
    def refusal(cap, no_cap=False):
        try:
            return require_allowed([terms], cap, no_cap=no_cap)
        except (NeedsCap, NeedsPrice) as problem:
            return type(problem)

    assert refusal(None) is without_a_cap
    assert refusal(5) is with_a_cap
    assert refusal(None, no_cap=True) is None


@pytest.mark.parametrize("flags", [[], ["--pilot", 3], ["--dry-run", "--pilot", 3]])
def test_without_a_cap_nothing_is_asked_or_left_behind(paid, gateway, flags):
    with pytest.raises(CommandError, match=r"Give --max-cost .* give --no-cap"):
        paid(*flags)
    assert (gateway.asked, Run.objects.count()) == ([], 0)


def test_a_missing_price_is_asked_for_before_no_cap_is_offered(paid, gateway):
    gateway.list_models("m")
    with pytest.raises(CommandError, match=r"`price: .*--max-cost.*--no-cap"):
        paid()
    assert gateway.asked == []


@pytest.mark.parametrize("flags", [[], ["--max-cost", 5], ["--no-cap"]])
def test_a_dry_run_sends_no_ask(paid, gateway, flags):
    assert "$7.7" in paid("--dry-run", *flags)
    assert (gateway.asked, Run.objects.count()) == ([], 0)


def test_a_dry_run_or_a_refusal_leaves_the_cap_as_it_was(paid, gateway):
    paid("--max-cost", 5, "--pilot", 1)
    paid("--dry-run", "--no-cap")
    gateway.models.append({"id": "unpriced"})
    with pytest.raises(CommandError, match="needs known prices"):
        paid("--max-cost", 50, models=["unpriced"])
    assert Run.objects.get().max_cost == 5


def test_a_waiver_lifts_the_cap_and_holds_for_one_command(paid, gateway):
    with pytest.raises(CommandError, match="cap is reached"):
        paid("--max-cost", 0)
    assert gateway.asked == []

    reply = gateway.script
    gateway.script = lambda request: error(400) if request.number == 5 else reply(request)
    paid("--no-cap")
    for more in (["--retry-failed"], ["--model", "n"]):
        with pytest.raises(CommandError, match="no spending cap"):
            paid(*more)
    assert (len(gateway.asked), Run.objects.get().max_cost) == (48, None)


def test_a_cap_and_a_waiver_cannot_both_be_given(paid):
    with pytest.raises(CommandError, match="not allowed with"):
        paid("--max-cost", 5, "--no-cap")


def test_a_carried_run_keeps_the_cap(paid, gateway):
    paid("--max-cost", 0.5, name="old")
    gateway.script = lambda _: completion("A", provider="Host", usage={"cost": 0.08})
    with pytest.raises(CommandError, match="cap is reached"):
        paid("--carry-from", "old", models=["m", "n"])
    run = Run.named("run")
    assert (run.max_cost, run.spent) == (0.5, pytest.approx(0.48))


def test_a_run_with_nothing_to_ask_needs_no_cap(paid, gateway):
    paid("--no-cap", name="old")
    assert "Every ask is done" in paid("--carry-from", "old")
    assert len(gateway.asked) == 48


def test_a_local_server_needs_a_cap_only_with_a_key(collect, gateway, service):
    with pytest.raises(CommandError, match="need a spending cap"):
        collect("--key-env", "OPENAI_API_KEY", waive=False)
    assert gateway.asked == []
    collect(waive=False)
    assert len(gateway.asked) == 48


@pytest.mark.parametrize(
    "reply",
    [
        completion("A", usage={"cost": 0.02}),
        Response(completion("A"), headers={"x-litellm-response-cost": "0.02"}),
    ],
)
def test_a_local_reply_that_reports_a_cost_is_kept_and_stops_the_run(collect, gateway, reply):
    gateway.script = lambda _: reply
    for _ in range(2):
        with pytest.raises(CommandError, match="A reply from m has reported a cost"):
            collect(models=["m", "n"], waive=False)
        assert len(gateway.asked) == Ask.objects.filter(outcome="answered").count() == 1
    assert Run.objects.get().spent == 0.02
