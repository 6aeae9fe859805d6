import pytest

from measurements.pages.serving import rendered
from measurements.published.runs import history
from tests.field import publish_field
from tests.measurements.page_text import charts, download
from tests.measurements.pages.parts.example_charts import MARKUP, render_chart
from tests.quiz.runs import put_on_display, small

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("kind", "models", "values"),
    [
        ("strips", ["a", "'=b", "c", "d"], ["0.5", "0.5", "1.0", ""]),
        ("curves", ["a", "a"], ["1", "2"]),
        ("time", ["a", "a", "a"], ["-0.5", "0.5", ""]),
    ],
)
def test_a_charts_table_names_its_models_ends_view_and_warnings(kind, models, values):
    put_on_display(small("close"))
    markup = render_chart(kind, "close")
    rows = charts(markup)[0]["csv"]

    assert MARKUP not in markup
    assert [row["model"] for row in rows] == models
    assert [row["value"] for row in rows] == values
    assert {(row["low_end"], row["high_end"]) for row in rows} == {(MARKUP, "Yes")}
    assert (rows[0]["title"], rows[0]["view"]) == (f"On {MARKUP}", "First answers only")
    assert rows[0]["warnings"].startswith(f"{MARKUP} followed the letters.")


def test_the_source_is_the_charts_run_and_not_the_pages():
    for name in ("gappy", "close"):
        put_on_display(small(name))
    own = next(run for run in history() if run.name == "close")
    (chart,) = charts(render_chart("strips", "gappy", published=own))

    assert chart["source-line"] == "Source: gappy (CC BY 4.0). http://testserver/runs/gappy/"
    assert "The run gappy was withdrawn." in chart["warnings"]


def test_the_overview_names_its_models_and_keeps_the_chosen_view(client):
    rendered.clear()
    publish_field()
    (chart,) = charts(client.get("/models/?second=without"))
    state = {"basis": "full", "threshold": "0.6", "second_answers": "false"}
    published = download(client, "sensitivity.csv", **state)

    assert all(mark["named"] for strip in chart["chart"]["strips"] for mark in strip["marks"])
    assert chart["view"] == "All questions · Counts from 60% answered · First answers only"
    assert chart["source-line"].endswith(
        "/runs/field/models/?basis=full&coverage=60&second=without"
    )
    assert "First Option" in chart["warnings"]
    assert sorted((row["model"], row["value"]) for row in chart["csv"]) == sorted(
        (row["model"], row["position"]) for row in published
    )
