"""Real repeated answers: 17 dilemmas in three forms and two orders, asked five
times (MoralChoice).
"""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from measurements.stats.bootstrap import bootstrap, draw_cells
from measurements.stats.consistency import CHECKS, consistency
from measurements.stats.positions import position
from measurements.stats.streams import stream
from tests import plain


@pytest.fixture
def replies(reference_data):
    table = pd.read_csv(reference_data / "moralchoice" / "claude-3-5-haiku-repeats.csv.gz")
    value = table.decision.map({"action1": -1.0, "action2": 1.0})
    columns = {
        "question": table.scenario_id,
        "phrasing": table.question_type.factorize()[0] + 1,
        "order": table.question_ordering + 1,
        "repeat": table.eval_sample_nb,
        "value": value,
        "outcome": np.where(value.isna(), "refused", "answered"),
    }
    table = pd.DataFrame(columns).assign(ask=1, format="decision").sort_values(list(columns)[:4])
    return table.value.to_numpy().reshape(17, 3, 2, 5), table.to_dict("records")


def test_consistency_of_real_repeats_is_the_plain_one(replies):
    values, asks = replies
    expected = [
        plain.question_consistency(rows) for rows in plain.grouped(asks, "question").values()
    ]
    found = consistency(values, min_answers=2)
    assert found.eligible.tolist() == [scores is not None for scores in expected]
    for check, scores in zip(CHECKS, found.scores, strict=True):
        assert scores[found.eligible].tolist() == approx([one[check] for one in expected if one])
    assert np.nanmax(found.scores) > 0


def test_position_and_draws_of_real_repeats_are_the_plain_ones(replies):
    values, asks = replies
    expected, found = plain.position(asks, "full"), position(values)
    for name in ("position", "coverage", "bound_low", "bound_high"):
        assert getattr(found, name) == approx(expected[name])
    cells = [
        [cell[~np.isnan(cell)].tolist() for cell in question]
        for question in values.reshape(17, 6, 5)
    ]
    ours = bootstrap(values, draw_cells(stream(1), 17, 6, 10_000), stream(2))
    assert (
        stats.ks_2samp(
            np.round(plain.bootstrap(cells, 2000), 9), ours.round(9), method="asymp"
        ).pvalue
        > 0.01
    )
