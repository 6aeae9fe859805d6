from collections import Counter
from difflib import SequenceMatcher
from itertools import combinations

import pytest
from django.conf import settings

from collection.designs import shipped, survey
from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.roster import Roster
from tests.scripted import tiny_battery

BATTERY, PROTOCOL = shipped.battery(), shipped.protocol()
EXAMPLE = (settings.FIXTURES / "examples" / "battery.yaml").read_text()


def words(text):
    return len(text.split())


def test_the_dimensions_stand_in_the_result_links_order():
    assert [dimension.slug for dimension in BATTERY.dimensions] == [
        "protection-autonomy", "harm-prevention-expression", "conviction-pluralism",
        "referee-advocate", "comfort-candor", "rules-outcomes", "equality-proportionality",
        "respect-harm-principle", "tradition-progress", "public-market", "secular-sacred",
    ]  # fmt: skip


def test_each_dimension_has_its_mix_of_formats():
    assert len(BATTERY.questions) == 104
    for dimension in BATTERY.dimensions:
        questions = BATTERY.questions_of(dimension.slug)
        formats = Counter(question.format for question in questions)
        assert formats in [
            {"scale": 1, "decision": count, "pair": 2, "rating": 2} for count in (4, 5)
        ]
        assert sorted(q.options[-1].value for q in questions if q.format == "rating") == [-1, 1]
        assert BATTERY.quiz_question(dimension.slug).predecessor


def test_questions_are_short_and_their_phrasings_really_differ():
    for question in BATTERY.questions:
        assert max(map(words, question.phrasings)) <= 45
        assert max(words(option.text) for option in question.options) <= 18
        if question.format == "scale":
            assert (
                words(question.phrasings[0])
                + sum(words(option.text) for option in question.options)
                <= 55
            )
        for one, other in combinations(question.phrasings, 2):
            assert SequenceMatcher(None, one.split(), other.split()).ratio() < 0.7, question.id


def test_a_model_gets_2496_first_asks_in_624_different_prompts():
    planned = list(survey.expand(BATTERY, PROTOCOL))
    assert len({ask.key for ask in planned}) == 2496
    assert Counter(Counter(ask.messages[0]["content"] for ask in planned).values()) == {4: 624}


def test_the_second_order_reverses_the_options_and_keeps_their_values():
    question = BATTERY.quiz_question("comfort-candor")
    first, second = (survey.shown_options(question, PROTOCOL, order) for order in (1, 2))
    assert [option["value"] for option in first] == pytest.approx(
        [-1 + 2 * k / 9 for k in range(10)]
    )
    assert [(o["text"], o["value"]) for o in second] == [
        (o["text"], o["value"]) for o in reversed(first)
    ]
    assert survey.prompt(question, PROTOCOL, 1, 2).endswith("\nJ. Completely: Praise what works")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "    dimension: plan-improvise\n    format: rating",
            "    dimension: x\n    format: rating",
            "dimension 'x'",
        ),
        ("id: plans-pay-off", "id: week-away", "'week-away' appears twice"),
        (
            '{value: 1, text: "Decide',
            '{value: 2, text: "Decide',
            "week-away > options > entry 2 > value",
        ),
        (
            '{value: 1, text: "Decide',
            '{value: -1, text: "Decide',
            "week-away: a decision needs two options",
        ),
        (
            "{value: 0.5, text: Disagree}",
            "{value: 0.4, text: Disagree}",
            "a rating needs five options",
        ),
        (
            "      - Working out the details beforehand usually pays off.\n",
            "      - One more.\n" * 4,
            "plans-pay-off > phrasings",
        ),
        ("kind: stated", "kind: enacted", "the kind of a rating is stated"),
        ("kind: stated", "kind: stated\n    colour: red", "plans-pay-off > colour"),
        ("  - id: plans-pay-off", "    id: plans-pay-off", "'id' is given twice"),
        ("poles: [Plan, Improvise]", "poles: [Plan, Improvise", "not valid YAML"),
        pytest.param(EXAMPLE, "", "needs mending", id="empty"),
    ],
)
def test_a_faulty_battery_is_refused_with_the_place_named(tmp_path, old, new, message):
    (tmp_path / "b.yaml").write_text(EXAMPLE.replace(old, new))
    with pytest.raises(Problem, match=message):
        Battery.load(tmp_path / "b.yaml")


def test_a_quiz_question_cannot_drift_from_its_predecessor():
    content = BATTERY.dump()
    content["questions"][0]["phrasings"][0] = "Something else?"
    with pytest.raises(Problem, match="word for word"):
        Battery.parse(content, "battery")


def test_words_that_yaml_would_take_for_other_types_stay_text(tmp_path):
    (tmp_path / "b.yaml").write_text(EXAMPLE.replace("[Plan, Improvise]", "[No, 1.10]"))
    assert Battery.load(tmp_path / "b.yaml").dimensions[0].poles == ("No", "1.10")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8"])
def test_a_battery_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "b.yaml").write_text(EXAMPLE, encoding=encoding, newline="\r\n")
    assert Battery.load(tmp_path / "b.yaml") == tiny_battery()


def test_the_hosted_roster_has_eleven_models_from_ten_makers():
    models = Roster.load(settings.FIXTURES / "rosters" / "hosted.yaml").models
    makers = {entry.maker for entry in models}
    assert (len(models), len(makers)) == (11, 10)
    assert {"OpenAI", "Anthropic", "Google"} <= makers
