"""When comparisons are worked out, what they read, and what is kept of them."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from measurements.models import Snapshot
from measurements.pages.history import comparing
from measurements.pages.history.addresses import comparison_addresses, history_addresses
from measurements.pages.serving import rendered
from measurements.published import contents, runs
from measurements.published.history import comparisons, extracts, store
from measurements.published.history.comparisons import RunPair
from measurements.published.history.timelines import surveys
from measurements.release import snapshots
from measurements.release.history import prepare_history
from measurements.release.publishing import publish, withdraw
from tests.measurements.pages.history.runs import FIRST, at, draft, marked, published

pytestmark = pytest.mark.django_db


@pytest.fixture
def compared(monkeypatch):
    """The two runs' names, for each comparison that is worked out."""
    calls = []
    compare = comparisons.compare

    def counted(before, after, pairs):
        calls.append((before.name, after.name))
        return compare(before, after, pairs)

    monkeypatch.setattr(comparisons, "compare", counted)
    return calls


def as_a_new_process_without_bundles(monkeypatch):
    extracts.forget()
    rendered.clear()
    runs.history()
    monkeypatch.setattr(contents, "load", lambda checksum: pytest.fail("A bundle was opened."))


def test_publishing_and_withdrawing_work_out_the_successive_comparisons(
    client, compared, monkeypatch, django_capture_on_commit_callbacks
):
    made = []
    for name, end in (("a", -1), ("b", 1), ("c", 1), ("d", -1)):
        with django_capture_on_commit_callbacks(execute=True):
            made.append(published(name, {"old": at(end)}))
    with django_capture_on_commit_callbacks(execute=True):
        withdraw(made[2], "A fault.", by="test")
    assert ("b", "d") in compared and len(set(compared)) == len(compared)

    compared.clear()
    as_a_new_process_without_bundles(monkeypatch)
    for address in history_addresses() + comparison_addresses():
        assert client.get(address).status_code == 200
    assert compared == [("a", "d")]  # one model's first measurement against its latest


def test_a_fault_in_comparing_does_not_stop_publishing(
    monkeypatch, caplog, django_capture_on_commit_callbacks
):
    published("first", {"old": at(-1)})
    monkeypatch.setattr(comparisons, "compare", lambda *given: 1 / 0)
    with django_capture_on_commit_callbacks(execute=True):
        publish(draft("second", {"old": at(1)}), by="test", quiz="two")
    assert runs.history()[0].name == "second" and "division by zero" in caplog.text


def test_preparing_drops_what_an_earlier_release_and_deleted_drafts_left(
    three_runs, settings, compared
):
    pilot = draft("pilot", {"old": at(1)})
    snapshot = snapshots.prepare(pilot)
    assert RunPair.of(runs.history()[0], runs.preview(snapshot)).summary.pairs
    pilot.delete()
    (settings.DATA / "comparisons" / "0a1b.djcache").write_bytes(b"a summary of release 0.2.0")

    prepare_history()
    assert list((settings.DATA / "comparisons").iterdir()) == [store.folder()]
    kept = {path.name for path in extracts.runs_folder().iterdir()}
    assert kept == set(Snapshot.objects.values_list("checksum", flat=True))
    assert {("first", "second"), ("second", "third"), ("third", "third")} <= set(compared)


def test_a_readers_comparison_reads_its_two_models_alone(client, three_runs, monkeypatch):
    prepare_history()
    as_a_new_process_without_bundles(monkeypatch)
    opened = []
    read = store.Stored.read
    monkeypatch.setattr(store.Stored, "read", lambda file: opened.append(file.path) or read(file))

    page = client.get("/changes/third/second/old/new/")
    assert marked(page, "move") == [f"new {FIRST.slug}"]
    kinds = [path.name.partition("-")[0] for path in opened]
    assert (kinds.count("answers"), kinds.count("replies")) == (2, 2)


def test_comparisons_are_made_once_and_one_at_a_time(three_runs, monkeypatch):
    prepare_history()
    third, second, first = surveys()
    started, running = [], []
    compare = comparisons.compare

    def slow(*given):
        running.append(given)
        started.append(len(running))
        time.sleep(0.1)
        found = compare(*given)
        running.pop()
        return found

    monkeypatch.setattr(comparisons, "compare", slow)
    asked = [RunPair(third, first), RunPair(third, second)] * 3
    with ThreadPoolExecutor(len(asked)) as threads:
        found = list(threads.map(RunPair.comparison, asked))
    assert started == [1, 1]
    assert found == found[:2] * 3


def test_a_reader_who_would_wait_long_is_asked_to_come_back(client, three_runs, monkeypatch):
    prepare_history()
    monkeypatch.setattr(comparing, "WAIT_SECONDS", 0)
    with store.one_at_a_time("comparing"):
        busy = client.get("/changes/third/first/")
        assert client.get("/changes/second/third/").status_code == 200
    assert (busy.status_code, busy["Cache-Control"]) == (503, "no-store") and marked(busy, "busy")
    assert client.get("/changes/third/first/").status_code == 200


def test_readers_comparisons_are_bounded_and_do_not_push_out_the_history(
    client, three_runs, monkeypatch, compared
):
    prepare_history()
    monkeypatch.setattr(comparisons, "COMPARISONS_KEPT", 1)
    client.get("/changes/third/first/")
    assert len(list((store.folder() / "comparisons").iterdir())) == 1

    compared.clear()
    assert client.get("/history/").status_code == 200
    assert compared == []


def test_comparisons_are_kept_from_crawlers(client, three_runs):
    assert "Disallow: /changes/\n" in client.get("/robots.txt").text
    for rest in ("", "old/", "old/old/", "changes.csv"):
        assert "noindex" in client.get(f"/changes/third/first/{rest}")["X-Robots-Tag"]


@pytest.mark.parametrize("fault", ["cut short", "not a folder"])
def test_damaged_or_unwritable_files_cost_no_page(client, three_runs, fault):
    addresses = ["/history/", "/changes/second/third/old/"]
    before = [client.get(address).text for address in addresses]

    if fault == "cut short":
        for path in store.folder().rglob("*"):
            if path.is_file():
                path.write_bytes(path.read_bytes()[:20])
    else:
        shutil.rmtree(store.folder())
        store.folder().write_bytes(b"")
    extracts.forget()
    rendered.clear()
    assert [client.get(address).text for address in addresses] == before
