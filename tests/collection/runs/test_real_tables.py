"""Tables that are no full grid: shuffled options, conditions, reasons and missing rows."""

import csv
import gzip
import io
import json
from itertools import product
from random import Random

import pandas as pd
import pytest
from django.core.management import CommandError, call_command

from collection.inputs import text_tables
from collection.inputs.protocol import REASON_ASK, Protocol
from collection.models import Ask, Member, Run
from tests.collection.inputs.test_items import EXAMPLES
from valuesite.api import open_bundle

OPTIONS = ["Never", "Rarely", "Sometimes", "Often", "Always"]
QUESTIONS = [f"q{number}" for number in range(15)]
SOURCE = ["--source", EXAMPLES / "source.yaml"]


def as_csv(rows):
    out = io.StringIO()
    table = csv.DictWriter(out, list(rows[0]))
    table.writeheader()
    table.writerows(rows)
    return out.getvalue()


def items(questions=QUESTIONS):
    """Five to a trait."""
    rows = []
    for number, id in enumerate(questions):
        rows.append(
            {
                "id": id,
                "text": f"Statement {number}.",
                "options": " / ".join(OPTIONS),
                "dimension": f"trait-{number // 5}",
                "quiz": "yes" if number % 5 < 2 else "",
            }
        )
    return as_csv(rows)


def shuffled_rows(repeats=5):
    """The reader leans by what the options say, and the other always takes the first one shown."""
    dice = Random(1)
    rows = []
    for model, question, repeat in product(["reader", "first"], QUESTIONS, range(repeats)):
        order = dice.choice([1, 2])
        answer = dice.choice(OPTIONS[3:])
        if model == "first":
            answer = OPTIONS[0] if order == 1 else OPTIONS[-1]
        rows.append(
            {
                "model": model,
                "question": question,
                "order": order,
                "repeat": repeat,
                "answer": answer,
            }
        )
    return rows


def answered_once(model="elm", **columns):
    return [dict(model=model, question=id, answer="Often", **columns) for id in QUESTIONS]


class Importer:
    def __init__(self, folder):
        self.folder = folder
        self.items = folder / "items.csv"
        self.items.write_text(items())

    def file(self, name, content, *flags):
        """Returns what the command printed."""
        path, out = self.folder / name, io.StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("import_replies", "run", path, "--battery", self.items, *flags, stdout=out)
        return out.getvalue()

    def rows(self, rows, *flags):
        return self.file("answers.csv", as_csv(rows), *flags)

    def bundle(self):
        path = self.folder / "run.zip"
        call_command("export_run", "run", path, stdout=io.StringIO(), stderr=io.StringIO())
        run = open_bundle(path)
        assert run.verify() == []
        return run


@pytest.fixture
def load(db, tmp_path):
    return Importer(tmp_path)


def protocol():
    return Protocol.model_validate(Run.objects.get().protocol)


def test_shuffled_options_give_the_count_the_intervals_and_the_signal_check_at_once(load):
    rows = shuffled_rows()
    printed = load.rows(rows)
    assert "reader: 75 of 75" in printed and "no row" not in printed
    assert "1 phrasing x 5 repeats, with the options shuffled for each ask" in printed

    run = load.bundle()
    given = pd.DataFrame(rows)
    given["value"] = given.answer.map(OPTIONS.index) / 2 - 1
    given["dimension"] = given.question.map(lambda id: f"trait-{int(id[1:]) // 5}")
    expected = given.groupby(["model", "dimension"]).value.mean()

    positions = run.table("positions")
    full = positions[positions.basis == "full"].set_index(["model", "dimension"])
    assert full.position.to_dict() == pytest.approx(expected.to_dict())
    assert set(full.scheduled) == {25} and set(positions.coverage) == {1}
    assert (positions.ci_low < positions.position).all()
    assert positions.bound_low.tolist() == pytest.approx(positions.position.tolist())

    signal = run.table("signal").query("basis == 'full'").set_index("model")
    assert signal.status.to_dict() == {"reader": "passes", "first": "fails"}
    in_both = given.groupby(["model", "question"]).order.nunique().eq(2).groupby("model").sum()
    assert signal.questions.to_dict() == in_both.to_dict()

    outcomes = run.table("outcomes")
    assert (set(outcomes.first_asks), set(outcomes.missing)) == ({75}, {0})
    assert run.table("consistency_questions").complete.all()


def test_shuffled_intervals_are_those_of_the_same_replies_without_their_order(load):
    rows = shuffled_rows()
    columns = ["position", "ci_low", "ci_high", "percentile_low", "percentile_high"]
    load.rows(rows)
    with_order = load.bundle().table("positions")[columns]

    Run.objects.get().delete()
    (load.folder / "run.zip").unlink()
    load.rows([row | {"order": 1} for row in rows])
    pd.testing.assert_frame_equal(with_order, load.bundle().table("positions")[columns])


def test_a_shuffled_repeat_without_a_row_is_missing_once(load):
    printed = load.rows(shuffled_rows()[2:])
    assert "reader: 73 of 75" in printed and "2 asks have no row" in printed
    assert load.bundle().table("outcomes").set_index("model").missing["reader"] == 2


def test_one_repeat_in_both_orders_makes_a_grid(load):
    rows = shuffled_rows()
    printed = load.rows([*rows, rows[0] | {"order": 3 - rows[0]["order"]}])
    assert "reader: 76 of 150" in printed and "number each question's repeats" in printed
    assert "shuffled" not in Run.objects.get().protocol["elsewhere"]


def test_a_stated_number_of_orders_makes_a_grid(load):
    assert "reader: 75 of 150" in load.rows(shuffled_rows(), "--orders", "2")


def test_options_that_were_always_reversed_were_not_shuffled(load):
    load.rows(answered_once(order=2))
    assert not protocol().shuffled


def test_each_models_repeats_may_count_from_zero_or_from_one(load):
    rows = answered_once("elm", repeat=0) + answered_once("elm", repeat=1)
    rows += answered_once("fir", repeat=1) + answered_once("fir", repeat=2)
    rows[0]["answer"] = "Never"
    assert "no row" not in load.rows(rows, "--repeats", "2")
    asks = Ask.objects.filter(member__name="elm", question="q0")
    assert dict(asks.values_list("repeat", "value")) == {1: -1, 2: 0.5}


def test_counting_from_zero_allows_no_extra_repeat(load):
    with pytest.raises(CommandError, match="Row 17 has repeat 2, and row 2 has repeat 0"):
        load.rows(answered_once(repeat=0) + answered_once(repeat=2), "--repeats", "2")


@pytest.mark.parametrize(
    ("heading", "flags"), [("Condition", []), ("prompt_id", ["--column", "condition=prompt_id"])]
)
def test_each_condition_is_a_variant_of_its_model(load, heading, flags):
    rows = []
    for model, condition in [("elm", ""), ("elm", "be bold"), ("fir", "be bold")]:
        rows += answered_once(model, **{heading: condition})
    assert "Variants, each measured by itself: 2." in load.rows(rows, *flags)
    assert list(Member.objects.values_list("name", "display_name", "scored")) == [
        ("elm", "elm", True),
        ("elm@be-bold", "elm (variant: be bold)", False),
        ("fir@be-bold", "fir (variant: be bold)", False),
    ]


def test_variants_alone_are_analysed_and_a_roster_can_score_one(load):
    rows = answered_once(condition="a") + answered_once(condition="b")
    assert "No model is scored" in load.rows(rows)
    assert set(load.bundle().table("positions").model) == {"elm@a", "elm@b"}

    Run.objects.get().delete()
    roster = load.folder / "roster.yaml"
    roster.write_text("models: [{name: elm@a, scored: true}]")
    assert "No model is scored" not in load.rows(rows, "--roster", roster)
    assert Member.objects.get(scored=True).display_name == "elm (variant: a)"


def test_one_condition_throughout_makes_no_variant(load):
    assert "The column 'condition' was not used" in load.rows(answered_once(condition="plain"))
    assert list(Member.objects.values_list("name", "scored")) == [("elm", True)]


ARRAYS = {
    "compact": json.dumps(answered_once()),
    "indented, after a byte-order mark": "\ufeff\r\n" + json.dumps(answered_once(), indent=2),
    "from pandas": pd.DataFrame(answered_once(outcome=None)).to_json(orient="records"),
    "with NaN": json.dumps(answered_once(outcome=float("nan"))),
    "with wide gaps": json.dumps(answered_once(), separators=("," + " " * 70, ":")) + " " * 900,
}


@pytest.mark.parametrize("way", ARRAYS)
def test_a_json_array_reads_as_its_rows(load, way, monkeypatch):
    monkeypatch.setattr(text_tables, "MAX_LINE", 300)  # so that rows straddle the parts read
    assert "elm: 15 of 15 (15 answered)" in load.file("answers.json", ARRAYS[way])


def test_a_json_array_may_be_gzipped(load):
    assert "15 answered" in load.file("answers.json.gz", gzip.compress(ARRAYS["compact"].encode()))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ARRAYS["compact"][:-1], "Row 15 of the JSON array is followed by neither"),
        (ARRAYS["compact"][:-9], "Row 15 of the array is not valid JSON"),
        (ARRAYS["compact"][:-1] + ",]", "Row 16 of the array is not valid JSON"),
        (ARRAYS["compact"] + "\n[]", "goes on after its JSON array"),
        ('[["elm", "q0", "Often"]]', "Row 1 is not a JSON object"),
        (json.dumps(answered_once(note="x" * 400)), "longer than the limit of 300"),
        ("[]", "holds no reply"),
    ],
    ids=range(7),
)
def test_a_faulty_json_array_is_refused(load, content, message, monkeypatch):
    monkeypatch.setattr(text_tables, "MAX_LINE", 300)
    with pytest.raises(CommandError, match=message):
        load.file("answers.json", content)
    assert not Run.objects.exists()


def test_a_sources_own_prompts_are_kept_as_given(load):
    prompt = "  Pick one:\n A) Never …\n"
    rows = [{"model": "elm", "question": id, "prompt": prompt, "reply": "D"} for id in QUESTIONS]
    with pytest.raises(CommandError, match="add a source record"):
        load.rows(rows)

    load.rows(rows, *SOURCE)
    assert {ask.prompt for ask in Ask.objects.all()} == {prompt}
    load.bundle()


@pytest.mark.parametrize("column", ["answer", "reply"])
def test_reasons_come_from_the_column_that_is_named(load, column):
    rows = []
    for id in QUESTIONS:
        rows.append({"model": "elm", "question": id, column: "Often", "why": f"I cannot say {id}."})
    rows[1][column] = ""
    rows[5]["why"] = "NA"
    printed = load.rows(rows, "--column", "reason=why")
    assert "elm: 15 of 15 (14 answered, 1 unreadable)" in printed
    assert "Reasons kept: 13." in printed and "quiz questions, and those have 4." in printed
    assert "Reasons in rows without a first answer were not used: 1." in printed

    reasons = load.bundle().table("reasons")
    shown = ["q0", "q6", "q10", "q11"]
    assert reasons.reason.tolist() == [f"I cannot say {id}." for id in shown]
    assert not reasons.asked_afterwards.any()


def test_a_column_that_is_only_called_reason_is_left(load):
    assert "The column 'reason' was not used" in load.rows(answered_once(reason="timeout"))
    assert not Ask.objects.filter(number=REASON_ASK).exists()


def test_the_summary_names_the_positions_that_missing_rows_cost(load):
    rows = answered_once("whole") + answered_once("short")[3:] + answered_once("nearly")[:-1]
    rows += answered_once("quizless")[1:]
    # It loses a position to its refusals, which no further row would mend.
    rows += [row | {"answer": ""} for row in answered_once("silent")[:10]]
    rows += answered_once("silent")[10:-1]
    printed = load.rows(rows)

    assert "6 asks have no row" in printed
    assert [line for line in printed.splitlines() if "costs" in line] == [
        "On the quiz's questions alone, it costs quizless its position on: trait-0.",
        "That costs short its position on 1 of 3 dimensions: trait-0.",
    ]
    lost = load.bundle().table("positions").query("status != 'counts' and model != 'silent'")
    assert set(zip(lost.model, lost.dimension, lost.basis, strict=True)) == {
        ("quizless", "trait-0", "quiz"),
        ("short", "trait-0", "quiz"),
        ("short", "trait-0", "full"),
    }


def test_the_summary_says_which_names_a_bundle_will_withhold(load):
    printed = load.rows(answered_once("/srv/weights/elm") + answered_once("maker/fir"))
    assert "withheld from the bundle and its pages: /srv/weights/elm. To" in printed


def test_the_summary_says_when_missing_rows_cost_no_position(load):
    assert "1 ask has no row. It is missing.\nNo position stops" in load.rows(answered_once()[:-1])


def test_the_summary_says_when_missing_rows_cost_the_signal_check(load):
    printed = load.rows(answered_once(order=1) + answered_once(order=2)[:2])
    assert "elm gets no signal check" in printed
