"""Refuses YAML that would lose text without a word, or cost far more than its size.

It reads the parser's events, so nothing has been built or repeated yet.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import yaml

from collection.inputs.yaml_faults import QUOTE, Fault

MAX_DEPTH = 50
MAX_NAMES = 5_000  # in one mapping
# What aliases may add to a file, in values. Long text counts as several.
MAX_REPEATED = 200_000
CHARACTERS_A_VALUE = 50

KINDS = ("str", "int", "float", "bool", "null", "timestamp", "merge")
TAGS = {
    yaml.ScalarEvent: {f"tag:yaml.org,2002:{kind}" for kind in KINDS},
    yaml.SequenceStartEvent: {"tag:yaml.org,2002:seq"},
    yaml.MappingStartEvent: {"tag:yaml.org,2002:map"},
}
HASH = re.compile(r"[ \t]+#")
CLEAR_COMMENT = re.compile(r"([ \t]{2,}|\t)#+(\s|$)")
# A number, an id or an address, as no sentence starts.
NO_PROSE = re.compile(r"[a-z0-9.+-]+|(?=.*[/_\d-])[!-~]+")


@dataclass
class Part:
    """A value, measured as if its aliases were written out."""

    size: int = 1
    depth: int = 0
    text: str | None = None
    finished: bool = True
    entries: int = 0
    names: set[str] | None = field(default=None, repr=False)  # None unless it is a mapping


def check(events: Iterable[Any], lines: list[str]) -> None:
    nest, anchors, repeated = [Part()], dict[str, Part](), 0
    for event in events:
        if isinstance(event, yaml.AliasEvent):
            part = _referred_to(event, anchors)
            repeated += part.size
            if repeated > MAX_REPEATED:
                cause = f"Its aliases (*name) repeat over {MAX_REPEATED:,} values. Use fewer."
                raise Fault(event.start_mark, cause)
        elif isinstance(event, yaml.NodeEvent):
            part = _begun(event, lines)
            if event.anchor:
                anchors[event.anchor] = part
        elif isinstance(event, yaml.CollectionEndEvent):
            part = nest.pop()
            part.finished = True
        else:
            continue
        if len(nest) + part.depth > MAX_DEPTH:
            raise Fault(event.start_mark, f"It is nested more than {MAX_DEPTH} deep.")
        if part.finished:
            _add(nest[-1], part, event.start_mark)
        else:
            nest.append(part)


def _referred_to(alias: Any, anchors: dict[str, Part]) -> Part:
    name = alias.anchor
    if name not in anchors:
        raise Fault(alias.start_mark, f"*{name} refers to an &{name} that is not above it. {QUOTE}")
    if not anchors[name].finished:
        raise Fault(alias.start_mark, f"*{name} stands inside &{name}, which cannot hold itself.")
    return anchors[name]


def _begun(event: Any, lines: list[str]) -> Part:
    if event.tag and event.tag not in TAGS[type(event)]:
        raise Fault(event.start_mark, f"A value cannot start with this ! tag. {QUOTE}")
    if isinstance(event, yaml.ScalarEvent):
        if not event.style:
            _require_uncut(event, lines)
        return Part(size=1 + len(event.value) // CHARACTERS_A_VALUE, text=event.value)
    return Part(finished=False, names=set() if isinstance(event, yaml.MappingStartEvent) else None)


def _require_uncut(unquoted: Any, lines: list[str]) -> None:
    """YAML reads `She is ranked #1 in town` as `She is ranked`, and a comment."""
    end = unquoted.end_mark
    line = lines[end.line] if end.line < len(lines) else ""
    if not HASH.match(line, end.column) or CLEAR_COMMENT.match(line, end.column):
        return
    left_empty = not unquoted.value and re.search(r"#(\s|$)", line[end.column :])
    if not left_empty and not NO_PROSE.fullmatch(unquoted.value):
        raise Fault(
            end,
            "The text would be cut off at the #. Put the text in quotes. "
            "For a comment, put two spaces before the # and one after.",
        )


def _add(parent: Part, part: Part, mark: yaml.Mark) -> None:
    if parent.names is not None and parent.entries % 2 == 0:
        if part.text is None:
            raise Fault(mark, f"Brackets stand where a name should. {QUOTE}")
        # YAML would silently keep the last of two equal names, which hides a forgotten dash.
        if part.text in parent.names:
            cause = f"'{part.text[:80]}' is given twice. If a new entry starts, it needs a dash."
            raise Fault(mark, cause)
        parent.names.add(part.text)
        if len(parent.names) > MAX_NAMES:
            raise Fault(mark, f"More than {MAX_NAMES:,} names stand side by side.")
    parent.entries += 1
    parent.size += part.size
    parent.depth = max(parent.depth, part.depth + 1)
