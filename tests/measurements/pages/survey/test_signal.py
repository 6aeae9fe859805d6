"""What the researchers' pages say of the signal check, and of visitors who answer at random."""

import pytest
from pytest import approx

from tests.measurements.analysis.survey.test_signal import at_random
from tests.measurements.page_text import charts, download, marked, numbers, table
from tests.measurements.pages.survey.runs import PRINTED, figures
from tests.measurements.pages.survey.sentences import said
from tests.measurements.scripted_bundle import scripted_bundle
from tests.measurements.small import battery, protocol
from tests.quiz.runs import first_option, on_stop, put_on_display, small, small_bundle
from tests.scripted import letter_for


@pytest.mark.parametrize(
    "path",
    [
        "/models/",
        "/models/letter/",
        "/compare/?model=low&against=letter",
        "/dimensions/protection-autonomy/",
        "/questions/solo-winter-climb/",
    ],
)
def test_a_failing_model_is_explained_wherever_it_is_drawn_or_saved(client, path):
    put_on_display(small("lettered"))
    page = client.get(path)
    assert marked(page, "signal-faults") == ["Letter"]
    assert said(page, "signal-faults")[0] in charts(page)[0]["warnings"]


def test_nothing_is_said_of_a_model_that_passes(client):
    put_on_display(small("lettered"))
    assert marked(client.get("/models/low/"), "signal-faults") == []


@pytest.fixture
def mixed():
    scripts = {"Letter": first_option, "Dice": at_random, "Mute": lambda ask: "No."}
    put_on_display(small_bundle("mixed", scripts | {"Low": on_stop(2)}))


@pytest.mark.usefixtures("mixed")
def test_noise_is_not_blamed_on_the_order_alone(client):
    assert said(client.get("/models/"), "signal-faults") == [
        "Letter: Its answers followed the order of the options, not their meaning.",
        "Dice: Its answers followed the order of the options, not their meaning, or were too "
        "erratic to tell.",
    ]


@pytest.mark.usefixtures("mixed")
def test_the_finding_names_who_fails_and_who_is_untested(client):
    assert said(client.get("/measurements/"), "signal-passing") == [
        "1 of 4 models passes the signal check, on the questions used for the match. "
        "Letter and Dice fail it. Mute answered too few questions to be tested."
    ]


@pytest.mark.usefixtures("mixed")
def test_a_worked_example_of_a_failing_model_says_so(client):
    assert marked(client.get("/methodology/"), "signal-faults") == ["Letter"]


def test_passing_on_all_questions_does_not_hide_failing_on_the_quiz(client):
    def lost_on_ten_stops(ask):
        return "A" if ask.facts["format"] == "scale" else letter_for(ask, 1)

    scripts = {"lost": lost_on_ten_stops, "sure": lambda ask: letter_for(ask, 1)}
    put_on_display(scripted_bundle("lost", scripts, battery(5), protocol(repeats=1)))
    page = client.get("/methodology/")
    assert marked(page, "signal-passing") == ["2"]
    assert said(page, "failing-on-quiz") == [
        "On the quiz’s questions alone, lost fails it. "
        "For such a model, a match uses its answers to all the questions instead."
    ]
    assert said(page, "sides-doubtful")


def test_the_table_is_the_file(client):
    put_on_display(small("lettered"))
    (row,) = download(client, "signal.csv", "lettered", model="Low", basis="quiz")
    shown = table(client.get("/methodology/"), "Agreement")["Low Quiz questions (11)"]
    expected = figures(row, "agreement", "ci_low", "ci_high", "gap")
    assert numbers(" ".join(shown)) == approx(expected, abs=PRINTED)


def test_an_older_run_shows_no_interval_for_the_agreement(client):
    put_on_display(small("older"))
    shown = table(client.get("/methodology/"), "Agreement")["Low Quiz questions (11)"]
    assert numbers(" ".join(shown)) == [1, 0]


def test_random_visitors_go_to_the_models_that_pass(client):
    put_on_display(small("lettered"))
    page = client.get("/methodology/")
    assert list(table(page, "Who is closest to visitors")) == ["High", "Low"]
    assert said(page, "same-winner") == [
        "We worked out each random visitor’s closest model twice: from the models’ answers with "
        "the options as written, and with them reversed. It was the same model 100% of the time. "
        "Chance would give 50%."
    ]


def test_a_run_that_predates_the_check_still_shows_how_its_match_fares(client):
    put_on_display(small("unchecked"))
    page = client.get("/methodology/")
    assert said(page, "predates-signal")
    assert list(table(page, "Who is closest to visitors")) == ["Letter", "Low"]


def test_a_winner_that_is_near_chance_is_called_so(client):
    put_on_display(small("toss-up"))
    assert said(client.get("/methodology/"), "near-chance") == [
        "That is near chance, so the name of the closest model says little, and each result says "
        "so."
    ]


def test_with_one_model_left_nobody_wins(client):
    put_on_display(small("alone"))
    page = client.get("/methodology/")
    assert said(page, "no-match") and not said(page, "random-visitors")
