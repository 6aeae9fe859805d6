from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection import commands
from collection.errors import Problem
from collection.models import Run
from measurements.analysis.changes import tables
from measurements.analysis.changes.comparison import compare, require_overlap
from measurements.analysis.changes.sides import Side
from measurements.analysis.changes.summary import summarise
from measurements.bundles.formats import as_csv
from measurements.bundles.unpacking import open_bundle
from measurements.pages.history.terminal import summary_text
from measurements.release import snapshots


class Command(commands.Command):
    help = "Writes what moved between two runs, two models or two variants."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("before", metavar="A", help="a run's name, or a bundle's folder or zip")
        parser.add_argument("after", metavar="B", help="likewise. It may be A again")
        parser.add_argument("--out", required=True, type=Path, metavar="DIR")
        parser.add_argument(
            "--pair",
            action="extend",
            nargs="+",
            default=[],
            metavar="OLD=NEW",
            help="a model of A and one of B. Without it, models pair by name, "
            "and within one run each variant pairs with its model",
        )

    def handle(self, before: str, after: str, out: Path, pair: list[str], **options: Any) -> None:
        _require_no_other_files(out)
        sides = {name: self._side(name) for name in dict.fromkeys([before, after])}
        comparison = compare(sides[before], sides[after], pair)
        require_overlap(comparison)
        out.mkdir(parents=True, exist_ok=True)
        for name, file in tables.FILES.items():
            (out / name).write_bytes(tables.content(comparison, file))
        self.stdout.write(summary_text(summarise(comparison)))
        self.stdout.write(f"Wrote {', '.join(tables.FILES)} to {out}.")

    def _side(self, name: str) -> Side:
        if not Run.objects.filter(name=name).exists() and _is_path(name):
            return Side.of(open_bundle(name))
        return Side.of(snapshots.analyse(Run.named(name), self.stderr.write).bundle)


def _require_no_other_files(folder: Path) -> None:
    """An earlier comparison, known by its columns, may be replaced."""
    for name, file in tables.FILES.items():
        path = folder / name
        header = b"".join(as_csv(file.header, []))
        if path.exists() and not path.read_bytes().startswith(header):
            raise Problem(
                f"{folder} has a {name} of its own, which would be overwritten. "
                "Give --out an empty or new folder."
            )


def _is_path(name: str) -> bool:
    return Path(name).exists() or name.endswith(".zip") or Path(name).name != name
