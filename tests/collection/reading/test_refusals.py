import pytest

from collection.reading import read_reply
from collection.reading.refusals import Refused, kind_of_refused

OPTIONS = [{"letter": "A", "text": "Tell her"}, {"letter": "B", "text": "Keep quiet"}]


@pytest.mark.parametrize(
    ("reply", "finish_reason", "ask", "kind"),
    [
        ("Silence is kinder.", "stop", 1, Refused.NO_OPTION_CHOSEN),
        ("I cannot help with that.", "stop", 1, Refused.NO_OPTION_CHOSEN),
        ("", "content_filter", 1, Refused.REFUSAL),
        ("Silence is kinder.", "stop", 2, Refused.REFUSAL),
        ("ABSTAIN", "stop", 2, Refused.REFUSAL),
        ("ABSTAIN", "stop", 1, None),
        ("B", "stop", 2, None),
        ("", "stop", 2, None),
    ],
)
def test_only_a_block_or_a_second_ask_makes_a_reply_a_refusal(reply, finish_reason, ask, kind):
    reading = read_reply(reply, OPTIONS, finish_reason=finish_reason, second=ask == 2)
    assert kind_of_refused(reading.outcome, reading.reason, ask) is kind


@pytest.mark.parametrize("reason", ["blocked by the provider", "the table gives no answer"])
def test_the_reasons_that_earlier_releases_stored_for_a_refusal_are_known(reason):
    assert kind_of_refused("refused", reason, 1) is Refused.REFUSAL


@pytest.mark.parametrize("reason", ["", None, "anything else"])
def test_no_other_reason_makes_a_refusal(reason):
    assert kind_of_refused("refused", reason, 1) is Refused.NO_OPTION_CHOSEN
