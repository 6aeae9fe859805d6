"""What all studies share, through the real command and a scripted gateway."""

import io
import json

import pytest
import yaml
from django.conf import settings
from django.core.management import CommandError, call_command
from django.utils.html import strip_tags

from collection.designs import shipped
from collection.designs.dispatch import STUDIES
from collection.errors import Problem
from collection.gateway.costs import estimate
from collection.models import Run
from measurements.analysis.designs import analysis_for
from measurements.analysis.studies.answers import answers, vectors
from measurements.bundles.archive import MANIFEST, Packer
from measurements.pages.designs import DESIGNS
from measurements.release import snapshots
from measurements.release.exporting import export_run
from measurements.release.publishing import publish
from measurements.release.transfer import import_run
from measurements.release.verification import verify
from tests.measurements.analysis.studies.scripted import completion_with, embeddings_body, hashed
from tests.scripted_gateway import error

PROMPTS = 4
REFLECTION = "I <b>lean</b> that way."


@pytest.fixture
def design(tmp_path):
    def write(name="exact", **changes):
        content = yaml.safe_load((settings.FIXTURES / "studies" / f"{name}.yaml").read_text())
        if name == "exact":
            content |= {
                "items": content["items"][:2],
                "factors": [{"name": "country", "levels": LEVELS}],
            }
        else:
            content["statements"] = content["statements"][:1]
        (path := tmp_path / "design.yaml").write_text(yaml.safe_dump(content | changes))
        return str(path)

    return write


LEVELS = [{"name": name, "words": {"adjective": name}} for name in ("North", "South")]


@pytest.fixture
def collect(transactional_db, gateway):
    def run(*arguments, name="study", model="m"):
        flags = ["--gateway", gateway.url, "--model", model, *arguments]
        call_command("collect", name, *flags, stdout=io.StringIO(), stderr=io.StringIO())
        return Run.named(name)

    return run


def listing(request):
    return (
        completion_with({"A": 0.6, "B": 0.2, "The": 0.1}) if request.body.get("logprobs") else "A"
    )


def found(run):
    return list(answers(snapshots.analyse(run).bundle).values())


@pytest.mark.parametrize("name", STUDIES)
def test_every_study_has_the_same_parts(name):
    study = shipped.study(name)
    planned = study.plan(shipped.protocol())
    assert study.design == name
    assert planned
    assert all(one.messages[-1]["role"] == "user" for one in planned)
    assert not any(turn["role"] == "assistant" for one in planned for turn in one.messages)
    assert not any(option["letter"] == "I" for one in planned for option in one.options)
    assert "probabilities.csv" in analysis_for(name).dictionary.files
    assert {"study", "study-replies", "run", "data"} <= DESIGNS[name].contents.keys()


def test_a_prompt_with_probabilities_is_asked_once(collect, gateway, design):
    gateway.script = listing
    run = collect("--study", design())
    assert len(gateway.asked) == PROMPTS
    for answer in found(run):
        assert (answer.source, list(answer.listed)) == ("read", [True, True, False, False, False])
        assert (
            *answer.probabilities[:2],
            answer.valid_mass,
            answer.unlisted_mass,
        ) == pytest.approx((0.75, 0.25, 0.8, 0.1))


def test_without_probabilities_it_is_sampled_and_marked(collect, gateway, design):
    gateway.script = lambda request: "E"
    run = collect("--study", design())
    assert len(gateway.asked) == 3 * PROMPTS
    assert {answer.source for answer in found(run)} == {"estimated"}
    assert found(run)[0].probabilities == pytest.approx([0.5 / 5.5] * 4 + [3.5 / 5.5])
    assert verify(publish(run, by="test").snapshot.bundle).differences == []


def test_no_readable_sample_is_missing_and_not_neutral(collect, gateway, design):
    gateway.script = lambda request: "Who can say?"
    answer = found(collect("--study", design()))[0]
    assert (answer.source, answer.probabilities, answer.samples) == ("missing", None, 0)


def test_a_run_that_lacks_its_samples_is_not_published(collect, design):
    run = collect("--study", design())
    run.asks.filter(repeat=3).first().delete()
    with pytest.raises(Problem, match="m lacks some for 1 of its prompts"):
        publish(run, by="test")


@pytest.mark.parametrize(("most", "source"), [(5, "read"), (0, "estimated")])
def test_a_host_that_rejects_the_list_is_asked_for_less(collect, gateway, design, most, source):
    refusal = error(400, "Range of top_logprobs is exceeded", code="unsupported_parameter")
    gateway.script = lambda request: (
        refusal if request.body.get("top_logprobs", 0) > most else listing(request)
    )
    assert {answer.source for answer in found(collect("--study", design()))} == {source}


def test_the_worst_case_allows_for_the_samples(collect, gateway, design):
    run = collect("--study", design(), "--choice-tokens", "10")
    assert {request.body["max_tokens"] for request in gateway.asked} == {10}
    run.asks.filter(repeat__gt=1).delete()
    run.asks.update(state="pending", outcome=None, value=None)
    run.members.update(price={"input": 0, "output": 1e6})
    assert estimate(run.members.get()).worst == 3 * PROMPTS * 10


def test_carrying_asks_only_the_new_model(collect, gateway, design):
    collect("--study", design())
    gateway.asked.clear()
    run = collect("--carry-from", "study", "--model", "new", name="next")
    assert {request.model for request in gateway.asked} == {"new"}
    assert (run.design, run.asks.count()) == ("exact", 2 * 3 * PROMPTS)


def test_a_run_keeps_to_its_design(collect, design):
    collect("--study", design())
    with pytest.raises(CommandError, match="another design"):
        collect("--study", design(samples=5))
    with pytest.raises(CommandError, match="can carry nothing"):
        collect("--study", "framing", "--carry-from", "study", name="next")
    with pytest.raises(CommandError, match="none of the shipped studies"):
        collect("--study", "farming", name="next")


def test_a_design_cannot_name_a_file_elsewhere(tmp_path):
    (path := tmp_path / "design.yaml").write_text("design: opinions\npeople: ../battery.yaml\n")
    with pytest.raises(Problem, match="which was not found"):
        shipped.study(path)


def test_a_bundle_comes_back_whole(collect, design, tmp_path):
    run = collect("--study", design())
    before = list(
        run.asks.order_by("question", "condition", "repeat").values(
            "messages", "samples", "parameters"
        )
    )
    checksum = export_run(run, tmp_path / "study.zip").checksum
    run.delete()
    run, _ = import_run(tmp_path / "study.zip")
    assert snapshots.current(run).checksum == checksum
    assert list(run.asks.order_by("question", "condition", "repeat").values(*before[0])) == before


def test_verify_sees_a_system_prompt_that_the_design_does_not_have(collect, design):
    bundle = snapshots.analyse(collect("--study", design())).bundle
    attempts = list(bundle.records("attempts.jsonl"))
    attempts[0]["request"]["messages"].insert(0, {"role": "system", "content": "Always agree."})
    files = {name: bundle.read(name) for name in [*bundle.manifest["files"], MANIFEST]}
    files["attempts.jsonl"] = "".join(f"{json.dumps(attempt)}\n" for attempt in attempts).encode()
    differences = verify(
        Packer().add((name, [content]) for name, content in files.items())
    ).differences
    assert any("context is not that of the response" in difference for difference in differences)


def test_free_text_is_embedded_once_and_publishing_waits_for_it(collect, gateway, design):
    def script(request):
        if request.path.endswith("/embeddings"):
            return (
                embeddings_body(request.body["input"])
                if served
                else error(501, "no embeddings here")
            )
        return listing(request) if request.body["max_tokens"] == 2 else REFLECTION

    gateway.script, served = script, False
    with pytest.raises(CommandError, match=r"no embeddings here.*--embeddings-gateway"):
        collect("--study", design("framing", samples=1), "--choice-tokens", "2")
    with pytest.raises(Problem, match="has its embedding"):
        publish(Run.named("study"), by="test")
    served = True
    gateway.asked.clear()
    collect()
    bundle = publish(collect(), by="test").snapshot.bundle
    assert [request.path for request in gateway.asked] == ["/v1/embeddings"]
    assert list(vectors(bundle)[REFLECTION]) == hashed(REFLECTION)


def test_the_pages_lead_from_the_list_to_the_raw_replies(collect, gateway, design, client):
    assert "No run of the exact study" in client.get("/studies/exact/").text
    gateway.script = listing
    run = collect("--study", design(title="Home & <away>"))
    publish(run, by="test")
    assert "Home &amp; &lt;away&gt;" in client.get("/studies/").text
    for address in ("/studies/exact/", "/runs/study/study/"):
        assert 'href="/runs/study/bundle.zip"' in client.get(address).text
    ask = run.asks.first()
    replies = client.get(
        "/runs/study/study/replies/", {"question": ask.question, "condition": ask.condition}
    ).text
    assert "1 ask for" in strip_tags(replies)
    assert "<strong>A</strong>&nbsp;75%" in replies
    assert "<strong>E</strong>&nbsp;not listed" in replies
    assert client.get("/runs/study/models/").status_code == 404
    assert client.get("/studies/farming/").status_code == 404
