from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from collection import commands
from collection.errors import Problem
from collection.people.aggregates import MAX_BYTES, People
from collection.people.codebook import SMALLEST_GROUP, Codebook
from collection.people.counts import read_counts
from collection.people.opinionqa import Tell, read_opinionqa
from collection.people.respondents import read_respondents

WITHHELD_SHOWN = 10


class Command(commands.Command):
    help = "Sums up a survey of people as a people file, which a study sets models beside."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path, help="a table, or a folder in OpinionQA's layout")
        parser.add_argument(
            "--out", type=Path, required=True, metavar="FILE", help="the .json file to make"
        )
        parser.add_argument(
            "--codebook", type=Path, metavar="FILE", help="what the table's columns and codes mean"
        )
        parser.add_argument(
            "--counts", action="store_true", help="the table has counts per group, not respondents"
        )
        parser.add_argument(
            "--smallest-group",
            type=int,
            metavar="N",
            help=f"withholds groups of fewer people (the codebook's figure, or {SMALLEST_GROUP})",
        )
        parser.add_argument(
            "--replace", action="store_true", help="writes over an earlier people file"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        out = options["out"]
        _check_target(out, options["replace"])
        people = _read(
            options["source"],
            options["codebook"],
            options["counts"],
            options["smallest_group"],
            self.stdout.write,
        )
        content = people.as_json().encode()
        if len(content) > MAX_BYTES:
            limit = f"{MAX_BYTES // 1_000_000} MB"
            raise Problem(
                f"The people file would be larger than the limit of {limit}. "
                "Import fewer questions or groups."
            )
        out.write_bytes(content)
        sizes = (
            f"questions: {len(people.questions):,}, groups: {len(people.groups):,}, strata: "
            f"{len(people.strata):,}"
        )
        self.stdout.write(f"Wrote {out} ({sizes}).")
        if empty := [question.id for question in people.questions if not question.answers]:
            self.stdout.write(f"No figures, as too few people answered: {', '.join(empty)}.")
        if people.withheld:
            self.stdout.write(
                f"Withheld, so that no figures for fewer than {people.smallest_group} people "
                "are shown or follow by subtraction:"
            )
        for withheld in people.withheld[:WITHHELD_SHOWN]:
            part = (
                f", on {len(withheld.questions):,} of the questions" if withheld.questions else ""
            )
            self.stdout.write(f"  {withheld.group}{part}")
        if len(people.withheld) > WITHHELD_SHOWN:
            self.stdout.write(
                f"  and {len(people.withheld) - WITHHELD_SHOWN:,} more, listed in the file"
            )
        if people.withheld:
            self.stdout.write("To keep more, merge small groups with others.")


def _check_target(out: Path, replace: bool) -> None:
    if out.suffix.lower() != ".json":
        raise Problem("A people file's name ends in .json.")
    if not out.exists():
        return
    if not replace:
        raise Problem(f"{out} exists. Name another file, or add --replace.")

    try:
        People.load(out)
    except Problem as problem:
        raise Problem(
            f"{out} is not a people file, and --replace writes over nothing else. "
            "Name another file."
        ) from problem


def _read(
    source: Path, codebook_path: Path | None, counts: bool, smallest: int | None, tell: Tell
) -> People:
    if smallest is not None and smallest < 2:
        raise Problem(
            "--smallest-group must be 2 or more, so that no single person's answers are shown."
        )
    if not source.exists():
        raise Problem(f"There is no file or folder at {source}.")
    if source.is_dir():
        if codebook_path or counts:
            raise Problem(
                "A folder is read in OpinionQA's layout, which takes neither "
                "--codebook nor --counts."
            )
        return read_opinionqa(source, smallest or SMALLEST_GROUP, tell)
    if codebook_path is None:
        raise Problem("A table needs --codebook, which says what its columns and codes mean.")
    codebook = Codebook.load(codebook_path)
    codebook = codebook.model_copy(update={"smallest_group": smallest or codebook.smallest_group})
    read = read_counts if counts else read_respondents
    return read(source, codebook, tell)
