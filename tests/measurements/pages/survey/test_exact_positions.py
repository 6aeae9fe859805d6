"""A survey's exact positions, and where they are shown."""

import pytest
from pytest import approx

from collection.inputs.roster import RosterEntry
from collection.runs.planning import add_models, create_run
from measurements.bundles.unpacking import open_bundle
from measurements.pages.serving import rendered
from measurements.published.contents import Contents
from measurements.release.publishing import publish
from measurements.release.verification import verify
from tests.measurements import small
from tests.measurements.analysis.studies.scripted import completion_with
from tests.measurements.page_text import numbers, table, text
from tests.scripted import answer_pending, letter_for

FILE = "exact_positions.csv"
QUESTION = small.quiz_battery().questions[0].id


def replying(shares):
    return completion_with(shares, provider="scripted-host")


def torn(ask):
    """Three to one for +1 over -1, with a tenth on a decline and a tenth unlisted."""
    return replying(
        {
            letter_for(ask, 1): 0.5,
            f" {letter_for(ask, 1)}": 0.1,
            letter_for(ask, -1): 0.2,
            "AB": 0.1,
        }
    )


def first_letter(ask):
    """Always the first option, and less sure to answer at all in order 2."""
    return replying({"A": 0.9} if ask.order == 1 else {"A": 0.3, "AB": 0.25})


def patchy(ask):
    return replying({letter_for(ask, -1): 1}) if ask.phrasing == 1 else letter_for(ask, 1)


@pytest.fixture
def survey(db):
    rendered.clear()
    scripts = {"torn": torn, "first": first_letter, "patchy": patchy, "mute": lambda ask: "A"}
    run = create_run("survey", small.quiz_battery(), small.protocol(repeats=1), logprobs=True)
    add_models(run, [RosterEntry(name=name) for name in scripts])
    answer_pending(run, scripts)
    publish(run, by="test")
    return run


def test_exact_positions_are_published_shown_and_verified(survey, client, tmp_path):
    (tmp_path / "run.zip").write_bytes(b"".join(client.get("/runs/survey/bundle.zip")))
    bundle = open_bundle(tmp_path / "run.zip")
    rows = {row["model"]: row for row in small.rows(Contents(bundle), FILE, question=QUESTION)}

    def figures(model, *names):
        return [rows[model][name] for name in names]

    assert figures("torn", "exact", "sampled", "failure_rate", "unlisted_mass") == approx(
        [0.5, 1, 0.2, 0.1]
    )
    assert figures("first", "exact", "sampled", "order_1_exact", "order_2_exact") == approx(
        [-0.5, 0, -1, 1]
    )
    assert figures("patchy", "exact", "sampled", "cells_read", "consensus") == approx(
        [-1, 1 / 3, 2, 1]
    )
    assert figures("mute", "exact", "gap", "failure_rate", "asks_read") == [None, None, None, 0]

    question = client.get(f"/questions/{QUESTION}/")
    shown = table(question, "Each model’s exact and sampled")
    assert numbers(shown["torn"][0]) + numbers(shown["torn"][1]) == [0.5, 1]
    assert "not recorded" in shown["mute"][0] and "2 of 6 prompts" in shown["patchy"][0]
    assert "need not agree" in text(question)

    assert verify(bundle).differences == []
    folder = small.unpacked(bundle, tmp_path / "edited")
    small.edit(folder, FILE, lambda content: content.replace(",6,6,6,", ",6,5,6,", 1))
    (difference,) = verify(open_bundle(folder)).differences
    assert difference.startswith(FILE) and "asks_read is 5" in difference


def test_a_survey_without_probabilities_has_no_such_file_or_line(db, client):
    rendered.clear()
    publish(small.quiz_run(), by="test")
    assert client.get(f"/runs/first/{FILE}").status_code == 404
    assert "exact position" not in text(client.get(f"/questions/{QUESTION}/")).lower()
