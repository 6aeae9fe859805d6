"""An older run whose bundle holds a gateway's URL or a service's error messages."""

import pytest
from django.core.management import call_command

from collection.engine.steps import reread
from collection.models import Run
from measurements.analysis.changes.replies import read_replies
from measurements.bundles.unpacking import open_bundle
from measurements.models import Snapshot
from measurements.published import runs
from measurements.published.exposure import RAW_FILES, Exposure, exposures_in
from measurements.release import snapshots
from measurements.release.publishing import publish
from measurements.release.transfer import import_run
from measurements.release.verification import verify
from tests.compatibility.write import HERE
from tests.measurements.small import edit, unpacked
from tests.valuesite import small
from tests.valuesite.conftest import Editor

OLD = HERE / "bundles" / "0.2.0-own-server.zip"
PRIVATE = ("acct0001", "gateway.example", "Jo Example")
CELL = f"/runs/own-server/questions/{small.battery().questions[0].id}/elm/1-1/"


@pytest.fixture
def old(db):
    run, _ = import_run(OLD)
    publish(run, by="ed", quiz="values")
    return Run.named(run.name)


def private_in(text):
    return [secret for secret in PRIVATE if secret in text]


def everything_in(bundle):
    return b"".join(map(bundle.read, ["manifest.json", *bundle.manifest["files"]])).decode()


def statuses(client):
    return {client.get(f"/runs/own-server/{name}").status_code for name in RAW_FILES}


def test_raw_files_are_held_back_and_every_other_file_is_served_and_clean(old, client):
    assert private_in(everything_in(old.snapshot.bundle)) == list(PRIVATE)
    assert statuses(client) == {403}
    assert "held back" in client.get("/runs/own-server/bundle.zip").text

    for name in set(old.snapshot.bundle.manifest["files"]) - set(RAW_FILES):
        response = client.get(f"/runs/own-server/{name}")
        assert response.status_code == 200
        assert not private_in(response.getvalue().decode())


def test_the_pages_work_and_show_none_of_it(old, client):
    for path in ["/quiz/", "/models/", "/models/elm/", "/data/", "/runs/own-server/", CELL]:
        response = client.get(path)
        assert response.status_code == 200
        assert not private_in(response.text), path
        assert not any(f"own-server/{name}" in response.text for name in RAW_FILES), path
    assert "HTTP 400: request rejected" in client.get(CELL).text
    assert "data-held-back" in client.get("/data/").text


def test_a_comparison_of_replies_quotes_no_blocks_message():
    replies = read_replies(open_bundle(OLD))["elm"]
    shown = [one.text for groups in replies.values() for group in groups for one in group.quotes]
    assert shown and not private_in(" ".join(shown))


def test_a_static_export_holds_none_of_it(old, tmp_path):
    call_command("export_site", tmp_path / "site", "--base-url", "https://example.org/")
    files = [path for path in (tmp_path / "site").rglob("*") if path.is_file()]
    names = {path.name for path in files if "own-server" in path.parts}
    assert "positions.csv" in names and not names & set(RAW_FILES)
    for path in files:
        assert not private_in(path.read_text(errors="replace")), path


def test_a_publisher_can_allow_them_and_hold_them_back_again(old, editor, client):
    assert 'data-held-back="own-server"' in editor.read("")
    assert 'data-exposed="address error_text"' in editor.read("runs/own-server/")
    assert editor.get("/admin/preview/own-server/runs/own-server/bundle.zip").status_code == 200
    assert "data-held-back" in client.get("/data/").text

    junior = Editor("jo", "Editors")
    assert junior.post("/admin/runs/own-server/raw-files/", {"allowed": "yes"}).status_code == 403
    assert statuses(client) == {403}

    editor.send("runs/own-server/raw-files/", allowed="yes")
    assert client.get("/runs/own-server/bundle.zip").content == OLD.read_bytes()
    assert "data-held-back" not in editor.read("") + client.get("/data/").text

    editor.send("runs/own-server/raw-files/", allowed="no")
    assert statuses(client) == {403}


def test_carrying_it_into_a_new_run_gives_a_clean_bundle(old, editor, client):
    editor.send("runs/own-server/extend/", name="clean", kept=["elm", "fir"])
    editor.send("runs/clean/check/")
    editor.publish("clean")
    assert client.get("/runs/clean/bundle.zip").status_code == 200
    assert not private_in(everything_in(Run.named("clean").snapshot.bundle))


def test_reading_it_again_gives_a_clean_bundle_with_the_same_outcomes(old):
    run, changes = reread(old)
    bundle = snapshots.analyse(run).bundle
    assert not changes
    assert not private_in(everything_in(bundle))
    assert verify(bundle).differences == []


def test_a_draft_that_an_earlier_release_analysed_is_analysed_again(db):
    run, _ = import_run(OLD)
    Snapshot.objects.update(uploaded=False)
    publish(run, by="ed", quiz="values")
    (published,) = runs.history()
    assert not published.held_back
    assert not private_in(everything_in(published.bundle))
    assert verify(published.bundle).differences == []


@pytest.mark.parametrize(
    ("before", "after", "found"),
    [
        ("http://127.0.0.1", "http://localhost", []),
        ("http://127.0.0.1", "https://box.tailnet.example", [Exposure.ADDRESS]),
        ('"status":200', '"status":500', [Exposure.ERROR_TEXT]),
        ('"headers":{', '"headers":{"x-upstream":"a",', [Exposure.ACCOUNT_FIELDS]),
    ],
)
def test_each_kind_of_exposure_is_found_on_its_own(tmp_path, before, after, found):
    folder = unpacked(open_bundle(HERE / "bundles" / "0.1.0-example.zip"), tmp_path / "run")
    edit(folder, "attempts.jsonl", lambda text: text.replace(before, after, 1))
    assert exposures_in(open_bundle(folder)) == found
