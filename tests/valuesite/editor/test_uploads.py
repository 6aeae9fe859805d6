"""Every upload of a table names what went unused."""

import json

from django.core.management import call_command
from django.utils.html import escape

from collection.models import Ask, Run
from tests.collection.inputs.test_tables import CASES
from tests.collection.runs.test_real_tables import items, shuffled_rows
from tests.valuesite.editor.test_quizzes import SOURCE, file, upload
from valuesite.editor.models import Job

ITEMS = "id,text,options,notes\ncars,Cars?,No / Yes,Ask Legal\ntram,Tram?,,\nparks,Parks?,,\n"
MARKS = "group,dimension,position,source,n\nNorth,cars,0.5,A poll,12\n"
OF_ITEMS = escape("items.csv: The column 'notes' was not used.")
OF_MARKS = escape("people.csv: The column 'n' was not used.")


def case(name):
    return file(name, (CASES / name).read_bytes())


def test_an_import_lists_what_each_of_its_files_left_unused(editor):
    page = upload(
        editor,
        "theirs",
        quiz="+",
        columns="",
        file=case("answers_hidden_draft_first.xlsx"),
        battery=file("items.csv", ITEMS),
        people=file("people.csv", MARKS),
        roster=file("roster.yaml", "models: [{name: alpha}, {name: beta}]"),
    )
    assert "Some of what you uploaded was not used" in page and "/admin/runs/theirs/" in page
    for told in (OF_ITEMS, OF_MARKS, "as it is hidden", escape("roster: 'beta'")):
        assert told in page

    assert OF_MARKS in editor.send("runs/theirs/people/", file=file("people.csv", MARKS))


def test_a_number_in_the_reversed_order_is_asked_about_and_the_files_are_kept(editor):
    def table():
        return file("a.csv", "model,question,order,answer\nalpha,cars,2,1")

    items = file("items.csv", ITEMS)
    page = upload(editor, "theirs", columns="", file=table(), quiz="+", battery=items)
    assert "Say which under" in page and not Run.objects.exists()

    again = f"upload/?again={Job.objects.get().pk}"
    page = upload(editor, "theirs", again, columns="", file=table(), quiz="+", numbers="shown")
    assert OF_ITEMS in page
    assert Ask.objects.get(outcome="answered").value == 1


def test_a_file_of_questions_names_its_unused_columns(editor):
    page = editor.send("quizzes/new/", name="City", quiz="city", file=file("items.csv", ITEMS))
    assert OF_ITEMS in page
    assert OF_ITEMS in editor.send("battery/?quiz=city", file=file("items.csv", ITEMS))

    page = editor.send("battery/?quiz=city", file=case("items_misspelt_weight.csv"))
    assert escape("'weigth' is not read") in page


def test_a_shuffled_array_with_reasons_is_summed_up_and_can_be_published_and_copied(editor):
    rows = [row | {"why": "It suits me."} for row in shuffled_rows()[20:]]
    page = upload(
        editor,
        "theirs",
        quiz="+",
        columns="reason=why",
        file=file("a.json", json.dumps(rows)),
        battery=file("items.csv", items()),
        source=file("source.yaml", SOURCE),
    )
    for told in ("shuffled for each ask", "Reasons kept: 130", "That costs reader its position"):
        assert told in page
    assert "was not used" not in page

    call_command("publish", "theirs", "--quiz", "traits")
    page = editor.send("runs/theirs/extend/", name="copy", kept=["reader", "first"])
    assert "Every check has passed" in page

    fields = "member__name", "question", "order", "repeat", "number", "value", "reply"
    original, copy = (set(Run.named(name).asks.values_list(*fields)) for name in ("theirs", "copy"))
    assert copy == original and len(copy) == 150 + 130
