import csv
import gzip
import io

import openpyxl
import pytest
from django.conf import settings

from collection.errors import Problem
from collection.inputs.items import load_battery
from collection.inputs.roster import Roster
from collection.inputs.sources import Source, load_marks

EXAMPLES = settings.ASSETS / "fixtures" / "examples"
TABLE = (EXAMPLES / "items.csv").read_text()
HEADER = "id,text,options,dimension,weight\n"
SAME_IN_YAML = """
name: items
dimensions:
  - {slug: planning, name: Planning, poles: [Improvising, Planning ahead]}
  - {slug: sociability, name: Sociability}
questions:
  - id: lists
    dimension: planning
    quiz: true
    phrasings: [I write a list before I go shopping.]
    options: &often Never / Rarely / Sometimes / Often / Always
  - {id: routes, dimension: planning, options: *often,
     phrasings: [I look up the route before I set out.]}
  - {id: whims, dimension: planning, weight: -1, quiz: true, options: *often,
     phrasings: [I change my plans on a whim.]}
  - id: company
    dimension: sociability
    quiz: true
    phrasings: [I would rather work with others than alone.]
    options: [{text: Disagree, value: -1}, {text: Unsure, value: 0}, {text: Agree, value: 1}]
  - id: surprises
    dimension: sociability
    also: {planning: -0.5}
    quiz: true
    phrasings: [I enjoy it when friends drop in unannounced.]
    options: Disagree / Unsure / Agree
  - id: mornings
    quiz: true
    phrasings: ["Are mornings the best time to work?"]
    options: No=-1 / Rather no=-0.5 / Rather yes=0.5 / Yes=1
"""


def workbook(text):
    """On its second sheet and under a title, with numbers stored as numbers."""
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [["A title"], [], *csv.reader(io.StringIO(text))]:
        sheet.append([float(c) if c.lstrip("-").replace(".", "").isdigit() else c for c in row])
    book.save(out)
    return out.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(content, name="items.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def test_the_example_table_says_what_its_columns_say(saved):
    battery = load_battery(saved(TABLE))
    assert {q.id: (q.weights, [o.value for o in q.options]) for q in battery.questions} == {
        "lists": ({"planning": 1}, [-1, -0.5, 0, 0.5, 1]),
        "routes": ({"planning": 1}, [-1, -0.5, 0, 0.5, 1]),
        "whims": ({"planning": -1}, [-1, -0.5, 0, 0.5, 1]),
        "company": ({"sociability": 1}, [-1, 0, 1]),
        "surprises": ({"sociability": 1, "planning": -0.5}, [-1, 0, 1]),
        "mornings": ({"mornings": 1}, [-1, -0.5, 0.5, 1]),
    }
    assert [q.id for q in battery.quiz] == ["lists", "whims", "company", "surprises", "mornings"]
    assert [dimension.poles for dimension in battery.dimensions] == [
        ("Improvising", "Planning ahead"),
        ("Low Sociability", "High Sociability"),
        ("No", "Yes"),
    ]


SAVED = {
    "items.yaml": SAME_IN_YAML,
    "items.txt": TABLE,
    "items.xlsx": workbook(TABLE),
    "items.csv.gz": gzip.compress(TABLE.encode()),
    "items.tsv": TABLE.replace(",", "\t").replace("yes\n", "X\n"),
    "items.german.csv": "\ufeff" + TABLE.replace(",", ";").replace("0.5", "0,5"),
    "items.typed.csv": TABLE.replace("Planning,-1", " planning. ,\N{MINUS SIGN}1"),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saying_it_gives_one_battery(saved, name):
    assert load_battery(saved(SAVED[name], name)) == load_battery(EXAMPLES / "items.csv")


def test_unmarked_items_are_all_in_the_quiz_and_further_texts_are_phrasings(saved):
    battery = load_battery(saved("id,text,text_2,options\na,One,Uno,No / Yes\nb,Two,,\n"))
    assert [q.phrasings for q in battery.quiz] == [("One", "Uno"), ("Two",)]
    assert battery.phrasings == 1


def test_accents_stored_in_two_ways_name_one_dimension_and_other_scripts_stay_apart(saved):
    names = ["Loyauté", "Loyaute\N{COMBINING ACUTE ACCENT}", "忠诚", "关怀"]
    rows = "".join(f"q{n},Text,No / Yes,{name},\n" for n, name in enumerate(names))
    found = load_battery(saved(HEADER + rows)).dimensions
    assert [dimension.name for dimension in found] == ["Loyauté", "忠诚", "关怀"]


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("b,Two,,Care,0", "a weight of 0"),
        ("b,Two,,Care,minus", "weight is 'minus'"),
        ("b,Two,No/Yes,Care,", "a slash between spaces"),
        ("b,Two,No=-1 / Yes,Care,", "give every option a value"),
        ("b,Two,No=1 / Yes=5,Care,", "values run from -1 to 1"),
        ("b,Two,No / No,Care,", "'No' appears twice"),
        (f"b,Two,{' / '.join('abcdefghijkl')},Care,", "at most 11"),
        ("b,,,Care,", "text is empty"),
        ("b,T\0wo,,Care,", "invisible character that it may not$"),
        (",Two,,Care,", "id is empty"),
        ("b c,Two,,Care,", "id is 'b c'"),
        ("A,One,,Care,", "row 2 has the id 'A' too"),
        ("a,Other,,Duty,", "another text or other options in row 2"),
    ],
)
def test_a_faulty_item_is_named_by_its_row(saved, row, told):
    with pytest.raises(Problem, match=rf"(?s)items.csv: Row 3: .*{told}"):
        load_battery(saved(f"{HEADER}a,One,No / Yes,Care,\n{row}\n"))


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (HEADER, "has no item"),
        (HEADER + "a,One,,,", "options is empty"),
        ("id,wording,options\na,One,No / Yes", "no column named text.*has: id, wording, options"),
        ("id,text,options,Reversed\na,One,No / Yes,x", "'reversed' is not read"),
        ((HEADER + "a,Café,No / Yes,,").encode("cp1252"), "CSV UTF-8"),
        (TABLE.encode("utf-16"), "CSV UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_faulty_file_gets_its_cause(saved, content, told):
    with pytest.raises(Problem, match=told):
        load_battery(saved(content))


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("items.xlsx", workbook(TABLE)[:900], "no whole .xlsx"),
        ("items.xlsx", TABLE, "no whole .xlsx"),
        ("items.csv", workbook(TABLE), "must end in .xlsx"),
        ("items.csv.gz", gzip.compress(TABLE.encode())[:-20], "cut short"),
        ("items.csv.gz", TABLE, "not gzipped"),
        ("items.txt", SAME_IN_YAML, "end its name in .yaml"),
        ("items.csv", '{"id":"a","text":"One"}', "end its name in .jsonl"),
        ("items.csv", 'Title\n"a";"b"\n"c";"d"', "no column named id.*Row 2 has: a, b"),
        ("items.ods", TABLE, "must end in .csv"),
        ("items.yaml", SAME_IN_YAML.encode("utf-16"), "Save As, with UTF-8"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_the_suffix_says_how_a_file_is_read(saved, name, content, told):
    with pytest.raises(Problem, match=told):
        load_battery(saved(content, name))


@pytest.fixture
def marks(saved):
    battery = load_battery(EXAMPLES / "items.csv")
    return lambda rows, source="A poll": load_marks(
        saved(f"group;dimension;position;source\n{rows}", "people.csv"), battery, source
    )


def test_marks_name_a_dimension_either_way_and_a_missing_one_is_not_zero(marks):
    found = marks("North;Planning;0,25\nnorth;mornings;-1\nSouth;planning;NA\nSouth;mornings;\n")
    assert [(mark.group, mark.dimension, mark.position) for mark in found.marks] == [
        ("North", "planning", 0.25),
        ("North", "mornings", -1),
    ]
    assert (found.source, marks("North;planning;0;Its own").source) == ("A poll", "Its own")


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ("North;planning;3.8", r"Row 2: position is '3.8'.*\(mean - 3\) / 2"),
        ("North;thrift;0", "Row 2: the battery has no dimension 'thrift'"),
        ("North;planning;0\nNORTH;Planning;1", "Row 3: North has a position on planning already"),
        ("North;planning;0", "need a source"),
    ],
)
def test_faulty_marks_are_refused(marks, rows, told):
    with pytest.raises(Problem, match=told):
        marks(rows, source="")


def test_a_source_record_takes_dates_as_people_write_them_and_needs_every_part(saved):
    def load(old, new):
        text = (EXAMPLES / "source.yaml").read_text()
        return Source.load(saved(text.replace(old, new), "source.yaml"))

    dates = "March to April 2026"
    assert load(dates, "{from: 2026-03-01, to: 2026-04-02}").asked == "2026-03-01 to 2026-04-02"
    assert load(dates, "2026-03-01").asked == "2026-03-01"
    for old, new, told in [
        (dates, "", "asked: is empty"),
        ("licence", "license", "licence: is missing"),
        ("https://example.org", "javascript:alert(1)//", "url"),
    ]:
        with pytest.raises(Problem, match=told):
            load(old, new)


def test_a_release_date_is_read_as_typed_unless_it_could_be_two(saved):
    def released(day):
        text = (EXAMPLES / "roster.yaml").read_text().replace("2026-03-01", day)
        return str(Roster.load(saved(text, "roster.yaml")).models[0].released)

    assert {released(day) for day in ("2026-03-01", "1 March 2026", "1.3.2026")} == {"2026-03-01"}
    with pytest.raises(Problem, match="could be more than one day"):
        released("1/3/2026")
