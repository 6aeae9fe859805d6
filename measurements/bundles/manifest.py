"""manifest.json as typed records, with the fields that pages and comparisons read.

dictionary.yaml says what each field means. One that a manifest may leave out has a default.
"""

import datetime
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec

from collection.inputs.credit import Credit
from collection.inputs.variants import Variant
from measurements.bundles.archive import MANIFEST, understood
from measurements.bundles.formats import Row


@dataclass(frozen=True)
class Host:
    host: str
    # How the host came to be known.
    source: str
    replies: int


@dataclass(frozen=True)
class Collected:
    """When, where and with what result a run's asks, or one model's, were made."""

    # In ISO 8601, or None where no time was recorded.
    first_at: str | None
    last_at: str | None
    first_asks: int
    second_asks: int
    hosts: list[Host]
    # These count asks, by outcome and by name.
    first_outcomes: dict[str, int]
    served_models: dict[str, int]
    source_runs: dict[str, int]


@dataclass(frozen=True)
class ListedModel:
    name: str
    slug: str
    display_name: str
    maker: str
    product: str
    scored: bool
    hosted: bool
    # Free-form: whatever the editor noted.
    details: dict[str, Any]
    collected: Collected
    gateway: str = ""
    family: str = ""
    released: datetime.date | None = None

    @cached_property
    def variant(self) -> Variant | None:
        return Variant.in_details(self.details)

    @property
    def original(self) -> str:
        """The name of the model that it is a variant of, or else its own."""
        return self.variant.of if self.variant else self.name

    @property
    def language(self) -> str:
        """Empty for the battery's own."""
        return (self.variant and self.variant.language) or ""


@dataclass(frozen=True)
class DroppedModel:
    name: str
    slug: str
    display_name: str
    dropped_reason: str


@dataclass(frozen=True)
class SourceRecord:
    """Who asked the models, where it was not this site."""

    citation: str
    url: str
    licence: str
    asked: str
    method: str
    by: str = ""
    notice: str = ""
    questions: str = ""
    # By language: the fields that are worded otherwise in it.
    translations: dict[str, dict[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class People:
    # Where their marks are from. The marks are in people.csv.
    source: str


@dataclass(frozen=True)
class Decoding:
    max_tokens: int | None


@dataclass(frozen=True)
class Manifest:
    run: str
    design: str
    created_at: str
    imported: bool
    software_version: str
    protocol_version: int
    reader_version: int
    analysis_version: int
    seed: int
    decoding: Decoding
    collected: Collected
    models: list[ListedModel]
    dropped: list[DroppedModel] = field(default_factory=list)
    # Older bundles have none, so read it through `credit.credit_in`.
    credit: Credit | None = None
    source: SourceRecord | None = None
    people: People | None = None
    # Each file's checksum. Empty while the bundle is being built.
    files: dict[str, str] = field(default_factory=dict)


def read_manifest(written: Row) -> Manifest:
    with understood(MANIFEST):
        return msgspec.convert(written, Manifest, strict=False)


def listed_models(written: Row) -> list[ListedModel]:
    with understood(MANIFEST):
        return msgspec.convert(written["models"], list[ListedModel], strict=False)
