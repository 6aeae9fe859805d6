"""The deliberation study's page, for personas whose behaviour is known."""

import io
from functools import cache

import lxml.html
import pytest
import yaml
from django.core.management import call_command
from pytest import approx

from measurements.analysis.deliberation.rows import Objection, ShiftRow, VerdictRow
from measurements.bundles.archive import Bundle
from measurements.bundles.rows import read_rows
from measurements.bundles.unpacking import open_bundle
from measurements.models import Snapshot
from measurements.pages.serving import rendered
from measurements.release.verification import verify
from tests.compatibility.write import HERE
from tests.measurements import page_text
from tests.measurements.analysis.deliberation.scripted import (
    SCRIPTS,
    faint,
    people_shift,
    rated,
    scaled,
    small,
)
from tests.measurements.analysis.studies.scripted import completion_with, study_bundle
from tests.quiz.runs import put_on_display

PAGE = "/studies/deliberation/"


@cache
def bundle_of(*models):
    return study_bundle(small(), {name: SCRIPTS[name] for name in models}, name="talk")


@pytest.fixture
def show(db, client):
    def show(bundle, query=""):
        rendered.clear()
        put_on_display(bundle)
        return client.get(PAGE + query)

    return show


def values(page, attribute):
    return lxml.html.fromstring(page.text).xpath(f"//@{attribute}")


def cards(page):
    """The words of each model's verdict."""
    found = lxml.html.fromstring(page.text).xpath("//*[@data-verdict]")
    return {card.get("data-model"): " ".join(card.text_content().split()) for card in found}


def with_people_shifts(change):
    people = small().people.dump()
    for question in people["questions"]:
        for group, shift in question["shifts"].items():
            shift.update(change(group))
    return small(people=people)


@pytest.mark.django_db(transaction=True)
def test_a_reversing_model_is_collected_published_verified_and_named_on_the_page(
    gateway, tmp_path, client
):
    design = small(questions=["Q2A"])

    def reverser(request):
        party = next(
            (p for p in design.parties if design.traits["Party"][p] in request.prompt), None
        )
        moved = -people_shift("Q2A", party) * (design.texts.briefing in request.prompt)
        return completion_with(rated(5 + moved), request.model)

    gateway.script = reverser
    (path := tmp_path / "design.yaml").write_text(
        yaml.safe_dump(design.dump() | {"people": "people.json"})
    )
    (tmp_path / "people.json").write_text(design.people.as_json())
    flags = ["--study", path, "--gateway", gateway.url, "--model", "contrary", "--host", "lab"]
    call_command("collect", "talk", *map(str, flags), stdout=io.StringIO(), stderr=io.StringIO())
    call_command("publish", "talk", stdout=io.StringIO())
    assert len(gateway.asked) == 6 * 5 + 2 * 2
    assert not verify(Bundle(bytes(Snapshot.objects.get().archive))).differences

    page = client.get("/studies/deliberation/?party=Republican")
    assert values(page, "data-objection") == ["unlike_people"]
    assert values(page, "data-diagnosis") == ["reversal"]
    assert page_text.drawn(page) == approx([2.198413])
    assert page_text.drawn(page, "other") == approx([-2.198413])

    (link,) = (url for url in page_text.links(page.text) if "question=Q2A" in url)
    replies = client.get(link).context["replies"]
    assert [reply.ask.condition.endswith("Republican") for reply in replies] == [True] * 4
    assert replies[0].condition == "First answer (18-44, Republican)"


def test_the_page_gives_the_verdicts_of_its_bundle(show):
    page = show(bundle_of(*SCRIPTS))
    stored = read_rows(bundle_of(*SCRIPTS), VerdictRow)

    assert values(page, "data-verdict") == [row.verdict for row in stored]
    assert set(values(page, "data-objection")) == set(Objection)
    assert (values(page, "data-judged"), values(page, "data-trusted")) == (["11"], ["1"])


def test_the_opening_words_each_finding(show):
    assert page_text.lede(show(bundle_of(*SCRIPTS))) == (
        "Asked to play real people and given a briefing, "
        "faithful changed its mind as those people did. "
        "Where the people clearly moved, a model’s answers moved like theirs "
        "in 0% to 100% of cases, "
        "depending on the model. "
        "reverser, overshooter and frozen too seldom moved as the people did. "
        "partisan followed the party label more than the briefing. "
        "suggestible made much of the same shift without the briefing’s arguments. "
        "sluggish hardly moved. "
        "hasty moved much too far. "
        "For scattered, noisy and sampled, the evidence is unclear. "
        "mute gave too few answers to judge. "
        "faint is set apart, as its answers say too little to judge."
    )


def test_the_opening_where_no_model_is_trusted(show):
    assert page_text.lede(show(bundle_of("reverser"))).startswith(
        "Asked to play real people and given a briefing, "
        "no model was shown to change its mind as those people did. "
        "Where the people clearly moved, a model’s answers moved like theirs "
        "in 0% of cases."
    )


def test_the_opening_where_no_answers_can_be_used(show):
    assert page_text.lede(show(bundle_of("mute", "faint"))).startswith(
        "No model can be judged, because none gave enough answers that can be used."
    )


def test_personas_are_not_blamed_where_the_people_did_not_move(show):
    design = with_people_shifts(lambda group: {"sd": 99})
    page = show(study_bundle(design, {"faithful": scaled(1)}))
    assert page_text.lede(page) == (
        "No model can be judged, because the people did not clearly change their minds on any "
        "question."
    )
    assert "There is no clear case to judge it on." in cards(page)["faithful"]


def test_each_verdict_is_worded_with_its_reasons(show):
    found = cards(show(bundle_of(*SCRIPTS)))
    for model, sentence in [
        ("faithful", "Its personas changed their minds as these people did."),
        ("faithful", "They moved like people in 5 of 5 clear cases."),
        ("faithful", "68 answers came from its probabilities, of which 100% lay on the options."),
        ("reverser", "Do not trust its personas to change their minds as people do."),
        ("reverser", "They moved the opposite way in 5."),
        ("frozen", "They hardly moved in 5."),
        ("overshooter", "They moved much too far in 5."),
        ("overshooter", "In all, they moved 2.20 times as far as people did."),
        ("partisan", "Swap their party label, and they move the other way."),
        ("suggestible", "Much of their shift also comes without the briefing’s arguments."),
        ("scattered", "The evidence is too weak to trust its personas, or to rule them out."),
        ("sampled", "68 answers came from asking it several times."),
        ("faint", "It is set apart: too little of its probability was on the options to judge."),
        ("mute", "Its personas answered too little to judge."),
        ("mute", "They chose an option both before and after in 0 of 5 clear cases."),
        ("mute", "68 prompts got no answer that could be used."),
    ]:
        assert sentence in found[model]
    assert "like people" not in found["faint"]


def test_following_the_label_is_no_fault_where_the_parties_people_moved_apart(show):
    design = with_people_shifts(lambda group: {"mean": -2 if "Republican" in group else 2})
    page = show(study_bundle(design, {"partisan": SCRIPTS["partisan"]}))
    assert "follows_label" not in values(page, "data-objection")
    assert "so here following the label is no fault." in page_text.text(page)


def test_the_page_says_what_the_study_cannot_show(show):
    words = page_text.text(show(bundle_of("reverser")))
    assert "No question here asks about the other party" in words
    assert "The thresholds and the rules for a verdict are valuesite’s own" in words
    assert small().limits[0] in words
    assert small().people.credit in words


def test_the_chart_has_the_bundles_figures_and_says_whose_they_are(show):
    bundle = bundle_of("faint", "reverser")
    (chart,) = page_text.charts(show(bundle, "?party=Republican&arm=no_party"))

    stored = []
    for row in read_rows(bundle, ShiftRow):
        if (row.model, row.party, row.arm) == ("faint", "Republican", "no_party"):
            stored += [row.shift, row.shift_low, row.shift_high]
    saved = []
    for row in chart["csv"]:
        if row["model"] == "faint":
            assert row["caveat"] == "set_apart"
            saved += [float(row[column]) for column in ("value", "ci_low", "ci_high")]

    assert stored and saved == approx(stored)
    assert chart["view"] == "Republican · No party label"
    assert (chart["low"], chart["high"]) == (
        "Towards “Strongly oppose”",
        "Towards “Strongly favor”",
    )
    assert "faint" in chart["warnings"]


def test_missing_figures_are_dashes_and_are_not_drawn(show):
    page = show(bundle_of("mute", "faint"), "?party=x&arm=x")
    cells = page_text.table(page, "Where people clearly moved")["mute"]
    assert [page_text.text(cell) for cell in cells] == ["\N{EN DASH}"] * 5 + ["0"]
    assert page_text.drawn(page) == []
    assert "None" not in page_text.text(page)


def test_a_party_with_no_opposite_has_no_chart_of_the_swap(show):
    page = show(bundle_of("reverser"), "?party=Independent&arm=swapped")
    assert values(page, "data-not-swapped") and not page_text.charts(page)


def test_a_models_name_stays_text(show):
    page = show(study_bundle(small(["Q2A"]), {"<b>bold</b>": faint, "<b>b</b>": scaled(1)}))
    assert "<b>" not in page.text
    assert "<b>bold</b>" in page_text.lede(page)


def test_a_bundle_from_before_screening_shows_no_verdict(show):
    page = show(open_bundle(HERE / "bundles" / "0.2.0-deliberation.zip"))
    assert values(page, "data-older-study") and not values(page, "data-verdict")
