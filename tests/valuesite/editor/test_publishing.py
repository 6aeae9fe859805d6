import re

import pytest
from django.core.management import call_command
from django.urls import reverse

from collection.models import Run
from measurements.models import Event
from measurements.release.publishing import on_display
from tests.quiz.runs import by_order, first_option
from tests.scripted import scripted_run
from tests.valuesite import small
from tests.valuesite.conftest import Editor
from tests.valuesite.editor.pages import data, stage
from valuesite.editor.models import Job, ProtocolChange
from valuesite.editor.urls import ROUTES

CHANGE = {
    "date": "2026-03-05",
    "change": "Reworded <one>",
    "reason": "It was unclear",
    "results_seen": "True",
}


@pytest.fixture
def checked(editor):
    """'old' is on display, and the draft 'new' has passed its checks."""
    small.published("old", elm=3, fir=8)
    small.draft("new", elm=5, oak=9)
    editor.send("runs/new/check/")


def test_publishing_needs_its_own_permission_and_is_logged(editor, checked):
    junior = Editor("junior", "Editors")
    assert "Publishing needs its own permission" in junior.read("runs/new/review/")
    for path in ("new/publish", "old/roll-back", "old/withdraw"):
        assert junior.post(f"/admin/runs/{path}/", {"reason": "x"}).status_code == 403

    assert "new is on display" in editor.publish("new")
    assert "old is on display again" in editor.roll_back("new")
    assert "Nothing was changed" in editor.send("runs/new/roll-back/")
    editor.publish("new")
    assert "old is on display" in editor.withdraw("new", "Wrong models")
    logged = (
        Event.objects.filter(run="new", by="ed").order_by("pk").values_list("action", flat=True)
    )
    assert list(logged) == ["publish", "roll_back", "publish", "withdraw"]
    assert "Wrong models" in editor.read("measurements/event/")


def test_only_the_draft_that_was_reviewed_is_published(editor, checked):
    reviewed = editor.hidden_fields("runs/new/review/", "runs/new/publish/")
    editor.send("runs/new/models/oak/", action="unscore")
    assert "changed since that preview" in editor.send("runs/new/publish/", **reviewed)
    assert "has not been analysed" in editor.send("runs/new/publish/")
    assert "has not been analysed" in editor.read("runs/new/review/")
    assert on_display().name == "old"


def test_a_review_made_before_a_colleague_published_does_not_replace_their_run(editor, checked):
    reviewed = editor.hidden_fields("runs/new/review/", "runs/new/publish/")
    small.published("theirs", elm=4)

    page = editor.send("runs/new/publish/", **reviewed)
    assert "published &#x27;theirs&#x27;. Nothing was changed" in page
    assert data(page, "compared-with") == ["theirs"]
    assert on_display().name == "theirs" and not Run.objects.get(name="new").frozen

    reviewed = editor.hidden_fields("runs/new/review/", "runs/new/publish/")
    for _ in range(2):  # a second click is harmless
        assert "new is on display" in editor.send("runs/new/publish/", **reviewed)
    assert Event.objects.filter(run="new").count() == 1


def test_an_old_review_does_not_undo_a_colleagues_roll_back(editor, checked):
    reviewed = editor.hidden_fields("runs/new/review/", "runs/new/publish/")
    colleague = Editor("ann", "Publishers")
    colleague.publish("new")
    colleague.roll_back("new")

    assert "ann rolled back" in editor.send("runs/new/publish/", **reviewed)
    del reviewed["seen"]
    assert "ann rolled back" in editor.send("runs/new/publish/", **reviewed)
    assert on_display().name == "old"


def test_a_roll_back_goes_to_the_run_that_its_button_named_or_nowhere(editor):
    for name in ("first", "second", "third"):
        small.published(name, elm=3)
    to_second = editor.hidden_fields("runs/third/", "runs/third/roll-back/")
    Editor("ann", "Publishers").withdraw("second", "Wrong")

    assert "ann withdrew" in editor.send("runs/third/roll-back/", **to_second)
    assert on_display().name == "third"


def test_a_run_that_went_back_on_display_is_not_withdrawn_unseen(editor):
    for name in ("first", "second"):
        small.published(name, elm=3)
    while_off_display = editor.hidden_fields("runs/first/withdraw/")
    Editor("ann", "Publishers").roll_back("second")

    page = editor.send("runs/first/withdraw/", reason="My long reason", **while_off_display)
    assert "ann rolled back" in page and "My long reason" in page
    assert on_display().withdrawn_at is None


def test_a_change_in_another_quiz_is_no_obstacle(editor, checked):
    reviewed = editor.hidden_fields("runs/new/review/", "runs/new/publish/")
    small.draft("elsewhere", elm=4)
    call_command("publish", "elsewhere", "--quiz=other")
    assert "new is on display" in editor.send("runs/new/publish/", **reviewed)


def test_the_review_shows_moves_and_roster_changes(editor, checked):
    review = editor.get("/admin/runs/new/review/")
    assert data(review.text, "roster-change") == ["new", "gone"]
    comparison = review.context["comparison"]
    assert [change.name for change in comparison.roster_changes] == ["oak", "fir"]
    assert {move.second.name for move in comparison.summary.moves} == {"elm"}
    assert len(comparison.summary.moves) == 11
    assert editor.get(comparison.url).status_code == 200
    chances = review.context["findings"].chances
    assert sum(chance.shares[0] for chance in chances) == pytest.approx(1)


def test_the_review_stays_readable_after_publishing(editor, checked):
    def summary():
        return editor.get("/admin/runs/new/review/").context["comparison"].summary

    before = summary()
    editor.publish("new")
    assert on_display().name == "new"
    assert before.moves and summary() == before


def test_the_review_shows_the_signal_check_and_what_the_match_is_worth(editor):
    scripts = {"elm": by_order(2, 3), "fir": by_order(4, 2), "ash": first_option}
    scripted_run("new", scripts, small.battery(), small.protocol())
    editor.send("runs/new/check/")
    review = editor.read("runs/new/review/")
    assert (data(review, "passing"), data(review, "failing")) == (["2"], ["1"])
    assert data(review, "reach") == ["seen", "seen", "unsteady"] and data(review, "near-chance")


def test_a_model_that_follows_the_letters_is_not_held_against_the_questions(editor):
    scripts = {"elm": by_order(2, 2), "fir": by_order(9, 9), "ash": first_option}
    scripted_run("new", scripts, small.battery(), small.protocol())
    editor.send("runs/new/check/")
    found = editor.get("/admin/runs/new/review/").context["findings"]
    assert found.signal.failing == ["ash"]
    assert [one.questions for one in found.weak_questions if one.weakness == "flipping"] == [[]]


def test_each_failed_check_says_what_to_do(editor):
    scripted_run(
        "bare",
        {"elm": lambda ask: {"choices": [{"message": {"content": "A"}}]}},
        small.battery(),
        small.protocol(),
    )
    page = editor.send("runs/bare/check/")
    assert (
        stage(page) == "failing"
        and "give its gateway a host label" in page
        and "--host" not in page
    )


def test_a_published_run_cannot_be_edited_or_deleted(editor):
    run = small.published("old", elm=3)
    for path in ("price", "collect", "retry", "reread", "check", "delete", "models/elm"):
        assert "cannot be changed" in editor.send(
            f"runs/old/{path}/", action="drop", reason="x", cap=1
        ), path
    ask = run.asks.first()
    for path in (
        f"ask/{ask.pk}/change",
        f"ask/{ask.pk}/delete",
        f"attempt/{ask.attempts.get().pk}/delete",
    ):
        assert editor.post(f"/admin/collection/{path}/", {"post": "yes"}).status_code == 403
    assert (
        not Job.objects.exists()
        and Run.objects.get().max_cost is None
        and run.members.get().dropped_reason == ""
    )


def test_the_preview_is_the_whole_site_and_its_links_stay_inside(editor, checked):
    question = small.battery().questions[0].id
    for path in (
        "",
        "quiz/",
        "models",
        "models/oak/",
        f"questions/{question}/",
        "methodology/",
        "data/",
        "runs/old/",
    ):
        response = editor.get(f"/admin/preview/new/{path}", follow=True)
        links = re.findall(r'(?:href|action|hx-get)="(/[^"]*)"', response.text)
        assert response.status_code == 200 and "no-store" in response["Cache-Control"], path
        assert (
            links
            and [link for link in links if not link.startswith(("/admin/preview/new/", "/static/"))]
            == []
        )
    assert editor.get("/admin/preview/new/models/fir/").status_code == 404
    assert editor.get("/admin/preview/new/admin/").status_code == 404


def test_a_draft_is_never_public_even_after_its_preview(editor, checked, client):
    for path in ("", "quiz/", "models/", "runs/", "runs/old/", "sitemap.xml"):
        editor.read(f"preview/new/{path}")
        page = client.get(f"/{path}").text
        assert "/admin/" not in page and not re.search(r"\boak\b|/runs/new", page), path
    for path in (
        "runs/new/",
        "runs/new/positions.csv",
        "runs/new/bundle.zip",
        "result/new.json",
        "models/oak/",
    ):
        assert editor.get(f"/admin/preview/new/{path}").status_code == 200
        assert editor.get(f"/{path}").status_code == client.get(f"/{path}").status_code == 404


def test_every_page_of_the_workflow_needs_a_sign_in_and_a_permission(db, client):
    nobody, values = (
        Editor("nobody"),
        {"name": "x", "slug": "x", "id": "x", "number": 1, "rest": "x"},
    )
    values |= {"design": "exact", "file": "exact.yaml", "service": "openrouter"}
    for route, _, name, _ in ROUTES:
        url = reverse(
            f"admin:{name}", kwargs={key: values[key] for key in re.findall(r"(\w+)>", route)}
        )
        assert client.post(url).url.startswith("/admin/login/"), url
        assert nobody.post(url).status_code == 403, url


def test_a_recorded_change_reaches_the_method_page_with_the_draft(editor, checked, client):
    assert "not on the method page yet" in editor.send("editor/protocolchange/add/", **CHANGE)
    assert stage(editor.read("runs/new/")) == "unchecked"
    editor.send("runs/new/check/")
    editor.publish("new")
    assert "Reworded &lt;one&gt;" in client.get("/methodology/").text
    assert "Reworded &lt;one&gt;" not in client.get("/runs/old/methodology/").text
    assert not data(editor.read(""), "unpublished-changes")
    assert (
        editor.post(
            f"/admin/editor/protocolchange/{ProtocolChange.objects.get().pk}/change/"
        ).status_code
        == 403
    )


def test_a_recorded_change_is_published_by_carrying_the_run_with_nothing_to_ask(editor, client):
    small.published("old", elm=3)
    editor.send("editor/protocolchange/add/", **CHANGE)
    assert stage(editor.send("runs/old/extend/", name="new", kept=["elm"])) == "passed"
    editor.publish("new")
    assert client.get("/runs/new/protocol.json").json()["changes"] == [
        CHANGE | {"results_seen": True}
    ]


def test_a_recorded_change_reaches_a_later_run_published_from_a_terminal(editor, client):
    editor.send("editor/protocolchange/add/", **CHANGE)
    small.draft("later", elm=3)
    call_command("publish", "later")
    assert (
        client.get("/runs/later/protocol.json").json()["changes"][0]["reason"] == "It was unclear"
    )


def test_whether_results_were_seen_has_no_default(editor):
    assert "This field is required" in editor.send(
        "editor/protocolchange/add/", **CHANGE | {"results_seen": ""}
    )
    assert not ProtocolChange.objects.exists()
