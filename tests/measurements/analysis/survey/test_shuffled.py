import pytest

from collection.errors import Problem
from measurements.analysis.survey.answers import gather
from tests.benchmarks import shuffled


def test_intervals_cover_where_the_order_sways_a_model():
    """A coarse guard. The benchmark holds them to 93%."""
    found = shuffled.coverage(shuffled.DESIGNS[0], shuffled.MODELS["steady"], 0.3, trials=100)
    assert found.keys() == {"quiz", "full", "signal"}
    assert min(found.values()) >= 0.88


def test_a_repeat_in_both_orders_contradicts_a_shuffled_protocol():
    design = shuffled.DESIGNS[0]
    ask = {"model": "m", "ask": 1, "question": "q0", "phrasing": 1, "repeat": 1}
    asks = [ask | {"order": order, "outcome": "answered", "value": 1} for order in (1, 2)]
    with pytest.raises(Problem, match="in both orders"):
        gather(asks, ["m"], shuffled.battery_of(design), shuffled.protocol_of(design))
