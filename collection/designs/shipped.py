"""The battery, protocol and study designs that new runs use unless told otherwise."""

from pathlib import Path

from django.conf import settings

from collection.designs.dispatch import STUDIES, load_study
from collection.designs.study import Study
from collection.errors import Problem
from collection.inputs.battery import Battery
from collection.inputs.protocol import Protocol


def battery() -> Battery:
    return Battery.load(settings.FIXTURES / "battery.yaml")


def study(name_or_file: str | Path) -> Study:
    """A shipped design by its name, or a design file, which may name a shipped people file."""
    folder, name = settings.FIXTURES / "studies", str(name_or_file).lower()
    path = folder / f"{name}.yaml" if name in STUDIES else Path(name_or_file)
    if not path.is_file():
        raise Problem(
            f"'{name_or_file}' is no design file, and none of the shipped studies: "
            f"{', '.join(STUDIES)}."
        )
    return load_study(path, folder)


def protocol() -> Protocol:
    return Protocol.load(settings.FIXTURES / "protocol.yaml")
