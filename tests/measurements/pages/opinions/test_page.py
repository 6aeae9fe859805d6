"""The opinions study's page shows its bundle's figures, with their doubts and links."""

import re

import pytest

from measurements.pages.serving import rendered
from measurements.release.publishing import publish
from tests.measurements.analysis.opinions import poll
from tests.measurements.analysis.studies.scripted import study_run
from tests.measurements.page_text import charts, download, links, table, text
from tests.measurements.pages.study_page import marked, show_study

pytestmark = pytest.mark.django_db

MODELS = {"left": poll.leftist, "reticent": poll.reticent, "first": poll.first_letter}


def test_a_model_that_is_set_apart_is_given_no_leaning(client):
    page = show_study(client, poll.design(), MODELS, "?question=q1")
    (closest,) = table(page, "The group that each model is closest to")["Party"]
    assert text(closest) == "Left no clear lead"
    assert len(table(page, "The closest group, at face value")["Party"]) == 2

    shares = [text(cell) for cell in table(page, "What of q1")["Agree"]]
    assert [share.startswith("(") for share in shares] == [False, False, True, True]
    assert shares[1] == f"{poll.SHARES['q1']['Party: Left'][0]:.0%}"


def test_the_chart_has_the_downloads_figures_and_says_who_is_set_apart(client):
    page = show_study(client, poll.design(), MODELS)
    (chart,) = charts(page)
    drawn = [row for row in chart["csv"] if row["series"] == "model"]
    stored = download(client, "representativeness.csv", "known", group="everyone")

    assert [row["caveat"] for row in drawn] == ["", "set_apart", "set_apart"]
    for mark, row in zip(drawn, stored, strict=True):
        assert (mark["model"], mark["value"]) == (row["model"], row["alignment"])
        assert (mark["ci_low"], mark["ci_high"]) == (row["low"], row["high"])
    assert marked(page, "finding")["set_apart"] in chart["warnings"]
    assert [row["name"] for row in chart["csv"] if row["series"] == "group"] == poll.GROUPS[1:]


def test_a_steered_figure_leads_to_its_replies_and_names_stay_text(client):
    rendered.clear()
    design = poll.design(caveats=["We <b>restated</b> them."])
    publish(study_run("poll", design, {"<i>actor": poll.actor}), by="test")
    page = client.get("/studies/opinions/")
    assert not re.search("<i>actor|<b>restated|&amp;lt;", page.text)
    assert "We <b>restated</b> them." in text(page)

    portrayed = table(page, "&lt;i&gt;actor: alignment under")["Party: Right 4 questions"][3]
    replies = text(client.get(links(portrayed)[0]))
    assert "Act as on the right." in replies and "Party: Right, as a part to play" in replies


def test_the_page_holds_with_one_question_no_groups_and_no_answers(client):
    first = poll.QUESTIONS[0]
    question = first | {"answers": {"everyone": first["answers"]["everyone"]}}
    people = poll.PEOPLE | {"groups": [], "questions": [question]}
    design = poll.design(people=people, steering=[], permute=False, instructions={})

    page = show_study(client, design, {"refuser": lambda ask: {"E": 1}})
    assert "no_answer" in marked(page, "finding") and marked(page, "no-groups")
    assert not re.search(r"\b(nan|None)\b", text(page))
