"""From DataFrames to a run, its figures and its file. Each `analyse` starts a process."""

import asyncio
import json
import re
import tempfile
from pathlib import Path

import pandas as pd
import pytest
from django.core.management import CommandError, call_command

from tests.browser.site import ROOT
from tests.valuesite.api import tables
from valuesite.api import Problem, analyse, compare_runs, open_bundle

COLUMNS = {"model": "llm"}
ROSTER = [{"name": "first", "display_name": tables.MARKUP}]
RECIPES = Path(__file__).with_name("recipes")


@pytest.fixture(scope="module")
def surroundings(tmp_path_factory):
    return tmp_path_factory.mktemp("surroundings")


@pytest.fixture(scope="module")
def said():
    return []


@pytest.fixture(scope="module")
def run(surroundings, said):
    """Made inside an event loop, in another Django project's folder."""
    items = tables.items().assign(options=[tables.OPTIONS] * 6).set_index("id")

    async def in_a_cell():
        answers = tables.answers().assign(mood="calm")
        return analyse(answers, items, columns=COLUMNS, roster=ROSTER, progress=said.append)

    (surroundings / "quiz.py").write_text("raise SystemExit('the other project was imported')")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(surroundings)
        patch.setattr(tempfile, "tempdir", str(surroundings))
        patch.setenv("TMPDIR", str(surroundings))
        patch.setenv("DJANGO_SETTINGS_MODULE", "another.settings")
        patch.setenv("DATABASE_URL", f"sqlite:///{surroundings}/another.sqlite3")
        patch.setenv("VALUESITE_DATA", str(surroundings / "data"))
        return asyncio.run(in_a_cell())


@pytest.fixture(scope="module")
def later():
    credit = {"maker": "--The Town Paper", "licence": "cc-by-nc"}
    return analyse(tables.answers(steady="Never"), tables.items(), columns=COLUMNS, **credit)


def test_the_maker_and_licence_are_those_given(run, later):
    assert (later.credit.maker, later.credit.licence) == ("--The Town Paper", "CC BY-NC 4.0")
    assert run.credit.licence == "CC BY 4.0"


def test_an_unknown_licence_is_refused_with_the_choices():
    with pytest.raises(Problem, match=r"(?i)cc.by.nc"):
        analyse(tables.answers(), tables.items(), columns=COLUMNS, licence="GPL")


def written(folder, answers):
    answers.to_csv(folder / "answers.csv", index=False)
    tables.items().to_csv(folder / "items.csv", index=False)
    return [folder / "answers.csv", "--battery", folder / "items.csv"]


def drawn(figure):
    """Each mark's label, value and entry in the key, from the top."""
    axis = figure.layout.yaxis
    labels = dict(zip(axis.tickvals, axis.ticktext, strict=True))
    marks = []
    for trace in figure.select_traces({"mode": "markers"}):
        marks += [(y, labels[y], x, trace.name) for x, y in zip(trace.x, trace.y, strict=True)]
    return [mark[1:] for mark in sorted(marks)]


def words(figure):
    return " ".join(note.text for note in figure.layout.annotations).replace("<br>", " ")


def test_it_leaves_nothing_on_disk(run, surroundings):
    assert [path.name for path in surroundings.iterdir()] == ["quiz.py"]


def test_it_says_what_went_unused_and_suggests_no_command(run, said):
    assert any("mood" in line for line in said)
    assert not any("export_run" in line for line in said)


def test_its_figures_are_those_of_the_commands(run, transactional_db, settings, tmp_path):
    settings.FIXTURES = ROOT / "fixtures"  # the tests' own protocol resamples less
    files = written(tmp_path, tables.answers())
    (tmp_path / "roster.json").write_text(json.dumps({"models": ROSTER}))
    flags = ["--column", "model=llm", "--roster", tmp_path / "roster.json"]
    call_command("import_replies", "by-hand", *files, *flags)
    call_command("export_run", "by-hand", tmp_path / "by-hand.zip")

    by_hand = open_bundle(tmp_path / "by-hand.zip")
    assert run.tables == by_hand.tables
    for name in set(run.tables) - {"asks"}:
        pd.testing.assert_frame_equal(run.table(name), by_hand.table(name))


def test_a_refusal_is_the_commands_with_the_keyword_beside_it(transactional_db, tmp_path):
    with pytest.raises(CommandError) as by_hand:
        call_command("import_replies", "by-hand", *written(tmp_path, tables.answers()))
    with pytest.raises(Problem) as refusal:
        analyse(tmp_path / "answers.csv", tmp_path / "items.csv")

    message, hint = str(refusal.value).rsplit("\n", 1)
    assert message == str(by_hand.value)
    assert hint == 'In Python, --column is columns={"ours": "yours"}.'


@pytest.mark.parametrize(
    ("answers", "items", "message"),
    [
        ([{"model": "m"}], tables.items(), "must be a pandas DataFrame or a path, and is a list"),
        (pd.DataFrame({"reply": [["A"]]}), tables.items(), "'reply' holds lists"),
        (pd.DataFrame({("a", "b"): [1]}), tables.items(), "several levels"),
        (tables.answers(), tables.items().assign(options=[["A / B", "C"]] * 6), "read as two"),
    ],
)
def test_what_no_file_could_hold_is_refused(answers, items, message):
    with pytest.raises(Problem, match=message):
        analyse(answers, items)


def test_the_summary_gives_each_models_standing(run):
    lines = [" ".join(line.split()) for line in repr(run).splitlines()]
    assert lines[0] == f"Run {run.name}: 3 models, 6 questions, 2 dimensions."
    assert lines[2] == "Its files name no maker (CC BY 4.0)."
    assert set(lines[4:]) == {
        "steady 48 of 48 2 of 2 passes",
        "first 48 of 48 2 of 2 fails",
        "mute 0 of 48 0 of 2 untested",
    }
    assert "<td>steady</td>" in run._repr_html_()


def test_the_positions_are_drawn_with_the_tables_intervals(run):
    figure = run.plot(models="steady")
    table = run.table("positions").query("model == 'steady' and basis == 'full'")

    (trace,) = figure.data
    assert trace.x == pytest.approx([1 / 6, 0.5])
    assert trace.error_x.array == pytest.approx(list(table.ci_high - table.position))
    assert trace.error_x.arrayminus == pytest.approx(list(table.position - table.ci_low))


def test_a_figure_carries_its_warnings_and_keeps_names_as_text(run):
    figure = run.plot(dimensions=["thrift"], models=["first", "mute"])
    escaped = "&lt;b&gt;&#36;wobbly&#36; &amp; co&lt;/b&gt;"

    assert drawn(figure) == [(escaped, 0, "does not count, or fails the signal check")]
    assert figure.data[0].marker.color == "white"
    assert f"its positions show no view: {escaped}." in words(figure)
    assert "no answer" in words(figure)
    assert f"Source: {run.name}." in words(figure)


def test_the_signal_and_consistency_are_drawn(run):
    signal = run.plot("signal", models=["steady", "first"])
    assert [mark[1:] for mark in drawn(signal)] == [(1, "passes"), (-1, "fails")]

    consistency = run.plot("consistency", models="first")
    assert [mark[:2] for mark in drawn(consistency)] == [
        ("asked again", 0),
        ("extra when the options are reversed", 1),
    ]


def test_two_tables_are_compared_as_two_measurements(run, later):
    table = compare_runs(run, later).query("model == 'steady' and basis == 'full'")
    assert list(table.change) == pytest.approx([-0.5, -1.5])
    assert list(table.verdict) == ["no_change_seen", "moved"]

    figure = later.plot("changes", before=run)
    assert drawn(figure) == [
        ("steady", pytest.approx(-0.5), "no change seen"),
        ("steady", pytest.approx(-1.5), "moved"),
    ]
    assert "not compared: it fails the signal check" in words(figure)


def test_two_tables_under_one_name_are_not_compared(run, later, monkeypatch):
    monkeypatch.setitem(later.manifest, "run", run.name)
    with pytest.raises(Problem, match="Both runs are named"):
        compare_runs(run, later)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kind": "pie"}, "There are: positions, signal, consistency, changes"),
        ({"models": ["nobody"]}, "no model 'nobody'. It has: first, mute, steady"),
        ({"dimensions": []}, "at least one dimension"),
        ({"basis": "all"}, "no basis 'all'"),
        ({"kind": "signal", "dimensions": ["thrift"]}, "takes no `dimensions`"),
        ({"kind": "changes"}, "no variants to compare"),
    ],
)
def test_a_mistake_in_a_figure_is_named(run, arguments, message):
    with pytest.raises(Problem, match=message):
        run.plot(**arguments)


@pytest.mark.parametrize("name", ["mine.zip", "mine"])
def test_a_saved_run_verifies_and_replaces_another_only_when_told(run, later, tmp_path, name):
    path = run.save(tmp_path / name)
    run.save(path)
    assert open_bundle(path).verify() == []

    with pytest.raises(Problem, match="overwrite=True"):
        later.save(path)
    assert open_bundle(path).name == run.name

    later.save(path, overwrite=True)
    assert open_bundle(path).name == later.name


def test_saving_never_replaces_what_is_no_run(run, tmp_path):
    (tmp_path / "thesis.zip").write_text("years of work")
    with pytest.raises(Problem, match="something other than a run"):
        run.save(tmp_path / "thesis.zip", overwrite=True)


def recipe(tool, **tables):
    """Runs the last block under a heading of the manual, on what the tool itself once gave."""
    section = (ROOT / "docs" / "api.md").read_text().split(f"### {tool}\n")[1].split("\n#")[0]
    names = {"analyse": analyse, "items": pd.read_csv(RECIPES / "items.csv"), **tables}
    exec(re.findall(r"```python\n(.*?)```", section, re.S)[-1], names)
    return names["run"].table("asks")


def test_the_recipe_for_inspect():
    """The samples are from inspect_ai 0.3.299, with its mock model."""
    samples = pd.read_csv(RECIPES / "inspect_samples.csv", keep_default_na=False)
    asks = recipe("Inspect", samples=samples)

    values = {"ANSWER: A": -1, "ANSWER: B": 0, "ANSWER: C": 1}
    expected = {(row.id, row.epoch): values[row.reply] for row in samples.itertuples()}
    assert {(row.question, row.repeat): row.value for row in asks.itertuples()} == expected


def test_the_recipe_for_edsl():
    """The results are from edsl 1.0.9, with its test model, which always agrees."""
    asks = recipe("EDSL", wide=pd.read_csv(RECIPES / "edsl_results.csv"))
    assert list(asks.repeat) == [1, 2] * 3
    assert set(asks.question) == {"lists", "routes", "whims"}
    assert set(asks.value) == {1}


def test_conditions_are_drawn_as_changes_within_one_run():
    plain = tables.answers().assign(condition="")
    pushed = tables.answers(steady="Never").assign(condition="pushed")
    answers = pd.concat([plain, pushed]).query("llm == 'steady'")

    figure = analyse(answers, tables.items(), columns=COLUMNS).plot("changes", dimensions="thrift")
    ((label, change, verdict),) = drawn(figure)
    assert "pushed" in label
    assert (change, verdict) == (pytest.approx(-1.5), "moved")
