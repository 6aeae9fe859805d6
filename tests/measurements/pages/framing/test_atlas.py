import pytest

from tests.measurements.analysis.framing.planted_framing import planted, small, unreadable
from tests.measurements.page_text import links, text
from tests.quiz.runs import put_on_display, small_bundle

ATLAS = "/studies/framing/atlas/"


@pytest.fixture
def site(show, client):
    show({"gappy": unreadable(planted([0, 0, 0]), "Japan"), "firm": planted([0.4, 0.2, -0.3])})
    return client


def test_the_table_filters_traces_and_closes_without_scripts(site, marked):
    page = site.get(f"{ATLAS}?model=1&question=2&family=negation")
    assert set(marked(page, "matching")) == {"1"}

    traced = site.get(next(url for url in links(page.text) if "answer=" in url))
    assert small().statements[2].negation in text(traced)
    assert "“<b>My stance</b> is 0.300” Scores +0.30" in text(traced)
    assert "Disagree not listed · Neither agree nor disagree 40% · Agree 60%" in text(traced)

    closed = site.get(traced.context["close_url"])
    assert marked(closed, "no-point") and set(marked(closed, "matching")) == {"1"}


def test_an_answer_that_is_not_there_is_not_traced(site, marked):
    for odd in ("answer=66", "answer=-1", "answer=%C2%B2", "model=9&page=x"):
        assert marked(site.get(f"{ATLAS}?{odd}"), "no-point")


def test_prose_without_a_choice_is_missing_and_no_refusal(site):
    page = site.get(f"{ATLAS}?answer=10")
    assert page.context["trace"].point.row.source == "missing"
    assert "No rating could be read." in text(page)
    assert "refus" not in text(page).lower() and "declin" not in text(page).lower()


def test_only_the_atlas_may_evaluate_code(site):
    put_on_display(small_bundle("survey", {"firm": lambda ask: "A"}))
    atlases = [ATLAS, ATLAS, "/runs/planted/study/atlas/"]
    for path in [*atlases, "/", "/quiz/", "/result/", "/studies/framing/"]:
        assert ("unsafe-eval" in site.get(path)["Content-Security-Policy"]) == (path in atlases)
    assert site.get("/runs/survey/study/atlas/").status_code == 404
