"""The YAML files that editors write, read into validated records."""

import hashlib
import json
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from collection.errors import Problem

MAX_BYTES = 2_000_000
MAX_FAULTS_SHOWN = 8

Slug = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=100)]
Text = Annotated[str, StringConstraints(min_length=1, max_length=4000, pattern=r"^[^\x00]*$")]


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
            faults = [
                f"{_place(content, fault['loc'])}{fault['msg'].removeprefix('Value error, ')}"
                for fault in error.errors()[:MAX_FAULTS_SHOWN]
            ]
            raise Problem(f"{source} needs mending:\n  " + "\n  ".join(faults)) from error

    def dump(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def read_document(path: Path) -> Any:
    if not path.is_file():
        raise Problem(f"There is no file at {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise Problem(f"{path.name} is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    try:
        return _decode(path.read_bytes())
    except (yaml.YAMLError, RecursionError) as error:
        raise Problem(f"{path.name} is not valid YAML or JSON: {error}") from error


@lru_cache(maxsize=8)
def _decode(content: bytes) -> Any:
    return yaml.load(content, _TextLoader)


class _TextLoader(yaml.SafeLoader):
    """Leaves types to the record, so that an option written `No` or `1.10` stays text."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # YAML would silently keep the last of two equal keys, which hides a forgotten dash.
        keys = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in keys[:index]:
                raise yaml.MarkedYAMLError(
                    problem=f"'{key.value}' is given twice", problem_mark=key.start_mark
                )
        return super().construct_mapping(node, deep)


def _place(content: Any, location: tuple[int | str, ...]) -> str:
    """Names list entries by their id where they have one: editors do not count from zero."""
    steps = []
    for step in location:
        if isinstance(step, int) and isinstance(content, list):
            content = content[step] if step < len(content) else None
            names = content if isinstance(content, dict) else {}
            steps.append(
                str(
                    names.get("id") or names.get("slug") or names.get("name") or f"entry {step + 1}"
                )
            )
        else:
            content = content.get(step) if isinstance(content, dict) else None
            steps.append(str(step))
    return f"{' > '.join(steps)}: " if steps else ""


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
