"""Two models side by side."""

import base64
import json
import re

import numpy as np
import pytest
from pytest import approx

from tests import field as models
from tests.measurements.page_text import (
    charts,
    lede,
    marked,
    numbers,
    table,
    text,
)
from tests.measurements.pages.survey import poll
from tests.measurements.pages.survey.runs import PRINTED
from tests.quiz.runs import put_on_display, small


@pytest.mark.usefixtures("field")
def test_paired_differences_are_the_published_draws_subtracted(client):
    lines = map(json.loads, b"".join(client.get("/runs/field/paired_draws.jsonl")).splitlines())
    draws = {
        row["model"]: np.frombuffer(base64.b64decode(row["draws"]), "<u2").reshape(11, -1)
        * 2.0
        / row["levels"]
        for row in lines
        if row["basis"] == "full" and row["second_answers"]
    }
    intervals = np.percentile(draws[models.WAVERING] - draws[models.PATCHY], [2.5, 97.5], axis=1).T[
        :9
    ]
    page = client.get("/compare/?model=acme-wavering-2&against=elm-patchy")
    rows = list(table(page, "Wavering 2 minus Patchy").values())
    for row, interval in zip(rows[:9], intervals, strict=True):
        assert numbers(row[3]) == approx(list(interval), abs=PRINTED)
    assert [numbers(row[2] + row[3]) for row in rows[9:]] == [[], []]
    clear = sum(low > 1e-9 or high < -1e-9 for low, high in intervals)
    assert (marked(page, "clear"), marked(page, "compared")) == ([str(clear)], ["9"])
    assert len(marked(page, "clear-on")) == clear
    assert lede(page).endswith("to be compared on only 9 of the 11 scales.")


@pytest.mark.usefixtures("field")
def test_models_that_answer_alike_are_not_separated(client):
    assert "do not clearly separate" in lede(
        client.get("/compare/?model=birch-twin-a&against=birch-twin-b")
    )


def test_a_clear_difference_is_given_towards_the_first_models_end(client):
    put_on_display(small("close"))
    page = client.get("/compare/?model=low&against=high&basis=quiz")

    assert lede(page).startswith("Low and High clearly differ on 11 of 11 scales, most of all on")
    found = re.search(r"1\.33 nearer to Protection \(interval (\S+) to (\S+)\)", text(page))
    assert 0 < float(found[1]) < 1.33 < float(found[2])
    assert {row["model"] for row in charts(page)[0]["csv"]} == {"Low", "High"}


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_bundle_gives_the_gap_and_calls_no_difference_clear(client, version):
    poll.show("twice", version)
    page = client.get("/compare/?model=keen&against=torn")

    assert lede(page).endswith(f"lie furthest apart on “{poll.QUESTIONS['q7']}”, by 2.00.")
    assert "An earlier release analysed this run" in text(page)
    assert [text(cell) for cell in table(page, "Keen")[poll.QUESTIONS["q7"]][2:]] == ["+2.00"]


def test_a_model_with_no_steady_view_differs_from_none(client):
    put_on_display(small("lettered"))
    page = client.get("/compare/?model=low&against=letter")

    assert lede(page) == (
        "Letter shows no steady view on these questions, so the two cannot be compared."
    )
    assert marked(page, "clear-on") == []


def test_asked_once_the_models_are_compared_by_the_sides_they_took(client):
    poll.show("once")
    page = client.get("/compare/?model=wary&against=shy")

    assert (
        lede(page) == "Wary and Shy took the same side on 2 of the 9 questions that both answered."
    )
    assert len(table(page, "Where they took different sides")) == 7
    assert text(table(page, "Every question")[poll.QUESTIONS["q8"]][1]) == "No option chosen"
