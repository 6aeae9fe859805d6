import re
import shutil
import tomllib
import zipfile
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from collection.errors import Problem
from collection.inputs.roster import RosterEntry
from collection.models import Ask, Run
from collection.runs.importing import import_replies
from collection.runs.planning import add_models
from collection.runs.records import ask_records
from measurements.bundles import unpacking
from measurements.bundles.unpacking import open_bundle
from measurements.models import Event
from measurements.published import runs
from measurements.published.contents import Contents
from measurements.release import snapshots
from measurements.release.building import SOFTWARE_VERSION
from measurements.release.examples import install_shipped
from measurements.release.exporting import export_run
from measurements.release.publishing import on_display, publish, roll_back, withdraw
from measurements.release.transfer import import_run
from measurements.release.verification import verify
from tests import field
from tests.compatibility.write import HERE
from tests.measurements.scripted_bundle import scripted_bundle
from tests.measurements.small import (
    edit,
    edit_manifest,
    protocol,
    quiz_battery,
    quiz_run,
    row,
    rows,
    unpacked,
)
from tests.scripted import FAIL, WHEN, tiny_battery

pytestmark = pytest.mark.django_db

SCRIPTS = {
    "one": field.leaning(1),
    "two": lambda ask: [FAIL, "ABSTAIN" if ask.number == 1 else "E", "Não sei \u2028 🤷"][
        ask.phrasing - 1
    ],
}


@pytest.fixture(scope="module")
def bundle():
    return scripted_bundle("first", SCRIPTS, quiz_battery(), protocol(repeats=1))


@pytest.fixture
def folder(bundle, tmp_path):
    return unpacked(bundle, tmp_path / "first")


def zipped(folder, **more):
    path = shutil.make_archive(folder, "zip", folder.parent, folder.name)
    with zipfile.ZipFile(path, "a") as archive:
        for name, content in more.items():
            archive.writestr(name, content)
    return path


def assert_refused(path, message):
    with pytest.raises(CommandError, match=message):
        call_command("import_run", path)
    assert not Run.objects.exists()


def test_a_run_gives_the_same_bytes_each_time_and_after_a_round_trip(tmp_path):
    run = quiz_run(scripts=SCRIPTS)
    asks = list(ask_records(run))
    call_command("export_run", "first", tmp_path / "a.zip")
    run.snapshot.delete()
    call_command("export_run", "first", tmp_path / "folder")
    Run.objects.all().delete()
    call_command("import_run", tmp_path / "folder")
    call_command("export_run", "first", tmp_path / "b.zip")
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()

    # Of a failure, a bundle holds the status and the fault's name.
    for ask in asks:
        if ask["outcome"] == "failed":
            ask["reason"] = "HTTP 500: server error"
    assert list(ask_records(Run.objects.get())) == asks


def test_the_tests_shortcut_makes_the_files_that_the_database_does(bundle):
    real = snapshots.analyse(quiz_run(scripts=SCRIPTS)).bundle
    for name in ("asks.jsonl", "positions.csv", "profiles.json", "draws.json"):
        assert real.read(name) == bundle.read(name)


def test_the_dictionary_describes_every_file_and_field(bundle):
    dictionary, readme = Contents(bundle).dictionary, bundle.read("README.md").decode()
    assert set(dictionary) == {*bundle.manifest["files"], "manifest.json"}
    for name, file in dictionary.items():
        assert f"### {name}" in readme
        if name.endswith(".jsonl"):
            assert list(next(bundle.records(name))) == file.header
        elif name.endswith(".json") and file.columns:
            assert set(bundle.json(name)) <= set(file.header)
    assert "CC BY 4.0" in readme and "[data set] (2026)" in readme


def test_the_readmes_pandas_recomputes_the_positions(tmp_path, monkeypatch):
    bundle = field.field_bundle("field", None)
    monkeypatch.chdir(unpacked(bundle, tmp_path / "field"))
    exec(
        re.search(r"```python\n(.*?)```", bundle.read("README.md").decode(), re.DOTALL)[1],
        names := {},
    )
    placed = [one for one in rows(Contents(bundle), "positions.csv") if one["position"] is not None]
    assert names["positions"].to_dict() == pytest.approx(
        {(one["basis"], one["model"], one["dimension"]): one["position"] for one in placed}
    )


def test_the_manifest_names_the_release_and_what_was_collected(bundle, settings):
    release = tomllib.loads((settings.ASSETS / "pyproject.toml").read_text())["project"]["version"]
    assert bundle.manifest["software_version"] == SOFTWARE_VERSION == release
    collected = bundle.manifest["models"][1]["collected"]
    assert collected["first_outcomes"] == {"declined": 22, "failed": 22, "unreadable": 22}
    assert collected["hosts"] == [{"host": "scripted-host", "source": "reply", "replies": 66}]
    assert collected["first_at"].startswith("2026-03-04") and collected["cost"] is None


def test_a_partial_table_of_replies_is_exported_and_verifies(tmp_path):
    (tmp_path / "t.csv").write_text(
        "model,question,phrasing,order,repeat,reply\nm,week-away,1,2,1,A\nm,week-away,1,2,2,ABSTAIN"
    )
    run = import_replies("own", tmp_path / "t.csv", tiny_battery(), protocol())
    bundle = export_run(run, tmp_path / "own")
    found = row(Contents(bundle), "positions.csv", basis="full")
    assert (found["position"], found["coverage"], bundle.manifest["imported"]) == (1, 1 / 48, True)
    assert verify(bundle).differences == []
    with pytest.raises(Problem, match="imported from a table"):
        publish(run, by="ada")


def test_a_dropped_model_survives_the_round_trip(tmp_path):
    run = quiz_run()
    add_models(run, [RosterEntry(name="late")])
    run.members.filter(name="late").update(dropped_reason="Unfinished.")
    export_run(run, tmp_path / "a.zip")
    run.delete()
    assert (
        import_run(tmp_path / "a.zip")[0].members.get(name="late").dropped_reason == "Unfinished."
    )


def test_export_overwrites_its_own_files_and_nobody_elses(folder, tmp_path):
    other = quiz_run("other")
    with pytest.raises(Problem, match="holds the run 'first'"):
        export_run(other, folder)
    (tmp_path / "README.md").write_text("Mine.")
    with pytest.raises(Problem, match=r"has a README\.md of its own"):
        export_run(other, tmp_path)
    assert (
        export_run(other, tmp_path / "new").archive == export_run(other, tmp_path / "new").archive
    )


def test_export_replaces_a_zip_only_if_it_holds_the_same_run(db, tmp_path):
    run, path = quiz_run("other"), tmp_path / "run.zip"
    assert export_run(run, path).archive == export_run(run, path).archive == path.read_bytes()
    with pytest.raises(Problem, match="holds the run 'other'"):
        export_run(quiz_run("third"), path)

    Run.objects.filter(pk=run.pk).update(name="renamed")
    with pytest.raises(Problem, match="also named 'other'"):
        export_run(quiz_run("other"), path)

    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as photos:
        photos.writestr("cat.jpg", "")
    (tmp_path / "notes.zip").write_text("Not even a zip.")
    for mine in (tmp_path / "photos.zip", tmp_path / "notes.zip"):
        before = mine.read_bytes()
        with pytest.raises(Problem, match="something other than a run"):
            export_run(Run.named("third"), mine)
        assert mine.read_bytes() == before


def test_a_comparison_overwrites_only_an_earlier_comparison(db, tmp_path):
    quiz_run("other")
    quiz_run("third")
    for _ in range(2):
        call_command("compare_runs", "other", "third", "--out", tmp_path)

    (tmp_path / "questions.csv").write_text("id,text\n")
    with pytest.raises(CommandError, match=r"has a questions\.csv of its own"):
        call_command("compare_runs", "other", "third", "--out", tmp_path)
    assert (tmp_path / "questions.csv").read_text() == "id,text\n"


def test_a_folder_zipped_by_hand_imports_and_publishes_as_it_was(bundle, folder):
    run, new = import_run(
        zipped(folder, **{"__MACOSX/first/._manifest.json": "", "first/.DS_Store": ""})
    )
    assert new and import_run(folder) == (run, False)
    publish(run, by="ada")
    assert runs.shown(object()).file("bundle.zip") == bundle.archive


def test_a_name_that_exists_with_other_checksums_is_refused(folder):
    quiz_run()
    with pytest.raises(Problem, match="exists here with other checksums"):
        import_run(folder)


def test_an_edited_figure_is_not_imported_even_with_its_checksum_repaired(folder):
    edit(folder, "profiles.json", lambda text: text.replace('"coverage":1.0', '"coverage":0.9', 1))
    assert_refused(
        folder, r"profiles.json: models > one > quiz > 1 > coverage is 0.9, and recomputes as 1"
    )


def test_a_bundle_that_is_cut_short_is_refused(bundle, folder, tmp_path):
    (tmp_path / "half.zip").write_bytes(bundle.archive[:5000])
    assert_refused(tmp_path / "half.zip", "cut short")
    edit(folder, "asks.jsonl", lambda text: text[:999], repair=False)
    assert_refused(folder, "do not hold for asks.jsonl: cut short")
    (folder / "draws.json").unlink()
    assert_refused(folder, "cut short: it lacks draws.json")
    assert_refused(tmp_path, "no manifest.json")
    assert_refused(tmp_path / "nothing", "There is nothing at")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest.update(format=2), "format 2.*upgrade"),
        (lambda manifest: manifest.update(design="seance"), "cannot analyse the design"),
        (lambda manifest: manifest.update(analysis_version=99), "analysis is version 99"),
        (lambda manifest: manifest.update(reader_version=99), "reader is version 99"),
        (lambda manifest: manifest.update(run="../up"), "cannot name a run"),
        (lambda manifest: manifest.update(created_at="soon"), "not as export_run writes it"),
        (lambda manifest: manifest.pop("models"), "models: is missing"),
        (lambda manifest: manifest["models"][0].update(slug="a/b"), "slug"),
        (lambda manifest: manifest["models"][0].update(dropped_reason="Hidden."), "dropped"),
        (
            lambda manifest: manifest["files"].update({"../secret.txt": "0" * 64}),
            "leaves the bundle's folder",
        ),
        (lambda manifest: manifest["files"].pop("attempts.jsonl"), "does not list attempts.jsonl"),
    ],
)
def test_a_bad_manifest_is_refused_by_cause(folder, change, message):
    edit_manifest(folder, change)
    assert_refused(folder, message)


@pytest.mark.parametrize(
    "name", ["../out.txt", "/out.txt", "C:\\out.txt", "first\\..\\..\\out.txt"]
)
def test_a_zip_with_a_path_that_leaves_it_is_refused(folder, name):
    assert_refused(zipped(folder, **{name: "x"}), "leaves the bundle's folder")


def test_a_link_out_of_the_folder_is_refused(folder, tmp_path):
    (folder / "README.md").rename(tmp_path / "outside.md")
    (folder / "README.md").symlink_to(tmp_path / "outside.md")
    assert_refused(folder, "leaves the bundle's folder")


def test_a_bundle_past_the_size_limit_is_refused(folder, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED", 100_000)
    assert_refused(folder, "past the limit")
    assert_refused(zipped(folder), "past the limit")


@pytest.fixture
def shipped(bundle, settings, tmp_path):
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs" / "any-name.zip").write_bytes(bundle.archive)
    settings.FIXTURES = tmp_path


def test_a_shipped_run_is_installed_and_displayed_once(shipped):
    (run,) = install_shipped()
    assert on_display().name == "first" and Ask.objects.exists()
    publish(quiz_run("mine"), by="ada")
    withdraw(run, "Wrong.", by="ada")
    assert install_shipped() == [] and on_display().name == "mine"


def test_a_shipped_run_never_displaces_an_editors(shipped):
    publish(quiz_run("mine"), by="ada")
    assert install_shipped() == []
    assert [run.name for run in runs.history()] == ["mine"]


def test_a_start_that_died_after_importing_is_finished_by_the_next(shipped, folder):
    import_run(folder)
    assert install_shipped() == [] and on_display().name == "first"


def test_a_draft_with_the_shipped_runs_name_is_left_alone(shipped):
    snapshots.analyse(quiz_run())
    assert install_shipped() == [] and on_display() is None


@pytest.fixture
def upgrade(shipped, settings, monkeypatch):
    """Ships a later run, whose name and file both sort before the earlier one's."""

    def upgrade():
        monkeypatch.setattr("tests.measurements.scripted_bundle.WHEN", WHEN + timedelta(days=1))
        later = scripted_bundle("a-later-one", SCRIPTS, quiz_battery(), protocol(repeats=1))
        (settings.FIXTURES / "runs" / "a.zip").write_bytes(later.archive)
        install_shipped()

    return upgrade


def test_a_fresh_site_publishes_every_shipped_run_and_displays_the_newest(upgrade):
    upgrade()
    assert on_display().name == "a-later-one"
    assert {run.name for run in runs.history()} == {"first", "a-later-one"}


def test_an_untouched_site_moves_to_a_newer_shipped_run_once(upgrade):
    install_shipped()
    upgrade()
    assert on_display().name == "a-later-one"
    events = Event.objects.count()
    install_shipped()
    assert Event.objects.count() == events
    roll_back(Run.objects.get(name="a-later-one"), by="ada")
    install_shipped()
    assert on_display().name == "first"


@pytest.mark.parametrize("action", ["publish", "roll back", "withdraw"])
def test_a_site_whose_editors_have_had_a_say_stays_as_it_is(upgrade, action):
    (first,) = install_shipped()
    if action == "withdraw":
        withdraw(first, "Wrong.", by="ada")
    else:
        publish(mine := quiz_run("mine"), by="ada")
        if action == "roll back":
            roll_back(mine, by="ada")
    before = on_display()
    upgrade()
    assert on_display() == before and not Run.objects.filter(name="a-later-one").exists()


def test_the_files_that_grow_with_a_battery_are_limited_by_their_values(tmp_path, monkeypatch):
    def opened(draws):
        (tmp_path / "draws.json").write_text(draws)
        return open_bundle(tmp_path).size("draws.json")

    with zipfile.ZipFile(HERE / "bundles" / "0.1.0-example.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.setattr("measurements.bundles.unpacking.MAX_WHOLE", 100_000)
    assert opened(f'"{"A" * 200_000}"') == 200_002
    with pytest.raises(Problem, match="limit of 50,000 values"):
        opened(f"[{'[],' * 30_000}[]]")
