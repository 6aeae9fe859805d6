"""Tables as researchers have them, for an item table's questions."""

import csv
import gzip
import io
import json
import tracemalloc

import pytest
from django.core.management import CommandError, call_command

from collection.inputs.items import load_battery
from collection.inputs.protocol import Protocol
from collection.models import Ask, Member, Run
from collection.runs.reply_table import Import, ReplyTable
from collection.runs.staging import staging
from tests.collection.inputs.test_items import EXAMPLES, workbook

HEADER = "model,question,answer,outcome\n"
CLEAN = HEADER + (
    "elm 2,lists,Often,\nelm 2,whims,1,\nelm 2,mornings,Rather no,\n"
    "fir,lists,5,\nfir,whims,,declined\nfir,company,,\n"
)
READ = {
    ("elm 2", "lists"): 0.5,
    ("elm 2", "whims"): -1,  # its weight reverses the position, and not the answer
    ("elm 2", "mornings"): -0.5,
    ("fir", "lists"): 1,
    ("fir", "whims"): "declined",
    ("fir", "company"): "unreadable",
}
JSON_LINES = "\n".join(json.dumps(row) for row in csv.DictReader(io.StringIO(CLEAN)))
SAVED = {
    "csv": CLEAN,
    "gzip": gzip.compress(CLEAN.encode()),
    "xlsx": workbook(CLEAN),
    "JSON Lines from pandas": JSON_LINES.replace('""', "NaN").replace('"5"', "5.0"),
    "gzipped JSON Lines": gzip.compress(JSON_LINES.encode()),
    "from R": CLEAN.replace("company,,", "company,NA,NA").replace("Often,", "Often,NA"),
    "typed": CLEAN.replace("Rather no", " RATHER  no").replace("2,whims", "2 ,whims"),
    "pasted": CLEAN.replace("elm 2,lists", "elm\N{NO-BREAK SPACE}2,lists"),
}


def suffix_for(content):
    if isinstance(content, str):
        return ".jsonl" if content.startswith("{") else ".csv"
    if content.startswith(b"\x1f\x8b"):
        return suffix_for(gzip.decompress(content).decode()) + ".gz"
    return ".xlsx" if content.startswith(b"PK") else ".csv"


@pytest.fixture
def load(db, tmp_path):
    def run(content, *flags, battery=EXAMPLES / "items.csv"):
        path = tmp_path / f"answers{suffix_for(content)}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("import_replies", "run", path, "--battery", battery, *flags)
        asks = Ask.objects.exclude(outcome=None).order_by("number", "order", "repeat")
        return {
            (a.member.name, a.question): a.outcome if a.value is None else a.value for a in asks
        }

    return run


def protocol():
    return Protocol.model_validate(Run.objects.get().protocol)


@pytest.mark.parametrize("way", SAVED)
def test_answers_read_the_same_however_they_were_saved(load, way):
    assert load(SAVED[way]) == READ
    assert protocol().asked_once and protocol().elsewhere.read and not protocol().exit
    assert Ask.objects.filter(outcome=None).count() == 6
    assert {ask.prompt for ask in Ask.objects.all()} == {""}


def test_columns_may_have_other_names_even_ours(load):
    theirs = CLEAN.replace(HEADER, "LLM,Item ID,reply,outcome\n")
    with pytest.raises(CommandError, match=r"has: llm, item_id.*--column model=NAME"):
        load(theirs)
    with pytest.raises(CommandError, match="names no column"):
        load(theirs, "--column=llm=model")
    names = "model=llm", "question=Item ID", "answer=reply"
    assert load(theirs, *(f"--column={pair}" for pair in names)) == READ


@pytest.mark.parametrize(
    ("flags", "first", "second"), [((), "**D**, mostly.", "A"), (["--labels=numbers"], "4.", "1")]
)
def test_raw_replies_are_read_against_the_order_that_was_shown(load, flags, first, second):
    rows = f'elm,lists,1,"{first}"\nelm,whims,2,{second}\nelm,routes,1,\n'
    found = load("model,question,order,reply\n" + rows, *flags)
    assert found == {("elm", "lists"): 0.5, ("elm", "whims"): 1, ("elm", "routes"): "unreadable"}
    assert protocol().orders == 2 and not protocol().elsewhere.read


@pytest.mark.parametrize(("numbers", "value"), [("battery", 1), ("shown", -1)])
def test_a_number_in_the_reversed_order_counts_as_the_user_says(load, numbers, value):
    rows = "model,question,order,answer\nelm,lists,2,5\nelm,whims,1,5\nelm,routes,2,Often"
    with pytest.raises(CommandError, match=r"Row 2: .*--numbers battery.*--numbers shown"):
        load(rows)
    found = load(rows, f"--numbers={numbers}")
    assert found == {("elm", "lists"): value, ("elm", "whims"): 1, ("elm", "routes"): 0.5}


def test_an_options_text_goes_before_its_number_and_a_mixture_is_refused(load, tmp_path):
    (items := tmp_path / "items.csv").write_text("id,text,options\n7,How much?,0 / 1 / 2\n")
    with pytest.raises(CommandError, match=r"Row 3: answer is '3'.*numbers themselves"):
        load(HEADER + "elm,7,1,\nfir,7,3,", battery=items)
    assert load(HEADER + "elm,7.0,1.0,", battery=items) == {("elm", "7"): 0}


def test_the_design_is_the_tables_unless_a_flag_gives_another(load):
    rows = "model,question,repeat,ask,answer,outcome\nelm,lists,3E+00,1,,declined\n"
    assert load(rows + "elm,lists,3,2,2,", "--orders=2") == {("elm", "lists"): -0.5}
    found = protocol()
    assert (found.phrasings, found.orders, found.repeats, bool(found.exit)) == (1, 2, 3, True)
    assert Ask.objects.count() == 6 * 2 * 3 + 1


def test_the_roster_the_source_and_the_marks_come_with_the_run(load, tmp_path):
    (people := tmp_path / "people.csv").write_text("group,dimension,position\nNorth,Planning,0.5")
    rows = "model,question,answer,asked_on,prompt\nMaker/Model-2,lists,1,21 March 2026,Their words"
    files = {"roster": EXAMPLES / "roster.yaml", "source": EXAMPLES / "source.yaml"}
    flags = [f"--{name}={path}" for name, path in (files | {"people": people}).items()]
    load(rows + "\nmaker/model-1,lists,2,,\nother,lists,3,,", *flags)
    assert list(Member.objects.values_list("display_name", "family", "scored")) == [
        ("Model 2", "Model", True),
        ("maker/model-1", "", False),
        ("other", "", True),
    ]
    run, ask = Run.objects.get(), Ask.objects.get(value=-1)
    assert run.people["source"] == run.source["citation"] and len(run.people["marks"]) == 1
    assert (ask.prompt, str(ask.started_at.date())) == ("Their words", "2026-03-21")


@pytest.mark.parametrize(
    ("content", "flags", "told"),
    [
        (CLEAN + "fir,routes,6,", (), "^Row 8: answer is '6'.*from 1 to 5"),
        (CLEAN + "fir,routes,0,\nelm 2,routes,2.5,", (), "^2 rows .* first: Row 8: answer is '0'"),
        (CLEAN + "fir,routes,Seldom,", (), "Row 8: .*Never / Rarely"),
        (CLEAN + "fir,routes,,answered", (), "Row 8: answer is empty"),
        (CLEAN + "fir,,1,", (), "Row 8: the question is empty"),
        (CLEAN + "fir,lists,1,", (), "Row 8 .* as row 5. Number them in a column `repeat`"),
        (CLEAN + "f\tir,lists,1,", (), "(?s)row 8.*invisible character"),
        (workbook(CLEAN + "fir,routes,6,"), (), "Row 10: answer is '6"),
        (JSON_LINES.replace('"5"', "[5]"), (), "Row 4: answer is a list"),
        ("model,question,repeat,answer\nelm,lists,3,1", ["--repeats=2"], "Row 2: repeat is '3'"),
        ('model,question,repeat,answer\nelm,lists,"1,000",1', (), "repeat is '1,000'"),
        (CLEAN.encode("utf-16"), (), "CSV UTF-8"),
        (CLEAN, [f"--roster={EXAMPLES}/roster.yaml"], "names none of the table's models"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_a_row_that_cannot_be_used_is_named_and_nothing_is_stored(
    load, monkeypatch, content, flags, told
):
    monkeypatch.setattr("collection.runs.outcomes.BATCH", 2)  # so that some are stored before it
    with pytest.raises(CommandError, match=told):
        load(content, *flags)
    assert not (Run.objects.exists() or Member.objects.exists() or Ask.objects.exists())


def test_a_reply_that_is_nan_is_no_text_and_one_that_is_a_list_is_refused(load):
    rows = '{"model": "elm", "question": "lists", "reply": "A"}\n'
    rows += '{"model": "elm", "question": "whims", "reply": %s}'
    with pytest.raises(CommandError, match="Row 2: reply is a list"):
        load(rows % '["A"]')
    assert load(rows % "NaN")["elm", "whims"] == "unreadable"
    assert Ask.objects.get(question="whims").reply == ""


def test_a_table_is_not_held_in_memory(tmp_path):
    rows = (f"m{n // 100},lists,{n % 100 + 1},A {n:02000}\n" for n in range(5000))
    (path := tmp_path / "long.csv").write_text("model,question,repeat,reply\n" + "".join(rows))
    battery = load_battery(EXAMPLES / "items.csv")
    tracemalloc.start()
    try:
        with staging() as staged:
            assert len(ReplyTable(path, battery, Import(), staged).models.entries([], print)) == 50
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 3
    finally:
        tracemalloc.stop()
