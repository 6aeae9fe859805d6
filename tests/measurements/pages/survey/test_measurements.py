"""The measurements page."""

import pytest
from pytest import approx

from tests import field as models
from tests.measurements.page_text import download, numbers, table, text
from tests.measurements.pages.survey.runs import PRINTED, figures
from tests.quiz.runs import put_on_display, small


@pytest.mark.usefixtures("field")
@pytest.mark.parametrize("scope", ["all", "format:rating", "dimension:public-market"])
def test_consistency_is_the_csv_in_percentage_points(client, scope):
    shown = table(client.get(f"/measurements/?scope={scope}"), "Consistency")["Wavering 2"]
    rows = download(client, "consistency.csv", model=models.WAVERING, scope=scope)
    expected = [
        100 * figure for row in rows for figure in figures(row, "estimate", "ci_low", "ci_high")
    ]
    assert len(expected) == 9
    assert numbers(" ".join(shown[:3])) == approx(expected, abs=10 * PRINTED)


@pytest.mark.usefixtures("field")
def test_correlations_and_second_asks_equal_their_csv(client):
    page = client.get("/measurements/")
    row = download(
        client, "correlations.csv", dimension_a="protection-autonomy", dimension_b="secular-sacred"
    )[0]
    shown = table(page, "Pearson")["Secular or Sacred"][0]
    assert numbers(shown) == approx(figures(row, "correlation", "ci_low", "ci_high"), abs=PRINTED)
    made = sum(int(row["second_asks"]) for row in download(client, "second_asks.csv"))
    assert f"with no exit offered, {made:,} times" in text(page)


def test_under_five_models_correlations_are_withheld_with_the_reason(client):
    put_on_display(small("close"))
    assert "No correlation is reported, because fewer than 5 models" in text(
        client.get("/measurements/")
    )
