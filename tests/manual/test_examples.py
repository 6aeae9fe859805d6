"""The manual's examples, run as they are written. Those of api.md are in tests/valuesite."""

import doctest
import json
import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from collection.inputs.documents import read_document
from collection.inputs.items import load_battery
from collection.inputs.roster import Roster
from collection.inputs.translations import Translation
from collection.models import Run
from tests.manual.pages import DOCS, PAGES, blocks, name_of
from tests.scripted import completion
from valuesite.api import open_bundle

LOCAL_SERVER = "http://127.0.0.1:8080/v1"
# One waits for a password and the other never ends. tests/valuesite/server runs both.
NOT_RUN = ("createsuperuser", "serve")
# The pages whose sample files the tests below use.
WITH_SAMPLES = {
    "docs/collecting.md",
    "docs/comparing.md",
    "docs/importing-replies.md",
    "docs/newsroom.md",
    "docs/questionnaires.md",
    "docs/studies/people.md",
    "docs/translations.md",
}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def openrouter(gateway, monkeypatch):
    gateway.list_models("maker/model", "maker/other", priced=True)
    gateway.script = lambda request: completion(by_meaning(request), provider="Some Host")
    monkeypatch.setenv("OPENROUTER_BASE_URL", gateway.url)
    monkeypatch.setenv("OPENROUTER_API_KEY", "a-key-for-tests")
    return gateway


def by_meaning(request):
    """A model keeps to one option in either order, and the "other" model to another."""
    options = re.findall(r"^([A-K])\. (.*)", request.prompt, re.MULTILINE)
    if not options:
        return "It seemed best."

    pick = max if "other" in request.model else min
    return pick(options, key=lambda option: option[1])[0]


def save_samples(page):
    for block in blocks(DOCS / page):
        if block.file_name:
            Path(block.file_name).write_text(block.text)


def commands_of(page):
    return [words for block in blocks(DOCS / page) for words in block.commands]


def run(words):
    output = StringIO()
    call_command(*words, stdout=output, stderr=output)
    return output.getvalue()


def follow(page, server=LOCAL_SERVER):
    save_samples(page)
    for words in commands_of(page):
        if words[0] not in NOT_RUN:
            run([server if word == LOCAL_SERVER else word for word in words])


def test_every_sample_file_has_a_name_and_a_test():
    with_samples = set()
    for page in PAGES:
        for block in blocks(page):
            if block.language in ("csv", "yaml"):
                assert block.file_name, name_of(page)
                with_samples.add(name_of(page))
    assert with_samples == WITH_SAMPLES


def test_the_readers_examples_give_what_they_show():
    (block,) = blocks(DOCS / "reading-replies.md")
    examples = doctest.DocTestParser().get_doctest(block.text, {}, "reading-replies.md", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted and not results.failed


def test_the_first_local_run_is_published_and_verifies(transactional_db, gateway, client):
    gateway.list_models("my-model", "my-other-model")
    gateway.script = by_meaning
    follow("first-run.md", gateway.url)

    assert len(gateway.asked) == 2 * 264
    assert set(open_bundle("first.zip").table("signal").status) == {"passes"}
    assert "my-other-model" in client.get("/models/").text


def test_a_paid_run_is_priced_tried_and_published(transactional_db, openrouter):
    save_samples("collecting.md")
    dry_run, pilot, collect, publish, carry = commands_of("collecting.md")

    run(dry_run)
    assert len(openrouter.asked) == 0
    run(pilot)
    assert len(openrouter.asked) == 2 * 8
    run(collect)
    assert len(openrouter.asked) == 2 * 264 + 11  # one model is scored, and gives reasons
    run(publish)
    assert f"{2 * (2496 - 264):,} asks to go" in run([*carry, "--dry-run"])


def test_a_newsroom_gets_the_files_that_its_snippet_names(transactional_db, openrouter):
    follow("newsroom.md")

    assert Run.objects.get().max_cost == 5
    (snippet,) = [block for block in blocks(DOCS / "newsroom.md") if block.language == "html"]
    frame, script = re.findall(r'src="https://quiz.example.org/(.*?)"', snippet.text)
    assert "Should the city build a tram?" in Path("site", frame, "index.html").read_text()
    assert Path("site", script).is_file()
    assert 'json+oembed" href="https://quiz.example.org/embed/city/oembed.json' in (
        Path("site/quiz/city/index.html").read_text()
    )


def test_a_questionnaire_becomes_a_quiz_of_its_marked_items(transactional_db, gateway, client):
    gateway.list_models("my-model")
    gateway.script = by_meaning
    follow("questionnaires.md", gateway.url)

    quiz = client.get("/quiz/habits/").text
    assert "I change my plans on a whim." in quiz
    assert "I look up the route" not in quiz


def test_imported_answers_are_published_with_their_source(db, client):
    follow("importing-replies.md")
    assert "The Town Paper" in client.get("/runs/town/").text


def test_the_codebook_describes_the_respondents():
    follow("studies/people.md")
    people = json.loads(Path("people.json").read_text())
    assert [question["id"] for question in people["questions"]] == ["trust", "visas"]
    assert len(people["strata"]) == 2


@pytest.mark.parametrize(("page", "models"), [("collecting.md", 2), ("comparing.md", 3)])
def test_the_rosters_load(page, models):
    save_samples(page)
    assert len(Roster.load(Path("roster.yaml")).models) == models


def test_the_translations_load():
    save_samples("translations.md")
    from_table = load_battery(Path("items.csv")).translations["es"]
    written = read_document(Path("translations.yaml"))["translations"]["es"]
    from_yaml = Translation.parse(written, "translations.yaml")

    for translation in (from_table, from_yaml):
        assert translation.questions["tax"].phrasings[0] == "¿Deben subir los impuestos?"
