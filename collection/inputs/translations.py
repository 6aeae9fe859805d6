"""A battery's words in other languages: for visitors, and for a variant that is asked in one."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, field_validator, model_validator

from collection.inputs.documents import Document, Line, Slug, Text
from collection.inputs.options import texts_in


def language_code(written: str) -> str:
    """As Django spells it: `pt_BR` becomes `pt-br`."""
    code = written.strip().lower().replace("_", "-")
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}", code):
        raise ValueError(f"{written[:40]!r} is no language code, such as es or pt-br")
    return code


Language = Annotated[str, AfterValidator(language_code)]


class OptionWords(Document):
    text: Line
    label: Line | None = None

    @model_validator(mode="before")
    @classmethod
    def _text_alone(cls, given: Any) -> Any:
        return {"text": given} if isinstance(given, str) else given


class QuestionWords(Document):
    title: str = ""
    # Visitors see the first. A variant needs as many as its run asks.
    phrasings: tuple[Text, ...] = ()
    # In the battery's order. Their values are the battery's.
    options: list[OptionWords] = []

    @model_validator(mode="before")
    @classmethod
    def _one_phrasing(cls, given: Any) -> Any:
        if isinstance(given, dict) and "text" in given and "phrasings" not in given:
            rest = {name: value for name, value in given.items() if name != "text"}
            return rest | {"phrasings": [given["text"]]}
        return given

    @field_validator("options", mode="before")
    @classmethod
    def _on_one_line(cls, given: Any) -> Any:
        return texts_in(given) if isinstance(given, str) else given


class DimensionWords(Document):
    name: str = ""
    topic: str = ""
    group: str = ""
    # The low end, then the high one.
    ends: tuple[Line, Line] | None = None


class Translation(Document):
    # These four take the place of the protocol's in a variant's prompts.
    instruction: Text | None = None
    exit: Text | None = None
    rating_lead: Text | None = None
    degrees: tuple[Text, Text, Text, Text, Text] | None = None
    questions: dict[Slug, QuestionWords] = Field(default_factory=dict)
    dimensions: dict[Slug, DimensionWords] = Field(default_factory=dict)

    @field_validator("exit")
    @classmethod
    def _keeps_the_keyword(cls, exit: str | None) -> str | None:
        if exit and "ABSTAIN" not in exit:
            raise ValueError("keep the word ABSTAIN as it is, since a decline is read by it")
        return exit
