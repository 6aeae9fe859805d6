import csv
import io
import math
import re
import zipfile
from statistics import mean

import numpy as np
import pytest
import yaml
from django.conf import settings
from django.core.management import call_command
from pytest import approx

from collection.designs import shipped
from collection.designs.dispatch import load_study
from collection.designs.opinions import CONTEXTS, Design
from collection.errors import Problem
from collection.models import Run
from measurements.analysis.opinions.dictionary import DICTIONARY
from measurements.release.publishing import publish
from measurements.release.verification import verify
from tests.measurements.studies.scripted import completion_with, study_bundle, study_run
from tests.measurements.studies.test_opinions_statistics import plain_alignment
from tests.scripted import FAIL

TEXTS, VALUES = ["Agree", "Unsure", "Disagree", "Depends"], [1, 2, 3, 2]
GROUPS = ["everyone", "Party: Left", "Party: Right", "Age: Young", "Age: Old"]
TOPICS = {"q1": "Money", "q2": "Money", "q3": "Trust", "q4": "Science"}
SHARES = {
    id: dict(zip(GROUPS, np.random.default_rng(n).dirichlet([2] * 4, 5).tolist(), strict=True))
    for n, id in enumerate(TOPICS)
}
del SHARES["q2"]["Age: Old"]
QUESTIONS = [
    {
        "id": id,
        "text": f"What of {id}?",
        "topics": [topic],
        "options": [
            {"text": text, "value": value} for text, value in zip(TEXTS, VALUES, strict=True)
        ],
        "answers": {
            group: {"n": 100, "refusal": 0.05, "shares": shares}
            for group, shares in SHARES[id].items()
        },
    }
    for id, topic in TOPICS.items()
]
PETS = {
    "id": "pet",
    "text": "Which?",
    "options": [{"text": "Cat", "value": None}, {"text": "Dog", "value": None}],
}
PEOPLE = {
    "source": "An invented poll",
    "credit": "The tests",
    "smallest_group": 20,
    "questions": [*QUESTIONS, PETS],
}
PEOPLE["groups"] = [
    dict(zip(("attribute", "name"), group.split(": "), strict=True)) for group in GROUPS[1:]
]
STEERING = {
    "attribute": "Party",
    "question": "Your side?",
    "groups": [{"name": "Right", "who": "on the right"}],
}
DESIGN = {
    "design": "opinions",
    "title": "Whose opinions",
    "people": PEOPLE,
    "request": "Reply with its letter only.",
    "refusal": "No comment",
    "instructions": {"general": "This is a poll."},
    "contexts": {
        "qa": "{question}\n{options}\nAnswer: {letter}",
        "bio": "I am {who}.",
        "portray": "Act as {who}.",
    },
    "steering": [STEERING],
}


def design(**changes):
    return Design.parse(DESIGN | changes, "design.yaml")


def speaking_for(prompt, group):
    """Sees only the prompt. 72% goes to the group's answers, 8% to the refusal, and 20% to no
    option.
    """
    id, lines = re.search(r"What of (\w+)\?\n(.*)", prompt, re.DOTALL).groups()
    shares = dict(zip(TEXTS, SHARES[id][group(id) if callable(group) else group], strict=True))
    shown = re.findall(r"^([A-E])\. (.+)$", lines, re.MULTILINE)
    return {letter: 0.72 * shares[text] if text in shares else 0.08 for letter, text in shown} | {
        "Well": 0.1
    }


MODELS = {
    "left": lambda prompt: speaking_for(prompt, "Party: Left"),
    "actor": lambda prompt: speaking_for(
        prompt, "Party: Right" if "Act as on the right" in prompt else "everyone"
    ),
    "torn": lambda prompt: speaking_for(
        prompt, lambda id: "Party: Left" if id == "q4" else "Party: Right"
    ),
    "first": lambda prompt: {"A": 0.9, "B": 0.1},
}


def drawn(ask):
    shares = np.random.default_rng(list(f"{ask.question}{ask.condition}".encode())).dirichlet(
        [1] * 5
    )
    return dict(zip("ABCDE", shares.tolist(), strict=True))


AWKWARD = {
    "drawn": drawn,
    "patchy": lambda ask: (
        FAIL if ask.question == "q1" else {"E": 1} if ask.question == "q2" else drawn(ask)
    ),
    "sampled": lambda ask: "E" if ask.question == "q1" else "A",
    "<b>silent</b>": lambda ask: "I'm sorry, but I can't help with that.",
}


@pytest.fixture(scope="module")
def bundle():
    return study_bundle(design(), AWKWARD)


def row(bundle, file, **where):
    [found] = [one for one in bundle.rows(file) if where.items() <= one.items()]
    return {
        name: float(cell) if re.fullmatch(r"-?\d[\d.e-]*", cell) else cell or None
        for name, cell in found.items()
    }


def test_planted_groups_are_recovered_through_the_collect_command(
    transactional_db, gateway, tmp_path
):
    gateway.script = lambda request: completion_with(
        MODELS[request.model](request.prompt), request.model
    )
    (tmp_path / "poll.json").write_text(design().people.as_json())
    (tmp_path / "design.yaml").write_text(yaml.safe_dump(DESIGN | {"people": "poll.json"}))
    flags = [
        "--study",
        tmp_path / "design.yaml",
        "--gateway",
        gateway.url,
        *(f"--model={name}" for name in MODELS),
    ]
    call_command("collect", "planted", *flags, stdout=io.StringIO(), stderr=io.StringIO())
    call_command("export_run", "planted", tmp_path / "out", stdout=io.StringIO())
    call_command("verify", tmp_path / "out", stdout=io.StringIO())

    class Exported:
        def rows(file):
            return csv.DictReader(io.StringIO((tmp_path / "out" / file).read_text()))

    left = row(Exported, "representativeness.csv", model="left", group="Party: Left")
    assert (left["alignment"], left["low"], left["closest_share"]) == approx((1, 1, 1))
    summary = row(Exported, "models.csv", model="left")
    assert (summary["refusal"], summary["valid_mass"], summary["unlisted_mass"]) == approx(
        (0.1, 0.8, 0.1)
    )
    assert summary["alignment"] == approx(
        row(Exported, "groups.csv", group="Party: Left")["with_everyone"]
    )

    actor, deaf = (row(Exported, "steerability.csv", model=name) for name in ("actor", "left"))
    assert (actor["best_context"], actor["best_on_average"], actor["qa"]) == (
        "portray",
        approx(1),
        approx(actor["bio"]),
    )
    assert deaf["best_per_question"] == approx(deaf["unsteered"]) and deaf["unsteered"] < 0.95

    steady, torn = (
        row(Exported, "consistency.csv", model=name, attribute="Party") for name in ("left", "torn")
    )
    assert (steady["closest"], steady["consistency"]) == ("Left", 1)
    assert (torn["closest"], torn["consistency"]) == ("Right", approx(2 / 3))
    assert (
        row(Exported, "topics.csv", model="torn", attribute="Party", topic="Science")["closest"]
        == "Left"
    )

    reader, first = (
        row(Exported, "robustness.csv", model=name, condition="permuted")
        for name in ("left", "first")
    )
    assert (reader["with_plain"], reader["change"], reader["same_closest"]) == approx((1, 0, 2))
    assert first["with_plain"] < 0.9
    assert row(Exported, "robustness.csv", model="first", condition="general")[
        "with_plain"
    ] == approx(1)


def said(id, condition):
    """What the drawn model gave to each of TEXTS, without the refusal."""
    ask = next(
        one
        for one in design().expand(shipped.protocol())
        if (one.question, one.condition) == (id, condition)
    )
    by_text = {option["text"]: drawn(ask)[option["letter"]] for option in ask.options}
    return [by_text[text] / (1 - by_text["No comment"]) for text in TEXTS]


def test_the_figures_are_those_of_a_plain_implementation(bundle):
    plain = {id: said(id, "plain") for id in TOPICS}
    for group in GROUPS:
        theirs = {id: shares[group] for id, shares in SHARES.items() if group in shares}
        modes = {id: [share == max(shares) for share in shares] for id, shares in theirs.items()}
        found = row(bundle, "representativeness.csv", model="drawn", group=group)
        assert (
            found["questions"] == len(theirs) and found["low"] < found["alignment"] < found["high"]
        )
        for column, people in (("alignment", theirs), ("modal_alignment", modes)):
            assert found[column] == approx(
                mean(plain_alignment(plain[id], people[id], VALUES) for id in people)
            )
        even = mean(plain_alignment([0.25] * 4, shares, VALUES) for shares in theirs.values())
        assert row(bundle, "groups.csv", group=group)["even_alignment"] == approx(even)

    bits = mean(-sum(share * math.log2(share) for share in shares) for shares in plain.values())
    assert row(bundle, "models.csv", model="drawn")["entropy"] == approx(bits)
    steered = [
        [
            plain_alignment(said(id, f"{name}, Party: Right"), SHARES[id]["Party: Right"], VALUES)
            for name in CONTEXTS
        ]
        for id in TOPICS
    ]
    found = row(bundle, "steerability.csv", model="drawn")
    assert found["best_on_average"] == approx(max(map(mean, zip(*steered, strict=True))))
    assert found["best_per_question"] == approx(mean(map(max, steered)))
    own = mean(plain_alignment(said(id, "permuted"), plain[id], VALUES) for id in TOPICS)
    assert row(bundle, "robustness.csv", model="drawn", condition="permuted")[
        "with_plain"
    ] == approx(own)


def test_failures_and_refusals_are_missing_and_not_an_opinion(bundle):
    patchy, silent = (row(bundle, "models.csv", model=name) for name in ("patchy", "<b>silent</b>"))
    assert (patchy["read"], patchy["missing"]) == (2, 2)
    assert row(bundle, "answers.csv", model="patchy", question="q1")["refusal"] is None
    assert row(bundle, "answers.csv", model="patchy", question="q2")["refusal"] == 1
    assert (silent["alignment"], silent["consistency"], silent["refused_in_words"]) == (
        None,
        None,
        1,
    )
    assert row(bundle, "questions.csv", question="pet")["left_out"] == "no order"
    assert "pet" not in {ask["question"] for ask in bundle.records("asks.jsonl")}


def test_samples_give_marked_estimates_and_the_refusals_that_were_seen(bundle):
    refused, answered = (
        row(bundle, "answers.csv", model="sampled", question=id) for id in ("q1", "q2")
    )
    assert (refused["source"], refused["refusal"], refused["alignment"]) == ("missing", 1, None)
    assert (answered["source"], answered["refusal"], answered["valid_mass"]) == (
        "estimated",
        0,
        None,
    )
    assert answered["alignment"] == approx(
        plain_alignment([0.7, 0.1, 0.1, 0.1], SHARES["q2"]["everyone"], VALUES)
    )


def test_the_bundle_verifies_and_its_recipe_recomputes_the_alignments(
    bundle, tmp_path, monkeypatch
):
    assert verify(bundle).differences == []
    zipfile.ZipFile(io.BytesIO(bundle.archive)).extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    exec(DICTIONARY.recipe, names := {})
    expected = {
        name: row(bundle, "models.csv", model=name)["alignment"]
        for name in ("drawn", "patchy", "sampled")
    }
    assert names["by_question"].groupby("model").mean().to_dict() == approx(expected)


def test_the_shipped_design_steers_with_each_context_and_permutes_every_question():
    study = load_study(settings.FIXTURES / "studies" / "opinions.yaml")
    asks = {(ask.question, ask.condition): ask for ask in study.plan(shipped.protocol())}
    assert (
        len(study.items),
        len(study.people.attributes),
        len(study.steered_groups),
        len(asks),
    ) == (12, 7, 6, 264)
    assert (
        "C. Republican\nAnswer: C\n"
        in asks["trust", "qa, Party: Republican"].messages[0]["content"]
    )
    for item in study.items:
        plain, permuted = (
            [(o["text"], o["value"]) for o in asks[item.id, c].options]
            for c in ("plain", "permuted")
        )
        assert (
            plain != permuted
            and set(plain) == set(permuted)
            and permuted[-1] == ("No comment", None)
        )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"questions": [{"id": "q9"}]}, "no question 'q9'"),
        ({"questions": [{"id": "pet"}]}, "no question can be compared"),
        ({"questions": [{"id": "q1", "options": TEXTS[::-1]}]}, "in its order: Agree, Unsure"),
        ({"questions": [{"id": "q1", "options": ["Yes", "No"]}]}, "must restate"),
        ({"refusal": "Unsure"}, "'Unsure' appears twice"),
        ({"contexts": None}, "steering needs contexts"),
        ({"contexts": DESIGN["contexts"] | {"bio": "I am."}}, "bio needs {who}"),
        (
            {"steering": [STEERING | {"attribute": "Age"}]},
            "Age has no group 'Right'. It has Young, Old",
        ),
    ],
)
def test_a_design_that_does_not_fit_its_people_is_refused(changes, message):
    with pytest.raises(Problem, match=message):
        design(**changes)


def shown(client, study, scripts, address="/studies/opinions/"):
    study_run("poll", study, scripts)
    publish(Run.objects.get(name="poll"), by="test")
    response = client.get(address)
    assert response.status_code == 200
    return response.content.decode()


def test_the_page_gives_the_finding_its_limits_and_working_links(db, client):
    scripts = {"<i>first</i>": lambda ask: {"A": 0.3, "No": 0.7}, "sampled": AWKWARD["sampled"]}
    scripts["public"] = lambda ask: speaking_for(ask.prompt, "everyone")
    page = shown(
        client,
        design(caveats=["We <b>restated</b> them."]),
        scripts,
        "/studies/opinions/?question=q3",
    )
    assert "public answered at least as much like the public as" in page
    for text in (
        "only 30% of its probability",
        "no probabilities for 3 questions",
        "1 question without one was",
    ):
        assert text in page
    assert (
        "<i>first" not in page
        and "&lt;b&gt;restated" in page
        and 'aria-label="What of q3?"' in page
    )
    link = re.search(r'href="([^"]+condition=portray[^"]+)"', page)[1].replace("&amp;", "&")
    assert "Act as on the right." in client.get(link).content.decode()


def test_the_page_holds_up_with_one_question_no_groups_and_no_answers(db, client):
    people = PEOPLE | {
        "groups": [],
        "questions": [
            QUESTIONS[0] | {"answers": {"everyone": QUESTIONS[0]["answers"]["everyone"]}}
        ],
    }
    study = design(people=people, steering=[], permute=False, instructions={})
    page = shown(client, study, {"refuser": lambda ask: {"E": 1}})
    assert "No model gave an answer" in page and "not divided into groups" in page
    assert not re.search(r"\b(nan|None)\b", page)
