"""What a model list does and does not say."""

from urllib.parse import parse_qs, urlparse

import pytest
from django.core.management import CommandError

from collection.models import Ask, Member
from tests.scripted import completion
from tests.scripted_gateway import error


@pytest.mark.parametrize(("via", "page"), [("openrouter", "/v1/key"), ("vercel", "/v1/credits")])
def test_a_wrong_key_is_found_before_any_ask_though_the_list_is_public(
    collect, gateway, service, via, page
):
    gateway.list_models("m")
    gateway.pages[page] = lambda _: error(401, "No such key")
    with pytest.raises(CommandError, match="rejected the key"):
        collect("--dry-run", via=via)
    assert gateway.asked == []


@pytest.mark.parametrize("list_is_public", [True, False])
def test_without_a_page_for_keys_the_first_ask_finds_a_wrong_one(
    collect, gateway, service, list_is_public
):
    if list_is_public:
        gateway.list_models("m")
    gateway.script = gateway.pages["/v1/models"] = lambda _: error(401)
    with pytest.raises(CommandError, match="Set OPENAI_API_KEY to a valid key"):
        collect("--key-env", "OPENAI_API_KEY", "--concurrency", 1)
    assert len(gateway.asked) == 1
    assert not Ask.objects.exclude(outcome=None).exists()


def test_a_list_that_refuses_a_good_key_stops_nothing(collect, gateway, service):
    gateway.pages["/v1/models"] = lambda _: error(401, "Invalid bearer token")
    assert "the names were not checked" in collect("--key-env", "OPENAI_API_KEY")
    assert Ask.objects.filter(outcome="answered").count() == 48


def test_a_list_that_wants_a_key_where_none_is_named_says_so(collect, gateway):
    gateway.pages["/v1/models"] = lambda _: error(401)
    with pytest.raises(CommandError, match="--key-env"):
        collect()
    assert gateway.asked == []


def test_every_page_of_a_list_is_read(collect, gateway):
    names = [f"m{number}" for number in range(45)]

    def page(request):
        after = parse_qs(urlparse(request.path).query).get("after_id")
        start = names.index(after[0]) + 1 if after else 0
        listed = [{"id": name} for name in names[start : start + 20]]
        return {"data": listed, "has_more": start + 20 < len(names), "last_id": listed[-1]["id"]}

    gateway.pages["/v1/models"] = page
    with pytest.raises(CommandError, match=r"does not list these models.*\n  m45:"):
        collect(models=["m44", "m45"])
    assert len([request for request in gateway.got if "/models" in request.path]) == 3


def test_a_list_whose_further_pages_cannot_be_read_rules_no_name_out(collect, gateway):
    gateway.pages["/v1/models"] = lambda _: {"data": [{"id": "first"}], "has_more": True}
    assert "the names were not checked" in collect()
    assert len(gateway.asked) == 48


def test_a_routers_name_for_readers_is_shown_unless_the_roster_gives_one(
    collect, gateway, service, write_yaml
):
    free = {"prompt": "0", "completion": "0"}
    gateway.models = [
        {"id": f"acme/{n}", "name": f"Acme: Model {n}", "pricing": free} for n in "ab"
    ]
    gateway.script = lambda _: completion("A", provider="North")
    roster = write_yaml({"models": [{"name": "acme/a"}, {"name": "acme/b", "display_name": "Bee"}]})
    collect("--roster", roster, models=[], via="openrouter")
    assert list(Member.objects.values_list("display_name", flat=True)) == ["Model a", "Bee"]
