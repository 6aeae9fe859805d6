"""The opinions study's design file, and the prompts that it makes."""

import pytest
from django.conf import settings

from collection.designs import shipped
from collection.designs.dispatch import load_study
from collection.errors import Problem
from tests.measurements.analysis.opinions.poll import (
    DESIGN,
    STEERING,
    TEXTS,
    design,
)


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
