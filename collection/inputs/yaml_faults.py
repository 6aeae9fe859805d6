"""What is wrong with a YAML file, in words for the person who typed it."""

import re
from typing import Any

import yaml

QUOTE = "If this is text, put it in quotes."
# What the parser says, in libyaml's words or PyYAML's, and what that means. The first fit counts.
MEANINGS = {
    r"depth": "It is nested too deep.",
    r"mapping values are not allowed": (
        "A colon stands where none can. Put text that holds ': ' in quotes, "
        "and line each name up with the one above it."
    ),
    r"quoted scalar.*(end of stream|document (indicator|separator))": (
        "A quotation mark is opened here and never closed."
    ),
    r"(double-)?quoted scalar": (
        "Between double quotes, a backslash starts a code. Use single quotes, "
        "or type the character itself."
    ),
    r"flow sequence": "A list opens with [ here, and a comma or its closing ] is missing.",
    r"flow (mapping|node)": "A comma or a closing bracket is missing or out of place. " + QUOTE,
    r"simple key": "A name needs a colon and a space after it, or the line is indented too little.",
    r"alias|anchor": "A value that starts with * or & refers to another, by its name. " + QUOTE,
    r"\btag\b|directive|block scalar|cannot start any token": (
        "A value cannot start with this mark. " + QUOTE
    ),
    r"single document|document start": "The file seems to start again here. It may hold only one.",
    r"for merging": "What follows << must be the * name of a group of fields.",
    r"block (mapping|collection|node)|not allowed": (
        "The line is not lined up with the others, or has text after a closing quote or bracket."
    ),
}
# These are noticed further down, so the line to show is the one where the thing began.
UNFINISHED = re.compile(r"quoted scalar|flow (sequence|mapping)|simple key")


class Fault(Exception):
    def __init__(self, mark: Any, cause: str) -> None:
        """The mark is of either of PyYAML's two parsers, or None."""
        super().__init__(cause)
        self.line, self.cause = mark.line if mark else 0, cause

    def told(self, lines: list[str]) -> str:
        shown = lines[self.line].strip() if self.line < len(lines) else ""
        return f"Line {self.line + 1}: {self.cause}" + (f"\n  {shown[:160]}" if shown else "")


def reworded(error: yaml.MarkedYAMLError, lines: list[str]) -> Fault:
    said = f"{error.context}: {error.problem}"
    here = error.problem_mark
    if here and here.line < len(lines) and lines[here.line][here.column :].startswith("\t"):
        return Fault(here, "It has a tab. Use spaces.")
    mark = error.context_mark if UNFINISHED.search(said) else here
    meanings = (meaning for words, meaning in MEANINGS.items() if re.search(words, said))
    return Fault(mark, next(meanings, "It cannot be read. " + QUOTE))
