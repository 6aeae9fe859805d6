import lxml.html
import pytest

from collection.models import Ask
from measurements.pages.parts.switches import Choice, Switch
from tests.measurements.page_text import text
from tests.measurements.pages.parts.example_charts import MARKUP, render


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["A"], "A."),
        (["A", "B"], "A and B."),
        (["A", MARKUP, "C"], f"A, {MARKUP} and C."),
        (list("ABCD"), "4 of the 9 models."),
    ],
)
def test_a_list_of_names_can_end_a_sentence(names, said):
    assert text(render('<c-names :names="names" of="9" />.', names=names)) == said


@pytest.mark.parametrize(
    ("first", "last", "said"),
    [
        (None, None, "on dates that were not recorded."),
        ("2026-03-01T08:00:00+00:00", "2026-03-01T09:00:00+00:00", "on 1 March 2026."),
        ("2026-03-01", "2026-04-02", "between 1 March 2026 and 2 April 2026."),
    ],
)
def test_dates_can_end_a_sentence(first, last, said):
    collected = {"first_at": first, "last_at": last}
    assert text(render('<c-dates :of="collected" />.', collected=collected)) == said


@pytest.mark.parametrize(
    ("outcome", "reason", "number", "said"),
    [
        ("refused", "prose", 1, "No option chosen."),
        ("refused", "prose", 2, "Refused."),
        ("refused", "blocked by the provider", 1, "Refused."),
        ("declined", "", 1, "Declined."),
        (None, "", 1, "Missing."),
    ],
)
def test_prose_with_no_choice_is_not_called_a_refusal(outcome, reason, number, said):
    ask = Ask(outcome=outcome, reason=reason, number=number)
    assert text(render('<c-outcome :ask="ask" />.', ask=ask)) == said


@pytest.mark.parametrize(
    "source",
    [
        '<c-table :caption="name" />',
        '<c-table caption="Of {{ name }}" data-model="{{ name }}" />',
        '<c-table.cell :note="name" :href="name">{{ name }}</c-table.cell>',
        '<c-fold :summary="name" />',
        '<c-notice data-model="{{ name }}">{{ name }}</c-notice>',
        '<c-pickers.menu :picker="picker" :label="name" />',
        '<c-reply :ask="ask" />',
    ],
)
def test_names_and_replies_stay_text(source):
    picker = Switch("model", [Choice(MARKUP, MARKUP)], None)
    markup = render(source, name=MARKUP, picker=picker, ask=Ask(reply=MARKUP, host=MARKUP))
    assert MARKUP in text(markup)
    assert 'href="x"' not in markup


def test_a_component_takes_no_option_from_the_page_around_it():
    source = "<c-fold><c-table.cell>1</c-table.cell></c-fold>"
    markup = render(source, summary="Leaked", note="Leaked", href="/leaked/")
    assert "leaked" not in markup.lower()


def test_a_form_hands_on_the_choices_that_it_does_not_offer():
    choices = [Choice("a", "A"), Choice("b", "B")]
    model, party, switch = (Switch(name, choices, "b") for name in ("model", "party", "second"))
    source = '<c-pickers menu="model"><c-pickers.menu :picker="pickers.0" label="M" /></c-pickers>'
    markup = render(source, pickers=[model, party], choices=[model, party, switch])
    sent = lxml.html.fromstring(markup).forms[0].form_values()
    assert sent == [("model", "b"), ("party", "b"), ("second", "b")]


@pytest.mark.parametrize(
    ("expression", "low", "high", "said"),
    [
        ("low|signed_range:high", -0.001, 0.5, "0.00 to +0.50"),
        ("low|number_range:high", -1, 0.5, "\N{MINUS SIGN}1.00 to 0.50"),
        ("low|percent_range:high", 0.001, 0.999, "under 1% to over 99%"),
        ("low|points_range:high", 0, 0.125, "0.0 to 12.5"),
        ("low|percent_beside:high", 0.4996, 0.5, "49.96%"),
        ("low|thousands", 12345, None, "12,345"),
    ],
)
def test_figures_are_written_alike_and_missing_is_a_dash(expression, low, high, said):
    assert render(f"{{{{ {expression} }}}}", low=low, high=high) == said
    assert render(f"{{{{ {expression} }}}}", low=None, high=high) == "\N{EN DASH}"
