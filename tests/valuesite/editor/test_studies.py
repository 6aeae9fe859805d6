"""A study's way through the admin, against scripted gateways."""

import json
import shutil

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile

from collection.designs import shipped
from collection.designs.dispatch import STUDIES
from collection.models import Ask, Run
from measurements.pages.serving import rendered
from measurements.release.publishing import on_display
from tests.measurements.analysis.studies.scripted import completion_with, embeddings_body
from tests.measurements.page_text import links, text
from tests.scripted_gateway import ScriptedGateway, error
from tests.valuesite import small
from tests.valuesite.conftest import Editor
from tests.valuesite.editor.pages import data, save, stage
from valuesite.editor.models import Candidate, Gateway, Job
from valuesite.editor.worker import perform

pytestmark = pytest.mark.django_db(transaction=True)

# What an editor might cut each shipped design down to.
CUTS = {
    "framing": lambda d: {
        "statements": d["statements"][:2],
        "conditions": d["conditions"][:2],
        "readings": ["plain"],
    },
    "exact": lambda d: {"items": d["items"][:2]},
    "opinions": lambda d: {"questions": d["questions"][:1], "steering": d["steering"][:1]},
    "deliberation": lambda d: {"questions": d["questions"][:1], "resamples": 20},
}


@pytest.fixture(autouse=True)
def shipped_designs(small_fixtures):
    if not (small_fixtures / "studies").exists():
        shutil.copytree(small.SHIPPED / "studies", small_fixtures / "studies")
    rendered.clear()


def answer(request):
    if request.path.endswith("embeddings"):
        return error(404, "no embeddings here")
    if "one short sentence" in request.prompt:
        return f"I agree, for {len(request.prompt)} reasons."
    share = 0.55 + len(request.prompt) % 7 / 20
    first, second = "12" if "\n1. " in request.prompt else "AB"
    return completion_with({first: share, second: 1 - share}, request.model)


@pytest.fixture
def lab(gateway):
    gateway.script = answer
    gateway.list_models("ash", "birch")
    row = Gateway.objects.create(name="Lab", address=gateway.url, host="lab", concurrency=32)
    for name in ("ash", "birch"):
        Candidate.objects.create(name=name, gateway=row, input_price=1, output_price=10)
    return row


@pytest.fixture
def vectors():
    with ScriptedGateway(lambda request: embeddings_body(request.body["input"])) as server:
        server.row = Gateway.objects.create(name="Vectors", address=server.url)
        yield server


def file(content, name="mine.yaml"):
    return SimpleUploadedFile(
        name, (content if isinstance(content, str) else yaml.safe_dump(content)).encode()
    )


def downloaded(editor, design, name=None):
    return b"".join(editor.get(f"/admin/studies/{design}/{name or design + '.yaml'}")).decode()


def cut(editor, design, **changes):
    content = yaml.load(downloaded(editor, design), yaml.CSafeLoader)
    return file(content | CUTS[design](content) | {"title": "Mine <i>"} | changes)


def start(editor, design, **more):
    return editor.send(
        f"studies/{design}/",
        **{"name": "mine", "models": ["ash"], "max_tokens": 100, "cap": 5} | more,
    )


@pytest.mark.parametrize("design", STUDIES)
def test_a_changed_copy_of_each_design_goes_from_estimate_to_preview_to_published(
    editor, client, gateway, lab, vectors, design
):
    page = start(editor, design, design_file=cut(editor, design), embedder=vectors.row.pk)
    # The pilot is all that the two smallest designs have to ask.
    assert stage(page) == {"framing": "unembedded", "exact": "passed"}.get(design, "priced")
    assert len(gateway.asked) == 8
    page = editor.send("runs/mine/collect/")
    assert stage(page) == "passed" and "Mine &lt;i&gt;" in page
    assert bool(vectors.asked) == (design == "framing")

    (preview,) = (url for url in links(page) if url.endswith(f"/studies/{design}/"))
    assert "<h1>Mine &lt;i&gt;</h1>" in editor.get(preview).text
    assert client.get(preview).status_code == 302
    assert "Mine" not in client.get(f"/studies/{design}/").text

    assert "/runs/mine/study/" in links(editor.publish("mine"))
    assert "<h1>Mine &lt;i&gt;</h1>" in client.get(f"/studies/{design}/").text
    assert on_display("survey") is None


def test_the_shipped_design_needs_no_file_and_the_cap_holds(editor, gateway, lab):
    assert {f"/admin/studies/{name}/{name}.yaml" for name in STUDIES} <= set(
        links(editor.read("studies/"))
    )
    assert downloaded(editor, "exact") == (small.SHIPPED / "studies" / "exact.yaml").read_text()
    page = start(editor, "exact", choice_tokens=5)
    assert Run.objects.get().battery == shipped.study("exact").dump()
    assert f"{Ask.objects.count() - 8} asks to make, for about $" in page
    assert {request.body["max_tokens"] for request in gateway.asked} == {5}

    page = editor.send("runs/mine/collect/", cap=0.002)
    assert stage(page) == "unfinished" and "Raise the cap" in page
    assert Run.objects.get().spent <= 0.002
    assert f"{Ask.objects.last().condition}, repeat 1" in text(editor.read("collection/ask/"))


def test_a_model_is_added_and_the_study_is_rolled_back_and_withdrawn(
    editor, client, gateway, lab, vectors
):
    start(editor, "framing", design_file=cut(editor, "framing"), embedder=vectors.row.pk)
    editor.send("runs/mine/collect/")
    assert "/admin/runs/mine/extend/" in links(editor.publish("mine"))
    assert editor.get("/admin/runs/mine/extend/").context["form"].initial["embedder"] == vectors.row
    gateway.asked.clear()
    vectors.asked.clear()

    editor.send(
        "runs/mine/extend/", name="more", kept=["ash"], models=["birch"], embedder=vectors.row.pk
    )
    assert stage(editor.send("runs/more/collect/")) == "passed"
    assert {request.model for request in gateway.asked} == {"birch"} and len(vectors.asked) == 1
    review = editor.read("runs/more/review/")
    assert (data(review, "roster-change"), data(review, "changed-parts")) == (["new"], [""])
    editor.publish("more")
    assert "birch" in client.get("/studies/framing/").text

    editor.roll_back("more")
    assert "birch" not in client.get("/studies/framing/").text
    editor.withdraw("more", "A faulty server.")
    assert "A faulty server." in client.get("/runs/more/study/").text


def test_a_gateway_without_embeddings_loses_nothing_and_another_can_be_chosen(
    editor, gateway, lab, vectors
):
    start(editor, "framing", design_file=cut(editor, "framing"), embedder=lab.pk)
    assert "embedding model’s price" in editor.send("runs/mine/collect/")
    save(editor, "runs/mine/embeddings/", price=0.02)
    page = save(editor, "runs/mine/embeddings/")
    assert (Run.objects.get().embedding_price, Run.objects.get().max_cost) == (0.02, 5)
    assert (
        stage(page) == "unembedded"
        and "Choose a gateway that serves that model" in page
        and "--emb" not in page
    )
    page = editor.send("runs/mine/check/")
    assert stage(page) == "failing" and "Embed the replies, at a gateway" in page
    asked = len(gateway.asked)
    assert stage(editor.send("runs/mine/embeddings/", embedder=vectors.row.pk)) == "passed"
    assert len(gateway.asked) == asked
    assert "The draft mine is deleted" in editor.send("runs/mine/delete/")


def test_the_embedding_gateway_needs_the_operators_leave_when_chosen_and_when_used(
    editor, lab, vectors, settings, monkeypatch
):
    monkeypatch.setenv("VECTOR_KEY", "sk-test-vectors")
    Gateway.objects.filter(name="Vectors").update(key_variable="VECTOR_KEY")
    assert "Choose the gateway that serves the embedding model" in start(editor, "framing")
    assert "may not send the key in VECTOR_KEY" in start(editor, "framing", embedder=vectors.row.pk)

    settings.GATEWAYS = leave = [f"{vectors.url}=VECTOR_KEY"]
    start(editor, "framing", design_file=cut(editor, "framing"), embedder=vectors.row.pk)
    settings.GATEWAYS = []
    assert "may not send the key in VECTOR_KEY" in editor.send("runs/mine/collect/")
    assert not vectors.asked

    settings.GATEWAYS = leave
    assert stage(editor.send("runs/mine/embeddings/", embedder=vectors.row.pk, price=1)) == "passed"
    assert vectors.asked[0].headers["authorization"] == "Bearer sk-test-vectors"

    vectors.row.delete()
    assert "Choose its gateway" in editor.read("runs/mine/")


def test_an_uploaded_people_file_stands_in_for_the_one_that_the_design_names(editor, lab):
    people = json.loads(downloaded(editor, "deliberation", "america-in-one-room.json")) | {
        "source": "Our town hall"
    }
    design = cut(editor, "deliberation", people="town.json")
    fields = {"name": "mine", "models": ["ash"], "max_tokens": 9, "design_file": design}
    editor.post(
        "/admin/studies/deliberation/",
        fields | {"people": file(json.dumps(people), "Town (1).JSON")},
    )
    assert Run.objects.get().battery["people"]["source"] == "Our town hall"

    page = editor.get("/admin/runs/mine/?doing=plan", headers={"HX-Request": "true"})
    assert 'id="progress"' in page.text
    perform(Job.objects.get().pk)
    assert "Our town hall" in editor.read("runs/mine/")


def test_a_faulty_file_is_explained_on_the_form_and_starts_nothing(editor, gateway, lab):
    faults = [
        ("design_file", file("title: [unclosed"), "mine.yaml is not valid YAML"),
        ("design_file", file("Some notes"), "needs a line `design:`"),
        ("design_file", file(""), "The submitted file is empty"),
        ("design_file", file("#" * 2_000_001), "larger than the limit of 2 MB"),
        (
            "design_file",
            file({"design": "exact"}),
            "says `design: exact`, and this form starts the deliberation study",
        ),
        (
            "design_file",
            cut(editor, "deliberation", swaps={"Democrat": "<b>"}),
            "swaps names '<b>'",
        ),
        (
            "design_file",
            cut(editor, "deliberation", people="town.json"),
            "Upload it as the people file",
        ),
        (
            "design_file",
            cut(editor, "deliberation", people="../protocol.yaml"),
            "not a shipped one",
        ),
        ("people", file("id,party\n1,Democrat", "town.csv"), "town.csv is no people file"),
        ("people", file("{}", "town.json"), "town.json needs mending"),
        ("people", file(downloaded(editor, "opinions", "gss-2024.json"), "gss.json"), "no strata"),
    ]
    for field, upload, cause in faults:
        page = start(editor, "deliberation", **{field: upload})
        assert cause in text(page) and f"choose {upload.name} again" in page and "<b>" not in page
    assert not Run.objects.exists() and not gateway.got


def test_only_editors_reach_the_studies_and_only_their_shipped_files(editor):
    stranger = Editor("stranger")
    for path in ("studies/", "studies/exact/", "studies/exact/exact.yaml", "runs/mine/embeddings/"):
        assert stranger.get(f"/admin/{path}").status_code == 403
    for path in (
        "studies/survey/",
        "studies/exact/framing.yaml",
        "studies/exact/..",
        "runs/mine/embeddings/",
    ):
        assert editor.get(f"/admin/{path}", follow=True).status_code == 404


def test_a_published_study_is_analysed_again_in_one_step_that_asks_nothing(
    editor, gateway, lab, vectors
):
    start(editor, "framing", design_file=cut(editor, "framing"), embedder=vectors.row.pk)
    editor.send("runs/mine/collect/")
    assert 'action="/admin/runs/mine/analyse/"' in editor.publish("mine")
    gateway.asked.clear()
    vectors.asked.clear()

    assert stage(editor.send("runs/mine/analyse/")) == "passed"
    assert Run.named("mine-reread").asks.count() == Run.named("mine").asks.count()
    assert gateway.asked == vectors.asked == []


def test_a_missing_embedding_price_is_named_before_the_asks(editor, gateway, lab):
    design = cut(editor, "framing", statements=shipped.study("framing").dump()["statements"][:4])
    assert stage(start(editor, "framing", design_file=design, embedder=lab.pk)) == "priced"
    gateway.asked.clear()

    page = editor.send("runs/mine/collect/")
    assert "embedding model’s price" in page and "/admin/runs/mine/embeddings/" in links(page)
    assert gateway.asked == []
