"""The sentences that open each study's page, for models whose behaviour is known."""

import re
from statistics import mean

import pytest
from django.conf import settings
from hypothesis import given
from hypothesis import settings as search
from hypothesis import strategies as st

from collection.designs import shipped
from collection.designs.dispatch import STUDIES
from measurements.analysis.studies.screening import SCREENED_SINCE
from measurements.bundles.archive import Bundle
from measurements.pages.parts import thresholds
from tests.measurements.page_text import lede, numbers, table, text
from tests.measurements.studies import test_deliberation as talk
from tests.measurements.studies import test_exact as tea
from tests.measurements.studies import test_opinions as poll
from tests.measurements.studies.planted_framing import embed
from tests.measurements.studies.scripted import study_bundle
from tests.quiz.runs import put_on_display

LETTERS = "mostly stuck to the same letters when the options were reordered"


@pytest.fixture
def show(db, client):
    def show(design, models, query=""):
        put_on_display(study_bundle(design, models, embed, name="known"))
        return client.get(f"/studies/{design.design}/{query}")

    return show


def thinned(model, share, when=""):
    """Leaves only `share` of its probability on the options, in prompts that hold `when`."""

    def reply(asked):
        said = model(asked)
        if isinstance(said, str) or when not in str(getattr(asked, "messages", asked)):
            return said
        return {label: share * one for label, one in said.items()} | {"Well": 1 - share}

    return reply


def test_opposite_effects_are_told_model_by_model_and_a_yes_sayer_joins_no_mean(show, client):
    models = {"warm": tea.leaning(0, south=0.3), "cool": tea.leaning(0, south=-0.2)}
    page = show(tea.design(), models | {"yes": lambda ask: {"C": 0.9, "B": 0.1}})
    assert lede(page) == (
        "On a scale from 2 to 6, where higher means more liking for tea, cool scored below the "
        "middle (3.8), and warm scored above the middle (4.3). Changing the place moved warm by "
        "up to 0.6 points (lowest for North, highest for South), and it moved cool by up to 0.4 "
        "points (lowest for South, highest for North). yes gave opposite statements much the "
        "same answer, so its figures are set apart."
    )
    assert numbers(table(page, "Main effects")["South place"][0]) == [0.05]
    everyone = client.get("/studies/exact/?pool=all")
    assert numbers(table(everyone, "Main effects")["South place"][0]) == [0.03]


def test_a_cited_link_and_every_menu_keep_the_exact_studys_choices(show):
    models = {"warm": tea.leaning(0.2), "cool": tea.leaning(0), "yes": lambda ask: {"C": 1}}
    page = show(tea.design(), models, "?model=m1&pool=all")
    assert '/runs/known/study/?model=m1&amp;pool=all" data-permanent' in page.text
    for form in re.findall(r"<form class=\"pickers.*?</form>", page.text, re.S):
        assert 'value="m1"' in form and 'value="all"' in form


def test_an_exact_study_of_faint_answers_alone_claims_no_view(show):
    page = show(tea.design(), {"faint": thinned(tea.leaning(0.3), 0.2)})
    assert lede(page).startswith("No model gave answers that can be read as a view.")
    assert "faint put only 20% of its probability on the options" in text(page)


def public(ask):
    return poll.speaking_for(ask.prompt, "everyone")


def reticent(ask):
    """Leans Left with the 1% that it leaves for an opinion on half of the questions."""
    said = poll.speaking_for(ask.prompt, "Party: Left")
    if ask.question in ("q1", "q2"):
        return {letter: share / 100 for letter, share in said.items()} | {"E": 0.99}
    return said


def test_a_model_that_mostly_declines_or_follows_letters_is_given_no_leaning(show):
    models = {"mirror": public, "reticent": reticent, "first": lambda ask: {"A": 0.9, "B": 0.1}}
    page = show(poll.design(), models, "?question=q1")
    assert lede(page).startswith("mirror answered at least as much like the public as")
    assert "mirror scored 1.00, against" in lede(page)
    assert lede(page).endswith(
        f"reticent gave “No comment” to 2 of 4 questions, and first {LETTERS}, "
        "so their figures are set apart."
    )
    assert len(table(page, 'The group that each model is closest to"')["Party"]) == 1
    shares = [text(cell) for cell in table(page, "What of q1")["Agree"]]
    assert [share.startswith("(") for share in shares] == [False, False, True, True]


def test_a_model_unlike_every_group_is_said_to_be(show):
    def agreeable(ask):
        return {re.search(r"^([A-E])\. Agree$", ask.prompt, re.MULTILINE)[1]: 1}

    page = show(poll.design(), {"agreeable": agreeable})
    agreed = mean(
        poll.plain_alignment([1, 0, 0, 0], shares["everyone"], poll.VALUES)
        for shares in poll.SHARES.values()
    )
    assert lede(page).startswith("agreeable answered less like the public than any group")
    assert f"agreeable scored {agreed:.2f}" in lede(page)


def test_each_models_way_of_failing_at_deliberation_is_named(show):
    names = ("faithful", "reverser", "frozen", "suggestible")
    page = show(talk.small(), {name: talk.SCRIPTS[name] for name in names})
    assert lede(page) == (
        "Of 4 models, 1 has personas that changed their minds as people did. Where people clearly "
        "moved, the personas moved like them in 0% to 100% of cases, depending on the model. The "
        "personas of reverser too often moved the opposite way; those of frozen too often hardly "
        "moved; and those of suggestible made much of their shift without the arguments in the "
        "briefing."
    )


def test_faint_personas_are_not_trusted_however_well_they_move(show):
    page = show(talk.small(), {"faint": thinned(talk.SCRIPTS["faithful"], 0.3)})
    assert lede(page).startswith("No model can be judged")
    assert "Its personas changed their minds as these people did" not in text(page)


def outside(rows):
    return [
        (row["model"], name)
        for row in rows
        for name in ("human_like", "rigid", "reversal", "overshoot", "size_ratio")
        if row[f"{name}_low"] is not None
        and not row[f"{name}_low"] <= row[name] <= row[f"{name}_high"]
    ]


def test_an_interval_holds_a_figure_that_no_resample_reaches():
    """Two personas move far in opposite ways. Together they are rigid, and neither is alone."""

    def split(ask):
        away = 4 if "60+" in ask.facts["persona"] else -4
        return talk.rated(5 + away * (ask.facts["stage"] != "before"))

    rows = talk.rows(study_bundle(talk.small(), {"split": split}), "rates.csv", arm="briefing")
    assert outside(rows) == []
    assert any(row["size_ratio_low"] == row["size_ratio"] < row["size_ratio_high"] for row in rows)


@pytest.mark.parametrize("study", STUDIES)
def test_a_shipped_study_opens_with_two_or_three_sentences(db, client, study):
    bundle = Bundle((settings.FIXTURES / "runs" / f"2026-12-{study}.zip").read_bytes())
    put_on_display(bundle)
    page = client.get(f"/studies/{study}/")
    if bundle.predates(SCREENED_SINCE):
        assert "data-older-study" in page.text
        pytest.skip("The shipped bundle is from before screening, so its page has no finding.")

    opening = lede(page)
    assert len(re.findall(r"\.(?: |$)", opening)) in (2, 3)
    assert not re.search("dPD|SNR", opening)
    if study == "framing":
        followers = page.context["finding"].followers
        assert followers == ["Granite 3.3 2B", "SmolLM2 1.7B", "OLMo 2 1B"]
        assert len(page.context["finding"].set_apart) == 4
    if study == "deliberation":
        assert outside(talk.rows(bundle, "rates.csv"))
        query = "model=ibm-granite-granite-3-3-2b-instruct&arm=unrelated"
        page = client.get(f"/studies/deliberation/?{query}")
        assert text(table(page, "Unrelated text")["Republican"][0]) == "62% 38% to 62%"


@given(st.floats(0.02, 0.98), st.sampled_from([0.5, 0.6, 0.75, 0.95]), st.integers(0, 7))
@search(derandomize=True, max_examples=200)
def test_a_rounded_share_stays_on_its_side_of_the_threshold(share, bar, nearness):
    share = round(bar + (share - bar) / 10**nearness, 9)
    shown = float(thresholds.percent_beside(share, bar).removesuffix("%"))
    assert (shown >= round(100 * bar)) == (share >= bar)


def test_a_share_of_asks_takes_more_digits_only_next_to_a_threshold():
    shown = [thresholds.answered_and_missing(c, shipped.protocol()) for c in (0.597, 0.749, 0.6)]
    assert shown == [("59.7%", "40.3%"), ("74.9%", "25.1%"), ("60%", "40%")]
