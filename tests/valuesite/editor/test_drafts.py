from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from collection.errors import Problem, Remedy
from collection.models import Ask, Run
from measurements.models import Snapshot
from measurements.release import snapshots
from tests.valuesite import small
from tests.valuesite.editor.pages import stage
from valuesite.editor.models import Job, JobKind
from valuesite.editor.remedies import for_editors
from valuesite.editor.worker import HANDLERS, MOST_TRIES, perform


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "a/b"}, "cannot name a run"),
        ({"name": "old"}, "exists already"),
        ({"kept": []}, "Choose at least one model"),
        ({"cap": "nan"}, "Enter a number"),
        ({"cap": "-1"}, "greater than or equal to 0"),
    ],
)
def test_a_faulty_new_run_is_explained_and_makes_nothing(editor, fields, message):
    small.draft("old", elm=3)
    assert message in editor.send("runs/old/extend/", **{"name": "new", "kept": ["elm"]} | fields)
    assert Run.objects.count() == 1


def test_a_second_click_starts_no_second_job_and_a_missing_worker_is_named(editor):
    small.draft("spring", elm=3)
    editor.post("/admin/runs/spring/check/")
    page = editor.post("/admin/runs/spring/check/", follow=True).text
    assert "being worked on" in page and "No worker is running" in page
    assert Job.objects.count() == 1


def test_progress_is_a_fragment_until_the_job_ends(editor):
    small.draft("spring", elm=3)
    editor.post("/admin/runs/spring/collect/")
    polled = editor.get("/admin/runs/spring/?doing=collect", headers={"HX-Request": "true"})
    assert f"{small.ASKS} of {small.ASKS} asks" in polled.text and "<html" not in polled.text
    assert "HX-Request" in polled["Vary"]
    editor.post("/admin/runs/spring/pause/")
    assert (
        editor.get("/admin/runs/spring/?doing=collect", headers={"HX-Request": "true"})[
            "HX-Refresh"
        ]
        == "true"
    )


def test_a_job_is_left_to_its_worker_until_the_lease_runs_out(editor):
    small.draft("spring", elm=3)
    editor.post("/admin/runs/spring/check/")
    Job.objects.update(started_at=timezone.now(), tries=1)
    perform(Job.objects.get().pk)
    assert Job.objects.open().get().tries == 1

    Job.objects.update(seen_at=timezone.now() - timedelta(hours=1), tries=MOST_TRIES)
    perform(Job.objects.get().pk)
    assert "The worker died 5 times" in editor.read("runs/spring/")


def test_a_fault_in_a_job_is_logged_and_not_shown(editor, monkeypatch, caplog):
    small.draft("spring", elm=3)
    monkeypatch.setitem(HANDLERS, JobKind.CHECK, lambda job: {}["private detail"])
    page = editor.send("runs/spring/check/")
    assert (
        "An unexpected error" in page
        and "private detail" not in page
        and "private detail" in caplog.text
    )


def test_a_draft_is_deleted_after_a_confirmation(editor):
    small.draft("spring", elm=3)
    assert f"{small.ASKS} replies go for good" in editor.read("runs/spring/delete/")
    assert "The draft spring is deleted" in editor.send("runs/spring/delete/")
    assert not Ask.objects.exists()


def test_an_uploaded_bundle_is_checked_and_published_with_its_own_checksum(editor):
    bundle = snapshots.analyse(run := small.draft("theirs", elm=3)).bundle
    run.delete()
    page = editor.send(
        "upload/", kind="bundle", **{"bundle-file": SimpleUploadedFile("x.zip", bundle.archive)}
    )
    assert stage(page) == "passed"
    editor.publish("theirs")
    assert Run.objects.get().snapshot.publication.snapshot.checksum == bundle.checksum
    assert not Job.objects.exclude(upload=None).exists()


def test_an_uploaded_bundle_keeps_its_makers_protocol(editor):
    bundle = snapshots.analyse(run := small.draft("theirs", elm=3)).bundle
    run.delete()
    change = {"date": "2026-03-05", "change": "Ours", "reason": "Ours", "results_seen": "True"}
    editor.send("editor/protocolchange/add/", **change)
    editor.send(
        "upload/", kind="bundle", **{"bundle-file": SimpleUploadedFile("x.zip", bundle.archive)}
    )
    editor.send("editor/protocolchange/add/", **change | {"change": "Ours too"})
    editor.publish("theirs")
    assert Run.objects.get().protocol["changes"] == []
    assert Run.objects.get().snapshot.publication.snapshot.checksum == bundle.checksum


def test_a_migration_marks_the_bundles_that_were_uploaded_before_it(editor):
    bundle = snapshots.analyse(run := small.draft("theirs", elm=3)).bundle
    run.delete()
    editor.send(
        "upload/", kind="bundle", **{"bundle-file": SimpleUploadedFile("x.zip", bundle.archive)}
    )
    snapshots.analyse(small.draft("ours", elm=3))
    Snapshot.objects.update(uploaded=False)
    # PostgreSQL's clock stands still inside a test's transaction.
    Job.objects.update(finished_at=timezone.now())
    import_module("valuesite.editor.migrations.0003_uploaded").mark_uploads(apps, None)
    assert dict(Snapshot.objects.values_list("run__name", "uploaded")) == {
        "theirs": True,
        "ours": False,
    }


def test_every_remedy_has_words_for_the_admin_that_name_no_flag():
    for remedy in Remedy:
        problem = Problem(
            "A {model} said --so.", remedy, run="spring", variable="KEY", column="model"
        )
        cause, fix = for_editors(problem).split("so. ")
        assert cause == "A {model} said --" and fix and "--" not in fix


def test_an_uploaded_table_can_be_previewed_and_not_displayed(editor):
    table = (
        "\ufeffmodel;question;phrasing;order;repeat;reply\r\n"
        f"elm;{small.battery().questions[0].id};1;1;1;B\r\n"
    )
    fields = {"replies-name": "table", "replies-file": SimpleUploadedFile("x.csv", table.encode())}
    page = editor.send("upload/", kind="replies", **fields)
    assert "That costs elm its position" in page
    page = editor.read("runs/table/")
    assert stage(page) == "failing" and "give them a source record" in page
    assert Ask.objects.get(outcome="answered").letter == "B"
    assert editor.get("/admin/preview/table/runs/table/bundle.zip").status_code == 200
    assert "was not published" in editor.publish("table")


@pytest.mark.parametrize(("kind", "message"), [("bundle", "not a zip"), ("replies", "CSV UTF-8")])
def test_a_bad_upload_names_its_fault_and_leaves_no_run(editor, kind, message):
    fields = {
        f"{kind}-name": "bad",
        f"{kind}-file": SimpleUploadedFile("x.csv", b"\xff\xfe\x00nonsense"),
    }
    page = editor.send("upload/", kind=kind, **fields)
    assert "Nothing was imported" in page and message in page
    assert not Run.objects.exists()


def test_an_upload_past_the_limit_is_refused_unread(editor, settings):
    settings.MAX_UPLOAD_BYTES = 1000
    response = editor.post(
        "/admin/upload/", {"kind": "bundle", "bundle-file": SimpleUploadedFile("x", b"0" * 2000)}
    )
    assert response.status_code == 413 and not Job.objects.exists()


def test_the_prompts_to_fill_in_can_be_downloaded(editor):
    assert editor.read("upload/prompts.csv").count("reply with its letter only") == 2 * small.ASKS


def test_every_kind_of_job_has_a_handler():
    assert set(HANDLERS) == set(JobKind)
