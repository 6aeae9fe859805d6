"""A snapshot's files, parsed once for each process."""

import io
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from collection.tables import FORMULA
from measurements.analyses import analysis_for
from measurements.bundle import Bundle
from measurements.dictionary import File
from measurements.formats import Row
from measurements.models import Snapshot

if TYPE_CHECKING:
    from pandas import DataFrame

RUNS_KEPT = 6  # beside those on display, which are always kept


class Contents:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self._tables: dict[str, DataFrame] = {}
        self._records: dict[str, list[Row]] = {}

    @cached_property
    def profiles(self) -> dict[str, Any]:
        return self.bundle.json("profiles.json")

    @cached_property
    def dictionary(self) -> dict[str, File]:
        manifest = self.bundle.manifest
        promised = analysis_for(manifest["design"]).promised(manifest["analysis_version"])
        return {name: file for name, file in promised.items() if name in self.bundle}

    def table(self, name: str) -> "DataFrame":
        if name not in self._tables:
            self._tables[name] = _read_table(self.bundle.read(name), self.dictionary[name])
        return self._tables[name].copy(deep=False)

    def records(self, name: str) -> list[Row]:
        if name not in self._records:
            self._records[name] = list(self.bundle.records(name))
        return self._records[name]


@lru_cache(RUNS_KEPT)
def load(checksum: str) -> Contents:
    return Contents(Bundle(bytes(Snapshot.objects.values_list("archive", flat=True).get(checksum=checksum))))


def _read_table(content: bytes, file: File) -> "DataFrame":
    import pandas as pd  # a visitor's pages never need it

    # Stated types keep a model named "7" or "NA" as text.
    kinds = {"text": "str", "number": "float64", "boolean": "boolean"}
    types: Any = {column.name: kinds[column.type] for column in file.columns if column.type in kinds}
    table = pd.read_csv(io.BytesIO(content), dtype=types, keep_default_na=False, na_values=[""])
    for name in table.columns.intersection([column.name for column in file.columns if column.type == "text"]):
        table[name] = table[name].str.replace(f"^'({FORMULA})", r"\1", regex=True)
    return table
