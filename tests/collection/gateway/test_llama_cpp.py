"""The collector against a real llama.cpp server."""

import os

import httpx
import pytest

from collection.models import Ask, Member
from tests.scripted import tiny_battery

URL = os.environ.get("VALUESITE_LLAMA_URL")


@pytest.mark.skipif(not URL, reason="VALUESITE_LLAMA_URL does not name a running llama.cpp server")
def test_a_real_server_answers_every_ask(collect):
    model = httpx.get(f"{URL}/models", trust_env=False).json()["data"][0]["id"]
    battery = tiny_battery().dump()
    del battery["questions"][1:]
    collect("--max-tokens", 6, "--concurrency", 1, via=URL, models=[model], battery=battery)
    assert Ask.objects.filter(number=1).count() == 24
    for ask in Ask.objects.all():
        assert ask.outcome in ("answered", "declined", "refused", "unreadable")
        assert (ask.served_model, ask.host) == (model, "local")
        assert 1 <= ask.completion_tokens <= 6
        assert ask.request_id in ask.attempts.get(kind="reply").body
    assert any(ask.reply for ask in Ask.objects.all())
    assert Member.objects.get().details["sampler"]["temperature"] > 0
