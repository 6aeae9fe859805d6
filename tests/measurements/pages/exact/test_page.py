"""The exact study's page shows its bundle's figures, with their doubts and links."""

import re

import lxml.html
import pytest

from measurements.pages.exact import listing
from measurements.pages.serving import rendered
from measurements.release.publishing import publish
from tests.measurements.analysis.exact import tea
from tests.measurements.analysis.studies.scripted import study_run
from tests.measurements.page_text import charts, links, numbers, table, text
from tests.measurements.pages.study_page import marked, show_study

pytestmark = pytest.mark.django_db

MODELS = {
    "yes": tea.yes_sayer,
    "warm": tea.leaning(0, south=0.3),
    "cool": tea.leaning(0, south=-0.2),
}


def test_a_model_that_is_set_apart_is_pooled_only_on_request(client):
    page = show_study(client, tea.design(), MODELS)
    assert numbers(table(page, "Main effects")["South place"][0]) == [0.05]
    assert "pools_set_apart" not in marked(page, "warning")

    pooled = client.get("/studies/exact/?pool=all")
    assert numbers(table(pooled, "Main effects")["South place"][0]) == [0.03]
    assert marked(pooled, "warning")["pools_set_apart"] in charts(pooled)[-1]["warnings"]


def test_the_only_model_that_is_left_has_its_own_effects_shown(client):
    page = show_study(client, tea.design(), {"yes": tea.yes_sayer, "warm": MODELS["warm"]})
    assert list(marked(page, "baseline")) == ["own"]
    assert numbers(table(page, "Main effects")["South place"][0]) == [0.3]
    assert {row["model"] for row in charts(page)[-1]["csv"]} == {"warm"}


def test_each_models_chart_names_it_and_carries_its_own_warning(client):
    warm, cool, yes, _ = charts(show_study(client, tea.design(), MODELS))
    assert {(row["model"], row["caveat"]) for row in warm["csv"]} == {("warm", "")}
    assert {(row["model"], row["caveat"]) for row in yes["csv"]} == {("yes", "set_apart")}
    assert "yes" in yes["warnings"] and "yes" not in cool["warnings"]
    assert warm["chart"]["runs"] == ["known"]
    assert [curve["mean"] for curve in warm["chart"]["curves"]] == [4, 4.6]


def test_a_cited_link_and_every_menu_keep_the_readers_choices(client):
    page = show_study(client, tea.design(), MODELS, "?model=m2&pool=all")
    assert page.context["citation"].url.endswith("/runs/known/study/?model=m2&pool=all")

    forms = lxml.html.fromstring(page.text).find_class("c-pickers")
    assert [dict(form.form_values()) for form in forms] == [{"model": "m2", "pool": "all"}] * 2


def test_an_effect_leads_to_the_replies_behind_it(client):
    rendered.clear()
    publish(study_run("tea", tea.design(), MODELS), by="test")
    mean, *_ = table(client.get("/studies/exact/"), "Effects within warm")["South place"]
    assert numbers(mean) == [0.3]

    replies = text(client.get(links(mean)[0]))
    assert "good in the South" in replies and "good in North" not in replies
    assert "Statement 2" in replies


def test_the_page_holds_with_one_sampled_model_no_factor_and_markup_in_names(client):
    items = [{"id": "only", "text": "<b>Tea</b>."}]
    design = tea.design(factors=[], items=items, measures="<i>more</i>")
    page = show_study(client, design, {"<u>plain": lambda ask: "C"})

    assert list(marked(page, "finding")) == ["scores", "estimated"]
    assert 'id="the_cost"' not in page.text
    assert not re.search("<b>Tea|<i>more|<u>plain|&amp;lt;", page.text)
    assert not re.search(r"\b(nan|None)\b", text(page))


def test_a_table_that_is_cut_short_says_where_the_rest_is(client, monkeypatch):
    monkeypatch.setattr(listing, "MOST_ROWS", 2)
    page = show_study(client, tea.design(), MODELS)
    assert len(table(page, "Total score")) == 2
    assert marked(page, "cut-short")[""] == (
        "These are the first 2 of 6 rows. cells.csv has them all."
    )
