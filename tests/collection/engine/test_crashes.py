"""Real processes, really killed. They share the test database, whichever kind it is."""

import os
import signal
import subprocess
import sys
import threading
from collections import Counter
from urllib.parse import quote

import pytest
from django.conf import settings
from django.db import connection

from collection.designs import shipped
from collection.engine.ledger import Ledger, Result
from collection.inputs.roster import RosterEntry
from collection.models import Ask, Attempt, Run
from collection.runs.opening import open_run
from collection.runs.planning import add_models, create_run
from tests.scripted import WHEN, tiny_battery

MODELS = ["m", "n", "o", "p"]
ASKS = 48 * len(MODELS)
LANES = 4


def database_url():
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}?timeout=20&transaction_mode=IMMEDIATE"
    login = f"{db['USER']}:{quote(db['PASSWORD'])}"
    return f"postgres://{login}@{quote(db['HOST'], safe='')}:{db['PORT']}/{db['NAME']}"


@pytest.fixture
def start(transactional_db, gateway):
    processes = []

    def run(*flags):
        command = [
            sys.executable,
            "manage.py",
            "collect",
            "run",
            "--gateway",
            gateway.url,
            f"--concurrency={LANES}",
            "--open-models",
        ]
        command += [
            f"--battery={settings.FIXTURES}/examples/battery.yaml",
            *(f"--model={m}" for m in MODELS),
            *flags,
        ]
        environment = os.environ | {
            "DATABASE_URL": database_url(),
            "DJANGO_SETTINGS_MODULE": "valuesite.settings",
        }
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        processes.append(subprocess.Popen(command, cwd=settings.ASSETS, env=environment, **output))
        return processes[-1]

    yield run
    for process in processes:
        process.kill()
        process.communicate()


def finish(process):
    printed = process.communicate(timeout=120)[0]
    return process.returncode, printed


def hold_at(gateway, number):
    """From that request on, replies wait until the second event is set."""
    reached, released = threading.Event(), threading.Event()

    def script(request):
        if request.number >= number:
            reached.set()
            released.wait(120)
        return f"A. Request {request.number}"

    gateway.script = script
    return reached, released


def assert_each_ask_recorded_once():
    assert Counter(Ask.objects.values_list("outcome", flat=True)) == {"answered": ASKS}
    assert (
        Attempt.objects.filter(kind="reply").count()
        == len(set(Ask.objects.values_list("reply")))
        == ASKS
    )


def test_after_kill_9_the_same_command_repeats_only_what_was_uncommitted(start, gateway):
    reached, released = hold_at(gateway, 60)
    process = start()
    assert reached.wait(120)
    process.kill()
    process.wait()
    released.set()
    stored = set(Attempt.objects.values_list("ask", "body"))
    assert finish(start())[0] == 0
    assert_each_ask_recorded_once()
    assert stored < set(Attempt.objects.values_list("ask", "body"))
    assert len(stored) >= 60 - 2 * LANES
    assert len(gateway.asked) <= ASKS + 2 * LANES


def test_ctrl_c_keeps_the_replies_in_flight_and_frees_the_rest(start, gateway):
    reached, released = hold_at(gateway, 60)
    process = start()
    assert reached.wait(120)
    process.send_signal(signal.SIGINT)
    released.set()
    code, printed = finish(process)
    assert (code, "Traceback" in printed, "run the same command again" in printed) == (
        1,
        False,
        True,
    )
    assert not Ask.objects.exclude(leased_by="").exists()
    assert finish(start())[0] == 0
    assert len(gateway.asked) == ASKS


def test_a_second_ctrl_c_gives_up_a_reply_that_never_comes(start, gateway):
    reached, released = hold_at(gateway, 1)
    process = start()
    assert reached.wait(120)
    process.send_signal(signal.SIGINT)
    assert any("Press Ctrl-C again" in line for line in process.stdout)
    process.send_signal(signal.SIGINT)
    assert finish(process)[0] == 1
    released.set()
    assert set(Ask.objects.values_list("outcome", flat=True)) == {None}
    assert Attempt.objects.filter(kind="fault").count() == len(gateway.asked)


def test_workers_share_a_run_and_take_over_from_a_killed_one(start, gateway):
    all_busy, released = threading.Event(), threading.Event()

    def script(request):
        if gateway.in_flight > LANES:  # more than one worker can have
            all_busy.set()
        released.wait(120)
        return f"A. Request {request.number}"

    # Enough asks that no worker can claim them all.
    gateway.script = script
    battery = f"--battery={settings.FIXTURES}/battery.yaml"
    run = create_run("run", shipped.battery(), shipped.protocol())
    add_models(run, [RosterEntry(name="m")])
    Ask.objects.filter(
        pk__in=list(Ask.objects.order_by("pk").values_list("pk", flat=True)[ASKS:])
    ).delete()
    for name in MODELS[1:]:
        run.members.create(name=name, slug=name)
    doomed, survivor = start(battery), start(battery)
    assert all_busy.wait(120)
    doomed.kill()
    released.set()
    assert finish(survivor)[0] == 0
    assert_each_ask_recorded_once()
    assert ASKS < len(gateway.asked) <= ASKS + LANES


def test_workers_that_start_together_plan_one_run_and_repeat_nothing(start, gateway):
    gateway.script = lambda request: f"A. Request {request.number}"
    results = [finish(process) for process in [start(), start(), start()]]
    assert [code for code, _ in results] == [0, 0, 0], results
    assert_each_ask_recorded_once()
    assert (Run.objects.count(), len(gateway.asked)) == (1, ASKS)


def test_a_worker_joins_a_run_that_appears_while_it_prepares_its_own(db, monkeypatch):
    protocol = shipped.protocol()

    def overtaken():
        if not Run.objects.exists():
            create_run("run", shipped.battery(), protocol)
        return protocol

    monkeypatch.setattr(shipped, "protocol", overtaken)
    assert open_run("run") == Run.objects.get()


def test_a_stalled_workers_late_reply_is_kept_but_not_counted(db):
    run = create_run("run", tiny_battery(), shipped.protocol())
    [member] = add_models(run, [RosterEntry(name="m")])
    [ask] = Ledger(run).claim(member, 1)
    for body in ("first", "late"):
        attempt = Attempt(
            ask=ask, kind="reply", request={}, body=body, started_at=WHEN, duration_ms=1
        )
        Ledger(run).record([Result(attempt)])
    assert dict(ask.attempts.values_list("body", "kind")) == {"first": "reply", "late": "spare"}
