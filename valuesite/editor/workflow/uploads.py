"""Files that came through a form, and what a job keeps of those that go with a table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from django.core.files.uploadedfile import UploadedFile

from collection.inputs.asking import Asking
from collection.inputs.battery import Battery
from collection.inputs.roster import RosterEntry
from collection.inputs.sources import Marks, Source
from collection.runs.reply_table import Import

Read = TypeVar("Read")
Stored = dict[str, Any]

# The end of an upload's name, short enough for any file system.
NAME_KEPT = 60


@contextmanager
def saved(file: UploadedFile) -> Iterator[Path]:
    """Alone in a folder, and under its own name, which messages quote."""
    with TemporaryDirectory() as folder:
        path = Path(folder, file_name(str(file.name)))
        with path.open("wb") as copy:
            copy.writelines(file.chunks())
        yield path


def read_upload(file: UploadedFile, load: Callable[[Path], Read]) -> Read:
    with saved(file) as path:
        return load(path)


def file_name(name: str) -> str:
    """Safe to make a file under. It keeps the suffix, which says how the file is read."""
    return Path(name).name[-NAME_KEPT:]


def stored(battery: Battery, given: Import) -> Stored:
    return {
        "battery": battery.dump(),
        "called": dict(given.called),
        "numbered": given.numbered,
        "numbers": given.numbers,
        "asking": asdict(given.asking),
        "roster": [entry.model_dump(mode="json", exclude_unset=True) for entry in given.roster],
        "source": given.source and given.source.dump(),
        "people": given.people and given.people.dump(),
    }


def restored(kept: Stored) -> tuple[Battery, Import]:
    return Battery.model_validate(kept["battery"]), Import(
        called=kept["called"],
        numbered=kept["numbered"],
        numbers=kept.get("numbers"),  # a job from release 0.2.0 has none
        asking=Asking(**kept["asking"]),
        roster=[RosterEntry.model_validate(entry) for entry in kept["roster"]],
        source=kept["source"] and Source.model_validate(kept["source"]),
        people=kept["people"] and Marks.model_validate(kept["people"]),
    )
