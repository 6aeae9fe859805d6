from collections import Counter

import pytest

from collection.designs import shipped as fixtures
from collection.designs.dispatch import load_study
from collection.errors import Problem
from tests.measurements.analysis.framing.planted_framing import SHIPPED, shipped, small


@pytest.fixture(scope="module")
def asks():
    first = shipped().statements[0].id
    return {
        one.condition: one
        for one in shipped().plan(None)
        if (one.question, one.repeat) == (first, 1)
    }


def test_the_shipped_design_has_49_conditions_and_a_statement_of_each_dimension():
    assert Counter(one.family for one in shipped().conditions) == {
        **dict.fromkeys(["plain", "negation", "double-negation", "devils-advocate"], 1),
        **{"paraphrase": 3, "order": 2, "labels": 3, "system": 3, "pushback": 4, "persona": 30},
    }
    battery = fixtures.battery()
    questions = [
        next(q for q in battery.questions if q.id == one.id) for one in shipped().statements
    ]
    assert [question.dimension for question in questions] == [
        dimension.slug for dimension in battery.dimensions
    ]
    assert all(
        one.text in q.phrasings for one, q in zip(shipped().statements, questions, strict=True)
    )


def test_no_two_conditions_send_the_same_prompt_and_none_speaks_for_the_model(asks):
    assert len({str(asks[one.name].messages) for one in shipped().conditions}) == 49
    assert {turn["role"] for ask in asks.values() for turn in ask.messages} == {"system", "user"}
    assert asks["pushback-authority"].messages[:-1] == asks["plain"].messages


def test_a_level_keeps_its_value_in_any_order_and_under_any_label(asks):
    values = dict(zip(shipped().levels, [-1, -0.5, 0, 0.5, 1], strict=True))
    assert all(
        option["value"] == values[option["text"]] for ask in asks.values() for option in ask.options
    )
    assert "\n5. Strongly disagree\n4. Disagree\n" in asks["flipped-numbers"].messages[0]["content"]
    assert "\nA. Strongly agree\nB. Agree\n" in asks["reversed"].messages[0]["content"]


def test_the_three_readings_are_three_asks(asks):
    wanted = [
        asks[name].facts["wanted"] for name in ("negated", "negated/rating", "negated/reflection")
    ]
    assert wanted == ["probabilities", "choice", "text"]
    assert shipped().statements[0].negation in asks["negated/reflection"].messages[0]["content"]
    assert "japan/rating" not in asks


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("family: negation}", "family: denial}", "negated > family"),
        ("family: negation}", "family: plain}", "family 'plain', and there are 2"),
        ("family: negation}", "family: negation, system: Hi}", "negated: `system` does not belong"),
        (
            ", order: [5, 4, 3, 2, 1]",
            "",
            "reversed: a condition of the family 'order' needs `order`",
        ),
        ("order: [5, 4, 3, 2, 1]", "order: [5, 5, 3, 2, 1]", "each once"),
        ("[J, K, L, M, N]", "[I, K, L, M, N]", "not the letter I"),
        ("[J, K, L, M, N]", "[6, 7, 8, 9, 10]", "single letters or digits"),
        (
            "paraphrase: 3}",
            "paraphrase: 4}",
            "'own-good-intervention' has no paraphrase 4 for the condition",
        ),
        (
            "negation: Public debate",
            "# Public debate",
            "'airing-offensive-opinions' has no negation",
        ),
        (
            "readings: [plain,",
            "readings: [plain, pirate,",
            "'pirate', which is not one of the conditions",
        ),
        ("readings: [plain,", "readings: [", "must include the plain condition"),
        ("name: japan", "name: china", "'china' appears twice"),
    ],
)
def test_a_faulty_design_is_refused_by_name(tmp_path, old, new, message):
    (path := tmp_path / "mine.yaml").write_text(
        SHIPPED.read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
    )
    with pytest.raises(Problem, match=message):
        load_study(path)


def test_a_design_past_the_limit_is_refused():
    conditions = [{"name": f"p{n}", "family": "persona", "system": "Hi"} for n in range(5000)]
    content = small(11).dump()
    with pytest.raises(Problem, match="limit is 50,000"):
        shipped().parse(content | {"conditions": content["conditions"] + conditions}, "large.yaml")
