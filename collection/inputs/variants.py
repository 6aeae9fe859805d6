"""A variant: a model asked in another way than the protocol's."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, model_validator

from collection.inputs.documents import Document, Name
from collection.inputs.translations import Language

LONGEST_NAME = 200
MARK = re.compile(r" \(variant: .*\)$")
ShortLabel = Annotated[str, StringConstraints(max_length=60, pattern=r"^[^\x00-\x1f]*$")]
Prompt = Annotated[str, StringConstraints(max_length=100_000, pattern=r"^[^\x00]*$")]
Effort = Annotated[str, StringConstraints(to_lower=True, max_length=20, pattern=r"^[A-Za-z]*$")]


class Variant(Document):
    # The model, as the gateway names it.
    of: Name
    # What readers see after the model's name.
    label: ShortLabel = ""
    system: Prompt = ""
    temperature: float | None = Field(default=None, ge=0, le=2)
    reasoning_effort: Effort = ""
    language: Language | None = None

    @model_validator(mode="after")
    def _differs(self) -> Self:
        if not self.called:
            raise ValueError(
                "a variant needs a label, or one of system, temperature, reasoning_effort and "
                "language"
            )
        return self

    @classmethod
    def in_details(cls, details: Mapping[str, Any]) -> Self | None:
        """A run keeps it in its model's `details`, and so publishes it."""
        stored = details.get("variant")
        is_one = isinstance(stored, dict) and "of" in stored
        return cls.parse(stored, "A model's variant") if is_one else None

    @property
    def differences(self) -> list[str]:
        stated = [
            self.system and "own system prompt",
            self.temperature is not None and f"temperature {self.temperature:g}",
            self.reasoning_effort and f"effort {self.reasoning_effort}",
            self.language and f"language {self.language}",
        ]
        return [words for words in stated if words]

    @property
    def called(self) -> str:
        return self.label or ", ".join(self.differences)

    @property
    def usual_name(self) -> str:
        words = re.sub(r"[^\w.]+", "-", self.called).strip("-")
        return f"{self.of}@{words}"[:LONGEST_NAME]

    def marked(self, display_name: str) -> str:
        """The label is part of the name that readers see, so no page can leave it off."""
        mark = f" (variant: {self.called})"
        return MARK.sub("", display_name)[: LONGEST_NAME - len(mark)] + mark


def asking_of(variant: Variant | None) -> dict[str, Any]:
    """All that can change an answer."""
    return variant.model_dump(exclude={"label"}) if variant else {}
