"""A survey's bundle, split once into small files, so that one model can be read alone."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, Self

from collection.designs.survey import as_asked
from collection.inputs.battery import Battery
from collection.inputs.documents import content_hash
from collection.inputs.protocol import Protocol
from measurements.analysis.changes.measurement import Measurement, read_measurements
from measurements.analysis.changes.outline import Outline, outline_of
from measurements.analysis.changes.replies import Replies, read_replies
from measurements.analysis.changes.sides import Side
from measurements.bundles.formats import Row
from measurements.bundles.manifest import ListedModel, Manifest, listed_models, read_manifest
from measurements.published import contents
from measurements.published.history import store
from measurements.published.history.store import Stored, T
from measurements.published.runs import Published

OUTLINES_IN_MEMORY = 1000
BATTERIES_IN_MEMORY = 8


@dataclass(frozen=True)
class ExtractedRun(Published):
    """A published survey that is read from its extracts. Its bundle stays closed."""

    @classmethod
    def of(cls, run: Published) -> Self:
        return cls(**{field.name: getattr(run, field.name) for field in fields(Published)})

    @property
    def outline(self) -> Outline:
        return _outline(self.checksum)

    @cached_property
    def manifest(self) -> Manifest:
        return read_manifest(self.outline.manifest)

    @property
    def protocol(self) -> Protocol:
        return _protocol(self.checksum)

    @property
    def battery(self) -> Battery:
        return _battery(self.checksum)

    @property
    def is_checked_anyway(self) -> bool:
        """Whether the history can make the signal check, should the bundle hold none."""
        return self.protocol.orders > 1

    @cached_property
    def models(self) -> dict[str, ListedModel]:
        return {model.name: model for model in self.manifest.models}

    def side(self) -> Side:
        read = partial(_measurements, self.checksum)
        return Side(self.outline.manifest, self.battery, self.protocol, read)

    def measurement(self, model: str) -> Measurement:
        return _measurements(self.checksum, [model])[model]

    def replies(self, model: str) -> Replies:
        return _read(self.checksum, [_replies_file(self.checksum, model)])[0]


def runs_folder() -> Path:
    """It has a folder for each run, named by its checksum."""
    return store.folder() / "runs"


def forget() -> None:
    """For when the data folder itself is swapped, as between tests."""
    for remembering in (_outline, _protocol, _battery):
        remembering.cache_clear()


@lru_cache(OUTLINES_IN_MEMORY)
def _outline(checksum: str) -> Outline:
    return _read(checksum, [_outline_file(checksum)])[0]


@lru_cache(OUTLINES_IN_MEMORY)
def _protocol(checksum: str) -> Protocol:
    return Protocol.parse(_outline(checksum).protocol, "protocol.json")


@lru_cache(BATTERIES_IN_MEMORY)
def _battery(checksum: str) -> Battery:
    whole = Battery.parse(_read(checksum, [_battery_file(checksum)])[0], "battery.json")
    return as_asked(whole, _protocol(checksum))


def _measurements(checksum: str, models: Sequence[str]) -> dict[str, Measurement]:
    files = [_measurement_file(checksum, model) for model in models]
    return dict(zip(models, _read(checksum, files), strict=True))


def _read(checksum: str, files: list[Stored[T]]) -> list[T]:
    """If one is missing, the bundle is split anew."""
    found = _read_all(files)
    if found is not None:
        return found

    with store.one_at_a_time("extracting"):
        found = _read_all(files)  # another may have done it meanwhile
        if found is None:
            extracts = _extract(checksum)
            for file, content in extracts.items():
                file.write(content)
            found = [extracts[file] for file in files]
    return found


def _read_all(files: list[Stored[T]]) -> list[T] | None:
    found = []
    for file in files:
        content = file.read()
        if content is None:
            return None
        found.append(content)
    return found


def _extract(checksum: str) -> dict[Stored[Any], Any]:
    bundle = contents.load(checksum).bundle
    models = [model.name for model in listed_models(bundle.manifest)]
    measurements = read_measurements(bundle, models)
    replies = read_replies(bundle)

    extracts: dict[Stored[Any], Any] = {}
    for model in models:
        extracts[_measurement_file(checksum, model)] = measurements[model]
        extracts[_replies_file(checksum, model)] = replies[model]
    extracts[_battery_file(checksum)] = bundle.json("battery.json")
    extracts[_outline_file(checksum)] = outline_of(bundle, measurements)
    return extracts


def _outline_file(checksum: str) -> Stored[Outline]:
    return Stored(runs_folder() / checksum / "outline", Outline)


def _battery_file(checksum: str) -> Stored[Row]:
    return Stored(runs_folder() / checksum / "battery", Row)


def _measurement_file(checksum: str, model: str) -> Stored[Measurement]:
    return Stored(runs_folder() / checksum / f"answers-{content_hash(model)}", Measurement)


def _replies_file(checksum: str, model: str) -> Stored[Replies]:
    return Stored(runs_folder() / checksum / f"replies-{content_hash(model)}", Replies)
