"""Embeddings are paid for too."""

import io
import time

import pytest
import yaml
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from collection.engine import control, embedding
from collection.models import Attempt, Run
from measurements.release import snapshots
from tests.measurements.analysis.studies.scripted import completion_with, embeddings_body
from tests.scripted_gateway import ScriptedGateway


def answer(request):
    if "one short sentence" in request.prompt:
        return f"I agree, for {request.number} reasons."
    first, second = "12" if "\n1. " in request.prompt else "AB"
    return completion_with({first: 0.6, second: 0.4}, request.model)


def vectors_for(request, **usage):
    return embeddings_body(request.body["input"]) | {"usage": usage}


@pytest.fixture
def embedder():
    with ScriptedGateway(lambda request: vectors_for(request, prompt_tokens=10)) as server:
        yield server


@pytest.fixture
def study(transactional_db, gateway, embedder, write_yaml, monkeypatch):
    """A free local model, whose replies are embedded one to a request at another server."""
    monkeypatch.setattr(embedding, "BATCH", 1)
    monkeypatch.setenv("VECTOR_KEY", "sk-test-vectors")
    gateway.script = answer
    design = yaml.safe_load((settings.FIXTURES / "studies" / "framing.yaml").read_text())
    design |= {"statements": design["statements"][:2], "conditions": design["conditions"][:2]}
    file = write_yaml(design | {"readings": ["plain"]})

    def run(*flags, key="VECTOR_KEY"):
        words = ["--gateway", gateway.url, "--model", "m", "--open-models", "--study", file]
        words += ["--embeddings-gateway", embedder.url, "--embeddings-key-env", key]
        out = io.StringIO()
        call_command("collect", "study", *words, *map(str, flags), stdout=out, stderr=out)
        return Run.objects.get()

    return run


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        ([], "--embeddings-price"),
        (["--max-cost", 1], "--embeddings-price"),
        (["--embeddings-price", 1], "no spending cap"),
    ],
)
def test_a_paid_embedder_needs_a_price_and_a_cap_before_any_ask(
    study, gateway, embedder, flags, remedy
):
    with pytest.raises(CommandError, match=remedy):
        study(*flags)
    assert gateway.asked == embedder.asked == []


def test_they_are_reserved_before_they_are_sent_and_charged_by_their_tokens(study, embedder):
    with pytest.raises(CommandError, match="cap is reached before every reply was embedded"):
        study("--embeddings-price", 1000, "--max-cost", 0.001)
    assert embedder.asked == []

    run = study("--max-cost", 5)
    assert (run.spent, run.maybe_spent) == (pytest.approx(0.01 * len(embedder.asked)), 0)


def test_they_are_reserved_by_the_dearest_so_far(study, embedder):
    embedder.script = lambda request: vectors_for(request, cost=0.4)
    for _ in range(2):
        with pytest.raises(CommandError, match=r"could cost \$0.4"):
            study("--embeddings-price", 1, "--max-cost", 1)
        assert (len(embedder.asked), Run.objects.get().spent) == (2, pytest.approx(0.8))


def test_those_that_report_no_usage_may_have_been_billed(study, embedder):
    embedder.script = vectors_for
    run = study("--embeddings-price", 1, "--max-cost", 1)
    sent = sum(len(request.body["input"][0]) for request in embedder.asked)
    assert run.spent == 0 and run.maybe_spent >= sent / 1e6 > 0


def test_a_local_embedder_that_reports_a_cost_stops_the_run(study, embedder):
    embedder.script = lambda request: vectors_for(request, cost=0.4)
    with pytest.raises(CommandError, match="has reported a cost"):
        study(key="")
    assert len(embedder.asked) == 1


def test_a_pause_keeps_the_vectors_on_their_way(study, embedder, monkeypatch):
    monkeypatch.setattr(control, "HEARTBEAT", 0.05)

    def slow(request):
        Run.objects.update(paused=True)
        connection.close()
        time.sleep(2)
        return vectors_for(request)

    embedder.script = slow
    with pytest.raises(CommandError, match="Stopped before every reply was embedded"):
        study("--no-cap")
    assert len(embedder.asked) == Attempt.objects.filter(kind="embedding").count() == 1


def test_an_embedding_model_named_by_its_path_is_not_published_so(study, embedder, write_yaml):
    path = "/home/ann/models/minilm.gguf"
    design = yaml.safe_load((settings.FIXTURES / "studies" / "framing.yaml").read_text())
    design |= {"statements": design["statements"][:2], "conditions": design["conditions"][:2]}
    design |= {"readings": ["plain"], "axis": design["axis"] | {"model": path}}
    run = study("--no-cap", "--study", write_yaml(design))
    assert {request.model for request in embedder.asked} == {path}

    snapshot = snapshots.prepare(run)
    assert {check.name: check.passed for check in snapshot.checks}["embeddings"]
    assert snapshot.bundle.study.axis.model.startswith("minilm.gguf (address withheld")
    files = [*snapshot.bundle.json("manifest.json")["files"], "manifest.json"]
    assert {"attempts.jsonl", "battery.json"} <= set(files)
    assert [name for name in files if b"/home/ann" in snapshot.bundle.read(name)] == []
