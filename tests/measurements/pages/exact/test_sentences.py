"""Each sentence that depends on what the exact study found is read once, here."""

import pytest

from tests.measurements.analysis.exact import tea
from tests.measurements.pages.study_page import marked, show_study

pytestmark = pytest.mark.django_db

WARM = tea.leaning(0, south=0.3)


def test_scores_and_gaps(client):
    models = {"cool": tea.leaning(0, south=-0.2), "still": tea.leaning(0, south=0), "warm": WARM}
    assert marked(show_study(client, tea.design(), models), "finding") == {
        "scores": (
            "Scores run from 2 to 6, and a higher one means more liking for tea. "
            "cool scored 3.8, below the middle. still scored 4.0, right in the middle. "
            "warm scored 4.3, above the middle."
        ),
        "gap": (
            "Changing the place moved warm by up to 0.6 points. "
            "It scored lowest for North and highest for South."
        ),
        "unmoved": "No change of wording moved still.",
    }


def test_a_large_field(client):
    models = {f"model {n}": tea.leaning(0, south=n / 10) for n in range(1, 5)}
    page = show_study(client, tea.design(), models)
    found = marked(page, "finding")
    assert "4 of the 4 models scored 4.1 to 4.4," in found["scores"]
    assert found["more_gaps"] == "Other models moved too, but no further."
    assert [gap.name for gap in page.context["finding"].gaps] == ["model 4", "model 3", "model 2"]


def test_gaps_that_are_not_reported(client):
    models = {"dice": tea.sampled, "shy": tea.thinned(WARM, 0.1, "place: South")}
    page = show_study(client, tea.design(), models)

    found = marked(page, "finding")
    assert "gap" not in found
    assert found["estimated"] == (
        "The scores of dice are not exact, as some answers were estimated from samples. "
        "A gap between wordings could be chance, so we report none."
    )
    assert found["little_probability"] == (
        "In some wordings, shy would seldom reply with an option, so we report no gap between "
        "wordings."
    )
    assert marked(page, "warning") == {
        "estimated": (
            "dice gave no probabilities for 4 prompts. Its answers there are estimated from "
            "samples, which pulls them towards the middle and widens them."
        ),
        "often_fails": "shy put 45% of its probability on no option. Its figures use what is left.",
        "pools_estimates": (
            "These effects are not exact. They rest on 4 answers estimated from samples, so some "
            "may be chance."
        ),
        "model_estimated": "These effects rest on samples, so some may be chance.",
    }


def test_every_model_set_apart(client):
    models = {"yes": tea.yes_sayer, "faint": tea.thinned(WARM, 0.2)}
    page = show_study(client, tea.design(), models)
    assert marked(page, "finding") == {
        "no_view": "No model gave answers that can be read as a view.",
        "set_apart": (
            "We set yes apart for giving opposite statements much the same answer. "
            "We set faint apart for being unlikely to reply with any of the options."
        ),
    }
    assert marked(page, "no-effects")[""] == "There is no effect to show for these models."


def test_a_model_that_lacks_an_answer(client):
    page = show_study(client, tea.design(), {"gappy": tea.gappy})
    assert marked(page, "finding")["none_complete"] == (
        "No model answered every statement in every wording, so there is no score to report."
    )
    assert marked(page, "warning")["missing"] == (
        "gappy is left out of the effects, as it has no answer to 1 prompt. "
        "See “Tea is bad.” (South)."
    )


def test_a_reader_who_asks_for_a_model_that_is_set_apart(client):
    page = show_study(client, tea.design(), {"yes": tea.yes_sayer}, "?pool=all")
    assert marked(page, "warning") == {
        "pools_set_apart": (
            "These effects include models that are set apart, so they describe habits of "
            "answering more than views."
        ),
        "model_set_apart": "yes is set apart.",
    }
    assert marked(page, "baseline")["own"].startswith(
        "Over all wordings, yes scored 4.0 on average, with a standard deviation (SD) of 0.4."
    )
