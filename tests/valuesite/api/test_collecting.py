"""Collecting from Python, against a scripted gateway."""

import signal
import subprocess
import sys
import threading
import time

import pytest

from tests.browser.site import ROOT
from tests.valuesite.api import tables
from valuesite.api import Problem, collect

PRICED = [{"name": "scripted", "price": {"input": 1, "output": 1}}]
ASKS = 6 * 2 * 4


def test_paid_asks_need_a_cap_and_a_dry_run_sends_none(gateway, tmp_path):
    where = {"gateway": gateway.url, "folder": tmp_path, "roster": PRICED}
    with pytest.raises(Problem, match="--max-cost is max_cost"):
        collect(tables.items(), **where)

    said = []
    assert collect(tables.items(), dry_run=True, progress=said.append, **where) is None
    assert any(line.startswith("scripted") and str(ASKS) in line for line in said)
    assert gateway.asked == []


def test_it_resumes_after_an_interrupt_and_asks_nothing_twice(gateway, tmp_path):
    said = []
    heard = threading.Event()

    def progress(line):
        said.append(line)
        if line.startswith("Waiting for the replies"):
            heard.set()

    def script(request):
        if request.number == 10:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            heard.wait(30)
        return "B"

    def call():
        options = {"roster": PRICED, "max_cost": 1, "concurrency": 1, "progress": progress}
        options |= {"maker": "The Town Paper", "licence": "cc0"}
        return collect(tables.items(), "scripted", gateway=gateway.url, folder=tmp_path, **options)

    gateway.script = script
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        signal.signal(signal.SIGINT, before)
    assert 10 <= len(gateway.asked) < ASKS

    run = call()
    assert len(gateway.asked) == ASKS
    assert any(line.startswith(f"{ASKS} of {ASKS} asks") for line in said)
    assert list(run.table("asks").letter) == ["B"] * ASKS
    assert run.verify() == []
    assert (run.credit.maker, run.credit.licence) == ("The Town Paper", "CC0 1.0")


def test_it_stops_asking_when_its_caller_is_killed(gateway, tmp_path):
    scratch = tmp_path / "temporary"
    scratch.mkdir()
    call = f"collect(models='scripted', gateway='{gateway.url}', folder='work', concurrency=1)"

    def script(request):
        if request.number == 3:
            caller.kill()
            caller.wait()
            time.sleep(0.5)
        return "B"

    gateway.script = script
    with subprocess.Popen(
        [sys.executable, "-c", f"from valuesite.api import collect; {call}"],
        cwd=tmp_path,
        env={"PYTHONPATH": str(ROOT), "TMPDIR": str(scratch)},
    ) as caller:
        assert caller.wait() == -signal.SIGKILL

    # The last thing that it does is to clear its temporary folder away.
    deadline = time.monotonic() + 60
    while any(scratch.iterdir()) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(scratch.iterdir())
    assert len(gateway.asked) < 20
