"""The YAML files that editors write, read into validated records."""

import hashlib
import json
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from collection.errors import Problem
from collection.inputs.yaml_text import decode

MAX_BYTES = 2_000_000
MAX_FAULTS_SHOWN = 8

# Where pydantic's own words are a programmer's.
CAUSES = {
    "extra_forbidden": "is not a field here. Check its spelling and its indentation",
    "missing": "is missing",
    "string_type": "should be text",
    **dict.fromkeys(("model_type", "dict_type"), "should be fields, each written as `name: value`"),
    **dict.fromkeys(("list_type", "tuple_type"), "should be a list, with a dash before each entry"),
}

SLUG = r"^[A-Za-z0-9][A-Za-z0-9_-]*$"
Slug = Annotated[str, StringConstraints(pattern=SLUG, max_length=100)]
Text = Annotated[str, StringConstraints(min_length=1, max_length=4000, pattern=r"^[^\x00]*$")]
Name = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")]
# A prompt lists its options one a line.
Line = Annotated[str, StringConstraints(min_length=1, max_length=1000, pattern=r"^[^\x00\r\n]*$")]


def optional(default: Any) -> Any:
    """A field that is not written out at its default, so that older records keep their hashes."""
    return Field(default=default, exclude_if=lambda value: value == default)


class Document(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, allow_inf_nan=False
    )

    @classmethod
    def load(cls, path: Path | str) -> Self:
        return cls.parse(read_document(Path(path)), Path(path).name)

    @classmethod
    def parse(cls, content: Any, source: str) -> Self:
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            lines = [f"{source} needs mending:"]
            for fault in _own_faults(error.errors())[:MAX_FAULTS_SHOWN]:
                lines.append(f"  {_place(content, fault['loc'])}{_cause(fault)}")
            raise Problem("\n".join(lines)) from error

    def dump(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def read_document(path: Path) -> Any:
    if not path.is_file():
        raise Problem(f"There is no file at {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise Problem(f"{path.name} is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    try:
        return _decode(path.read_bytes())
    except Problem as problem:
        raise Problem(f"{path.name} is not valid YAML or JSON. {problem}") from problem


_decode = lru_cache(maxsize=8)(decode)


def _own_faults(faults: list[Any]) -> list[Any]:
    """pydantic also calls a list too short when its entries are faulty."""
    lists = {fault["loc"][:-1] for fault in faults}
    return [one for one in faults if one["type"] != "too_short" or one["loc"] not in lists]


def _cause(fault: Any) -> str:
    if fault["type"] == "string_type" and isinstance(fault["input"], dict | list):
        return "should be text. Put it in quotes if it holds ': ' or starts with a bracket"
    if fault["type"] == "string_pattern_mismatch" and fault["ctx"]["pattern"] == SLUG:
        return "may hold only letters a to z, digits, hyphens and underscores"
    if fault["type"] == "string_pattern_mismatch" and "\\x00" in fault["ctx"]["pattern"]:
        return "holds a line break, a tab or another invisible character that it may not"
    if fault["type"] == "string_type" and fault["input"] is None:
        return "is empty. Fill it in, or leave the line out"
    return CAUSES.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")


def _place(content: Any, location: tuple[int | str, ...]) -> str:
    """Names list entries by their id where they have one: editors do not count from zero."""
    steps = []
    for step in location:
        if isinstance(step, int) and isinstance(content, list):
            content = content[step] if step < len(content) else None
            steps.append(_entry_name(content) or f"entry {step + 1}")
        else:
            content = content.get(step) if isinstance(content, dict) else None
            steps.append(str(step))
    return f"{' > '.join(steps)}: " if steps else ""


def _entry_name(entry: Any) -> str:
    if not isinstance(entry, dict):
        return ""
    return str(entry.get("id") or entry.get("slug") or entry.get("name") or "")


def require_unique(names: list[str], what: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise ValueError(f"the {what} '{name}' appears twice")
        seen.add(name)


def content_hash(content: Any) -> str:
    return hashlib.sha256(
        json.dumps(content, sort_keys=True, separators=(",", ":")).encode()
    ).hexdigest()
