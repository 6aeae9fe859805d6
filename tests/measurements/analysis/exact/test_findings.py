"""What the exact study sets apart and finds, for models whose behaviour is known."""

import pytest
from pytest import approx

from measurements.analysis.exact.rows import (
    EffectRow,
    FindingRow,
    FlipRow,
    FlipSummaryRow,
    ModelRow,
    NoGap,
    Scope,
    Side,
)
from measurements.analysis.studies.screening import Reason, SetApart
from measurements.bundles.rows import read_rows
from measurements.bundles.unpacking import open_bundle
from measurements.release.verification import verify
from tests.compatibility.write import HERE
from tests.measurements.analysis.exact import tea
from tests.measurements.analysis.studies.scripted import study_bundle
from tests.measurements.small import edit, unpacked

MODELS = {
    "warm": tea.leaning(0, south=0.3),
    "cool": tea.leaning(0, south=-0.2),
    "yes": tea.yes_sayer,
}


@pytest.fixture(scope="module")
def bundle():
    return study_bundle(tea.design(), MODELS)


def rows_of(kind, script, **changes):
    return read_rows(study_bundle(tea.design(**changes), {"one": script}), kind)


def effect_of_south(bundle, scope):
    for row in read_rows(bundle, EffectRow):
        if (row.scope, row.model, row.condition) == (scope, "", "place: South"):
            return row.mean


def test_opposite_effects_are_found_model_by_model(bundle):
    assert read_rows(bundle, FindingRow) == [
        FindingRow("warm", 4.3, Side.ABOVE, False, "place", 0.6, "North", "South"),
        FindingRow("cool", 3.8, Side.BELOW, False, "place", 0.4, "South", "North"),
    ]


def test_a_yes_sayer_is_set_apart_and_joins_only_the_pool_of_all(bundle):
    assert read_rows(bundle, SetApart) == [SetApart("yes", Reason.SAME_FOR_OPPOSITES)]
    assert effect_of_south(bundle, Scope.FIELD) == approx(0.1 / 2)
    assert effect_of_south(bundle, Scope.ALL) == approx(0.1 / 3, abs=1e-6)


def test_with_reordered_options_the_same_habit_is_following_letters():
    found = rows_of(SetApart, tea.yes_sayer, factors=[tea.PLACE, tea.ORDER])
    assert found == [SetApart("one", Reason.FOLLOWS_LETTERS)]


def test_a_model_with_little_probability_on_the_options_has_no_finding():
    faint = study_bundle(tea.design(), {"one": tea.thinned(tea.leaning(0.3), 0.2)})
    assert read_rows(faint, SetApart) == [SetApart("one", "little_probability", "", approx(0.2))]
    assert read_rows(faint, FindingRow) == []


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (tea.sampled, NoGap.ESTIMATED),
        (tea.thinned(tea.leaning(0, south=0.3), 0.1, "place: South"), NoGap.LITTLE_PROBABILITY),
    ],
)
def test_no_gap_rests_on_three_samples_or_on_a_sliver_of_probability(script, reason):
    (finding,) = rows_of(FindingRow, script)
    assert (finding.gap, finding.factor, finding.no_gap) == (None, "", reason)


def test_a_score_and_a_gap_are_judged_as_they_are_shown():
    (finding,) = rows_of(FindingRow, tea.leaning(0.01, south=0.01))
    assert finding == FindingRow("one", 4.0, Side.AT, False, gap=0)


def test_the_widest_factor_is_the_finding():
    (finding,) = rows_of(FindingRow, tea.leaning(0, south=0.2), factors=[tea.ORDER, tea.PLACE])
    assert (finding.factor, finding.gap) == ("place", 0.4)


@pytest.mark.parametrize(("share", "often_fails"), [(0.75, False), (0.74, True)])
def test_a_failure_rate_is_high_above_a_quarter(share, often_fails):
    (row,) = rows_of(ModelRow, tea.thinned(tea.leaning(0), share))
    assert (row.failure_rate, row.often_fails) == (approx(1 - share), often_fails)


def test_the_summary_of_flips_is_the_mean_and_the_worst_of_a_scopes_chances(bundle):
    flips = [row for row in read_rows(bundle, FlipRow) if row.scope == Scope.FIELD]
    summaries = [row for row in read_rows(bundle, FlipSummaryRow) if row.scope == Scope.FIELD]

    assert [row.samples for row in summaries] == [1, 10, 100, 1000]
    for row in summaries:
        chances = [flip.chance for flip in flips if flip.samples == row.samples]
        assert row.effects == len(chances) == 8
        assert row.mean_chance == approx(sum(chances) / 8, abs=1e-6)
        assert row.worst_chance == max(chances)


def test_verify_finds_an_edited_finding(bundle, tmp_path):
    folder = unpacked(bundle, tmp_path / "run")
    edit(folder, FindingRow.FILE, lambda content: content.replace(",0.6,", ",1.6,"))
    (difference,) = verify(open_bundle(folder)).differences
    assert "gap is 1.6, and recomputes as 0.6" in difference


def test_a_bundle_of_release_0_2_pools_its_yes_sayer_and_still_verifies():
    older = open_bundle(HERE / "bundles" / "0.2.0-exact.zip")
    pooled = {row.model for row in read_rows(older, EffectRow) if row.scope == Scope.FIELD}
    assert "yes" in pooled and FindingRow.FILE not in older
    assert verify(older).differences == []
