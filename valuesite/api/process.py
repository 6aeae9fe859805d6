"""Runs a command in a process of its own, and brings back the run's bundle.

That keeps it apart from the caller's event loop, Django settings and database. The other end is
`valuesite.api_process`.
"""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import msgspec
import numpy as np

from collection.errors import Problem
from collection.inputs import licences
from collection.inputs.credit import checked_maker
from measurements.bundles.archive import Bundle
from valuesite.api_task import Task
from valuesite.environment import PACKAGE

Progress = Callable[[str], object]

FLAG = re.compile(r"--[a-z][a-z-]+")
# The flags whose keyword is not simply their name with underscores.
KEYWORDS = {
    "--battery": "items",
    "--column": 'columns={"ours": "yours"}',
    "--model": "models",
    "--no-cap": "no_cap=True",
    "--open-models": "open_models=True",
    "--retry-failed": "retry_failed=True",
    "--unlisted": "unlisted=True",
}


def flags(**options: object) -> list[str]:
    """From keywords. None leaves a flag out, and a list repeats it."""
    found = []
    for keyword, value in options.items():
        flag = "--" + keyword.replace("_", "-")
        if isinstance(value, bool | np.bool_):
            found += [flag] if value else []
        elif isinstance(value, list):
            found += [f"{flag}={each}" for each in value]
        elif value is not None:
            found.append(f"{flag}={value}")
    return found


def credit_flags(maker: str | None, licence: str | None) -> list[str]:
    """A mistyped one is refused here, before any long or paid work."""
    return flags(
        maker=None if maker is None else checked_maker(str(maker)),
        licence=None if licence is None else licences.called(str(licence)).name,
    )


def on_or_off(name: str, value: bool | None) -> list[str]:
    """For a flag that has an opposite."""
    if value is None:
        return []
    return [f"--{name}" if value else f"--no-{name}"]


def show(line: str) -> None:
    print(line, flush=True)


def perform(task: Task, data: Path, progress: Progress) -> None:
    """`data` is the command's data folder. Raises Problem with the command's own message."""
    with subprocess.Popen(
        # -P keeps the caller's own modules, in the working folder, from standing in for ours.
        [sys.executable, "-P", "-u", "-m", "valuesite.api_process", msgspec.json.encode(task)],
        env=_environment(data),
        stdin=subprocess.PIPE,  # it closes when this process ends, however that happens
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,  # so that an interrupt reaches it once, through this process
    ) as child:
        _relay(child, progress)

    if task.problem_file.exists():
        raise Problem(_with_keywords(task.problem_file.read_text(encoding="utf-8")))
    if child.returncode:
        raise Problem(
            f"{task.command} ended unexpectedly, with the status {child.returncode}. "
            "If no cause is shown above, the machine may have run out of memory."
        )


def bundle_from(task: Task) -> Bundle:
    return Bundle(task.bundle_file.read_bytes())


def _environment(data: Path) -> dict[str, str]:
    """The caller's, for its keys and proxies, without what would lead to another database."""
    paths = [str(PACKAGE.parent), os.environ.get("PYTHONPATH", "")]
    return os.environ | {
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "valuesite.settings",
        "PYTHONIOENCODING": "utf-8",
        "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        "VALUESITE_DATA": str(data),
    }


def _relay(child: "subprocess.Popen[str]", progress: Progress) -> None:
    """Shows the child's lines until it ends. An interrupt is passed on, and raised afterwards."""
    assert child.stdout
    interrupt = None
    while True:
        try:
            for line in child.stdout:
                progress(line.rstrip("\n"))
            child.wait()
            break
        except KeyboardInterrupt as caught:
            interrupt = caught
            child.send_signal(signal.SIGINT)

    if interrupt:
        raise interrupt


def _with_keywords(message: str) -> str:
    """A command's message names flags, and the caller has keywords."""
    hints = []
    for flag in dict.fromkeys(FLAG.findall(message)):
        keyword = KEYWORDS.get(flag, flag.removeprefix("--").replace("-", "_"))
        hints.append(f"{flag} is {keyword}")
    return f"{message}\nIn Python, {', and '.join(hints)}." if hints else message
