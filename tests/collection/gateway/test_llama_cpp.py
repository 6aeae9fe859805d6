"""The collector against a real llama.cpp server."""

import os

import httpx
import pytest

from collection.designs.reasons import REQUEST
from collection.inputs.protocol import REASON_ASK
from collection.models import Ask, Member, Run
from measurements.analysis.survey.rows import ReasonRow
from measurements.bundles.rows import read_rows
from measurements.release import snapshots
from measurements.release.verification import verify
from tests.collection.runs.quizzes import quiz_battery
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


@pytest.mark.skipif(not URL, reason="VALUESITE_LLAMA_URL does not name a running llama.cpp server")
def test_a_real_server_gives_a_reason(collect):
    model = httpx.get(f"{URL}/models", trust_env=False).json()["data"][0]["id"]
    flags = ["--quiz-only", "--reasons", "--repeats", 2, "--max-tokens", 40, "--concurrency", 1]
    battery = quiz_battery()
    battery["questions"][1]["quiz"] = False
    collect(*flags, via=URL, models=[model], battery=battery)

    asked = Ask.objects.get(number=REASON_ASK)
    first = Ask.objects.get(
        number=1, phrasing=asked.phrasing, order=asked.order, repeat=asked.repeat
    )
    sent = asked.attempts.get(kind="reply").request["messages"]
    assert [turn["content"] for turn in sent] == [first.prompt, first.reply, REQUEST]
    assert asked.prompt_tokens > first.prompt_tokens

    bundle = snapshots.analyse(Run.objects.get()).bundle
    (row,) = read_rows(bundle, ReasonRow)
    assert row.value == first.value
    assert row.withheld or row.reason == asked.reply.strip()
    assert verify(bundle).differences == []
