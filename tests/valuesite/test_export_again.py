"""Exporting into a folder that holds an earlier export, and its owner's files."""

import json
from pathlib import Path

import pytest

from collection.errors import Problem
from tests.quiz.runs import put_on_display, small
from valuesite.export.addresses import Base
from valuesite.export.site import export_site

pytestmark = pytest.mark.django_db

BASE = Base.parse("https://example.org/quiz/")
OWNERS = [
    "CNAME",
    ".git/config",
    "about/index.html",
    "models/about/index.html",
    "packs/readme.txt",
    "result/mine.json",
    "runs/old/notes.csv",
    "runs/old/models/elm/photo.png",
    "static/site/ours.css",
]


def old_page(path):
    """How release 0.2.0 began a page."""
    return (
        '<!doctype html>\n<html lang="en-gb">\n<head>\n<meta charset="utf-8">\n'
        '<meta http-equiv="Content-Security-Policy" content="default-src \'self\'">\n'
        f'<meta property="og:url" content="https://example.org/quiz{path}">\n'
    )


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def fresh(tmp_path):
    """What an export into a new folder holds."""
    export_site(tmp_path / "fresh", BASE)
    return contents(tmp_path / "fresh")


def test_the_owners_files_stay_at_any_depth_and_stale_ones_go(folder, fresh):
    export_site(folder, Base.parse("/other/"))
    record = json.loads((folder / "export.json").read_text())
    stale = ["runs/old/bundle.zip", "runs/old/models/elm/index.html", "runs/older/bundle.zip"]
    write(folder, dict.fromkeys(stale, "stale"))
    write(folder, {"export.json": json.dumps(record | {"files": record["files"] + stale})})
    write(folder, dict.fromkeys(OWNERS, "mine"))
    (folder / "static" / "empty").mkdir()

    for _ in range(2):
        export_site(folder, BASE)
        assert contents(folder) == fresh | dict.fromkeys(OWNERS, b"mine")
    assert (folder / "static" / "empty").is_dir()
    assert not (folder / "runs" / "older").exists()


def test_over_an_export_of_release_0_2_0_its_files_go_and_the_owners_stay(folder, fresh):
    old = {
        "index.html": old_page("/"),
        "questions/tax/elm/1-1/index.html": old_page("/questions/tax/elm/1-1/"),
        "runs/old/models/elm/index.html": old_page("/runs/old/models/elm/"),
        "runs/old/manifest.json": json.dumps({"files": {"asks.csv": "", "attempts.jsonl": ""}}),
        "runs/old/asks.csv": "",
        "runs/old/attempts.jsonl.gz": "",
        "runs/old/bundle.zip": "",
        "changes/old/old/elm/fir/changes.csv": "",
        "es/result/old.json": "",
        "packs/2047.bin": "",
        "static/export/requests.js": "",
        "static/site/site.css": "",
        "_redirects": "",
    }
    top_names = sorted({name.partition("/")[0] for name in old} | {"models", "result"})
    record = {"base_url": str(BASE), "runs": {"old": "0" * 64}, "written": top_names}
    owners = dict.fromkeys(OWNERS, "mine") | {"questions/copied/index.html": old_page("/")}
    write(folder, old | owners | {"export.json": json.dumps(record)})

    export_site(folder, BASE)
    assert contents(folder) == fresh | {name: text.encode() for name, text in owners.items()}


@pytest.mark.parametrize("name", ["runs/twins/bundle.zip", "runs/twins"])
def test_an_owners_file_in_the_way_is_named_and_nothing_changes(folder, name):
    export_site(folder, BASE)
    write(folder, {name: "mine"})
    before = contents(folder)

    put_on_display(small("twins"))
    with pytest.raises(Problem, match=f"needs the name of .*{name},"):
        export_site(folder, BASE)
    assert contents(folder) == before


def test_a_record_cannot_delete_a_file_outside_the_folder(folder, tmp_path):
    write(tmp_path, {"elsewhere/thesis.txt": "mine"})
    names = ["../elsewhere/thesis.txt", "link/thesis.txt", str(tmp_path / "elsewhere/thesis.txt")]
    write(folder, {"export.json": json.dumps({"base_url": "/", "runs": {}, "files": names})})
    (folder / "link").symlink_to(tmp_path / "elsewhere")

    export_site(folder, BASE)
    assert (folder / "link" / "thesis.txt").read_text() == "mine"


def test_an_export_stopped_while_rendering_changes_nothing(folder, tmp_path):
    def interrupt(pages):
        if pages == 5:
            raise KeyboardInterrupt

    export_site(folder, BASE)
    before = contents(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        export_site(folder, Base.parse("/other/"), interrupt)
    assert contents(tmp_path) == before


def test_an_export_stopped_while_moving_its_files_is_mended_by_the_next(folder, fresh, monkeypatch):
    move = Path.replace

    def interrupt(path, target):
        if path.name == "robots.txt":
            raise KeyboardInterrupt
        return move(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupt)
        export_site(folder, Base.parse("/other/"))

    export_site(folder, BASE)
    assert contents(folder) == fresh


@pytest.mark.parametrize("name", ["thesis.txt", "export.json"])
def test_a_folder_of_other_files_is_left_alone(folder, name):
    write(folder, {name: "{}"})
    with pytest.raises(Problem, match="not an earlier export"):
        export_site(folder, BASE)
    assert contents(folder) == {name: b"{}"}
