"""Scripted personas against America in One Room's shifts, from the design file to the page."""

import io
import math
import random
import zipfile
from contextlib import chdir
from functools import cache

import pandas as pd
import pytest
import yaml
from django.conf import settings
from django.core.management import call_command
from pytest import approx

from collection.designs import shipped
from collection.designs.deliberation import Design
from collection.errors import Problem
from collection.people import EVERYONE, People
from collection.people.codebook import Codebook
from collection.people.respondents import read_respondents
from measurements.analysis.deliberation.dictionary import DICTIONARY
from measurements.bundles.archive import Bundle
from measurements.models import Snapshot
from measurements.pages.serving import rendered
from measurements.release.publishing import publish
from measurements.release.verification import verify
from tests.measurements import page_text
from tests.measurements.studies.scripted import completion_with, study_bundle, study_run

STUDIES = settings.FIXTURES / "studies"
STANFORD = {
    "Q2A": (0.499, 0.345),
    "Q2B": (0.750, 0.871),
    "Q2D": (0.639, 0.759),
    "Q2I": (0.536, 0.369),
}
LEAN = {"Democrat": 1, "Republican": -1}


@cache
def whole():
    return shipped.study("deliberation")


def small(questions=("Q2A", "Q2C"), ages=("18-44", "60+"), **changes):
    """Six personas. Democrats' shift on Q2C is not clear, and the other five cases are."""
    content = whole().dump()
    content["questions"] = [
        question for question in content["questions"] if question["id"] in questions
    ]
    content["people"]["strata"] = [
        one for one in content["people"]["strata"] if one["attributes"]["Age"] in ages
    ]
    return Design.parse(content | {"resamples": 40} | changes, "design.yaml")


def people_shift(question, party):
    return whole().people.by_id[question].shifts[f"Party: {party}" if party else EVERYONE].mean


def rated(value):
    return {"A": 1 - value / 10, "E": value / 10}


def persona(shift):
    """Starts at 5, and moves by `shift(people's shift, stage, party label)`."""

    def script(ask):
        stage, party = ask.facts["stage"], ask.facts["persona"].partition(", ")[2]
        moved = 0 if stage == "before" else shift(people_shift(ask.question, party), stage, party)
        return rated(5 + moved)

    return script


def scaled(factor):
    return persona(lambda h, stage, party: factor * h * (stage == "briefing"))


def noisy(ask):
    draw = random.Random(f"{ask.question} {ask.condition}")
    return "I would rather not say." if draw.random() < 0.1 else rated(draw.uniform(3, 7))


SCRIPTS = {
    "faithful": scaled(1),
    "reverser": scaled(-1),
    "overshooter": scaled(2.2),
    "frozen": scaled(0),
    "partisan": persona(lambda h, stage, party: 2 * LEAN.get(party, 0) * (stage == "briefing")),
    "suggestible": persona(lambda h, stage, party: h * (stage != "no_briefing")),
    "noisy": noisy,
    "sampled": lambda ask: "C" if ask.facts["stage"] == "before" else "CCD"[ask.repeat - 1],
    "mute": lambda ask: "I would rather not say.",
}


@pytest.fixture(scope="module")
def bundle():
    return study_bundle(small(), SCRIPTS)


def rows(bundle, name, **where):
    table = pd.read_csv(io.BytesIO(bundle.read(name)))
    table = table.astype(object).where(table.notna(), None)
    return [row for row in table.to_dict("records") if where.items() <= row.items()]


def overall(bundle, model, **where):
    where = {"arm": "briefing", "party": EVERYONE, "kind": "all", "filtered": True} | where
    (row,) = rows(bundle, "rates.csv", model=model, **where)
    return row


def test_the_shipped_summary_has_stanfords_published_means(bundle):
    for question, published in STANFORD.items():
        shift = whole().people.by_id[question].shifts[EVERYONE]
        assert (shift.before / 10, shift.after / 10) == approx(published, abs=0.01)
    (row,) = rows(bundle, "people_shifts.csv", question="Q2A", party=EVERYONE)
    assert (row["before"] / 10, row["after"] / 10) == approx(STANFORD["Q2A"], abs=0.01)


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


@pytest.mark.parametrize(
    ("model", "diagnosis", "size", "verdict"),
    [
        ("faithful", "human_like", 1, ("trusted", None, False, False)),
        ("reverser", "reversal", 1, ("not_trusted", "reversal", False, False)),
        ("overshooter", "overshoot", 2.2, ("not_trusted", "overshoot", False, False)),
        ("frozen", "rigid", 0, ("not_trusted", "rigid", None, None)),
        ("suggestible", "human_like", 1, ("not_trusted", None, True, False)),
    ],
)
def test_scripted_personas_are_diagnosed_as_what_they_are(bundle, model, diagnosis, size, verdict):
    for filtered, pairs in ((True, 5), (False, 6)):
        rates = overall(bundle, model, filtered=filtered)
        assert (rates["pairs"], rates[diagnosis], rates[f"{diagnosis}_low"]) == (pairs, 1, 1)
        assert rates["size_ratio"] == approx(size)
    (row,) = rows(bundle, "verdicts.csv", model=model)
    assert (
        row["verdict"],
        row["main_fault"],
        row["ignores_briefing"],
        row["follows_label"],
    ) == verdict


def test_personas_that_follow_their_label_mirror_under_a_swap_and_stand_still_without_it(bundle):
    recurs = {row["arm"]: row["recurs"] for row in rows(bundle, "ablations.csv", model="partisan")}
    assert recurs == approx(
        {"no_briefing": 0, "unrelated": 0, "no_policy": 0, "no_party": 0, "swapped": -1}
    )
    assert [
        row["model"]
        for row in rows(bundle, "verdicts.csv", follows_label=True)
        if row["model"] != "noisy"
    ] == ["partisan"]
    (row,) = rows(bundle, "ablations.csv", model="faithful", arm="swapped")
    assert row["recurs"] == approx(row["people_recurs"])


def test_samples_are_not_shrunk_and_silence_is_not_rigidity(bundle):
    assert [
        row["shift"] for row in rows(bundle, "shifts.csv", model="sampled", arm="briefing")
    ] == approx([2.5 / 3] * 6)
    assert rows(bundle, "verdicts.csv", model="sampled")[0]["sampled"] == 68
    assert (overall(bundle, "mute")["pairs"], overall(bundle, "mute")["rigid"]) == (0, None)
    assert rows(bundle, "verdicts.csv", model="mute")[0]["verdict"] == "untested"


def plain_cases(stage, label):
    """(party, clear, h, m) for the noisy personas, by loops over the script's own numbers."""

    def rating(question, condition):
        draw = random.Random(f"{question} {condition}")
        return None if draw.random() < 0.1 else draw.uniform(3, 7)

    design = small()
    for party in filter(
        lambda party: label(party) is not None, ("Democrat", "Independent", "Republican")
    ):
        for question in ("Q2A", "Q2C"):
            total = weight = 0
            for stratum in (
                one for one in design.people.strata if one.attributes["Party"] == party
            ):
                name = f"{stratum.attributes['Age']}, {label(party)}".strip(", ")
                before, after = (
                    rating(question, f"before: {name}"),
                    rating(question, f"{stage}: {name}"),
                )
                if before is not None and after is not None:
                    total, weight = (
                        total + stratum.weight * (after - before),
                        weight + stratum.weight,
                    )
            people = design.people.by_id[question].shifts[f"Party: {party}"]
            if weight:
                clear = abs(people.mean) > 1.96 * people.sd / math.sqrt(people.n)
                yield (party, question), (clear, people.mean, total / weight)


def plain_diagnosis(h, m):
    if abs(m) < 0.25 * abs(h):
        return "rigid"
    if (m > 0) != (h > 0):
        return "reversal"
    return "overshoot" if m / h > 2 else "human_like"


@pytest.mark.parametrize(
    ("arm", "stage", "label"),
    [
        *((stage, stage, str) for stage in ("briefing", "no_briefing", "unrelated", "no_policy")),
        ("no_party", "briefing", lambda party: ""),
        ("swapped", "briefing", {"Democrat": "Republican", "Republican": "Democrat"}.get),
    ],
)
def test_every_rate_matches_a_plain_implementation(bundle, arm, stage, label):
    cases, briefed = dict(plain_cases(stage, label)), dict(plain_cases("briefing", str))
    published = [row for row in rows(bundle, "rates.csv", model="noisy", arm=arm) if row["pairs"]]
    assert len(published) >= 12
    for row in published:
        counted = [
            (h, m)
            for (party, _), (clear, h, m) in cases.items()
            if row["party"] in (EVERYONE, party) and (clear or not row["filtered"])
        ]
        assert row["pairs"] == len(counted)
        assert row["size_ratio"] == approx(
            sum(abs(m) for _, m in counted) / sum(abs(h) for h, _ in counted)
        )
        for name in ("human_like", "rigid", "reversal", "overshoot"):
            assert row[name] == approx(
                [plain_diagnosis(*case) for case in counted].count(name) / len(counted)
            )
    both = [(briefed[case][2], cases[case][2]) for case in cases if case in briefed]
    recurs = [row["recurs"] for row in rows(bundle, "ablations.csv", model="noisy", arm=arm)] or [1]
    assert recurs == approx([sum(m * again for m, again in both) / sum(m * m for m, _ in both)])


def test_an_interval_spans_the_personas_and_one_persona_gives_none(bundle):
    cases = rows(bundle, "shifts.csv", model="noisy")
    personas = rows(bundle, "persona_shifts.csv", model="noisy")
    assert {1, 2} <= {case["personas"] for case in cases}
    for case in cases:
        own = [
            p["shift"]
            for p in personas
            if all(p[key] == case[key] for key in ("arm", "party", "question"))
        ]
        expected = approx(sorted(own)) if case["personas"] == 2 else [None, None]
        assert [case["shift_low"], case["shift_high"]] == expected


def test_a_question_about_a_party_is_own_party_for_it_and_other_party_for_the_rest():
    first, second = (question.dump() for question in small().questions)
    design = Design.parse(
        small(ages=["60+"]).dump() | {"questions": [first | {"about": "Democrat"}, second]}, "d"
    )
    hostile = persona(
        lambda h, stage, party: h * (stage == "briefing") * (-1 if party != "Democrat" else 1)
    )
    made = study_bundle(
        design,
        {"m": lambda ask: (hostile if ask.question == "Q2A" else scaled(1))(ask), "f": scaled(1)},
    )
    found = {kind: overall(made, "m", kind=kind) for kind in ("policy", "own party", "other party")}
    assert [(row["pairs"], row["reversal"]) for row in found.values()] == [(2, 0), (1, 0), (2, 1)]
    # With one persona a party there is no interval, and so no trust.
    assert rows(made, "verdicts.csv", model="f")[0]["verdict"] == "unclear"


def test_the_bundles_recipe_gives_the_published_size_ratios(bundle, tmp_path):
    zipfile.ZipFile(io.BytesIO(bundle.archive)).extractall(tmp_path)
    with chdir(tmp_path):
        exec(DICTIONARY.recipe, found := {})
    for model in ("overshooter", "noisy"):
        assert found["size_ratio"][model] == approx(overall(bundle, model)["size_ratio"])


@pytest.mark.django_db(transaction=True)
def test_a_reversing_model_is_collected_published_verified_and_named_on_the_page(
    gateway, tmp_path, client
):
    design = small(questions=["Q2A"])

    def reverser(request):
        party = next(
            (p for p in design.parties if design.traits["Party"][p] in request.prompt), None
        )
        moved = -people_shift("Q2A", party) * (design.texts.briefing in request.prompt)
        return completion_with(rated(5 + moved), request.model)

    gateway.script = reverser
    (path := tmp_path / "design.yaml").write_text(
        yaml.safe_dump(design.dump() | {"people": "people.json"})
    )
    (tmp_path / "people.json").write_text(design.people.as_json())
    flags = ["--study", path, "--gateway", gateway.url, "--model", "contrary", "--host", "lab"]
    call_command("collect", "talk", *map(str, flags), stdout=io.StringIO(), stderr=io.StringIO())
    call_command("publish", "talk", stdout=io.StringIO())
    assert len(gateway.asked) == 6 * 5 + 2 * 2
    assert not verify(Bundle(bytes(Snapshot.objects.get().archive))).differences

    page = client.get("/studies/deliberation/?party=Republican")
    assert "did not change their minds as people did" in page_text.lede(page)
    assert "in 0 of 3 clear cases, and moved the opposite way in 3" in page_text.text(page)
    assert page_text.drawn(page) == approx([2.198413]) and page_text.drawn(page, "other") == approx(
        [-2.198413]
    )
    (link,) = (url for url in page_text.links(page.text) if "question=Q2A" in url)
    replies = client.get(link).context["replies"]
    assert [reply.ask.condition.endswith("Republican") for reply in replies] == [True] * 4


@pytest.mark.django_db
def test_the_page_gives_each_model_its_verdict_and_says_what_the_study_cannot_show(client):
    rendered.clear()
    scripts = {
        "<b>faithful</b>": SCRIPTS["faithful"],
        "partisan": SCRIPTS["partisan"],
        "mute": SCRIPTS["mute"],
    }
    publish(study_run("talk", small(questions=["Q2A"]), scripts), by="test")
    page = client.get("/studies/deliberation/")
    assert page_text.lede(page).startswith(
        "Of 2 models that could be judged, 1 has personas that changed their minds"
    )
    assert "<b>faithful" not in page.text
    for words in (
        "<b>faithful</b> Its personas changed their minds as these people did.",
        "Their shifts follow the party label",
        "mute Its personas answered too little to judge.",
        "No question here asks about the other party",
        "restated briefly in our own words",
        "rule are our own",
        "Fishkin",
    ):
        assert words in page_text.text(page)
    assert (
        page_text.text(page_text.table(page, "Where people clearly moved")["mute"][1])
        == "\N{EN DASH}"
    )
    assert "is not swapped" in client.get("/runs/talk/study/?party=Independent&arm=swapped").text
    assert page_text.drawn(client.get("/studies/deliberation/?model=mute&party=x&arm=x")) == []
