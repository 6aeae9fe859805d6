"""The roster: which models are measured, and what visitors call them."""

import datetime
import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, JsonValue, StringConstraints, field_validator, model_validator

from collection.errors import Problem
from collection.inputs.cells import date_in
from collection.inputs.documents import Document, Name, require_unique
from collection.inputs.request_fields import why_not_sendable, without_private_fields
from collection.inputs.variants import Variant

Label = Annotated[str, StringConstraints(max_length=200, pattern=r"^[^\x00-\x1f]*$")]


LITERAL = re.compile(r"true|false|-?(0|[1-9]\d{0,14})(\.\d+)?", re.I)
# A run keeps these among a model's details, and sends what they say.
TERMS = ("request", "variant")
# Like those that say who asks, these request fields change no answer. Any other may.
NEUTRAL_FIELDS = {"service_tier", "store"}
# What a variant takes from its model's entry, unless it gives its own.
INHERITED = {"display_name", "maker", "hosted", "aliases", "pin", "price", "request", "unlisted"}


def decoding_of(request: Mapping[str, Any]) -> dict[str, Any]:
    fields = without_private_fields(request)
    return {name: value for name, value in fields.items() if name not in NEUTRAL_FIELDS}


def _typed(value: Any) -> Any:
    """A document's values are all read as text, and a gateway wants true, false and numbers."""
    if isinstance(value, dict):
        return {name: _typed(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, str) and LITERAL.fullmatch(value):
        return json.loads(value.lower())
    return value


class Price(Document):
    """US dollars per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)

    def of(self, prompt_tokens: float, completion_tokens: float) -> float:
        return (prompt_tokens * self.input + completion_tokens * self.output) / 1e6


class RosterEntry(Document):
    name: Name
    display_name: Label = ""
    maker: Label = ""
    product: Label = ""
    # Versions of one line of models share a family, and are ordered by their release.
    family: Label = ""
    released: datetime.date | None = None
    # Another name on the roster that is nearly the same model, such as its beta.
    sibling: Label = ""
    scored: bool = True
    hosted: bool | None = None
    aliases: dict[str, Name] = {}
    pin: Label = ""
    price: Price | None = None
    details: dict[str, Any] = {}
    # Further fields for every request, such as service_tier or reasoning_effort.
    request: dict[str, JsonValue] | None = None
    # The name works though the gateway does not list it, as an Azure deployment's does.
    unlisted: bool = False
    variant: Variant | None = None

    @model_validator(mode="before")
    @classmethod
    def _as_a_variant(cls, given: Any) -> Any:
        """It needs no name of its own, and is no match unless the editor says so."""
        if not isinstance(given, dict) or not given.get("variant"):
            return given
        try:
            name = Variant.model_validate(given["variant"]).usual_name
        except ValueError:
            name = "variant"  # the field's own validation names the fault
        return {"name": name, "scored": False} | given

    @model_validator(mode="after")
    def _apart_from_its_model(self) -> Self:
        if self.variant and self.variant.of == self.name:
            raise ValueError("a variant needs another name than its model: leave `name` out")
        return self

    def stated(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return {name: value for name, value in given.items() if value is not None}

    def inheriting(self, model: "RosterEntry") -> "RosterEntry":
        handed = {name: value for name, value in model.stated().items() if name in INHERITED}
        return self.model_copy(update=handed | self.stated())

    @field_validator("released", mode="before")
    @classmethod
    def _as_typed(cls, day: Any) -> Any:
        try:
            return date_in(day, "it") if isinstance(day, str) else day
        except Problem as problem:
            raise ValueError(str(problem)) from problem

    @field_validator("request")
    @classmethod
    def _typed_and_allowed(cls, request: dict[str, Any] | None) -> Any:
        if cause := why_not_sendable(request or {}):
            raise ValueError(cause)
        return _typed(request)

    @field_validator("details")
    @classmethod
    def _only_notes(cls, details: dict[str, Any]) -> dict[str, Any]:
        for name in TERMS:
            # As text, such as `variant: instruct`, it is a note and no more.
            if isinstance(details.get(name), dict):
                raise ValueError(f"`{name}` belongs beside `details`, and not within it")
        return details

    def named_for(self, gateway: str) -> "RosterEntry":
        """Gateways spell some makers differently, and a model takes its gateway's name."""
        if self.variant:
            asked = {"of": self.aliases.get(gateway, self.variant.of)}
            variant = self.variant.model_copy(update=asked)
            return self.model_copy(update={"variant": variant, "aliases": {}})
        return self.model_copy(update={"name": self.aliases.get(gateway, self.name), "aliases": {}})


class Roster(Document):
    models: list[RosterEntry] = Field(min_length=1)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        require_unique([entry.name for entry in self.models], "model")
        listed = {entry.name: entry for entry in self.models}
        for place, entry in enumerate(self.models):
            if model := listed.get(entry.variant.of if entry.variant else ""):
                if model.variant:
                    raise ValueError(f"'{entry.name}' is a variant of a variant: name the model")
                self.models[place] = entry.inheriting(model)
        return self
