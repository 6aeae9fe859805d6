import signal
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from collection import commands
from valuesite.editor.worker import Worker


class Command(commands.Command):
    help = "Does the jobs that editors start from the admin. Several may run at once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--parent", type=int, help=SUPPRESS)

    def handle(self, *, parent: int | None, **options: Any) -> None:
        worker = Worker(parent)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: worker.stop())
        if not parent:
            self.stderr.write("Waiting for jobs from the admin (Ctrl-C stops it).", str)
        worker.run()
