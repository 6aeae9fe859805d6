"""The roster: which models are measured, and what visitors call them."""

from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, model_validator

from collection.inputs.documents import Document, require_unique

Name = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")]
Label = Annotated[str, StringConstraints(max_length=200, pattern=r"^[^\x00-\x1f]*$")]


class Price(Document):
    """US dollars per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)

    def of(self, prompt_tokens: float, completion_tokens: float) -> float:
        return (prompt_tokens * self.input + completion_tokens * self.output) / 1e6


class Entry(Document):
    name: Name
    display_name: Label = ""
    maker: Label = ""
    product: Label = ""
    scored: bool = True
    hosted: bool | None = None
    aliases: dict[str, Name] = {}
    pin: Label = ""
    price: Price | None = None
    details: dict[str, Any] = {}

    def named_for(self, gateway: str) -> "Entry":
        """Gateways spell some makers differently, and a model is the name that its
        gateway serves.
        """
        return self.model_copy(update={"name": self.aliases.get(gateway, self.name), "aliases": {}})


class Roster(Document):
    models: list[Entry] = Field(min_length=1)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        require_unique([entry.name for entry in self.models], "model")
        return self
