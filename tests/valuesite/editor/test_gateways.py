"""Which key may go where. Requests go only to the scripted gateway."""

import pytest

from tests.scripted_gateway import error
from valuesite.editor.models import Candidate, Gateway

KEY = "sk-test-0123456789"


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    for name in ("LAB_KEY", "OPENROUTER_API_KEY"):
        monkeypatch.setenv(name, KEY)


def add(editor, address, variable=""):
    return editor.send(
        "editor/gateway/add/", name="Lab", address=address, key_variable=variable, concurrency=8
    )


def press_test(editor):
    return editor.send(f"editor/gateway/{Gateway.objects.get().pk}/test/")


@pytest.mark.parametrize(
    ("address", "variable", "allowed"),
    [
        ("openrouter", "", True),
        ("https://openrouter.ai/api/v1/", "OPENROUTER_API_KEY", True),
        ("http://127.0.0.1:8080/v1", "", True),
        ("https://lab.example/v1/", "LAB_KEY", True),
        ("https://open.example/v1", "", True),
        ("openai", "OPENROUTER_API_KEY", False),
        ("openai", "LAB_KEY", False),
        ("http://127.0.0.1:8080/v1", "OPENROUTER_API_KEY", False),
        ("http://127.0.0.1:8080/v1", "DATABASE_URL", False),
        ("https://open.example/v1", "LAB_KEY", False),
        ("http://lab.example/v1", "LAB_KEY", False),
        ("https://lab.example/v1/other/v1", "LAB_KEY", False),
        ("https://unlisted.example/v1", "", False),
        ("openrouter", KEY, False),
        ("nonsense", "", False),
    ],
)
def test_saving_a_gateway_follows_the_operators_list(editor, settings, address, variable, allowed):
    settings.GATEWAYS = ["https://lab.example/v1=LAB_KEY", "https://open.example/v1"]
    page = add(editor, address, variable)
    assert Gateway.objects.exists() == allowed == ("errorlist" not in page)
    assert KEY not in page


def test_a_granted_key_is_sent_until_the_operator_takes_the_grant_back(editor, settings, gateway):
    settings.GATEWAYS = [f"{gateway.url}=LAB_KEY"]
    gateway.list_models("<b>ash</b>")
    add(editor, gateway.url, "LAB_KEY")
    assert "lists &lt;b&gt;ash&lt;/b&gt;" in press_test(editor)
    sent = [request.headers.get("authorization") for request in gateway.got]
    assert sent == [f"Bearer {KEY}", None]  # the second finds out whether the list is public

    settings.GATEWAYS = []
    Candidate.objects.create(name="ash", gateway=Gateway.objects.get())
    assert "may not send the key in LAB_KEY" in press_test(editor)
    assert "may not send the key in LAB_KEY" in editor.send(
        "new-run/", name="x", models=["ash"], max_tokens=9
    )
    assert len(gateway.got) == 2 and gateway.asked == []


def test_a_plain_address_gets_no_key_and_its_roster_is_checked(editor, gateway):
    gateway.list_models("ash")
    add(editor, gateway.url)
    editor.send(
        "editor/candidate/add/", name="ahs", hosted="true", gateway=Gateway.objects.get().pk
    )
    assert "did you mean ash?" in press_test(editor)
    assert "authorization" not in gateway.got[0].headers


def test_a_rejected_key_is_named_by_its_variable_and_never_shown(editor, settings, gateway):
    settings.GATEWAYS = [f"{gateway.url}=LAB_KEY"]
    gateway.pages["/v1/models"] = lambda request: error(401, f"Bad key {KEY}")
    add(editor, gateway.url, "LAB_KEY")
    page = press_test(editor)
    assert "must put a valid key in LAB_KEY" in page and KEY not in page


def test_the_roster_wants_both_prices_or_neither(editor):
    add(editor, "openrouter")
    page = editor.send(
        "editor/candidate/add/", name="ash", gateway=Gateway.objects.get().pk, input_price=1
    )
    assert "Give both prices, or neither" in page


def test_a_public_list_does_not_vouch_for_a_key(editor, settings, gateway):
    settings.GATEWAYS = [f"{gateway.url}=LAB_KEY"]
    add(editor, gateway.url, "LAB_KEY")
    listed = {"data": [{"id": "ash"}]}
    gateway.pages["/v1/models"] = lambda request: listed
    assert "the key is not yet checked" in press_test(editor)

    gateway.pages["/v1/models"] = lambda r: listed if "authorization" in r.headers else error(401)
    assert "It accepts the key" in press_test(editor)


def test_a_routers_page_for_keys_decides(editor, gateway, monkeypatch):
    monkeypatch.setenv("OPENROUTER_BASE_URL", gateway.url)
    add(editor, "openrouter")
    gateway.list_models("ash")
    gateway.pages["/v1/key"] = lambda request: error(401)
    assert "must put a valid key in OPENROUTER_API_KEY" in press_test(editor)

    gateway.pages["/v1/key"] = lambda request: {"data": {"limit_remaining": 5}}
    assert "It accepts the key" in press_test(editor)


def test_the_roster_refuses_request_fields_that_set_sampling(editor):
    add(editor, "openrouter")
    fields = {"name": "ash", "gateway": Gateway.objects.get().pk, "request": '{"top_k": 1}'}
    assert "top_k cannot be sent" in editor.send("editor/candidate/add/", **fields)
    assert not Candidate.objects.exists()
