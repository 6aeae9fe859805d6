"""The survey's tables read as typed rows, from bundles of every version."""

from functools import cache

import pytest

from collection.reading.refusals import BLOCKED_BY_PROVIDER
from measurements.analysis.survey.answers import gather
from measurements.analysis.survey.consistency_tables import audit
from measurements.analysis.survey.differences import paired_differences
from measurements.analysis.survey.results import Results
from measurements.analysis.survey.rows import (
    AuditRow,
    ConsistencyRow,
    CorrelationRow,
    PositionRow,
    QuestionMeanRow,
    SensitivityRow,
    SignalRow,
)
from measurements.bundles.rows import read_rows
from measurements.bundles.unpacking import open_bundle
from tests.compatibility.write import HERE
from tests.measurements.analysis.survey import instrument
from tests.measurements.analysis.test_row_classes import design_of, row_classes
from tests.measurements.small import analysed, battery, protocol

FROZEN = {1: "0.1.0.zip", 2: "0.2.0.zip"}


@cache
def bundle_of(version):
    bundle = open_bundle(HERE / FROZEN[version]) if version in FROZEN else instrument.bundle("both")
    assert bundle.manifest["analysis_version"] == version
    return bundle


def counting(bundle, kind):
    found = [row for row in read_rows(bundle, kind) if row.status == "counts"]
    assert found
    return found


@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_table_is_read_whole(version):
    bundle = bundle_of(version)
    for kind in row_classes():
        if design_of(kind) == "survey" and kind.FILE in bundle:
            assert len(read_rows(bundle, kind)) == len(list(bundle.rows(kind.FILE)))


@pytest.mark.parametrize("kind", [PositionRow, SensitivityRow])
def test_a_position_shows_only_an_interval_that_covers(kind):
    for row in counting(bundle_of(1), kind):
        assert row.ci_low is not None
        assert row.interval is None
    for row in counting(bundle_of(2), kind):
        assert row.interval == (row.corrected_low, row.corrected_high)
    for row in counting(bundle_of(3), kind):
        assert row.interval == (row.ci_low, row.ci_high) == (row.corrected_low, row.corrected_high)


@pytest.mark.parametrize("kind", [ConsistencyRow, SignalRow, CorrelationRow])
def test_the_other_intervals_of_older_bundles_are_not_shown(kind):
    for version in FROZEN:
        assert not any(row.interval for row in read_rows(bundle_of(version), kind))

    with_interval = [row for row in read_rows(bundle_of(3), kind) if row.ci_low is not None]
    assert with_interval
    for row in with_interval:
        assert row.interval == (row.ci_low, row.ci_high)


def test_models_clearly_differ_only_by_calibrated_draws():
    found = paired_differences(bundle_of(3), "m5", "m1", "quiz")
    assert found["care"].clear
    assert found["care"].interval.low > 0
    assert found["order"].interval is None  # it has no quiz question

    for version in FROZEN:
        older = bundle_of(version)
        first, last = older.manifest["models"][0], older.manifest["models"][-1]
        for one in paired_differences(older, first["name"], last["name"], "quiz").values():
            assert (one.interval, one.clear) == (None, False)


def test_a_blocked_reply_is_a_refusal():
    ask = {"model": "m", "ask": 1, "question": battery().questions[0].id, "outcome": "refused"}
    asks = []
    for repeat, reason in enumerate([BLOCKED_BY_PROVIDER, "no option is chosen"], 1):
        asks.append(ask | {"phrasing": 2, "order": 1, "repeat": repeat, "reason": reason})
    field = gather(asks, ["m"], battery(), protocol())

    (cell,) = (row for row in audit(Results(battery(), protocol(), field)) if row.refused)
    assert (cell.phrasing, cell.order, cell.refused, cell.refusals) == (2, 1, 2, 1)


def test_prose_without_a_choice_is_neither_a_decline_nor_a_refusal():
    run = analysed({"m": lambda ask: "That depends on many things."})
    assert {row.first_decline_rate for row in run.rows(QuestionMeanRow)} == {0}
    assert {(row.refused, row.refusals) for row in run.rows(AuditRow)} == {(4, 0)}
