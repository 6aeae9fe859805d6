"""What an export promises beyond its pages, which tests/browser/test_export.py visits."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from collection.errors import Problem
from valuesite.export import site
from valuesite.export.addresses import Base

pytestmark = pytest.mark.django_db

BASE = Base.parse("https://example.org/quiz/")


def test_the_admin_offers_the_site_as_a_zip(editor, settings, tmp_path):
    settings.DATA = tmp_path
    assert "not the address of a folder" in editor.send("export/", base_url="example.org/quiz")
    assert "Download the zip" in editor.send("export/", base_url="https://example.org/quiz")
    with ZipFile(BytesIO(editor.get("/admin/export/site.zip").getvalue())) as archive:
        assert b'href="/quiz/static/site/site.css"' in archive.read("index.html")
        assert {"_headers", "nginx.conf", "Caddyfile"} <= set(archive.namelist())
        assert not [name for name in archive.namelist() if "admin" in name]


def test_an_interrupted_export_leaves_the_last_one_and_its_owners_files(tmp_path, monkeypatch):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    def interrupt(views):
        raise KeyboardInterrupt

    site.export_site(folder := tmp_path / "site", BASE)
    (folder / "CNAME").write_text("example.org")
    before = files()
    monkeypatch.setattr(site, "REPORT_EVERY", 5)
    with pytest.raises(KeyboardInterrupt):
        site.export_site(folder, Base.parse("/other/"), interrupt)
    assert files() == before
    site.export_site(folder, Base.parse("/other/"))
    assert (folder / "CNAME").exists() and "/other/" in (folder / "index.html").read_text()


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(Problem, match="not an earlier export"):
        site.export_site(tmp_path, BASE)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]
