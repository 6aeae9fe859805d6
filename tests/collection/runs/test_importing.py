import csv
import io
import json

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from collection.inputs import sheets
from collection.models import Ask, Run
from tests.collection.runs.test_answers import suffix_for

BATTERY = f"--battery={settings.FIXTURES}/examples/battery.yaml"
HEADER = "model,question,phrasing,order,repeat,ask,host,reply\n"
CLEAN = HEADER + (
    "m,week-away,1,1,1,1,Lab,A\n"
    'm,week-away,1,2,1,,,"A, surely;\nit is café weather"\n'
    "m,plans-pay-off,3,1,4,2,Lab,D\n"
    "m,plans-pay-off,3,1,4,1,Lab,ABSTAIN\n"
)
READ = {
    ("week-away", 1, 1, "answered", -1, "Lab", "A"),
    ("week-away", 2, 1, "answered", 1, None, "A, surely;\nit is café weather"),
    ("plans-pay-off", 1, 1, "declined", None, "Lab", "ABSTAIN"),
    ("plans-pay-off", 1, 2, "answered", -0.5, "Lab", "D"),
}


def separated(separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(csv.reader(io.StringIO(CLEAN)))
    return out.getvalue()


SAVED = {
    "clean": CLEAN,
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "header in capitals": CLEAN.replace(HEADER, HEADER.title().replace(",", " , ")),
    "blank rows": CLEAN.replace("Lab,A\n", "Lab,A\n\n,,,,,,,\n") + "\n",
    "title above semicolons": "Replies, model by model;;\n\n" + separated(";"),
    "header repeated": CLEAN.replace("Lab,A\n", "Lab,A\n" + HEADER),
    "numbers as decimals": CLEAN.replace("3,1,4", "3.0,01, 4"),
    "question in capitals": CLEAN.replace("week-away", "Week-Away"),
    "JSON Lines": "\n".join(json.dumps(row) for row in csv.DictReader(io.StringIO(CLEAN))).replace(
        '"3"', "3"
    ),
}


@pytest.fixture
def load(db, tmp_path):
    def run(content):
        path, out = tmp_path / f"replies{suffix_for(content)}", io.StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("import_replies", "run", str(path), BATTERY, stdout=out)
        return out.getvalue()

    return run


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(load, way):
    printed = load(SAVED[way])
    done = Ask.objects.exclude(outcome=None)
    assert (
        set(done.values_list("question", "order", "number", "outcome", "value", "host", "reply"))
        == READ
    )
    assert Run.objects.get().imported
    assert "45 asks have no row" in printed


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            CLEAN + "m,week-awya,1,1,2,1,,A",
            "Row 6: the battery has no question 'week-awya'. Did you mean week-away",
        ),
        ("Title\n\n" + CLEAN + "m,week-away,4,1,2,1,,A", "Row 8: phrasing is '4'"),
        (CLEAN + "m,week-away,1,1.5,2,1,,A", "Row 6: order is '1.5'"),
        (CLEAN + "m,week-away,1,1,-1,1,,A", "Row 6: repeat is '-1'"),
        (CLEAN + ",week-away,1,1,2,1,,A", "Row 6: the model is empty"),
        (CLEAN + "M,week-away,1,1,2,1,,A", "Row 6 has the model 'M', and row 2 has 'm'"),
        (CLEAN + "m,week-away,1,1,1,1,,B", "Row 6 has the same .* as row 2"),
        (CLEAN + "m,week-away,1,1,1,2,,B", "Row 6 is a second ask"),
        (CLEAN + "m,week-away,1,1,2,1,,A, or B", "Row 6 has more cells"),
        (CLEAN + 'm,week-away,1,1,2,1,,"A\nm,week-away,1,1,3,1,,B', "Row 6 has a quotation mark"),
        (CLEAN.replace("reply", "answer"), "raw text is called `reply`"),
        (CLEAN.replace("host", "Reply"), "names reply twice"),
        (CLEAN.replace("host", "prompt"), "Row 2: its prompt is not the battery's"),
        (HEADER, "holds no reply"),
        ("", "no column named model"),
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (SAVED["JSON Lines"] + "\n{", "Row 5 is not valid JSON"),
        ('{"model": "m"}', "Row 1 lacks question"),
    ],
)
def test_a_faulty_table_names_the_row_and_stores_nothing(load, content, message):
    with pytest.raises(CommandError, match=message):
        load(content)
    assert not Run.objects.exists()


def test_an_oversized_table_is_refused_unread(load, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_BYTES", 10)
    with pytest.raises(CommandError, match="larger than the limit"):
        load(b"\xff" * 11)


def test_an_existing_run_is_not_overwritten(load):
    load(CLEAN)
    with pytest.raises(CommandError, match="exists already"):
        load(CLEAN)


def test_a_deleted_runs_name_is_refused_while_another_run_has_its_answers(load):
    load(CLEAN)
    Run.objects.update(name="copy")  # its asks still name their source
    with pytest.raises(CommandError, match="'copy' has answers from an earlier run named 'run'"):
        load(CLEAN)
    Run.objects.get().delete()
    load(CLEAN)


def test_exported_prompts_can_be_filled_in_and_imported(load, tmp_path):
    path = tmp_path / "prompts.csv"
    call_command("export_prompts", str(path), BATTERY, "--model", "=m", stdout=io.StringIO())
    rows = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")  # or Excel garbles it
    assert (len(rows), rows[0]["model"]) == (48, "'=m")
    rows = [row | {"reply": "B"} for row in rows]
    rows += [rows[0] | {"ask": 2}]
    rows[0]["reply"] = "ABSTAIN"
    out = io.StringIO()
    csv.writer(out).writerows([rows[0], *(row.values() for row in rows)])
    assert "=m: 49 of 49 (48 answered, 1 declined)" in load(out.getvalue())
    assert Run.objects.get().members.get().name == "=m"
    with pytest.raises(CommandError, match="may hold replies"):
        call_command("export_prompts", str(path))
