from typing import Any

from django.core.management.commands import migrate

from collection.database import locked


class Command(migrate.Command):
    help = "Brings the database up to date. The other commands do so by themselves."

    def handle(self, *args: Any, **options: Any) -> None:
        with locked("migrate"):
            super().handle(*args, **options)
