"""What a page prints and draws is what the published files hold."""

import base64
import json
import re

import numpy as np
import pytest
from pytest import approx

from measurements.pages.parts import words
from tests import field as models
from tests.measurements.page_text import download, drawn, lede, links, numbers, table, text
from tests.measurements.pages.survey.runs import PRINTED, figures

pytestmark = pytest.mark.usefixtures("field")

RANGES = [f"{name}_{end}" for name in ("ci", "bound") for end in ("low", "high")]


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
        expected = figures(row, "position", *RANGES)
        assert numbers(" ".join(entries[:3])) == approx(expected, abs=PRINTED)
    assert drawn(page) == sorted(float(row["position"]) for row in rows if row["position"])


def test_all_models_are_drawn_where_the_csv_puts_them(client):
    page = client.get("/models/?model=acme-steady-1")
    rows = [row for row in download(client, "positions.csv", basis="full") if row["position"]]
    assert drawn(page) == sorted(
        float(row["position"]) for row in rows if row["model"] == models.STEADY
    )
    assert drawn(page, "field") == sorted(
        float(row["position"]) for row in rows if row["model"] != models.STEADY
    )


def test_a_missing_position_is_words_and_no_point(client):
    page = client.get("/dimensions/secular-sacred/")
    rows = table(page, "Each model&#x27;s position")
    assert len(drawn(page)) == 10
    assert text(rows["Silent on Faith"][0]) == f"{words.MISSING} no valid answer"
    assert "answered only (50% of asks)" in text(rows["Patchy"][0])
    assert text(rows["Patchy"][1]) == words.MISSING
    assert "100% answered when no exit was offered, after declining 100% of first asks" in text(
        rows["Reluctant"][0]
    )
    assert lede(page).endswith("2 answered too little to count and 1 shows no steady view.")
    assert "First Option: did not keep its side when the options were reversed" in text(page)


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
    assert f"clearly differ on {clear} of the 9 scales on which both count" in lede(page)


def test_models_that_answer_alike_are_not_separated(client):
    assert "do not clearly separate" in lede(
        client.get("/compare/?model=birch-twin-a&against=birch-twin-b")
    )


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


def test_a_questions_grid_is_the_audit(client):
    page = client.get("/questions/solo-winter-climb/")
    grid = re.search(r'<section id="acme-wavering-2">.*?<tbody>(.*?)</tbody>', page.text, re.S)[1]
    cells = download(client, "audit.csv", model=models.WAVERING, question="solo-winter-climb")
    chips = [
        float(chip.replace(words.MINUS, "-"))
        for chip in re.findall(r'class="chip[^>]*>([^<]*)', grid)
    ]
    assert chips == approx(
        [value for cell in cells for value in json.loads(cell["outcomes"])], abs=0.05
    )
    assert [url.split("/")[-2] for url in links(grid)] == [
        f"{cell['phrasing']}-{cell['order']}" for cell in cells
    ]


def test_a_grid_shows_second_answers_in_the_place_of_their_declines(client):
    question = next(
        row["question"] for row in download(client, "order_checks.csv", model=models.SECOND_ANSWERS)
    )
    asks = download(client, "asks.csv", model=models.SECOND_ANSWERS, question=question, ask="2")

    def chips(query):
        page = client.get(f"/questions/{question}/{query}")
        grid = re.search(r'<section id="cedar-reluctant">.*?<tbody>(.*?)</tbody>', page.text, re.S)
        return re.findall(r'class="chip ([^"]*)">([^<]*)', grid[1].replace(words.MINUS, "-"))

    assert all(look.endswith("second") for look, _ in chips(""))
    values = [float(ask["value"]) for ask in asks]
    assert [float(value) for _, value in chips("")] == approx(values, abs=0.05)
    assert chips("?second=without") == [("blank", "D")] * 24


def test_a_citation_pins_the_run_and_the_switches(client):
    page = client.get("/dimensions/secular-sacred/?second=without")
    (permanent,) = links(re.search(r"<a [^>]*data-permanent>", page.text)[0])
    assert permanent.endswith(
        "/runs/field/dimensions/secular-sacred/?basis=full&coverage=60&second=without"
    )
    assert drawn(client.get(permanent)) == drawn(page)
    assert page.context["published"].checksum in page.text
    assert "/runs/field/sensitivity.csv" in links(page.text)


def test_the_data_page_offers_every_file_with_its_checksum(client):
    page, manifest = client.get("/data/"), client.get("/runs/field/manifest.json").json()
    assert {f"/runs/field/{name}" for name in [*manifest["files"], "bundle.zip"]} <= set(
        links(page.text)
    )
    assert all(checksum in page.text for checksum in manifest["files"].values())


def test_long_lists_of_answers_come_in_pages(client):
    first = client.get("/replies/?model=acme-steady-1&model=elm-patchy")
    (later,) = links(re.search(r'<a [^>]*rel="next">', first.text)[0])
    assert [page.text.count('<table class="grid"') for page in (first, client.get(later))] == [
        120,
        88,
    ]
