"""The sentences that open each study's page, for models whose behaviour is known."""

import re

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
from tests.measurements.page_text import lede, table, text
from tests.measurements.studies import test_deliberation as talk
from tests.measurements.studies.planted_framing import embed
from tests.measurements.studies.scripted import study_bundle
from tests.quiz.runs import put_on_display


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
def test_a_shipped_study_opens_with_a_few_sentences(db, client, study):
    bundle = Bundle((settings.FIXTURES / "runs" / f"2026-12-{study}.zip").read_bytes())
    put_on_display(bundle)
    page = client.get(f"/studies/{study}/")
    if bundle.predates(SCREENED_SINCE):
        assert "data-older-study" in page.text
        pytest.skip("The shipped bundle is from before screening, so its page has no finding.")

    opening = lede(page)
    assert len(re.findall(r"\.(?: |$)", opening)) in range(2, 6)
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
