from argparse import ArgumentParser
from typing import Any

from collection import commands
from collection.models import Run
from measurements.management import operator
from measurements.release.publishing import publish


class Command(commands.Command):
    help = "Analyses a run, runs the publishing checks, and puts it on display."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run")
        parser.add_argument(
            "--quiz",
            metavar="SLUG",
            help="show a survey at /quiz/SLUG/; without it, as the quiz on the eleven dimensions",
        )

    def handle(self, run: str, **options: Any) -> None:
        quiz = options.get("quiz")
        snapshot = publish(
            Run.named(run), by=operator(), progress=self.stderr.write, quiz=quiz
        ).snapshot
        for check in snapshot.checks:
            self.stdout.write(f"Passed: {check.title}")
        self.stdout.write(
            f"'{run}' is on display. The SHA-256 of its manifest is {snapshot.checksum}."
        )
        if quiz:
            self.stdout.write(
                f"The quiz is at /quiz/{quiz}/. Set its title in the admin's Quizzes."
            )
