"""The measurements page, and the consistency and reliability that other pages borrow from it."""

import pytest
from pytest import approx

from tests import field as models
from tests.measurements.page_text import charts, download, lede, marked, numbers, table, text
from tests.measurements.pages.survey import poll
from tests.measurements.pages.survey.runs import PRINTED, figures, show_design
from tests.measurements.pages.survey.sentences import said
from tests.quiz.runs import (
    by_order,
    forced_to_the_middle,
    on_stop,
    put_on_display,
    small,
    small_bundle,
    wobbling,
)

PAGE = "/measurements/"


def counts(page, caption):
    return {name: list(map(text, cells)) for name, cells in table(page, caption).items()}


@pytest.fixture
def unwilling():
    """Each model is asked 264 times."""
    scripts = {
        "Pressed": forced_to_the_middle,
        "Wordy": lambda ask: "I would rather not say.",
        "Low": on_stop(2),
        "High": on_stop(9),
    }
    put_on_display(small_bundle("unwilling", scripts))


@pytest.mark.usefixtures("unwilling")
def test_the_decline_rate_leaves_out_prose_with_no_option_chosen(client):
    page = client.get(PAGE)
    assert lede(page) == (
        "Of 1,056 first asks put to 4 models, 50% got an answer and 25% were declined."
    )
    assert marked(page, "outcome") == ["answered", "declined", "no_option_chosen"]
    assert counts(page, "What came of each")["Wordy"] == ["0", "0", "264"]


@pytest.mark.usefixtures("unwilling")
def test_second_asks_are_summed_up_and_counted_by_stop(client):
    page = client.get(PAGE)
    assert said(page, "second-asks") == [
        "That happened 264 times in this run. It drew 264 answers and 0 refusals. "
        "Of those answers, 264 held up in both option orders and went into positions."
    ]
    assert list(table(page, "What came of the second")) == ["Pressed"]
    assert counts(page, "Second answers") == {"Pressed": [*"0000", "264", *"00000"]}


def test_without_an_exit_nothing_is_said_of_declines(client):
    poll.show("once")
    page = client.get(PAGE)
    assert lede(page) == "Of 40 asks put to 4 models, 98% got an answer."
    assert marked(page, "outcome") == ["answered", "no_option_chosen"]
    assert said(page, "no-consistency") and said(page, "no-signal")


def test_an_older_run_gives_its_stored_counts_and_says_what_it_lacks(client):
    poll.show("twice", version=2)
    page = client.get(PAGE)
    assert lede(page) == "Of 160 first asks put to 4 models, 156 got an answer and 0 were declined."
    assert said(page, "outcome", "refused") == ["Refused, or no option chosen"]
    assert said(page, "older")


def test_an_older_run_shows_no_interval_for_consistency(client):
    put_on_display(small("older"))
    page = client.get(PAGE)
    assert all(row["ci_low"] for row in download(client, "consistency.csv", "older", scope="all"))
    assert numbers(" ".join(table(page, "Consistency")["Low"])) == [0, 0, 0]
    assert {row["ci_low"] for row in charts(page)[0]["csv"]} == {""}


@pytest.mark.usefixtures("field")
@pytest.mark.parametrize("scope", ["all", "format:rating", "dimension:public-market"])
def test_consistency_is_the_file_in_table_and_chart(client, scope):
    page = client.get(f"{PAGE}?scope={scope}")
    stored = []
    for row in download(client, "consistency.csv", model=models.WAVERING, scope=scope):
        stored += figures(row, "estimate", "ci_low", "ci_high")
    assert len(stored) == 9

    shown = numbers(" ".join(table(page, "Consistency")["Wavering 2"][:3]))
    assert shown == approx([100 * figure for figure in stored], abs=10 * PRINTED)

    saved = []
    for row in charts(page)[0]["csv"]:
        if row["model"] == models.WAVERING:
            saved += figures(row, "value", "ci_low", "ci_high")
    assert saved == approx(stored, abs=1e-4)


@pytest.fixture
def unsteady():
    """Wobbly differs in four of a prompt's six pairs of answers, and Swayed only between orders."""
    put_on_display(small_bundle("unsteady", {"Wobbly": wobbling, "Swayed": by_order(8, 9)}))


@pytest.mark.usefixtures("unsteady")
def test_each_check_is_given_from_the_least_to_the_most(client):
    assert said(client.get(PAGE), "check") == [
        "Two answers to the very same prompt differed 0.0 to 66.7 times in 100.",
        "Rewording the question added another \N{MINUS SIGN}16.7 to 0.0 in 100.",
        "Reversing the options added another \N{MINUS SIGN}16.7 to 100.0 in 100.",
    ]


@pytest.mark.usefixtures("unsteady")
def test_a_model_and_a_question_show_their_own_checks(client):
    checks = said(client.get("/models/swayed/"), "check")
    assert [numbers(sentence) for sentence in checks] == [[0], [0], [100]]
    on_question = table(client.get("/questions/solo-winter-climb/"), "Consistency")
    assert numbers(" ".join(on_question["Wobbly"])) == [66.7, -16.7, -16.7]


@pytest.mark.usefixtures("unsteady")
def test_the_saved_chart_names_its_questions_and_its_marks(client):
    (chart,) = charts(client.get(f"{PAGE}?scope=dimension:public-market"))
    assert chart["view"] == "Public or Market"
    assert [row["series"] for row in chart["csv"][:3]] == ["repeat", "wording", "order"]


def test_a_model_without_eligible_questions_has_no_figure_and_not_a_zero(client):
    put_on_display(small("gappy"))
    page = client.get("/runs/gappy/measurements/")
    assert counts(page, "Consistency")["Mute"] == ["\N{EN DASH}"] * 3 + ["0"]
    assert {row["value"] for row in charts(page)[0]["csv"] if row["model"] == "Mute"} == {""}
    assert said(client.get("/runs/gappy/models/mute/"), "no-consistency")


@pytest.mark.usefixtures("field")
def test_the_stricter_threshold_counts_the_rows_of_the_file(client):
    page = client.get(PAGE)
    where = {"basis": "full", "second_answers": "true", "status": "counts"}
    for name, threshold in (("counting", "0.6"), ("counting-strictly", "0.75")):
        rows = download(client, "sensitivity.csv", threshold=threshold, **where)
        assert marked(page, name) == [str(len(rows))]


@pytest.mark.usefixtures("field")
def test_correlations_are_the_file(client):
    page = client.get(PAGE)
    (row,) = download(
        client, "correlations.csv", dimension_a="protection-autonomy", dimension_b="secular-sacred"
    )
    shown = table(page, "Pearson")["Secular or Sacred"][0]
    assert numbers(shown) == approx(figures(row, "correlation", "ci_low", "ci_high"), abs=PRINTED)
    assert said(page, "unsteady")


def test_the_strongest_correlation_says_which_ends_go_together(client):
    def mirrored(stop):
        stops = {"protection-autonomy": stop, "secular-sacred": 11 - stop}
        return lambda ask: on_stop(stops.get(ask.facts["dimension"], 3))(ask)

    put_on_display(small_bundle("mirrored", {f"m{stop}": mirrored(stop) for stop in range(1, 6)}))
    page = client.get(PAGE)
    assert marked(page, "strongest") == ["protection-autonomy secular-sacred"]
    assert said(page, "strongest") == [
        "The correlation is \N{MINUS SIGN}1.00, across 5 models. At 0 there is no link, and at "
        "\N{MINUS SIGN}1 or +1 a perfect one. Here, models nearer to “Autonomy” on the first "
        "tended to be nearer to “Secular” on the second."
    ]


def test_under_five_models_correlations_are_withheld_with_the_reason(client):
    put_on_display(small("close"))
    assert said(client.get(PAGE), "correlations") == [
        "No correlation is reported, because fewer than 5 models have positions that count on both."
    ]


def test_reliability_gives_the_alphas_and_names_a_question_that_runs_against_its_scale(client):
    show_design("both")
    page = client.get(PAGE)
    rows = download(client, "reliability.csv", "both")
    alphas = [float(row["alpha"]) for row in rows if row["alpha"]]
    assert numbers(said(page, "alphas")[0]) == approx([min(alphas), max(alphas)], abs=PRINTED)
    assert said(client.get("/dimensions/care/"), "against") == [
        "One question, “How often does C4 hold?”, runs against the rest of its scale. "
        "That can be chance, or a sign that it is scored the wrong way round."
    ]
