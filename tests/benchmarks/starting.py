"""A first start and a restart: python -m tests.benchmarks.starting [OTHER].

OTHER is a checkout of release 0.2.0, which is then timed in turn with this one. It needs
django-tasks and django-tasks-db, which may be in a folder on PYTHONPATH.

Times are the processor's, for all of `serve`'s processes, and are read from Linux's /proc. A start
ends when the front page has answered. What the worker does after that is given apart.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

from tests.valuesite.processes import free_port

ROOT = Path(__file__).parents[2]
RESTARTS = 3
GOALS = {"first start": 1 / 3, "restart": 1 / 2}
LONGEST_WAIT = 600
IDLE_SHARE = 0.04


def wait_for(address, server):
    deadline = time.monotonic() + LONGEST_WAIT
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), urlopen(address, timeout=LONGEST_WAIT) as response:
            return response.read()
        time.sleep(0.1)
    sys.exit(f"{address} did not answer.")


def seconds_used(pid):
    """By the process and its children."""
    after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    ticks = sum(int(field) for field in after_name[11:15])
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return ticks / os.sysconf("SC_CLK_TCK") + sum(seconds_used(child) for child in children)


def seconds_when_idle(pid):
    earlier, now = 0, seconds_used(pid)
    while now - earlier > IDLE_SHARE:
        time.sleep(1)
        earlier, now = now, seconds_used(pid)
    return now


def start(checkout, data):
    """Its seconds until the front page, and until every process is idle."""
    port = free_port()
    command = [sys.executable, "manage.py", "serve", "--port", str(port), "--processes", "2"]
    # An installed package has its bytecode.
    environment = os.environ | {
        "VALUESITE_DATA": str(data),
        "DATABASE_URL": "",
        "PYTHONDONTWRITEBYTECODE": "",
    }

    with subprocess.Popen(
        command, cwd=checkout, env=environment, stdout=subprocess.DEVNULL
    ) as server:
        try:
            wait_for(f"http://127.0.0.1:{port}/", server)
            return seconds_used(server.pid), seconds_when_idle(server.pid)
        finally:
            server.terminate()


def measure(checkouts):
    """For each checkout, its seconds by the names in GOALS."""
    starts = {checkout: [] for checkout in checkouts}
    with tempfile.TemporaryDirectory() as name:
        folders = {checkout: Path(name, str(number)) for number, checkout in enumerate(checkouts)}
        for _ in range(1 + RESTARTS):
            for checkout, data in folders.items():
                starts[checkout].append(start(checkout, data))
        sizes = [(data / "valuesite.sqlite3").stat().st_size for data in folders.values()]

    found = []
    for (checkout, (first, *restarts)), size in zip(starts.items(), sizes, strict=True):
        print(f"{checkout}: a database of {size / 1e6:.0f} MB")
        middle = sorted(restarts)[RESTARTS // 2]
        seconds = {}
        for name, (until_served, until_idle) in (("first start", first), ("restart", middle)):
            print(f"  {name}: {until_served:.1f} s, and {until_idle:.1f} s until idle")
            seconds[name] = until_served
        found.append(seconds)
    return found


def main(other=None):
    if other is None:
        measure([ROOT])
        return True

    ours, theirs = measure([ROOT, Path(other)])
    all_met = True
    for name, goal in GOALS.items():
        share = ours[name] / theirs[name]
        met = share <= goal
        print(
            f"goal {'met' if met else 'missed'}: {name} in {share:.2f} of the time, for {goal:.2f}"
        )
        all_met = all_met and met
    return all_met


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
