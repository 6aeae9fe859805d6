"""Figures that are shown beside a threshold."""

from hypothesis import given
from hypothesis import settings as search
from hypothesis import strategies as st

from collection.designs import shipped
from measurements.pages.parts import thresholds


@given(st.floats(0.02, 0.98), st.sampled_from([0.5, 0.6, 0.75, 0.95]), st.integers(0, 7))
@search(derandomize=True, max_examples=200)
def test_a_rounded_share_stays_on_its_side_of_the_threshold(share, bar, nearness):
    share = round(bar + (share - bar) / 10**nearness, 9)
    shown = float(thresholds.percent_beside(share, bar).removesuffix("%"))
    assert (shown >= round(100 * bar)) == (share >= bar)


def test_a_share_of_asks_takes_more_digits_only_next_to_a_threshold():
    shown = [thresholds.answered_and_missing(c, shipped.protocol()) for c in (0.597, 0.749, 0.6)]
    assert shown == [("59.7%", "40.3%"), ("74.9%", "25.1%"), ("60%", "40%")]
