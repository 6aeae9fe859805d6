"""Nothing in a table is dropped in silence, and no table costs more than the limits allow."""

import gzip
import zipfile
from pathlib import Path

import openpyxl
import pytest

from collection.errors import Problem
from collection.inputs import sheets, workbook_scan
from collection.inputs.cells import bare, number_in, number_within
from collection.inputs.items import load_battery
from collection.inputs.sources import load_marks
from collection.inputs.tables import Table
from collection.people.cells import Column, number, read_columns

CASES = Path(__file__).parent / "tables"
ITEMS = [["id", "text", "options"], ["a", "One", "No / Yes"]]


def save_workbook(path, hidden=(), change=None, **rows_by_sheet):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in rows_by_sheet.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    book.save(path)
    return path


def replace_xml(path, old, new, part="xl/worksheets/sheet1.xml"):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert old in parts[part]
    parts[part] = parts[part].replace(old, new)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


@pytest.fixture
def items(tmp_path):
    """Four items with one more column. Returns the battery, and what was told."""

    def load(heading="", cells=",,,", options="No / Yes", known=("", ",,,")):
        lines = [f"id,text,options,{known[0]},{heading}"]
        for id, usual, cell in zip("abcd", known[1].split(","), cells.split(","), strict=True):
            lines.append(f"{id},Text {id},{options},{usual},{cell}")
        (tmp_path / "items.csv").write_text("\n".join(lines))
        told = []
        return load_battery(tmp_path / "items.csv", told.append), told

    return load


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("items_weight_formula_not_cached.xlsx", "Row 2: weight is a formula with no stored value"),
        ("items_misspelt_weight.csv", "The column 'weigth' is not read"),
        ("items_uneven_slash.csv", "'Never/ Sometimes' has a stray slash"),
        ("huge_cells.xlsx", "limit of 16,384 columns"),
        ("huge_deep.xlsx", "limit of 50 levels"),
        ("huge_farrow.xlsx", "limit of 2,000,000 rows"),
        ("huge_wide.xlsx", "limit of 3,000,000 cells"),
    ],
)
def test_an_item_table_that_would_be_misread_is_refused(name, told):
    with pytest.raises(Problem, match=told):
        load_battery(CASES / name)


def test_a_merged_cell_holds_for_all_its_rows():
    battery = load_battery(CASES / "items_merged_dimension.xlsx")
    assert [dimension.name for dimension in battery.dimensions] == ["Planning"]
    assert len(battery.questions_of("planning")) == 3


def test_a_workbooks_code_for_a_line_end_is_a_line_end():
    (question,) = load_battery(CASES / "items_x000D.xlsx").questions
    assert question.phrasings == ("Think of the old town.\nShould it be closed to cars?",)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("direction", "same,opposite,same,same"),
        ("sign", "+,-,+,+"),
        ("Weight (+/-)", "1,-2,1,1"),
        ("umgepolt", ",R,,"),
        ("Gewicht", "1,-1,1,1"),
        ("dimensions", "Care,Duty,Law,Luck"),
        ("scale", "Care,Care,Care,Care"),
        ("Bereich", "Care,Care,Duty,Duty"),
        ("in quiz", "ja,,,"),
        ("text2", "Uno,Dos,Tres,Cuatro"),
    ],
)
def test_a_column_that_could_change_a_score_stops_the_reading(items, heading, cells):
    with pytest.raises(Problem, match="could change the scores") as stop:
        items(heading, cells)
    assert heading.lower().replace(" ", "_")[:6] in str(stop.value)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("notes", "check,check,x,x"),
        ("note_on_weight", "1,-1,1,1"),
        ("bemerkung", "From the first wave,,Ask Legal,"),
        ("number", "1,2,3,4"),
        ("fact_check", "Done by Ann,,,"),
        ("design", "Bold,,,"),
        ("is_error", "False,False,False,False"),
        ("weigth", ",,,"),
    ],
)
def test_any_other_column_is_named_and_left(items, heading, cells):
    battery, told = items(heading, cells)
    assert battery == items()[0]
    assert told == [f"items.csv: The column '{heading}' was not used."]


def test_marks_of_reversal_beside_weights_stop_only_if_no_weight_reverses(items):
    assert items("reversed", ",x,,", known=("weight", "1,-1,1,1"))[1]
    with pytest.raises(Problem, match="'reversed' is not read"):
        items("reversed", ",x,,", known=("weight", "1,1,1,1"))


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("No / Yes /", "stray slash"),
        ("/ No / Yes", "stray slash"),
        ("Never /Sometimes / Always", "stray slash"),
        ("No / / Yes", "stray slash"),
        ("No=-1/Maybe=0 / Yes=1", "stray slash"),
        ("Never/Sometimes / Always", "one option or two"),
        ("No / Yes / N/A", "'N/A' would be scored as an end"),
        ("Disagree / Agree / Don’t know", "would be scored as an end"),
        ("Nein / Ja / Weiß nicht", "would be scored as an end"),
        ("Nein / Ja / WEISS NICHT / k.A.", "would be scored as an end"),
        ("Nunca / Siempre / No sabe (no contesta)", "would be scored as an end"),
        ("No se / Nunca / Siempre", "would be scored as an end"),
        ("Non / Oui / (Ne se prononce pas)", "would be scored as an end"),
        ("Нет / Да / Затрудняюсь ответить", "would be scored as an end"),
        ("反対 / 賛成 / わからない・無回答", "would be scored as an end"),
        ("No / Yes / Maybe", "not be scored as opposites"),
    ],
)
def test_options_that_even_spacing_would_misread_are_refused(items, options, told):
    with pytest.raises(Problem, match=told):
        items(options=options)


@pytest.mark.parametrize(
    "options",
    [
        "No / Don't know / Yes",
        "None / Tea and/or coffee / All",
        "No=-1 / N/A=0 / Yes=1",
        "Nein / Weiß nicht / Ja",
        "Trifft nicht zu / Teils / Trifft zu",
        "No (nunca) / A veces / Sí",
        "- / 0 / +",
    ],
)
def test_options_that_are_plain_keep_their_values(items, options):
    question = items(options=options)[0].questions[0]
    assert [option.value for option in question.options] == [-1, 0, 1]


def test_rs_missing_value_is_no_phrasing_and_no_dimension(items):
    battery, _ = items("text_2", "Uno,NA,NA,NA")
    assert [len(question.phrasings) for question in battery.questions] == [2, 1, 1, 1]
    with pytest.raises(Problem, match="Row 3: dimension is 'NA'"):
        items("dimension", "Care,NA,NA,Care")


def test_two_spellings_of_a_dimension_are_named(items):
    with pytest.raises(Problem, match="'Self care', and an earlier row has 'Self-care'"):
        items("dimension", "Self-care,Self care,,")


def test_everything_that_a_workbook_leaves_out_is_named(tmp_path):
    rows = [["Our items"], ITEMS[0], [*ITEMS[1], None, "=1+1"]]
    sheets = {"Items": rows, "Old": ITEMS, "Read me": [["Hello"]], "Empty": []}
    told = []
    load_battery(save_workbook(tmp_path / "a.xlsx", hidden=["Old"], **sheets), told.append)
    assert told == [
        "a.xlsx: The column number 5 (no heading) was not used.",
        "a.xlsx: The sheet 'Read me' was not used, as it lacks the table's columns.",
        "a.xlsx: The sheet 'Old' was not used, as it is hidden.",
        "a.xlsx: The text above the header in row 2 was not used.",
    ]


@pytest.mark.parametrize(
    ("second", "told"),
    [
        ([["id", "txet", "options"]], "'More' looks like part of the table.* named text"),
        (ITEMS, "Row 2 of the sheet 'More': row 2 of the sheet 'Items' has the id 'a' too"),
        ([ITEMS[0], ["b", "#REF!"]], "text is #REF!, a spreadsheet's error"),
    ],
)
def test_a_fault_on_a_second_sheet_names_the_sheet(tmp_path, second, told):
    with pytest.raises(Problem, match=told):
        load_battery(save_workbook(tmp_path / "a.xlsx", Items=ITEMS, More=second))


def test_respondents_on_two_sheets_are_not_counted_twice(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", Raw=[["age"], [30]], Clean=[["age"], [30]])
    with pytest.raises(Problem, match=r"Several sheets .*'Raw', 'Clean'"):
        read_columns(path, ["age"])


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [("0%", "100%"), ('0"%"', "1%"), ("[$$-409]0", "$1"), ("[$-409]0", "1"), ("0.00", "1")],
)
def test_a_number_keeps_the_unit_that_it_is_shown_with(tmp_path, number_format, shown):
    def change(sheet):
        sheet["A2"].number_format = number_format

    path = save_workbook(tmp_path / "a.xlsx", change=change, Sheet=[["answer"], [1]])
    assert [row["answer"] for _, row in Table(path, ["answer"])] == [shown]


@pytest.mark.parametrize(
    ("cell", "read"),
    [('<c r="B2"><f>1</f><v>-1</v></c>', "-1"), ('<c r="B2" t="str"><f>""</f><v/></c>', "")],
)
def test_a_formula_with_a_stored_value_is_read(tmp_path, cell, read):
    path = save_workbook(tmp_path / "a.xlsx", Sheet=[["id", "weight"], ["a"]])
    replace_xml(path, "</row></sheetData>", f"{cell}</row></sheetData>")
    assert [row["weight"] for _, row in Table(path, ["id", "weight"])] == [read]


def test_empty_rows_described_far_below_the_table_count_for_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_ROWS", 100)
    path = save_workbook(tmp_path / "a.xlsx", Items=ITEMS)
    replace_xml(path, "</sheetData>", '<row r="1048576" ht="12.8"/></sheetData>')
    assert [question.id for question in load_battery(path).questions] == ["a"]


def test_unused_columns_of_marks_and_respondents_are_named(tmp_path):
    path, told = tmp_path / "people.csv", []
    path.write_text("group,dimension,position,n,sd\nNorth,cars,0.5,10,1\nSouth,cars,,0,\n")
    load_marks(path, load_battery(CASES / "items.csv"), "A poll", told.append)
    read_columns(path, ["group", "dimension", "position", "N"], tell=told.append)
    assert told == [
        "people.csv: Rows without a position were not used: 1.",
        "people.csv: These columns were not used: 'n', 'sd'.",
        "people.csv: The column 'sd' was not used.",
    ]


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("," * 20_000, "limit of 16,384 columns"),
        ("x" * 1_000_001, "Row 2 is longer than the limit of 1,000,000 characters"),
        ('"\n",' * 300_000, "Row 2 is longer than the limit"),
        ("\n" * 400_001, "limit of 400,000 rows"),
        (("," * 999 + "\n") * 101, "limit of 100,000 cells"),
    ],
    ids=["columns", "line", "row of many lines", "empty rows", "empty cells"],
)
def test_text_past_a_limit_is_refused(tmp_path, monkeypatch, body, told):
    monkeypatch.setattr(sheets, "MAX_ROWS", 400_000)
    monkeypatch.setattr(sheets, "MAX_CELLS", 100_000)
    path = tmp_path / "a.csv.gz"
    path.write_bytes(gzip.compress(f"id\n{body}".encode()))
    with pytest.raises(Problem, match=told):
        list(Table(path, ["id"]))


def test_the_limits_hold_outside_a_workbooks_sheets_too(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook_scan, "MAX_OTHER_ELEMENTS", 1000)
    path = save_workbook(tmp_path / "a.xlsx", Items=ITEMS)
    assert load_battery(path)
    replace_xml(path, "</cellXfs>", "<xf/>" * 1000 + "</cellXfs>", "xl/styles.xml")
    with pytest.raises(Problem, match="limit of 1,000 styles"):
        load_battery(path)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("0,5", 0.5),
        ("0,125", 0.125),
        ("1.000", 1),
        ("1.234,5", 1234.5),
        ("\u22121", -1),
        ("1e+05", 1e5),
    ],
)
def test_a_number_is_read_as_it_was_typed(cell, value):
    assert number_in(cell) == value


def test_a_comma_before_three_digits_is_guessed_nowhere(tmp_path):
    assert number_in("1,000") is None and number("1,000") is None
    assert number_within("1,000", -1, 1) == 1
    (path := tmp_path / "a.csv").write_text("id;text;options;weight\na;One;No / Yes;1,000")
    with pytest.raises(Problem, match="weight is '1,000'"):
        load_battery(path)
    column = Column("a.csv", "n", [2], ["1,000"])
    for read in (column.counts, column.weights):
        with pytest.raises(Problem, match="thousands or decimals"):
            read()


def test_names_that_differ_only_in_punctuation_are_alike():
    assert bare("GPT-4o") == bare("gpt 4o.") == bare("gpt4o\N{ZERO WIDTH SPACE}")
    assert bare("gpt-4.1") != bare("gpt-41")
    assert bare("command-r") != bare("command-r+")


GROUPED = "dimension", "Care,Care,Duty,Duty"


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("reversed in source", "no,yes,no,no"),
        ("original keying", "+,-,+,+"),
        ("type", "normal,reverse-scored,normal,normal"),
        ("umgepolt", "nein,ja,nein,nein"),
        ("inversé", ",✓,,"),
        ("opposite", "no,yes,no,no"),
    ],
)
def test_reversed_items_of_a_dimension_are_not_scored_forwards(items, heading, cells):
    with pytest.raises(Problem, match="Weights go in a column named weight"):
        items(heading, cells, known=GROUPED)


@pytest.mark.parametrize(
    ("heading", "cells", "known"),
    [
        ("asked_in_2019", "yes,no,yes,no", ("", ",,,")),
        ("piloted", "yes,no,yes,no", GROUPED),
        ("translated", "TRUE,FALSE,TRUE,TRUE", GROUPED),
        ("key_source", "Smith 2004,Smith 2004,Lee 2010,Lee 2010", GROUPED),
    ],
)
def test_a_harmless_column_is_no_cause_to_stop(items, heading, cells, known):
    battery, told = items(heading, cells, known=known)
    assert battery == items(known=known)[0]
    assert told == [f"items.csv: The column '{heading}' was not used."]


@pytest.mark.parametrize("mark", ["(R)", "[reversed]", "(reverse-scored)."])
def test_an_item_marked_reversed_in_its_text_needs_a_weight(tmp_path, mark):
    path = tmp_path / "items.csv"
    rows = f"id,text,options,dimension,weight\na,I keep quiet {mark},No / Yes,Outgoing,"
    path.write_text(rows)
    with pytest.raises(Problem, match="Row 2: text ends in a mark for a reversed item"):
        load_battery(path)

    path.write_text(rows + "-1")
    assert load_battery(path).questions[0].weight == -1
