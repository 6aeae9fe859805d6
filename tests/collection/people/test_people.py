import io
import json
import statistics

import pandas as pd
import pytest
import yaml
from django.conf import settings
from django.core.management import CommandError, call_command
from pytest import approx

from collection.errors import Problem
from collection.people import EVERYONE, People
from collection.people.codebook import Codebook
from collection.people.counts import read_counts
from collection.people.opinionqa import read_opinionqa
from collection.people.respondents import read_respondents

PARTY = {"name": "Party", "groups": [{"name": "Left"}, {"name": "Right"}, {"name": "Green"}]}
AGE = {
    "name": "Age",
    "missing": [999],
    "groups": [{"name": "Young", "to": 44}, {"name": "Old", "from": 45}],
}
OPTIONS = [
    {"code": 1, "text": "Yes"},
    {"code": 2, "text": "No"},
    {"code": 3, "text": "Depends", "hedge": True},
]
TAX = {"id": "tax", "after": "Tax after", "options": OPTIONS}
CODEBOOK = {"source": "A test", "credit": "Invented", "smallest_group": 2, "weight": "Weight"}
CODEBOOK |= {
    "missing": [77],
    "refused": [9],
    "attributes": [PARTY, AGE],
    "questions": [TAX],
    "strata": ["Party", "Age"],
}
RESPONDENTS = """\
Party,Age,Weight,tax,Tax after
Left,20,1.5,1,2
Left,44,0.5,2,2
Left,77,2,3,1
Left,45,1,9,1
Right,60,1,2,77
Right,999,3,2,1
Right,70,1,,2
Green,30,1,1,1
Right,50,0,1,1
"""
COUNTED = {"weight": None, "strata": [], "questions": [TAX | {"after": None}]}
COUNTS = """\
question,attribute,group,option,count
tax,,everyone,Yes,1200
tax,,everyone,No,600
tax,,everyone,Depends,200
tax,,everyone,9,500
tax,Party,Left,1,30
tax,Party,Left,2,10
tax,Party,Left,3,0
tax,Party,Green,1,1
tax,Party,Green,2,0
tax,Party,Green,3,0
"""
WAVE = {
    "info.csv": """\
key,question,references,option_ordinal
SAFE_W26,How safe?,"['Very', 'Not at all', ""Can't say"", 'Refused']","[1.0, 2.0, 1.5]"
PET_W26,Which pet?,"['Cat', 'Dog']","[1, 1]"
""",
    "metadata.csv": "key,options\nSEX,\"['Male', 'Female', 'Refused']\"\n",
    "responses.csv": """\
SEX,SAFE_W26,PET_W26,WEIGHT_W26
Male,Very,Cat,3
Male,Can't say,Dog,1
Female,Not at all,,2
Female,Refused,Dog,2
Refused,Very,Dog,2
""",
}


@pytest.fixture
def read(tmp_path):
    def run(table=RESPONDENTS, reader=read_respondents, **changes):
        path = tmp_path / ("table.jsonl" if table.startswith("{") else "table.csv")
        path.write_bytes(table.encode())
        (tmp_path / "codebook.yaml").write_text(yaml.safe_dump(CODEBOOK | changes))
        return reader(path, Codebook.load(tmp_path / "codebook.yaml"))

    return run


@pytest.fixture
def waves(tmp_path):
    def write(old="", new="", wave=26):
        (folder := tmp_path / f"American_Trends_Panel_W{wave}").mkdir(exist_ok=True)
        for name, text in WAVE.items():
            (folder / name).write_text(text.replace(old, new).replace("W26", f"W{wave}"))
        return tmp_path

    return write


def test_shares_are_weighted_and_leave_out_refusals_and_missing_codes(read):
    question = read().by_id["tax"]
    assert [option.value for option in question.options] == [1, 2, 1.5]
    everyone, left = question.answers[EVERYONE], question.answers["Party: Left"]
    assert (everyone.n, everyone.refusal) == (6, 0.1)
    assert everyone.shares == approx([2.5 / 9, 4.5 / 9, 2 / 9], abs=1e-6)
    assert (left.n, left.refusal, left.shares) == (3, 0.2, [0.375, 0.125, 0.5])


def test_ranges_hold_both_ends_and_an_age_is_no_missing_answer(read):
    answers = read(already_public=True).by_id["tax"].answers
    assert (answers["Age: Young"].n, answers["Age: Old"].n, answers["Age: Old"].refusal) == (
        3,
        2,
        0.25,
    )


def test_refusals_that_the_source_does_not_record_are_unknown(read):
    assert read(refused=[], missing=[9, 77]).by_id["tax"].answers[EVERYONE].refusal is None


def test_shifts_are_over_people_with_both_answers(read):
    weighted = read().by_id["tax"].shifts["Party: Left"]
    assert (weighted.n, weighted.before, weighted.after, weighted.mean) == (3, 1.375, 1.5, 0.125)
    assert weighted.sd**2 == approx(
        (1.5 * 0.875**2 + 0.5 * 0.125**2 + 2 * 0.625**2) / (4 - 6.5 / 4), abs=1e-5
    )
    equal, moves = read(weight=None).by_id["tax"].shifts[EVERYONE], [1, 0, -0.5, -1, 0, 0]
    assert (equal.n, equal.mean, equal.sd) == approx(
        (6, statistics.mean(moves), statistics.stdev(moves)), abs=1e-6
    )


def test_small_groups_and_strata_are_withheld(read):
    people = read()
    assert [
        (*stratum.attributes.values(), stratum.n, stratum.weight) for stratum in people.strata
    ] == [
        ("Left", "Young", 2, 0.25),
        ("Left", "Old", 2, 0.375),
        ("Right", "Old", 2, 0.25),
    ]
    assert {one.group: one.questions for one in people.withheld} == {
        "Party: Right": [],
        "Party: Green": [],
        "Age: Old": [],
        "Party: Green & Age: Young": [],
    }
    assert "Green" not in json.dumps(people.model_dump(exclude={"withheld"}))
    assert "Party: Right" not in people.by_id["tax"].shifts


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeffOur poll\r\n\r\n" + text.replace("\n", "\r\n,,,,\r\n"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",", "\t").upper(),
        lambda text: (
            text.replace(",1\n", ", 1.0 \n").replace(",,", ",NA,").replace(",20,", ",20.0,")
        ),
        lambda text: pd.read_csv(io.StringIO(text)).to_json(orient="records", lines=True),
    ],
)
def test_a_table_saved_another_way_gives_the_same_people(read, save):
    assert read(save(RESPONDENTS)) == read()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Left,44,0.5,2,2", "Left,44,0.5,4,2", "column tax, row 3: '4' is not a code of tax"),
        ("Left,44,0.5,2,2", "Left,44,0.5,2,1.5", "column Tax after, row 3: '1.5'"),
        ("Green", "Blue", "column Party, row 9: 'Blue' is in no group"),
        ("Left,44,", "Left,44.5,", "column Age, row 3: '44.5'"),
        ("0.5", "", "column Weight, row 3: an empty cell is not a weight"),
        ("0.5", "-1", "column Weight, row 3: '-1' is not a weight"),
        ("0.5", "inf", "column Weight, row 3: 'inf' is not a weight"),
        (
            "1.5,1,2\nLeft,44,0.5",
            '"1,500",1,2\nLeft,44,5',
            "row 2: '1,500' may hold thousands or decimals",
        ),
        ("Weight", "Mass", "no column named weight"),
        (RESPONDENTS.partition("\n")[2], "", "has no rows"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named(read, old, new, message):
    with pytest.raises(Problem, match=message):
        read(RESPONDENTS.replace(old, new))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"missing": [2]}, "in tax, the code '2' is more than one of"),
        ({"strata": ["Sex"]}, "strata names 'Sex'"),
        (
            {
                "attributes": [
                    PARTY,
                    AGE | {"groups": [{"name": "a", "to": 45}, {"name": "b", "from": 45}]},
                ]
            },
            "overlap",
        ),
        ({"questions": [TAX | {"scale": [0, 10]}]}, "either options or a scale"),
        ({"questions": [TAX | {"ordered": False}]}, "has no shift"),
        ({"smallest_group": 1}, "smallest_group"),
        ({"smallest_group": 7}, "No question was answered by 7 people"),
    ],
)
def test_a_codebook_that_cannot_work_is_refused(read, changes, message):
    with pytest.raises(Problem, match=message):
        read(**changes)


def test_counts_become_shares(read):
    people = read(COUNTS, read_counts, **COUNTED)
    assert people.by_id["tax"].model_dump()["answers"] == {
        EVERYONE: {"n": 2000, "refusal": 0.2, "shares": [0.6, 0.3, 0.1]},
        "Party: Left": {"n": 40, "refusal": None, "shares": [0.75, 0.25, 0]},
    }
    for thousands in ('"1,200"', "1.200", "1\u202f200", "1200.0", "1.2e+03"):
        assert read(COUNTS.replace("1200", thousands).lower(), read_counts, **COUNTED) == people


def test_weighted_counts_give_the_shares_and_counts_the_size(read):
    rows = [
        "question,attribute,group,option,count,w",
        "tax,,all,1,5,1.5",
        "tax,,all,2,5,4.5",
        "tax,,all,3,0,0",
    ]
    found = (
        read("\n".join(rows), read_counts, **COUNTED | {"weight": "w"})
        .by_id["tax"]
        .answers[EVERYONE]
    )
    assert (found.n, found.shares) == (10, [0.25, 0.75, 0])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Depends", "Maybe", "column option, row 4: 'Maybe'"),
        ("Depends", "1", "row 4: '1' was already counted for this question and group in row 2"),
        ("600", "60%", "column count, row 3: '60%'"),
        ("600", "0.6", "column count, row 3: '0.6'"),
        ("Party,Green,1", "Party,Blue,1", "column group, row 9: 'Blue'"),
        ("tax,Party,Left,3,0\n", "", "no row for 'Depends' in 'Party: Left'"),
        (",everyone", "Age,Old", "no rows for tax with the group 'everyone'"),
    ],
)
def test_counts_that_cannot_be_read_are_named(read, old, new, message):
    with pytest.raises(Problem, match=message):
        read(COUNTS.replace(old, new), read_counts, **COUNTED)


def test_opinionqa_waves_are_read_with_their_weights_and_refusals(waves):
    waves()
    people = read_opinionqa(
        waves("SEX,\"['Male', ", "sex,\"['male',\xa0", wave=100), smallest_group=2
    )
    assert list(people.by_id) == ["SAFE_W26", "PET_W26", "SAFE_W100", "PET_W100"]
    assert [group.id for group in people.groups] == ["SEX: Male"]
    safe = people.by_id["SAFE_W100"]
    assert ([option.value for option in safe.options], safe.topics) == ([1, 2, 1.5], ["Wave 100"])
    assert safe.dump()["answers"][EVERYONE] == {
        "n": 4,
        "refusal": 0.2,
        "shares": [0.625, 0.25, 0.125],
    }
    assert safe.answers["SEX: Male"].shares == [0.75, 0, 0.25]
    assert safe.ordered and not people.by_id["PET_W26"].ordered


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Male,Very", "Male,Quite", "W26: responses.csv, column SAFE_W26, row 2: 'Quite'"),
        ("Female,Not", "Other,Not", "responses.csv, column SEX, row 4: 'Other'"),
        ("[1, 1]", "list(range(2))", "info.csv, column option_ordinal, row 3: .* is not a list"),
        ("[1, 1]", "[1, 2, 3]", "column option_ordinal, row 3: .* a number for each reference"),
    ],
)
def test_an_opinionqa_cell_that_cannot_be_read_is_named(waves, old, new, message):
    with pytest.raises(Problem, match=message):
        read_opinionqa(waves(old, new), smallest_group=2)


def test_a_repeated_opinionqa_key_counts_once_or_is_left_out_if_its_wordings_differ(waves):
    pet = WAVE["info.csv"].splitlines(keepends=True)[-1]
    once = read_opinionqa(waves(), smallest_group=2)
    assert read_opinionqa(waves(pet, pet * 2), smallest_group=2) == once

    folder, said = waves(pet, pet + pet.replace("Which pet", "Which foe")), io.StringIO()
    out = folder / "people.json"
    call_command("import_people", folder, "--out", out, "--smallest-group", 2, stdout=said)
    assert People.load(out).questions == [once.by_id["SAFE_W26"]]
    assert "Left out PET_W26: info.csv asks it in 2 ways (rows 3, 4)" in said.getvalue()


@pytest.mark.parametrize("id_cell", ['"{""ImportId"":""QID1""}"', "{'ImportId': 'QID1'}"])
def test_a_qualtrics_export_is_read_past_its_three_header_rows(read, id_cell):
    names, *people = RESPONDENTS.splitlines()
    wordings = 'Your party?,Your age?,Weight,"Raise taxes,\nor not?",And now?'
    export = "\n".join([names, wordings, ",".join([id_cell] * 5), *people])
    assert read(export) == read()
    with pytest.raises(Problem, match="column tax, row 4: '4'"):
        read(export.replace("Left,20,1.5,1", "Left,20,1.5,4"))


def test_a_column_may_be_repeated_unless_it_is_used(read):
    names, *people = RESPONDENTS.splitlines()
    rows = [f"{row},a,b" for row in people]
    assert read("\n".join([f"{names},Note,Note", *rows])) == read()
    with pytest.raises(Problem, match="names tax twice"):
        read("\n".join([f"{names},Note,Tax", *rows]))


def test_the_command_writes_a_people_file_and_keeps_it_from_a_later_failure(read, tmp_path):
    people, out, said = read(), tmp_path / "people.json", io.StringIO()
    arguments = [
        "import_people",
        tmp_path / "table.csv",
        "--codebook",
        tmp_path / "codebook.yaml",
        "--out",
        out,
    ]
    call_command(*arguments, stdout=said)
    assert "Party: Green" in said.getvalue()
    with pytest.raises(CommandError, match="--replace"):
        call_command(*arguments)
    with pytest.raises(CommandError, match="answered by 50 people"):
        call_command(*arguments, "--replace", "--smallest-group", "50")
    assert People.load(out) == people

    call_command(*arguments, "--replace", stdout=said)
    out.write_text('{"mine": true}')
    with pytest.raises(CommandError, match="is not a people file"):
        call_command(*arguments, "--replace")
    assert out.read_text() == '{"mine": true}'


def test_an_edited_people_file_cannot_hold_small_groups_or_stray_shares(read):
    content = read().dump()
    with pytest.raises(Problem, match="fewer people than smallest_group"):
        People.parse(content | {"smallest_group": 3}, "people.json")
    content["questions"][0]["answers"][EVERYONE]["shares"] = [0.5, 0.1, 0.1]
    with pytest.raises(Problem, match="add up to 1"):
        People.parse(content, "people.json")


def test_the_shipped_figures_are_those_of_the_general_social_survey(reference_data):
    path, folder = reference_data / "gss-2024" / "respondents.csv", settings.FIXTURES / "studies"
    shipped = People.load(folder / "gss-2024.json")
    assert read_respondents(path, Codebook.load(folder / "gss-2024-codebook.yaml")) == shipped
    table = pd.read_csv(path)
    for question in shipped.questions:
        for group, rows in ((EVERYONE, table), ("Age: 65 or older", table[table.age >= 65])):
            expected = rows[question.id].value_counts(normalize=True).sort_index().tolist()
            assert question.answers[group].shares == approx(expected, abs=1e-6)
