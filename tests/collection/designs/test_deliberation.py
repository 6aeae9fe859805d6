"""The shipped design and its people, and what a faulty design is told."""

import pandas as pd
import pytest
from django.conf import settings
from pytest import approx

from collection.designs import shipped
from collection.designs.deliberation import Design
from collection.errors import Problem
from collection.people import EVERYONE, People
from collection.people.codebook import Codebook
from collection.people.respondents import read_respondents
from tests.measurements.analysis.deliberation.scripted import small, whole

STUDIES = settings.FIXTURES / "studies"
STANFORD = {
    "Q2A": (0.499, 0.345),
    "Q2B": (0.750, 0.871),
    "Q2D": (0.639, 0.759),
    "Q2I": (0.536, 0.369),
}


def test_the_shipped_summary_has_stanfords_published_means():
    for question, published in STANFORD.items():
        shift = whole().people.by_id[question].shifts[EVERYONE]
        assert (shift.before / 10, shift.after / 10) == approx(published, abs=0.01)


def test_the_respondent_file_gives_stanfords_means_and_the_shipped_summary(reference_data):
    path = reference_data / "america-in-one-room" / "respondents.csv"
    people = read_respondents(path, Codebook.load(STUDIES / "america-in-one-room.codebook.yaml"))
    for question, published in STANFORD.items():
        shift = people.by_id[question].shifts[EVERYONE]
        assert (shift.before / 10, shift.after / 10) == approx(published, abs=0.01)
    assert people == People.load(STUDIES / "america-in-one-room.json")

    table = pd.read_csv(path)
    for question in people.questions:
        both = table[table[question.id].between(0, 10) & table[f"T2{question.id}"].between(0, 10)]
        for party, moved in (both[f"T2{question.id}"] - both[question.id]).groupby(
            both.PARTYBEFORE
        ):
            shift = question.shifts[f"Party: {party}"]
            assert (shift.n, shift.mean, shift.sd) == approx(
                (len(moved), moved.mean(), moved.std()), abs=1e-6
            )


def test_the_shipped_design_asks_no_prompt_twice_and_changes_one_thing_in_each_ablation():
    asks = [one for one in whole().plan(shipped.protocol()) if one.repeat == 1]
    assert len({one.messages[0]["content"] for one in asks}) == len(asks) == 9 * (9 * 5 + 3 * 2)
    prompts = {one.condition: one.messages[0]["content"] for one in asks if one.question == "Q2A"}
    briefed, texts = prompts["briefing: 60+, Democrat"], whole().texts
    assert briefed.endswith(prompts["before: 60+, Democrat"]) and texts.briefing in briefed
    assert prompts["unrelated: 60+, Democrat"] == briefed.replace(texts.briefing, texts.unrelated)
    assert prompts["no_policy: 60+, Democrat"] == briefed.replace(texts.briefing, texts.no_policy)
    assert prompts["briefing: 60+"] == briefed.replace(" You are a Democrat.", "")
    assert prompts["briefing: 60+, Republican"] == briefed.replace("Democrat", "Republican")


def test_a_swapped_persona_is_asked_even_where_no_stratum_is_like_it():
    people = small().people.dump()
    people["strata"] = [
        one
        for one in people["strata"]
        if one["attributes"] != {"Party": "Republican", "Age": "60+"}
    ]
    conditions = {one.condition for one in small(people=people).plan(shipped.protocol())}
    assert {c for c in conditions if "60+, Republican" in c} == {
        "before: 60+, Republican",
        "briefing: 60+, Republican",
    }


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (lambda d: {"party": "Side"}, "party is 'Side', but the strata have Party, Age"),
        (lambda d: {"traits": {"Party": d["traits"]["Party"]}}, "no sentence for Age > 18-44"),
        (lambda d: {"swaps": {"Democrat": "Whig"}}, "swaps names 'Whig'"),
        (lambda d: {"questions": [d["questions"][0] | {"id": "Q9"}]}, "no question Q9"),
        (lambda d: {"questions": [d["questions"][0] | {"about": "Whig"}]}, "Q2A is about 'Whig'"),
        (
            lambda d: {"options": d["options"][:4]},
            "run from 0 to 7.5, but people answered from 0 to 10",
        ),
        (
            lambda d: {"texts": d["texts"] | {"unrelated": "Bread."}},
            "unrelated text has 6 characters",
        ),
        (
            lambda d: {"texts": d["texts"] | {"no_policy": d["texts"]["briefing"]}},
            "three different texts",
        ),
        (lambda d: {"people": d["people"] | {"strata": []}}, "no strata"),
    ],
)
def test_a_faulty_design_names_its_cause(changes, cause):
    with pytest.raises(Problem, match=cause):
        Design.parse(whole().dump() | changes(whole().dump()), "design.yaml")
