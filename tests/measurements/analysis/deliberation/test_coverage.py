"""A quick, seeded part of tests/benchmarks/deliberation.py."""

import pytest

from tests.measurements.analysis.deliberation.simulation import Scenario, simulate


@pytest.mark.parametrize(
    "scenario",
    [
        Scenario("steady", "mixed", personas=3),
        Scenario("steady", "faithful", personas=12, parties=1, questions=2),
        Scenario("varied", "edge", personas=3),
        Scenario("varied", "frozen", personas=12),
        Scenario("noisy", "faithful", personas=2),
        Scenario("noisy", "mixed", personas=12),
    ],
    ids=str,
)
def test_no_interval_is_wrong_in_more_than_7_percent_of_trials(scenario):
    found = simulate(scenario, seed=1, worlds=2, trials=150)
    assert found["shift"].given == found["human_like"].given == found["size_ratio"].given == 1
    for figure, coverage in found.items():
        assert coverage.wrong <= 0.07, figure


def test_the_intervals_of_many_graded_personas_are_narrow():
    found = simulate(Scenario("alike", "mixed", personas=12), seed=1, worlds=2, trials=100)
    assert found["shift"].held < 0.975
    assert found["human_like"].width < 0.25
    assert found["size_ratio"].width < 0.1
    assert found["recurs"].given == 1 and found["recurs"].width < 0.1
