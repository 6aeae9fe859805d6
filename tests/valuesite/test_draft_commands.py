import datetime
import io
import sys

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from collection.models import Ask, Run
from tests.collection.runs.test_real_tables import Importer, answered_once
from valuesite.editor.models import Job, JobKind


def said(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


@pytest.fixture
def draft(db, tmp_path):
    Importer(tmp_path).rows(answered_once()[1:])
    Run.objects.update(created_at=datetime.datetime(2026, 3, 1, 12, tzinfo=datetime.UTC))
    return Run.objects.get()


def test_a_draft_is_listed_until_it_is_deleted(draft):
    assert said("list_drafts") == "run: survey, imported 2026-03-01, 1 model, 14 of 15 asks done\n"
    assert "The draft run is deleted." in said("delete_draft", "run", "--yes")
    assert said("list_drafts") == "There are no drafts.\n" and not Ask.objects.exists()


def test_deleting_takes_a_yes(draft, monkeypatch):
    def delete(typed, at_terminal):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        sys.stdin.isatty = lambda: at_terminal
        said("delete_draft", "run")

    for typed, at_terminal in [("y\n", False), ("\n", True), ("", True)]:
        with pytest.raises(CommandError, match="Nothing was deleted"):
            delete(typed, at_terminal)
    delete("y\n", at_terminal=True)
    assert not Run.objects.exists()


def test_a_published_run_is_neither_listed_nor_deleted(draft):
    Run.objects.update(frozen=True)
    assert said("list_drafts") == "There are no drafts.\n"
    with pytest.raises(CommandError, match="has been published"):
        said("delete_draft", "run", "--yes")


def test_a_draft_with_a_job_stays(draft):
    Job.objects.create(kind=JobKind.CHECK, run=draft)
    with pytest.raises(CommandError):
        said("delete_draft", "run", "--yes")
    assert Run.objects.exists()


def test_a_draft_that_a_terminal_is_collecting_stays(draft):
    Ask.objects.update(leased_until=timezone.now() + datetime.timedelta(minutes=1))
    with pytest.raises(CommandError, match="is being collected"):
        said("delete_draft", "run", "--yes")
