"""What an export holds. tests/browser/test_export.py visits its pages."""

import json
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.urls import get_resolver

from collection.errors import Problem
from collection.models import Ask
from measurements.release.publishing import display
from tests.quiz.runs import MARKUP, on_stop, put_on_display, small, small_bundle, snapshot_of
from tests.valuesite.exported import broken, links_in
from valuesite.export import documents, downloads, routes
from valuesite.export.addresses import Base
from valuesite.export.site import export_site

pytestmark = pytest.mark.django_db

SITE = "https://example.org/quiz/"
BASE = Base.parse(SITE)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "quiz"


def page(folder, path):
    return documents.parse((folder / path / "index.html").read_bytes())


def test_every_public_route_is_held_or_left_out_by_name():
    def names(patterns):
        for pattern in patterns:
            if hasattr(pattern, "url_patterns"):
                yield from names(pattern.url_patterns)
            else:
                yield pattern.name or str(pattern.pattern)

    public = set(names(get_resolver("valuesite.public").url_patterns))
    assert public == routes.PAGES | routes.CELLS | routes.DOWNLOADS | routes.LEFT_OUT


def test_a_question_of_the_run_on_display_has_one_page_with_every_reply(folder, tmp_path):
    def wordy(ask):
        return f"{on_stop(3)(ask)}\n\n{MARKUP} ¿{ask.repeat}?"

    put_on_display(small("twins"))
    bundle = small_bundle("wordy", {"Elm": wordy, "Fir": on_stop(8)})
    (tmp_path / "wordy.zip").write_bytes(bundle.archive)
    call_command("import_run", tmp_path / "wordy.zip", stdout=StringIO())
    call_command("publish", "wordy", stdout=StringIO())
    report = export_site(folder, BASE)

    question = bundle.battery.questions[0].id
    replies = page(folder, f"runs/wordy/questions/{question}/replies")
    asked = Ask.objects.filter(run__name="wordy", question=question)
    shown = [reply.text_content().strip() for reply in replies.xpath("//*[@data-reply]")]
    assert MARKUP in shown[0]
    assert sorted(shown) == sorted(ask.reply for ask in asked)
    assert not replies.xpath("//main//img")

    links = page(folder, f"questions/{question}").xpath("//a[contains(@href, '/replies/#')]/@href")
    assert {link.partition("#")[2] for link in links} == set(replies.xpath("//section/@id"))

    earlier = page(folder, f"runs/twins/questions/{question}")
    assert "/quiz/needs-server/" in earlier.xpath("//a/@href")
    assert not list(folder.glob("runs/twins/questions/*/*/"))

    assert broken(links_in(folder, SITE), tmp_path) == []
    assert report.cautions == []
    assert report.files == sum(path.is_file() for path in folder.rglob("*"))


def test_a_run_has_its_tables_and_its_bundle_but_for_a_table_that_is_too_large(folder, monkeypatch):
    put_on_display(bundle := small("twins"))
    monkeypatch.setattr(downloads, "LARGEST", bundle.size("asks.csv") - 1)
    export_site(folder, BASE)

    files = folder / "runs" / "twins"
    assert (files / "bundle.zip").read_bytes() == bundle.archive
    assert (files / "positions.csv").read_bytes() == bundle.read("positions.csv")
    assert not (files / "asks.csv").exists()
    assert not list(files.glob("*.jsonl"))
    assert broken(links_in(folder, SITE), folder.parent) == []

    explanation = page(folder, "needs-server")
    assert explanation.findtext(".//h1") == "That needs the site’s server"
    assert explanation.xpath("//main//a/@href") == ["/quiz/runs/twins/bundle.zip"]


def test_one_quiz_is_exported_without_a_trace_of_the_others(folder, client):
    put_on_display(small("twins"))
    display(snapshot_of(small("forced")), by="test", quiz="pressure")
    call_command("export_site", folder, "--base-url", SITE, "--quiz", "pressure", stdout=StringIO())

    assert (folder / "embed" / "pressure" / "index.html").exists()
    assert (folder / "result" / "forced.json").exists()
    for path in folder.rglob("*"):
        assert "twins" not in path.name
        assert path.is_dir() or b"Castor" not in path.read_bytes(), path
    assert list(json.loads((folder / "export.json").read_text())["runs"]) == ["forced"]
    assert broken(links_in(folder, SITE), folder.parent) == []

    assert "Castor" in client.get("/models/").text


def test_an_unknown_quiz_is_refused_with_the_known_ones(folder):
    put_on_display(small("twins"))
    with pytest.raises(Problem, match=r"named 'valeus' .* The site has: values\."):
        export_site(folder, BASE, quizzes=["valeus"])
    assert not folder.exists()


def test_without_a_host_links_are_paths(folder):
    export_site(folder, Base.parse("/"))
    for path in folder.rglob("*.*"):
        assert b"unnamed.invalid" not in path.read_bytes(), path
    assert broken(links_in(folder, "/"), folder) == []


def test_the_admin_offers_the_site_as_a_zip(editor, settings, tmp_path):
    settings.DATA = tmp_path
    put_on_display(small("twins"))
    display(snapshot_of(small("forced")), by="test", quiz="pressure")

    assert "not the address of a folder" in editor.send("export/", base_url="example.org/quiz")
    assert "Download the zip" in editor.send("export/", base_url=SITE, quizzes=["pressure"])

    with ZipFile(BytesIO(editor.get("/admin/export/site.zip").getvalue())) as archive:
        names = set(archive.namelist())
        assert b'href="/quiz/static/site/site.css"' in archive.read("index.html")
    assert {"_headers", "nginx.conf", "Caddyfile", "result/forced.json"} <= names
    assert not [name for name in names if "admin" in name or "twins" in name]


def test_a_page_loses_its_margins_but_no_reply_does():
    reply = "Yes.\n\n    Because."
    markup = f"<p>\n\n   One\n  <b>two</b>\n\n  </p><pre>{reply}</pre><p>\n  Bell \x07</p>"
    written = documents.serialise(documents.parse(markup.encode())).decode()
    assert f"<p>\nOne\n<b>two</b>\n</p><pre>{reply}</pre>" in written
    assert "Bell" in written
