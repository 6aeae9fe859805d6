from typing import Any

from collection import commands
from collection.models import Run
from valuesite.management.drafts import described


class Command(commands.Command):
    help = "Lists the runs that have never been published, newest first."

    def handle(self, **options: Any) -> None:
        drafts = Run.objects.filter(frozen=False).order_by("-created_at", "-pk")
        for draft in drafts:
            self.stdout.write(described(draft))
        if not drafts:
            self.stdout.write("There are no drafts.")
