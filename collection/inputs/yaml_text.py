"""YAML or JSON as lists, mappings and text."""

import math
import re
from typing import Any

import yaml

from collection.errors import Problem
from collection.inputs.yaml_checks import check
from collection.inputs.yaml_faults import Fault, reworded

LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# libyaml is ten times as fast, and PyYAML's wheels have it.
SafeLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class TextLoader(SafeLoader):
    """Leaves types to the record, so that an option written `No` or `1.10` stays text."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def _tagged(loader: TextLoader, node: yaml.ScalarNode) -> Any:
    try:
        value = yaml.SafeLoader.yaml_constructors[node.tag](loader, node)
        if math.isfinite(value):
            return value
    except (ValueError, LookupError, OverflowError):
        pass
    raise Fault(node.start_mark, "The value is not what its !! tag says. Leave the tag out.")


for _kind in ("int", "float", "bool"):
    TextLoader.add_constructor(f"tag:yaml.org,2002:{_kind}", _tagged)
for _kind in ("timestamp", "merge"):
    TextLoader.add_constructor(f"tag:yaml.org,2002:{_kind}", TextLoader.construct_scalar)


def decode(content: bytes) -> Any:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Problem(
            "It is not UTF-8 text. In your editor, choose Save As, with UTF-8 as the encoding."
        ) from error
    lines = LINE_END.split(text)
    if stray := yaml.reader.Reader.NON_PRINTABLE.search(text):
        line = len(LINE_END.findall(text, 0, stray.start())) + 1
        raise Problem(f"Line {line}: Delete the unprintable character U+{ord(stray[0]):04X}.")
    try:
        check(yaml.parse(text, TextLoader), lines)
        return yaml.load(text, TextLoader)
    except yaml.MarkedYAMLError as error:
        raise Problem(reworded(error, lines).told(lines)) from error
    except Fault as fault:
        raise Problem(fault.told(lines)) from fault
