"""The process in which `valuesite.api` runs a command. Its one argument is the task, as JSON."""

import os
import shutil
import signal
import sys
import threading
from io import StringIO

import django
import msgspec
from django.conf import settings
from django.core.management import CommandError, call_command, get_commands, load_command_class

from valuesite.api_task import Task
from valuesite.environment import make_folder


def main() -> None:
    task = msgspec.json.decode(sys.argv[1], type=Task)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has it ignored
    caller_is_gone = threading.Event()
    threading.Thread(target=_stop_with_caller, args=[caller_is_gone], daemon=True).start()

    try:
        _perform(task)
    except CommandError as error:
        task.problem_file.write_text(str(error), encoding="utf-8", errors="replace")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        if caller_is_gone.is_set():
            shutil.rmtree(task.scratch, ignore_errors=True)


def _perform(task: Task) -> None:
    django.setup()
    try:
        make_folder(settings.DATA)
    except OSError as error:
        raise CommandError(
            f"The folder {settings.DATA} cannot be made: {error.strerror}."
        ) from error

    files = [task.file] if task.file else []
    _call(task.command, *task.flags, "--", task.run, *files)

    if task.wants_bundle:
        print("Analysing.")
        unshown = StringIO()  # it names every file, in a folder that the caller never sees
        arguments = [*task.credit_flags, "--", task.run, str(task.bundle_file)]
        _call("export_run", *arguments, stdout=unshown, stderr=unshown)


def _call(name: str, *arguments: str, **streams: StringIO) -> None:
    command = load_command_class(get_commands()[name], name)
    command.suggests_commands = False  # type: ignore[attr-defined]
    call_command(command, *arguments, **streams)


def _stop_with_caller(caller_is_gone: threading.Event) -> None:
    """After a notebook's kernel is killed, nothing may go on spending out of sight."""
    os.read(sys.stdin.fileno(), 1)  # nothing is ever written, so it returns when the pipe closes
    caller_is_gone.set()

    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
    os.dup2(nowhere, sys.stderr.fileno())
    os.kill(os.getpid(), signal.SIGINT)


if __name__ == "__main__":
    main()
