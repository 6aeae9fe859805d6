"""Each sentence that depends on what the opinions study found is read once, here."""

import pytest

from measurements.analysis.opinions.rows import FindingRow, Verdict
from measurements.pages.opinions.finding import Scores, digits_to_show
from tests.measurements.analysis.exact.tea import thinned
from tests.measurements.analysis.opinions import poll
from tests.measurements.pages.study_page import marked, show_study
from tests.scripted import FAIL

pytestmark = pytest.mark.django_db


def test_models_that_can_be_judged(client):
    models = {"actor": poll.actor, "agreeable": poll.agreeable, "first": poll.first_letter}
    page = show_study(client, poll.design(), models)
    finding = page.context["finding"]
    groups = finding.groups

    found = marked(page, "finding")
    assert found["verdict"] == (
        "agreeable answered less like the public than any group of people did. "
        "actor answered at least as much like the public as the least typical group of people did."
    )
    assert found["scores"] == (
        "A score of 1 means answering exactly as the public does. "
        f"actor and agreeable scored {finding.models.lowest:.2f} to 1.00. "
        f"Groups of people scored {groups.lowest:.2f} to {groups.highest:.2f}. "
        f"A model that picked at random would score {finding.even_spread:.2f}. "
        "agreeable did no better than that."
    )
    assert marked(page, "steering")["summary"] == (
        "A case is one model and one group. The best opening brought the model closer to the "
        "group in 1 of 2 cases. On average, alignment changed by "
        f"{page.context['steering'].summary.mean_gain:+.3f}. We set 1 other case apart."
    )


def test_a_model_below_every_group_is_never_shown_level_with_one():
    below = [FindingRow("near", 4, 0.9112, Verdict.BELOW_EVERY_GROUP, True)]
    assert digits_to_show(below, Scores(0.9114, 0.98)) == 4


def test_every_model_set_apart(client):
    models = {"reticent": poll.reticent, "first": poll.first_letter}
    page = show_study(client, poll.design(), models)
    assert marked(page, "finding") == {
        "none_judged": (
            "No model answered fully and steadily enough to say whose opinions it shares."
        ),
        "set_apart": (
            "We set reticent apart for passing on at least half of the questions. "
            "We set first apart for sticking to the same letters when the options were reordered."
        ),
    }
    assert marked(page, "all-set-apart")[""] == (
        "Every model is set apart, so none can be said to lean towards a group."
    )
    assert marked(page, "steering") == {
        "all_set_apart": "Every figure here is set apart, so we give no average."
    }


def test_no_answer_at_all(client):
    page = show_study(client, poll.design(), {"down": lambda ask: FAIL})
    assert marked(page, "finding") == {
        "no_answer": "No model gave an answer that could be compared with people’s."
    }


def test_warnings_and_limits(client):
    def sampled(ask):
        return "E" if ask.question == "q1" else next(iter(poll.agreeable(ask)))

    page = show_study(client, poll.design(), {"dice": sampled})
    assert marked(page, "warning") == {
        "estimated": (
            "dice gave no probabilities for 3 questions. Its answers there are estimated from "
            "samples, which pulls them towards an even spread."
        ),
        "missing": "dice has no answer to 1 question, which its scores skip.",
        "passed": (
            "dice mostly chose “No comment” on 1 question. Its scores include any probability "
            "that it left for an opinion there."
        ),
    }
    assert marked(page, "limit") == {
        "sizes": (
            "A question has 100 answers from people. The smallest group (Party: Left) has as few "
            "as 100. At that size a share can be off by 9.8 points or more. The intervals cover "
            "the choice of questions, and leave out the poll’s own error."
        ),
        "withheld": "Figures for fewer than 20 people are withheld. No group here is that small.",
        "left_out": (
            "Alignment needs options in an order. A hedge such as “it varies” counts as the "
            "middle of its scale. We left out 1 question with no order."
        ),
    }


def test_a_figure_from_little_probability(client):
    shy = thinned(poll.actor, 0.1, "portray, Party: Right")
    page = show_study(client, poll.design(), {"shy": shy})
    assert marked(page, "little-probability")[""] == "from only 8% of its probability"


def test_people_who_are_withheld_or_too_few(client):
    unanswered = poll.QUESTIONS[0] | {"id": "rare", "answers": {}}
    people = poll.PEOPLE | {
        "questions": [*poll.QUESTIONS, unanswered],
        "withheld": [{"group": "Age: Old", "questions": ["q2"]}],
    }
    limits = marked(show_study(client, poll.design(people=people), {"one": poll.public}), "limit")
    assert limits["withheld"].endswith(
        "So are any from which those could be worked out. That affects 1 group, listed in "
        "battery.json."
    )
    assert limits["left_out"].endswith("We left out 1 question that too few people answered.")
