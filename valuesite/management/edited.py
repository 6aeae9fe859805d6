"""A command asks a quiz's current questions: those that editors have left in the admin."""

from argparse import ArgumentParser
from typing import Any

from collection.database import prepare_database, sqlite_file
from collection.designs import shipped
from collection.designs.dispatch import has_quiz
from collection.inputs.battery import Battery
from collection.management.choosing import BatteryCommand
from collection.models import Run
from measurements.models import VALUES
from measurements.release.quizzes import quiz_of
from valuesite.editor.workflow import batteries


class EditedBatteryCommand(BatteryCommand):
    def add_battery_arguments(self, parser: ArgumentParser) -> Any:
        group = super().add_battery_arguments(parser)
        about = "the eleven dimensions' current questions, whatever the carried run asked"
        group.add_argument("--edited-battery", action="store_true", help=about)
        return group

    def chosen_battery(self, options: dict[str, Any]) -> Battery | None:
        if options["edited_battery"]:
            return current_battery()
        return super().chosen_battery(options)


def current_battery() -> Battery:
    """The eleven dimensions' questions. It makes no database where there is none."""
    file = sqlite_file()
    if file and not file.exists():
        return shipped.battery()
    prepare_database()
    return batteries.current()


def quiz_continued_by(carry_from: str | None) -> str | None:
    """The quiz whose questions a new run asks. None if the carried run had questions of its own."""
    if not carry_from:
        return VALUES
    source = Run.named(carry_from)
    if not has_quiz(source.design):
        return None

    if source.frozen and (quiz := quiz_of(source)):
        return quiz
    quiz = quiz_of(source) or VALUES
    return quiz if batteries.current(quiz).name == source.battery["name"] else None
