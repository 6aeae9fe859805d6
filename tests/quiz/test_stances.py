"""What a result is told of each model's answers and reasons."""

from dataclasses import replace

import pytest

from measurements.bundles.archive import Bundle
from measurements.published import runs
from quiz import field
from quiz.details import details_of
from tests.browser.site import ROOT
from tests.quiz.runs import put_on_display, small
from tests.quiz.town import REASONS, town

pytestmark = pytest.mark.django_db


def published(bundle):
    put_on_display(bundle)
    return runs.history()[0]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_older_bundles_stances_fit_its_tallies(release):
    run = published(Bundle((ROOT / "tests" / "compatibility" / f"{release}.zip").read_bytes()))
    details = details_of(run)
    models = field.field_of(run).models
    assert models
    for model in models:
        for stance, tally in zip(model.answers, details.models[model.name].tallies, strict=True):
            assert stance.asks == sum(tally.stops) + tally.missing
            assert stance.times == max(tally.stops)
            assert stance.option is None or tally.stops[stance.option - 1] == stance.times
        assert not any(model.reasons)


def test_reasons_that_would_make_the_page_too_heavy_wait_in_the_details(monkeypatch):
    run = published(town())
    reason = field.field_of(run).models[0].reasons[0]
    assert reason.text == REASONS[0]

    monkeypatch.setattr(field, "ROOM", 1000)
    assert field.field_of(run).models[0].reasons[0] == replace(reason, text=None)
    assert details_of(run).models["Alder"].reasons[0] == reason


def test_reasons_are_marked_as_english_only_for_the_shipped_questions():
    assert field.field_of(published(town())).asked_in == ""
    assert field.field_of(published(small("close"))).asked_in == "en"
