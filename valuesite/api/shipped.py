"""The runs that come with the package, by name."""

import re
from pathlib import Path

from collection.designs.dispatch import STUDIES
from collection.inputs.documents import read_document
from measurements.bundles.unpacking import created_at
from valuesite.environment import ASSETS

FIXTURES = ASSETS / "fixtures"
# A name such as 2026-12-larger-v3 has a month before it, and its analysis's version after it.
MONTH = re.compile(r"^\d{4}-\d{2}-")
VERSION = re.compile(r"-v\d+$")
ELEVEN_DIMENSIONS = "values"


def examples() -> list[str]:
    """The names of the shipped runs, which `open_bundle` takes in place of a path."""
    return sorted(path.stem for path in _files())


def example_file(name: str) -> Path | None:
    """By a run's name, whole or short, or by the slug of its quiz. The newest of several wins."""
    by_name: dict[str, Path] = {}
    for path in sorted(_files(), key=created_at):
        unversioned = VERSION.sub("", path.stem)
        short = MONTH.sub("", unversioned)
        by_name |= dict.fromkeys([path.stem, unversioned, short], path)
        if short not in STUDIES:
            by_name[_quiz_of(path.stem)] = path
    return by_name.get(name)


def _files() -> list[Path]:
    return list((FIXTURES / "runs").glob("*.zip"))


def _quiz_of(run: str) -> str:
    for slug, quiz in read_document(FIXTURES / "quizzes.yaml")["quizzes"].items():
        if run in quiz.get("runs", []):
            return slug
    return ELEVEN_DIMENSIONS
