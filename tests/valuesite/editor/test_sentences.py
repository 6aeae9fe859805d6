"""The sentences that the admin's templates make of findings. Other tests read the findings."""

from types import SimpleNamespace

import pytest
from django.template.loader import render_to_string

from collection.inputs.roster import RosterEntry
from tests.measurements.page_text import text
from tests.quiz.runs import by_order, first_option
from tests.scripted import scripted_run
from tests.valuesite import small
from valuesite.editor.review.rosters import Change, RosterChange
from valuesite.editor.review.weak_questions import Finding, Weakness, WeakQuestion
from valuesite.editor.workflow.connections import Answer, Connection

RUN = SimpleNamespace(name="spring", pk=1)


def words(template, **context):
    return text(render_to_string(f"editor/{template}.html", context))


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        (Change.NEW, "New"),
        (Change.NEW_UNSCORED, "New, and not scored"),
        (Change.DROPPED, "Dropped: Retired."),
        (Change.GONE, "No longer measured"),
        (Change.SCORED, "Now scored"),
        (Change.UNSCORED, "No longer scored"),
        (Change.RENAMED, "Was shown as a"),
        (Change.HOSTS, "Hosts: was a, now a, b"),
        (Change.SERVED_AS, "Served as: was a, now a, b"),
    ],
)
def test_a_change_to_the_roster(change, sentence):
    model = RosterChange("Elm", change, ("a",), ("a", "b"), "Retired.")
    assert words("review/roster_change", model=model) == f"Elm {sentence}"


@pytest.mark.parametrize(
    ("weakness", "figure", "rule", "entry"),
    [
        (Weakness.ALIKE, 0.2, "their means lie within 0.25", "3 models within 0.20"),
        (Weakness.DECLINED, 0.5, "At least 25% of first asks were declined", "50% declined"),
        (Weakness.FLIPPING, 0.7, "share no side and are over 0.25 apart", "2 of 3 models"),
        (Weakness.FAR, 0.7, "over 0.25 from its whole dimension", "2 of 3 models"),
        (Weakness.KEYED_WRONGLY, -0.4, "Check the sign", "Correlation \N{MINUS SIGN}0.40"),
    ],
)
def test_a_weak_question_is_named_by_its_title(weakness, figure, rule, entry):
    question = small.battery().questions[0]
    finding = Finding(weakness, 0.25, [WeakQuestion(question.id, figure, 3, 2)])
    said = words(
        "review/weak_questions",
        run=RUN,
        draft={"battery": small.battery()},
        findings={"weak_questions": [finding]},
    )
    assert rule in said and said.endswith(f"{question.title} {entry}")


@pytest.mark.parametrize(
    ("found", "sentence"),
    [
        (Connection(Answer.LISTED, ["a", "b"]), "Lab answers, and lists a and b."),
        (Connection(Answer.LISTED), "Lab answers, and lists no model."),
        (Connection(Answer.LISTED, list("abcdefghij")), "lists a, b, c, d, e, f, g, h and 2 more."),
        (Connection(Answer.NO_LIST), "Lab answers, but gives no model list"),
    ],
)
def test_a_connection(found, sentence):
    assert sentence in words("connection", gateway="Lab", found=found)


def test_the_signal_check_and_the_first_places_name_models_as_visitors_see_them(editor):
    scripts = {"lab/elm": by_order(2, 3), "lab/fir": by_order(4, 2), "lab/ash": first_option}
    entries = [RosterEntry(name=name, display_name=name[4:].title()) for name in scripts]
    scripted_run("new", scripts, small.battery(), small.protocol(), entries=entries)
    editor.send("runs/new/check/")

    review = text(editor.read("runs/new/review/"))
    assert "2 of 3 models passed." in review and "Ash failed. A model that fails" in review
    assert "Ash Never first By rule: it fails the signal check." in review
    assert "That is near chance" in review
    assert "lab/" not in review


def test_a_drafts_page_from_unchecked_to_published(editor):
    small.draft("spring", elm=3)
    assert "Ready to analyse" in text(editor.read("runs/spring/"))

    page = text(editor.send("runs/spring/check/"))
    assert "Every check has passed" in page
    assert "3 phrasings \N{MULTIPLICATION SIGN} 2 option orders" in page

    page = text(editor.publish("spring"))
    assert "The public sees this run" in page and "Published by ed" in page
