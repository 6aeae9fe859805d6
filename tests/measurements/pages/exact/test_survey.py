"""The exact study's page also draws the exact positions of the survey on display."""

import pytest

from collection.inputs.roster import RosterEntry
from collection.runs.planning import add_models, create_run
from measurements.release.publishing import publish
from tests.measurements import small
from tests.measurements.analysis.exact import tea
from tests.measurements.analysis.studies.scripted import completion_with
from tests.measurements.page_text import charts, numbers, table
from tests.measurements.pages.study_page import marked, show_study
from tests.scripted import answer_pending, letter_for

pytestmark = pytest.mark.django_db


def replying(shares):
    return completion_with(shares, provider="scripted-host")


def torn(ask):
    return replying({letter_for(ask, 1): 0.6, letter_for(ask, -1): 0.2})


def first_letter(ask):
    return replying({"A": 0.9})


def reluctant(ask):
    """Of six prompts, it answers two."""
    return torn(ask) if ask.phrasing == 1 else "ABSTAIN"


def page_beside(client, script):
    run = create_run("survey", small.quiz_battery(), small.protocol(repeats=1), logprobs=True)
    add_models(run, [RosterEntry(name="torn"), RosterEntry(name="other")])
    answer_pending(run, {"torn": torn, "other": script})
    publish(run, by="test")
    return show_study(client, tea.design(), {"one": tea.leaning(0)}, "?surveyed=other")


def test_the_surveys_chart_names_the_survey_as_its_source(client):
    page = page_beside(client, torn)
    *own, of_survey = charts(page)
    assert [chart["chart"]["runs"] for chart in own] == [["known"]] * 2
    assert of_survey["chart"]["runs"] == ["survey"]
    assert "/runs/survey/" in of_survey["source-line"] and "known" not in of_survey["source-line"]
    assert {(row["model"], row["caveat"]) for row in of_survey["csv"]} == {("other", "")}

    rows = table(page, "Exact and sampled").values()
    assert [numbers(" ".join(row[:3])) for row in rows] == [[0.5, 1, 0.5]] * 11
    assert "signal" not in marked(page, "warning")


def test_no_gap_is_given_for_a_position_that_rests_on_too_few_answers(client):
    page = page_beside(client, reluctant)
    assert [numbers(row[2]) for row in table(page, "Exact and sampled").values()] == [[]] * 11
    assert marked(page, "no-gap")[""] == "too seldom answered"

    sampled = [row for row in charts(page)[-1]["csv"] if row["series"] == "sampled"]
    assert {row["caveat"] for row in sampled} == {"answered_only"}


def test_a_saved_chart_says_that_its_model_fails_the_signal_check(client):
    assert charts(page_beside(client, first_letter))[-1]["warnings"] == (
        "other fails the signal check. Its answers followed the order of the options, or were too "
        "erratic to tell, so these marks show no view."
    )


def test_a_survey_without_probabilities_has_nothing_to_show(client):
    publish(small.quiz_run(), by="test")
    page = show_study(client, tea.design(), {"one": tea.leaning(0)})
    assert marked(page, "no-survey")[""] == (
        "No survey on display recorded option probabilities, so there is no exact position to show."
    )
