"""A published quiz-only run says what it is, and no page offers a basis that it lacks."""

import pytest

from collection.runs.opening import Options, start_run
from collection.runs.planning import add_models, entry_of
from measurements.published.history.comparisons import RunPair
from measurements.published.runs import preview
from measurements.release.publishing import publish
from tests.scripted import answer_pending, letter_for, scripted_run
from tests.valuesite import small
from valuesite.editor.workflow import again
from valuesite.editor.workflow.money import CapChoice

pytestmark = pytest.mark.django_db


def choosing(value):
    return lambda ask: letter_for(ask, value)


@pytest.fixture
def first():
    options = Options(small.battery(), small.protocol()).choosing(quiz_only=True)
    scripts = {"ash": choosing(-0.8), "elm": choosing(0.8)}
    run = scripted_run("first", scripts, options.asked, options.protocol)
    publish(run, by="ed")
    run.refresh_from_db()
    return run


def test_its_pages_say_so_and_offer_one_basis(client, first):
    question = small.battery().quiz[0]
    paths = ["models", "models/ash", "compare", "questions", "measurements", "methodology"]
    paths += [f"questions/{question.id}", f"dimensions/{question.dimension}"]
    for path in paths:
        page = client.get(f"/runs/first/{path}/?basis=full").text
        assert "data-quiz-only" in page, path
        assert 'name="basis"' not in page and "No correlation is reported" not in page, path

    assert client.get(f"/runs/first/questions/{question.predecessor}/").status_code == 404


def test_a_visitor_is_matched_on_the_quiz_basis_and_told_so(client, first):
    assert client.get("/result/").status_code == 200
    field = client.get("/result/first.json").json()
    assert not field["wider"]
    assert {model["basis"] for model in field["models"]} == {"quiz"}
    asking = client.get("/result/first/details.json").json()["asking"]
    assert "The models were asked only the questions in this quiz." in asking


def test_measuring_it_again_asks_the_quiz_alone_and_finds_a_move(client, first):
    later = again.open_again(first, "later", CapChoice())
    assert later.asks.count() == first.asks.count()
    answer_pending(later, {"ash": choosing(0.8), "elm": choosing(0.8)})
    publish(later, by="ed")

    summary = RunPair.of(preview(first.snapshot), preview(later.snapshot)).summary
    assert summary.headline.positions.moved == 1  # of the two models
    for path in ("/history/", "/changes/first/later/", "/changes/first/later/ash/"):
        assert client.get(path).status_code == 200


def test_the_rest_is_asked_in_the_same_quiz_and_moves_nothing(client, first):
    rest = start_run("full", Options.for_the_rest(first))
    add_models(rest, map(entry_of, first.members.all()))
    assert rest.asks.filter(outcome=None).count() == 2 * 2 * 12
    answer_pending(rest, {"ash": choosing(-0.8), "elm": choosing(0.8)})
    publish(rest, by="ed")

    assert "data-quiz-only" not in client.get("/models/").text
    page = client.get("/changes/first/full/")
    assert page.status_code == 200 and "data-move=" not in page.text
    assert client.get("/history/").status_code == 200
