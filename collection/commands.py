"""The base of every command: a prepared database, and errors without a traceback."""

from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, OperationalError

from collection.corruption import is_corruption, way_to_restore
from collection.database import prepare_database
from collection.errors import Problem


class Command(BaseCommand):
    needs_database = True
    # Off where a notebook runs it, as the next step is then no command.
    suggests_commands = True
    requires_system_checks: list[str] = []

    def suggest(self, next_step: str) -> None:
        if self.suggests_commands:
            self.stdout.write(next_step)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_database:
                prepare_database()
            return super().execute(*args, **options)
        except Problem as problem:
            raise CommandError(str(problem)) from problem
        except KeyboardInterrupt as interrupt:
            raise CommandError(
                "Interrupted. It is safe to run the same command again."
            ) from interrupt
        except OperationalError as error:
            fix = (
                "Check free space, DATABASE_URL and what else is using it, then run "
                "the same command again."
            )
            raise CommandError(
                f"The database cannot be used: {str(error).strip()}. {fix}"
            ) from error
        except DatabaseError as error:
            if is_corruption(error):
                raise CommandError(way_to_restore(error)) from error
            raise
        except OSError as error:
            raise CommandError(
                f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
            ) from error
