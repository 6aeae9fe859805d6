"""What one request sends and keeps, and the way it takes."""

import asyncio
import gzip
import os

import pytest

from collection.errors import Problem
from collection.gateway import exchange
from collection.gateway.exchange import Connection
from collection.gateway.services import Gateway, resolve
from tests.scripted_gateway import Response


@pytest.fixture(autouse=True)
def no_proxy_set(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


def post(url, times=1):
    async def send():
        connection = Connection(Gateway(name="g", url=url, key="sk-0123456789"), 30)
        attempts = [await connection.post("chat/completions", {"model": "m"}) for _ in range(times)]
        await connection.close()
        return attempts[-1]

    return asyncio.run(send())


@pytest.mark.parametrize(
    ("variable", "scheme"),
    [("HTTP_PROXY", "http://"), ("all_proxy", "http://"), ("http_proxy", "")],
)
def test_a_proxy_from_the_environment_carries_the_request(gateway, monkeypatch, variable, scheme):
    monkeypatch.setenv(variable, f"{scheme}127.0.0.1:{gateway.server_port}")
    assert post("http://gateway.invalid/v1").status == 200
    assert gateway.asked[0].path == "http://gateway.invalid/v1/chat/completions"


def test_loopback_and_no_proxy_go_direct(gateway, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{gateway.server_port}")
    post(gateway.url)
    monkeypatch.setattr(Gateway, "loopback", False)
    post(gateway.url)
    monkeypatch.setenv("NO_PROXY", "example.org,127.0.0.1")
    post(gateway.url)
    assert [request.path.startswith("http://") for request in gateway.asked] == [False, True, False]


def test_a_proxy_that_refuses_is_named_without_its_password_and_never_sees_the_key(
    gateway, monkeypatch
):
    monkeypatch.setenv("HTTPS_PROXY", f"http://editor:secret@127.0.0.1:{gateway.server_port}")
    assert (
        post("https://gateway.invalid/v1").error == "could not connect: the proxy answered HTTP 407"
    )
    assert [name for name in gateway.got[0].headers if "authorization" in name] == [
        "proxy-authorization"
    ]


def test_a_redirect_is_kept_and_not_followed(gateway):
    gateway.script = lambda _: Response("", 307, {"location": f"{gateway.url}/elsewhere"})
    assert (post(gateway.url).status, len(gateway.asked)) == (307, 1)


def test_headers_are_kept_whole_and_cookies_neither_kept_nor_returned(gateway):
    sent = {
        "X-Hop": "a",
        "x-hop": "b",
        "X-Long": "x" * 20_000,
        "X-Odd": "\xff",
        "Set-Cookie": "visit=1",
    }
    gateway.script = lambda _: Response("", headers=sent)
    kept = post(gateway.url.replace("127.0.0.1", "localhost"), times=2).headers
    assert (kept["x-hop"], len(kept["x-long"]), kept["x-odd"]) == ("a, b", 20_000, "\ufffd")
    assert "set-cookie" not in kept
    assert "cookie" not in gateway.asked[1].headers


def test_the_limit_on_a_body_counts_it_unpacked(gateway, monkeypatch):
    gateway.script = lambda _: Response(
        gzip.compress(b"A" * 1_000_001), headers={"content-encoding": "gzip"}
    )
    assert post(gateway.url).body == "A" * 1_000_001
    monkeypatch.setattr(exchange, "MAX_BODY_BYTES", 1_000_000)
    attempt = post(gateway.url)
    assert (attempt.body, attempt.error) == (None, "ClientPayloadError: the response is over 1 MB")


@pytest.mark.parametrize(
    "host", ["a:99999", "a:port", "a b", "a..b", "a\x00", "[::1", "", "a" * 64]
)
def test_an_impossible_address_is_refused_before_any_request(host):
    with pytest.raises(Problem, match="or a base URL"):
        resolve(f"http://{host}/v1")
