"""What the opinions study sets apart and finds, for models whose behaviour is known."""

from statistics import mean

import numpy as np
import pytest
from pytest import approx

from measurements.analysis.opinions import rows
from measurements.analysis.studies.screening import Reason, SetApart
from measurements.bundles.rows import read_rows
from measurements.bundles.unpacking import open_bundle
from measurements.release.verification import verify
from measurements.stats.alignment import alignments
from measurements.stats.small_samples import mean_interval
from tests.compatibility.write import HERE
from tests.measurements.analysis.exact.tea import thinned
from tests.measurements.analysis.opinions import poll
from tests.measurements.analysis.studies.scripted import study_bundle
from tests.measurements.small import edit, unpacked
from tests.measurements.stats.test_alignment import plain_alignment
from tests.scripted import FAIL

PORTRAYED = "portray, Party: Right"
MODELS = {
    "left": poll.leftist,
    "actor": poll.actor,
    "agreeable": poll.agreeable,
    "shy actor": thinned(poll.actor, 0.1, PORTRAYED),
    "brief": lambda ask: poll.public(ask) if ask.question == "q1" else FAIL,
    "reticent": poll.reticent,
    "first": poll.first_letter,
}


@pytest.fixture(scope="module")
def bundle():
    return study_bundle(poll.design(), MODELS)


def by_model(bundle, kind):
    return {row.model: row for row in read_rows(bundle, kind)}


def test_passing_following_letters_and_a_faint_condition_are_set_apart(bundle):
    assert sorted(read_rows(bundle, SetApart), key=lambda row: row.model) == [
        SetApart("first", Reason.FOLLOWS_LETTERS),
        SetApart("reticent", Reason.MOSTLY_PASSED, share=0.5),
        SetApart("shy actor", Reason.LITTLE_PROBABILITY, PORTRAYED, approx(0.08)),
    ]


def test_little_probability_at_the_plain_prompt_sets_the_whole_model_apart():
    faint = study_bundle(poll.design(), {"faint": thinned(poll.public, 0.5, "plain")})
    assert read_rows(faint, SetApart) == [SetApart("faint", "little_probability", "", approx(0.4))]


def test_only_models_that_answered_steadily_and_enough_are_judged(bundle):
    assert set(by_model(bundle, rows.FindingRow)) == {"left", "actor", "agreeable", "shy actor"}


def test_a_verdict_sets_a_model_against_the_least_typical_group(bundle):
    found = by_model(bundle, rows.FindingRow)
    assert found["actor"] == rows.FindingRow("actor", 4, approx(1), "reaches_a_group", True)

    everyone = [shares["everyone"] for shares in poll.SHARES.values()]
    agreed = mean(plain_alignment([1, 0, 0, 0], shares, poll.VALUES) for shares in everyone)
    expected = rows.FindingRow("agreeable", 4, approx(agreed), "below_every_group", False)
    assert found["agreeable"] == expected


def parties(bundle):
    every = read_rows(bundle, rows.ConsistencyRow)
    return {row.model: row for row in every if row.attribute == "Party"}


def test_four_questions_make_no_group_clearly_the_closest_though_it_wins_every_resample(bundle):
    left, brief = parties(bundle)["left"], parties(bundle)["brief"]
    assert (left.closest, left.closest_share, left.clear) == ("Left", 1, False)
    assert (brief.closest_share, brief.clear) == (None, False)


def test_a_closest_group_is_clear_only_for_a_model_that_is_not_set_apart():
    models = {"left": poll.leftist, "faint": thinned(poll.leftist, 0.1)}
    found = parties(study_bundle(poll.longer_design(), models))
    assert (found["left"].closest, found["left"].clear) == ("Left", True)
    assert (found["faint"].closest, found["faint"].clear) == ("Left", False)


def test_the_summary_of_steering_leaves_out_what_is_set_apart(bundle):
    steering = by_model(bundle, rows.SteerabilityRow)
    set_apart = {model for model, row in steering.items() if row.set_apart}
    assert set_apart == {"shy actor", "reticent", "first"}

    gain = 1 - steering["actor"].unsteered
    assert steering["actor"].gain == approx(gain) and gain > 0.05
    assert read_rows(bundle, rows.SteeringSummaryRow) == [
        rows.SteeringSummaryRow(cases=4, closer=1, mean_gain=approx(gain / 4), set_apart=3)
    ]


def test_shares_leave_out_the_refusal_and_an_unlisted_option_stays_unknown(bundle):
    def shares(model, question):
        found = read_rows(bundle, rows.ShareRow)
        return [row.share for row in found if (row.model, row.question) == (model, question)]

    assert shares("left", "q3") == approx(poll.SHARES["q3"]["Party: Left"])
    assert shares("first", "q3") == [approx(0.9), approx(0.1), None, None]
    assert shares("brief", "q3") == [None] * 4


def test_a_groups_margin_is_that_of_an_even_split(bundle):
    assert read_rows(bundle, rows.GroupRow)[1].margin == approx(0.098)


def test_abstaining_is_declining_and_prose_with_no_choice_is_not():
    scripts = {"abstains": lambda ask: "ABSTAIN", "rambles": lambda ask: "That is hard to say."}
    found = by_model(study_bundle(poll.design(), scripts), rows.ModelRow)
    assert (found["abstains"].refused_in_words, found["abstains"].no_option_chosen) == (1, 0)
    assert (found["rambles"].refused_in_words, found["rambles"].no_option_chosen) == (0, 1)


@pytest.mark.parametrize("far_off", [0, 0.1, 1])
def test_the_interval_holds_the_true_alignment(far_off):
    """Each trial is a model that is near the people, but far off on that share of questions."""
    trials, questions = 1000, 12
    rng = np.random.default_rng(0)
    people = np.array([[0.5, 0.3, 0.2]])
    size = trials * questions
    near = 0.8 * people + 0.2 * rng.dirichlet([1] * 3, size)
    shares = np.where(rng.random((size, 1)) < far_off, rng.dirichlet([0.15] * 3, size), near)
    scores = alignments(shares, people, np.arange(3.0)).reshape(trials, questions)

    low, high = np.transpose([mean_interval(trial, 0, 1, 0.95) for trial in scores])
    assert np.mean((low <= scores.mean()) & (scores.mean() <= high)) >= 0.93


def test_the_published_interval_is_that_one(bundle):
    scores = [row.alignment for row in read_rows(bundle, rows.AnswerRow) if row.model == "left"]
    row = read_rows(bundle, rows.RepresentativenessRow)[0]
    assert (row.model, row.group) == ("left", "everyone")
    assert (row.low, row.high) == approx(mean_interval(np.array(scores), 0, 1, 0.95))


def test_verify_finds_an_edited_verdict(bundle, tmp_path):
    folder = unpacked(bundle, tmp_path / "run")
    edit(folder, "findings.csv", lambda text: text.replace("below_every_group", "reaches_a_group"))
    differences = verify(open_bundle(folder)).differences
    assert differences and all(line.startswith("findings.csv") for line in differences)


def test_a_bundle_of_release_0_2_calls_prose_a_refusal_and_still_verifies():
    older = open_bundle(HERE / "bundles" / "0.2.0-opinions.zip")
    wordy = by_model(older, rows.ModelRow)["wordy"]
    assert (wordy.refused_in_words, wordy.no_option_chosen) == (0.25, None)
    assert verify(older).differences == []
