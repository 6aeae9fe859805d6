import sys
from argparse import ArgumentParser
from typing import Any

from collection import commands
from collection.errors import Problem
from collection.models import Run
from valuesite.editor.workflow import drafts
from valuesite.management.drafts import described


class Command(commands.Command):
    help = (
        "Deletes a run that has never been published, with its replies, for good. "
        "Answers that were carried to or from other runs stay there."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("run")
        parser.add_argument("--yes", action="store_true", help="do not ask first")

    def handle(self, run: str, yes: bool, **options: Any) -> None:
        draft = Run.named(run)
        if draft.frozen:
            raise Problem(f"'{run}' has been published, so it cannot be deleted.")

        self.stdout.write(described(draft))
        if not (yes or _confirmed()):
            raise Problem("Nothing was deleted. To delete it without being asked, add --yes.")

        drafts.delete(draft)
        self.stdout.write(f"The draft {run} is deleted.")


def _confirmed() -> bool:
    if not sys.stdin.isatty():
        return False
    try:
        answer = input("Delete it and its replies for good? [y/N] ")
    except EOFError:
        return False
    return answer.strip().lower() in ("y", "yes")
