"""A manifest's models, as comparisons and the history need them."""

import datetime
from dataclasses import dataclass
from functools import cached_property

from collection.inputs.variants import Variant
from measurements.bundles.formats import Row


@dataclass(frozen=True)
class ListedModel:
    """One model's entry in a manifest."""

    entry: Row

    @property
    def name(self) -> str:
        return self.entry["name"]

    @property
    def slug(self) -> str:
        return self.entry["slug"]

    @property
    def display_name(self) -> str:
        return self.entry["display_name"]

    @property
    def family(self) -> str:
        return self.entry.get("family") or ""

    @property
    def product(self) -> str:
        return self.entry["product"]

    @property
    def released(self) -> datetime.date | None:
        written = self.entry.get("released")
        return datetime.date.fromisoformat(written) if written else None

    @property
    def collected(self) -> Row:
        return self.entry["collected"]

    @property
    def details(self) -> Row:
        return self.entry["details"]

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


def listed_models(manifest: Row) -> list[ListedModel]:
    return [ListedModel(entry) for entry in manifest["models"]]
