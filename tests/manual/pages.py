"""The manual's pages, and the examples in them."""

import re
import shlex
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]

# `valuesite ...` or `manage.py ...`, with or without a path. `sudo -u valuesite A=b` is neither.
COMMAND = re.compile(r"(?:^|[ /])(?:valuesite|manage\.py) ([a-z_]+(?: .*)?)$")


@dataclass(frozen=True)
class Block:
    language: str
    # A sample file's name, which follows the language on the block's first line.
    file_name: str
    text: str

    @property
    def commands(self):
        """Each of our commands in it, as its words from the command's name on."""
        if self.language not in ("sh", "text"):
            return []
        lines = self.text.replace("\\\n", " ").splitlines()
        return [words for line in lines if (words := command_in(line))]


def command_in(line):
    found = COMMAND.search(line)
    return shlex.split(found[1], comments=True) if found else []


def name_of(page):
    return str(page.relative_to(ROOT))


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text())


def inline_tokens(page):
    return [child for token in tokens(page) for child in token.children or []]


def blocks(page):
    found = []
    for token in tokens(page):
        if token.type == "fence":
            language, _, file_name = token.info.partition(" ")
            found.append(Block(language, file_name, token.content))
    return found


def code_spans(page):
    return [token.content for token in inline_tokens(page) if token.type == "code_inline"]
