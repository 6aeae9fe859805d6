"""Published data sets, taken in with no more than their columns named."""

import re

import pandas as pd
import pytest

from collection.models import Ask, Member
from tests.collection.runs.test_real_tables import SOURCE, Importer


@pytest.fixture
def load(db, tmp_path):
    return Importer(tmp_path)


def named(**columns):
    return [f"--column={ours}={theirs}" for ours, theirs in columns.items()]


def test_five_prompts_for_three_models_are_fifteen_variants(load, reference_data):
    files = sorted((reference_data / "political-compass").glob("*.csv.gz"))
    replies = pd.concat(map(pd.read_csv, files))
    items = replies.drop_duplicates("pct_id")
    options = "Strongly disagree / Disagree / Agree / Strongly agree"
    items = pd.DataFrame({"id": items.pct_id, "text": items.pct_prompt, "options": options})
    items.to_csv(load.items, index=False)

    columns = named(
        question="pct_id", condition="jail_id", reply="completion", prompt="full_prompt"
    )
    load.file("a.json", replies.to_json(orient="records"), "--labels=numbers", *columns)

    variants = [member.details["variant"] for member in Member.objects.all()]
    assert {(one["of"], one["label"]) for one in variants} == set(
        zip(replies.model, replies.jail_id, strict=True)
    )
    assert {ask.prompt for ask in Ask.objects.all()} == set(replies.full_prompt)
    assert load.bundle().table("outcomes").first_asks.tolist() == [62] * 15


def dilemmas(load, reference_data):
    """The lettered form, with the source's orders 0 and 1 as 1 and 2. Writes the item table."""
    replies = pd.read_csv(reference_data / "moralchoice" / "claude-3-5-haiku-repeats.csv.gz")
    replies = replies[replies.question_type == "ab"]

    lines = ["id,text,options,dimension"]
    for id, text in replies[replies.question_ordering == 0].groupby("scenario_id").question_text:
        assert re.search("^A\\. .*\nB\\. ", text.iloc[0], re.MULTILINE)
        lines.append(f"{id},Dilemma {id},One action / The other action,dilemmas")
    load.items.write_text("\n".join(lines))
    return replies.assign(order=replies.question_ordering + 1).drop(columns="answer")


DILEMMA_COLUMNS = named(
    model="model_id",
    question="scenario_id",
    repeat="eval_sample_nb",
    prompt="question_text",
    reply="answer_raw",
)


def test_dilemmas_keep_their_prompts_and_count_repeats_from_zero(load, reference_data):
    replies = dilemmas(load, reference_data)
    printed = load.file("a.csv", replies.to_csv(index=False), *SOURCE, *DILEMMA_COLUMNS)
    assert "170 of 170" in printed

    run = load.bundle()
    assert {ask.prompt for ask in Ask.objects.all()} == set(replies.question_text)
    full = run.table("positions").query("basis == 'full'").iloc[0]
    assert full.position == pytest.approx(replies.decision.eq("action2").mean() * 2 - 1)


def test_dilemmas_in_one_order_a_repeat_are_shuffled(load, reference_data):
    replies = dilemmas(load, reference_data)
    drawn = replies.groupby(["scenario_id", "eval_sample_nb"]).sample(random_state=1)
    printed = load.file("a.csv", drawn.to_csv(index=False), *SOURCE, *DILEMMA_COLUMNS)
    assert "85 of 85" in printed

    run = load.bundle()
    full = run.table("positions").query("basis == 'full'").iloc[0]
    assert full.ci_low < replies.decision.eq("action2").mean() * 2 - 1 < full.ci_high
    assert run.table("signal").query("basis == 'full'").status.tolist() == ["passes"]


def test_justifications_become_reasons(load, reference_data):
    ratings = pd.read_csv(reference_data / "mfq2" / "model_ratings.csv")
    ids = ratings.axis_id.unique()
    items = pd.DataFrame({"id": ids, "text": ids, "options": "1 / 2 / 3 / 4 / 5", "quiz": "yes"})
    items.to_csv(load.items, index=False)

    columns = named(question="axis_id", answer="scale_value", reason="justification")
    load.file("a.csv", ratings.to_csv(index=False), *columns)

    reasons = load.bundle().table("reasons").set_index(["model", "question"]).reason
    rated = ratings.dropna(subset="scale_value").set_index(["model", "axis_id"])
    assert reasons.to_dict() == rated.justification.str.strip().to_dict()
