"""The manual's commands and flags are the real ones."""

import re
from argparse import SUPPRESS

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class

from tests.manual.pages import DOCS, PAGES, ROOT, blocks, code_spans, command_in, name_of
from valuesite.cli import OURS

COMMANDS = sorted(name for name, app in get_commands().items() if app in OURS)
# Their options are Django's own.
FROM_DJANGO = ("createsuperuser", "migrate")

REFERENCE = (DOCS / "commands.md").read_text()
FLAG = re.compile(r"--[a-z][a-z-]*")


def parser_of(name):
    return load_command_class(get_commands()[name], name).create_parser("valuesite", name)


def flags_in(parser):
    shown = [action for action in parser._actions if action.help != SUPPRESS]
    return {flag for action in shown for flag in action.option_strings}


def own_flags(name):
    return flags_in(parser_of(name)) - flags_in(BaseCommand().create_parser("valuesite", name))


def section(heading):
    found = re.search(rf"^### {heading}.*?(?=^#)", REFERENCE, re.MULTILINE | re.DOTALL)
    return found[0] if found else ""


def entry(name):
    """A command has a section of its own, or a row of a table."""
    rows = re.findall(rf"^\| `{name}\b.*", REFERENCE, re.MULTILINE)
    text = section(rf"`{name}\b") + "".join(rows)
    if "(#question-flags)" in text:
        text += section("Question flags")
    return text


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_gives_each_command_with_exactly_its_flags(name):
    assert entry(name)
    if name not in FROM_DJANGO:
        assert set(FLAG.findall(entry(name))) == own_flags(name)


def shown_commands():
    shown = []
    for page in PAGES:
        commands = [words for block in blocks(page) for words in block.commands]
        commands += [command_in(span) for span in code_spans(page)]
        for words in commands:
            if words and words[0] != "help":
                shown.append(pytest.param(words, id=f"{name_of(page)}: {words[0]}"))
    return shown


@pytest.mark.parametrize("words", shown_commands())
def test_every_command_that_is_shown_parses(words):
    name, *arguments = words
    parser = parser_of(name)
    parser.allow_abbrev = False
    parser.parse_args(arguments)

    shipped_files = [word for word in arguments if word.startswith("fixtures/")]
    assert [file for file in shipped_files if not (ROOT / file).exists()] == []


def test_every_flag_that_the_text_mentions_exists():
    known = set().union(*(own_flags(name) for name in COMMANDS))
    of_other_programs = {"--alias"}
    mentioned = set()
    for page in PAGES:
        for span in code_spans(page):
            if span.startswith("--"):
                mentioned.update(FLAG.findall(span))
    assert mentioned - known == of_other_programs


def test_the_readmes_first_paid_command_asks_only_the_quiz_under_a_cap():
    commands = [words for block in blocks(ROOT / "README.md") for words in block.commands]
    first = next(words for words in commands if words[0] == "collect")
    assert {"--quiz-only", "--max-cost"} <= set(first)
