from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from collection import commands
from collection.errors import Problem
from measurements.published.listing import Listing, Unlisted, listings
from measurements.release.listing import set_listed
from valuesite.editor.workflow import consequences
from valuesite.export.selection import check_slugs

STATES = {
    None: "listed",
    Unlisted.WITHDRAWN: "unlisted, as its run is withdrawn",
    Unlisted.BY_EDITOR: "unlisted by an editor",
    Unlisted.EXAMPLE: "unlisted, as it is an example",
}


class Command(commands.Command):
    help = "Shows which quizzes and studies the site lists, or changes that."

    def add_arguments(self, parser: ArgumentParser) -> None:
        names: dict[str, Any] = {"action": "extend", "nargs": "+", "metavar": "SLUG"}
        parser.add_argument("--list", dest="to_list", help="quizzes or studies to list", **names)
        parser.add_argument(
            "--unlist", dest="to_unlist", help="to unlist; their addresses keep working", **names
        )

    def handle(
        self, to_list: list[str] | None, to_unlist: list[str] | None, **options: Any
    ) -> None:
        _change(to_list or [], to_unlist or [])

        by_name = sorted(listings().values(), key=lambda listing: listing.series.name)
        for listing in by_name:
            self.stdout.write(_line(listing))
        if not by_name:
            self.stdout.write("No quiz or study has been published.")
        for sentence in consequences.of_exports():
            self.stdout.write(sentence)


@transaction.atomic
def _change(to_list: list[str], to_unlist: list[str]) -> None:
    check_slugs(to_list + to_unlist)
    if both := set(to_list) & set(to_unlist):
        raise Problem(f"'{min(both)}' cannot be both listed and unlisted. Nothing was changed.")

    for series in listings():
        if series.name in to_list + to_unlist:
            set_listed(series, series.name in to_list)


def _line(listing: Listing) -> str:
    kind = "quiz" if listing.series.is_quiz else "study"
    return f"{listing.series.name} ({kind}, {listing.shown.name}): {STATES[listing.unlisted]}"
