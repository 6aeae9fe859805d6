from argparse import ArgumentParser
from itertools import groupby
from typing import Any

from collection import commands
from collection.errors import Problem
from measurements.bundles.unpacking import open_bundle
from measurements.release.verification import Verification, verify

SHOWN = 10


class Command(commands.Command):
    help = "Checks a bundle's checksums, and recomputes every figure from its raw replies."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", help="a bundle's folder or zip")
        parser.add_argument(
            "--all", action="store_true", help=f"list every difference, not {SHOWN} for each file"
        )

    def handle(self, path: str, **options: Any) -> None:
        bundle = open_bundle(path)
        found, limit = verify(bundle, self.stderr.write), None if options["all"] else SHOWN
        self._remarks(found, limit)
        if found.differences:
            lines = [
                line
                for _, same in groupby(found.differences, _file)
                for line in _listed(list(same), limit)
            ]
            raise Problem(
                "\n".join(["The bundle does not verify. Export or download it again.", *lines])
            )
        self.stdout.write(
            f"'{bundle.manifest['run']}' verifies: "
            f"every checksum holds, {found.readings.replies:,} replies were read again and "
            f"{len(found.recomputed)} files recomputed. "
            f"The SHA-256 of its manifest is {bundle.checksum}."
        )

    def _remarks(self, found: Verification, limit: int | None) -> None:
        if changed := found.readings.changed:
            self.stdout.write(
                "An older reader made this bundle. Its outcomes stand; "
                "today's reader differs on these:"
            )
            self.stdout.write("\n".join(_listed(changed, limit)))
        if found.readings.unbacked and not found.differences:
            self.stdout.write(
                "Imported replies, with no raw response behind them: "
                f"{len(found.readings.unbacked):,}."
            )
        if strays := found.readings.strays:
            self.stdout.write("Second asks whose first is no decline. No figure counts them:")
            self.stdout.write("\n".join(_listed(strays, limit)))
        for limitation in found.unchecked:
            self.stdout.write(f"Cannot be checked: {limitation}.")
        if found.unknown:
            self.stdout.write(
                "Checked by checksum only, as this release does not make them: "
                f"{', '.join(found.unknown)}."
            )


def _file(difference: str) -> str:
    return difference.partition(":")[0]


def _listed(lines: list[str], limit: int | None) -> list[str]:
    shown = [f"  {line}" for line in lines[:limit]]
    return shown + (
        [f"  and {len(lines) - len(shown):,} more; --all lists them"]
        if len(lines) > len(shown)
        else []
    )
