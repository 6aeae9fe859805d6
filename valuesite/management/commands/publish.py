from argparse import ArgumentParser
from typing import Any

from collection import commands
from collection.models import Run
from measurements.analysis.citation import made_by
from measurements.bundles.credit import credit_of_bundle
from measurements.management import operator
from measurements.management.credit_flags import add_credit_flags
from measurements.models import VALUES
from measurements.release import quizzes
from measurements.release.credit import choose_credit
from measurements.release.publishing import publish
from valuesite.editor.workflow import consequences
from valuesite.editor.workflow.changes import bring_up_to_date


class Command(commands.Command):
    help = "Analyses a run, runs the publishing checks, and puts it on display."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run")
        parser.add_argument(
            "--quiz",
            metavar="SLUG",
            help=(
                "show a survey at /quiz/SLUG/; without it, in the quiz chosen for it in the "
                "admin, or else as the quiz on the eleven dimensions"
            ),
        )
        parser.add_argument(
            "--title",
            type=lambda title: " ".join(title.split()),
            help="the quiz's title, for its page, its link preview and the front page",
        )
        add_credit_flags(parser)

    def handle(self, run: str, quiz: str | None, title: str | None, **options: Any) -> None:
        if title is not None:
            quizzes.check_title(Run.named(run), title)
        choose_credit(Run.named(run), maker=options["maker"], licence=options["licence"])
        # Protocol changes recorded in the admin also reach a run published from a terminal.
        bring_up_to_date(Run.named(run))
        publication = publish(Run.named(run), by=operator(), progress=self.stderr.write, quiz=quiz)
        if title:
            quizzes.retitle(publication.series.slug, title)

        snapshot = publication.snapshot
        for check in snapshot.checks:
            self.stdout.write(f"Passed: {check.title}")
        self.stdout.write(
            f"'{run}' is on display. The SHA-256 of its manifest is {snapshot.checksum}."
        )
        self.stdout.write(made_by(credit_of_bundle(snapshot.bundle)))

        slug = publication.series.slug
        if slug and slug != VALUES:
            publication.series.refresh_from_db()
            self.stdout.write(f"The quiz “{publication.series.title}” is at /quiz/{slug}/.")
            if not title:
                self.stdout.write("To give it another title, add --title.")
        for sentence in consequences.of_publishing(publication):
            self.stdout.write(sentence)
