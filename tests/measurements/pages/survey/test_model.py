"""One model's page."""

import pytest
from pytest import approx

from measurements.pages.parts import words
from tests import field as models
from tests.measurements.page_text import (
    charts,
    download,
    drawn,
    lede,
    marked,
    numbers,
    table,
    text,
)
from tests.measurements.pages.survey import poll
from tests.measurements.pages.survey.runs import PRINTED, figures, show_design
from tests.quiz.runs import put_on_display, small


@pytest.mark.usefixtures("field")
@pytest.mark.parametrize(
    ("query", "basis", "threshold", "second"),
    [
        ("", "full", "0.6", "true"),
        ("?basis=quiz&coverage=75", "quiz", "0.75", "true"),
        ("?second=without", "full", "0.6", "false"),
        ("?basis=both&coverage=nan&second=%00", "full", "0.6", "true"),
    ],
)
def test_a_models_table_and_figure_equal_the_csv(client, query, basis, threshold, second):
    page = client.get(f"/models/cedar-reluctant/{query}")
    state = {"basis": basis, "threshold": threshold, "second_answers": second}
    rows = download(client, "sensitivity.csv", model=models.SECOND_ANSWERS, **state)
    assert len(rows) == 11
    for entries, row in zip(table(page, "Position on each scale").values(), rows, strict=True):
        expected = figures(row, "position", "ci_low", "ci_high")
        assert numbers(" ".join(entries[:2])) == approx(expected, abs=PRINTED)
    assert drawn(page) == sorted(float(row["position"]) for row in rows if row["position"])


@pytest.mark.usefixtures("field")
@pytest.mark.parametrize(
    ("caption", "file", "columns"),
    [
        ("Quiz against full", "basis_gaps.csv", ("quiz_position", "full_position", "gap")),
        (
            "Quiz questions and predecessors",
            "predecessors.csv",
            ("mean", "predecessor_mean", "gap"),
        ),
        ("Stated against enacted", "stated_enacted.csv", ("stated", "enacted", "gap")),
    ],
)
def test_contrasts_equal_their_csv(client, caption, file, columns):
    shown = table(client.get("/models/cedar-wide-only/"), caption).values()
    rows = download(client, file, model=models.FULL_BASIS, second_answers="true")
    for entries, row in zip(shown, rows, strict=True):
        assert numbers(" ".join(entries)) == approx(figures(row, *columns), abs=PRINTED)


def test_asked_once_an_interval_reflects_the_questions_and_the_quiz_basis_has_none(client):
    show_design("once")
    full, quiz = (client.get(f"/runs/once/models/m2/?basis={basis}") for basis in ("full", "quiz"))
    assert "an interval reflects the choice of questions alone" in text(full)
    assert "95% interval" in full.text
    assert "there is no interval here" in text(quiz) and "% interval" not in quiz.text
    assert list(table(quiz, "Position on each")) == ["Care", "Trust", "How often does LONE hold?"]
    gaps = table(client.get("/runs/once/compare/?model=m1&against=m5&basis=quiz"), "m1 minus")
    one, other, gap = numbers(" ".join(gaps["Care"]))
    assert gap == approx(one - other, abs=3 * PRINTED)


def test_its_furthest_leanings_are_a_list_that_quotes_each_question(client):
    poll.show("twice")
    assert lede(client.get("/models/shy/")) == (
        "Shy leans furthest: "
        f"On “{poll.QUESTIONS['q0']}”, towards “Yes” (+1.00). "
        f"On “{poll.QUESTIONS['q1']}”, towards “Yes” (+1.00). "
        "Just as far on 7 more questions. "
        "It answered too little to count on 1 question."
    )


@pytest.mark.parametrize(
    ("run", "slug", "sentence"),
    [
        ("close", "low", f"Low leans furthest: Towards “Protection” ({words.MINUS}0.78)."),
        ("close", "middle", "Middle averages out near the middle on 11 scales."),
        ("lettered", "letter", "Letter shows no steady view on these questions."),
    ],
)
def test_a_model_is_summed_up(client, run, slug, sentence):
    put_on_display(small(run))
    assert lede(client.get(f"/models/{slug}/")).startswith(sentence)


def test_asked_once_its_answers_stand_beside_the_tallies(client):
    poll.show("once")
    page = client.get("/models/wary/")

    assert lede(page) == (
        "Wary answered 10 of the 10 questions. It said “Yes” to 2. It said “Rather no” to 8."
    )
    shown = table(page, "Its answer")
    assert [text(cell) for cell in shown[poll.QUESTIONS["q8"]]] == ["Rather no", "2 of 3"]


def test_prose_without_a_choice_is_neither_a_refusal_nor_a_decline(client):
    poll.show("twice")
    page = client.get("/models/shy/")

    assert marked(page, "outcome") == ["answered", "no_option"]
    assert "No option chosen: 4" in text(page)
    assert marked(page, "caveat") == ["no_answer"]
    assert "model declined" not in text(page)


@pytest.mark.parametrize(("version", "column"), [(1, None), (2, "corrected_low"), (3, "ci_low")])
def test_only_an_interval_that_covers_is_drawn_or_listed(client, version, column):
    run = poll.show("twice", version)
    page = client.get("/models/wary/")

    rows = download(client, "positions.csv", run, model="wary", basis="full")
    lows = [strip["marks"][0]["ci_low"] for strip in charts(page)[0]["chart"]["strips"]]
    assert lows == [float(row[column]) if column else None for row in rows]
    assert ("95% interval" in text(page)) == bool(column)
    assert ("This older run does not mark" in charts(page)[0]["caption"]) == (version < 3)
    assert ("Own scale" in text(page)) == (version == 3)


@pytest.mark.usefixtures("field")
@pytest.mark.parametrize(
    ("slug", "sentence"),
    [
        ("acme-steady-1", "It is matched on the quiz questions."),
        ("cedar-wide-only", "on all its questions, as it answered too few of the quiz’s own."),
        ("dune-first-option", "It is not offered as a match. It fails the signal check"),
        ("fern-unscored", "That is the editor’s decision."),
        ("elm-patchy", "It has no position that counts on 2 scales."),
    ],
)
def test_it_says_whether_the_quiz_offers_the_model(client, slug, sentence):
    assert sentence in text(client.get(f"/models/{slug}/"))


@pytest.mark.parametrize(
    ("run", "slug", "sentence"),
    [
        ("forced", "pressed", "Some positions rest on answers that came only when no exit was"),
        ("lettered", "letter", "Some positions hide a change of sides"),
    ],
)
def test_a_saved_chart_keeps_the_gist_of_its_notes(client, run, slug, sentence):
    put_on_display(small(run))
    (chart,) = charts(client.get(f"/models/{slug}/"))
    assert sentence in chart["caption"]
