"""Tables of answers that could be misread: each is read right, or stopped with its cause."""

import io

import pytest
from django.core.management import CommandError, call_command

from collection.models import Ask, Member, Run
from tests.collection.inputs.test_items import EXAMPLES
from tests.collection.inputs.test_tables import CASES

ANSWERS = "model,question,answer\nmaker/model-1,cars,Yes\nmaker/model-2,cars,No\n"


@pytest.fixture
def load(db, tmp_path):
    """Takes the name of a case, or a table's text. Returns what the command printed."""

    def run(table, *flags, battery=CASES / "items.csv"):
        path, out = tmp_path / "answers.csv", io.StringIO()
        if "\n" in table:
            path.write_text(table)
        else:
            path = CASES / table
        call_command("import_replies", "run", path, "--battery", battery, *flags, stdout=out)
        return out.getvalue()

    return run


@pytest.fixture
def roster(tmp_path):
    def flag(entries):
        (tmp_path / "roster.yaml").write_text(f"models: [{entries}]")
        return f"--roster={tmp_path}/roster.yaml"

    return flag


def stored(field):
    return list(Ask.objects.exclude(outcome=None).order_by("pk").values_list(field, flat=True))


def test_a_hidden_sheet_is_named_and_not_read(load):
    assert "as it is hidden" in load("answers_hidden_draft_first.xlsx")
    assert stored("value") == [1, 1, 1]


def test_every_sheet_with_the_columns_is_read(load):
    load("answers_one_sheet_per_model.xlsx")
    assert (Member.objects.count(), len(stored("value"))) == (3, 9)


def test_a_workbooks_line_ends_do_not_hide_a_letter(load):
    load("replies_x000D.xlsx")
    assert stored("letter") == ["D", "D", "D"]


def test_a_cell_that_shows_a_percentage_is_that_percentage(load):
    load("answers_percent_cell.xlsx", battery=CASES / "items_percent.csv")
    assert stored("value") == [1]


def test_rs_missing_value_is_a_missing_reply(load):
    assert "The column number 1 (no heading) was not used" in load("replies_r_na.csv")
    assert stored("outcome") == ["answered"]
    assert Ask.objects.filter(outcome=None).count() == 2


def test_an_empty_reply_and_a_failed_ask_are_not_missing(load):
    load("model,question,reply,outcome\nm,cars,D,NA\nm,tram,,NA\nm,parks,NA,failed")
    assert stored("outcome") == ["answered", "unreadable", "failed"]


@pytest.mark.parametrize(
    ("table", "told"),
    [
        ("answers_formula_not_cached.xlsx", "Row 3: answer is a formula with no stored value"),
        ("answers_number_in_order_2.csv", "Row 3: .*--numbers"),
        ("huge_commas.csv.gz", "Row 2 is longer than the limit"),
        ("model,question,ordre,reply\nm,cars,2,A", "'ordre' is not read.*--column order=NAME"),
        ("model,question,reversed,answer\nm,cars,yes,1", "'reversed' is not read"),
        ("model,question,outcomes,answer\nm,cars,declined,\nm,tram,,1", "'outcomes' is not read"),
        ("model,question,run,answer\nm,cars,1,1\nm,cars,2,1", "are not read: 'run'"),
        ("model,question,reply,answer\nm,cars,A,Yes", "Row 2: .*its reply does not read so"),
        ("model,question,answer,outcome\nm,cars,Yes,refused", "Row 2: .*its outcome is refused"),
    ],
)
def test_what_could_change_a_score_stops_the_import(load, table, told):
    with pytest.raises(CommandError, match=told):
        load(table)
    assert not Run.objects.exists()


def test_two_spellings_of_a_model_are_both_named(load):
    with pytest.raises(CommandError, match=r"'gpt 4o\.', and row 2 has 'gpt 4o'"):
        load("answers_name_with_a_dot.csv", battery=EXAMPLES / "items.csv")


def test_columns_that_change_no_score_are_named(load):
    printed = load("model,question,reply,answer,notes,tokens\nm,cars,D,Yes,Checked,12")
    assert "answers.csv: These columns were not used: 'notes', 'tokens'." in printed
    assert "'answer' was not used" in printed
    assert stored("value") == [1]


@pytest.mark.parametrize(("column", "value"), [("reply", -1), ("answer", 1)])
def test_where_reply_and_answer_differ_the_named_one_counts(load, column, value):
    load("model,question,reply,answer\nm,cars,A,Yes", f"--column={column}={column}")
    assert stored("value") == [value]


def test_a_misspelt_roster_entry_stops_the_import(load, roster):
    with pytest.raises(CommandError, match=r"entry 'maker/model-1\.'.*model 'maker/model-1'"):
        load(ANSWERS, f"--roster={CASES}/roster_name_with_a_dot.yaml")
    with pytest.raises(CommandError, match=r"'model-1' is not scored.*'maker/model-1', which"):
        load(ANSWERS, roster("{name: maker/model-2}, {name: model-1, scored: false}"))
    with pytest.raises(CommandError, match="has both"):
        load(ANSWERS, roster("{name: maker/model-2}, {name: Maker/Model-2}"))


def test_a_roster_entry_that_changes_no_score_is_named(load, roster):
    printed = load(ANSWERS, roster("{name: maker/model-2}, {name: maker/model-3}"))
    assert "no rows for these entries of the roster: 'maker/model-3'" in printed
