"""A roster may add only listed fields to a request."""

import pytest
from django.core.management import CommandError

from collection.engine.steps import reread
from collection.errors import Problem
from collection.gateway import services
from collection.inputs.roster import Roster
from collection.models import Member, Run
from measurements.release import snapshots
from measurements.release.verification import verify


def roster_of(**entry):
    return Roster.parse({"models": [entry]}, "The roster")


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"top_k": 1, "n_predict": 100000, "models": ["other/model"]}, "models, n_predict, top_k"),
        ({"temperature": 0, "max_tokens": 1}, "max_tokens, temperature"),
        ({"min_p": None}, "min_p"),
        ({"logit_bias": {}}, "logit_bias"),
        ({"reasoning": {"effort": "low", "max_tokens": 9}}, "reasoning.max_tokens"),
        ({"reasoning": [{"max_tokens": 9}]}, "reasoning.max_tokens"),
        ({"thinking": {"type": "enabled", "budget_tokens": 9}}, "thinking.budget_tokens"),
        ({"providerOptions": {"gateway": {"models": ["b"]}}}, "providerOptions.gateway.models"),
        ({"options": {"num_predict": 9}}, "options.num_predict"),
        ({"metadata": {"a": {"top_k": 1}}}, "metadata.a.top_k"),
        ({"reasoning.effort": "low"}, "reasoning.effort"),
    ],
)
def test_any_other_field_is_refused_by_name_in_a_model_or_a_variant(fields, named):
    for entry in ({"name": "m"}, {"variant": {"of": "m", "label": "cool"}}):
        with pytest.raises(Problem, match=f"request: {named} cannot be sent"):
            roster_of(**entry, request=fields)


def test_details_are_no_way_round():
    with pytest.raises(Problem, match="`request` belongs beside `details`"):
        roster_of(name="m", details={"request": {"top_k": 1}})


def test_listed_fields_are_kept():
    fields = {
        "service_tier": "flex",
        "reasoning": {"effort": "low"},
        "provider": {"order": ["north", "south"], "allow_fallbacks": False},
        "metadata": {"project": "values"},
    }
    assert roster_of(name="m", request=fields).models[0].request == fields


def test_a_stored_run_with_other_fields_opens_and_sends_them_no_more(collect, gateway):
    collect()
    Member.objects.update(details={"request": {"top_k": 1}})
    again, _ = reread(Run.objects.get(), into="again")
    bundle = snapshots.analyse(again).bundle
    assert bundle.manifest["models"][0]["details"] == {"request": {"top_k": 1}}
    assert bundle.manifest["collected"]["first_outcomes"] == {"answered": 48}
    assert verify(bundle).differences == []

    again.asks.filter(repeat=1).update(state="pending", outcome=None, value=None)
    with pytest.raises(CommandError, match="top_k cannot be sent"):
        collect(name="again")
    assert len(gateway.asked) == 48


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"variant": {"of": "m", "reasoning_effort": "high"}}, "ignores reasoning_effort"),
        ({"name": "m", "request": {"reasoning_effort": "high"}}, "ignores reasoning_effort"),
        ({"variant": {"of": "m", "temperature": 1.5}}, "lowers any temperature to 1"),
    ],
)
def test_a_setting_that_the_server_is_known_to_ignore_is_not_paid_for(
    collect, gateway, write_yaml, monkeypatch, entry, cause
):
    monkeypatch.setitem(services.UNHEEDED, "127.0.0.1", services.UNHEEDED["api.anthropic.com"])
    with pytest.raises(CommandError, match=cause):
        collect("--roster", write_yaml({"models": [entry]}), models=[])
    assert gateway.asked == []
