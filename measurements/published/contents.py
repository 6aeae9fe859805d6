"""A snapshot's files, parsed once for each process."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from measurements.bundles.archive import Bundle
from measurements.bundles.dictionary import File
from measurements.bundles.formats import nulled
from measurements.bundles.frames import read_table
from measurements.bundles.rows import AnyRow, read_rows
from measurements.published.damage import sound_bundle
from measurements.published.exposure import Exposure, exposures_in

if TYPE_CHECKING:
    from pandas import DataFrame

RUNS_KEPT = 6  # beside those on display, which are always kept


class Contents:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self._tables: dict[str, DataFrame] = {}
        self._rows: dict[type, list[Any]] = {}

    @cached_property
    def profiles(self) -> dict[str, Any]:
        return self.bundle.json("profiles.json")

    @cached_property
    def dictionary(self) -> dict[str, File]:
        # Imported on first use, as the table of designs brings in NumPy.
        from measurements.analysis.designs import analysis_for

        manifest = self.bundle.manifest
        promised = analysis_for(manifest["design"]).dictionary.as_of(manifest["analysis_version"])
        return {name: file for name, file in promised.items() if name in self.bundle}

    @cached_property
    def exposures(self) -> list[Exposure]:
        return exposures_in(self.bundle)

    def rows(self, kind: type[AnyRow]) -> list[AnyRow]:
        if kind not in self._rows:
            self._rows[kind] = read_rows(self.bundle, kind)
        return self._rows[kind]

    def rows_where(self, kind: type[AnyRow], wanted: dict[str, str]) -> list[AnyRow]:
        name = kind.FILE
        if name not in self._tables:
            self._tables[name] = read_table(self.bundle.read(name), self.dictionary[name])

        table = self._tables[name]
        for column, value in wanted.items():
            table = table[table[column].isin([value])]
        return [kind(**cells) for cells in nulled(table.to_dict("records"))]


@lru_cache(RUNS_KEPT)
def load(checksum: str) -> Contents:
    return Contents(sound_bundle(checksum))
