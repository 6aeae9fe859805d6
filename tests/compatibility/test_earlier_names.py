"""A program written against release 0.1.0 keeps working.

0.1.0-names.json was frozen from its code.
"""

import inspect
import json
import subprocess
import sys
from functools import reduce
from importlib import import_module

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

from measurements.bundles.analysis import analysis_for
from tests.compatibility.write import HERE
from valuesite.compat.paths import MOVED

FROZEN = json.loads((HERE / "0.1.0-names.json").read_text())


def takes(function, arguments):
    """Whether a call that gives these, in this order, still binds them all as it did."""
    positional, _, by_name = (part.replace(",", " ").split() for part in arguments.partition("*"))
    now = {
        n: p for n, p in inspect.signature(function).parameters.items() if n not in ("self", "cls")
    }
    required = {n for n, p in now.items() if p.default is p.empty and "VAR" not in p.kind.name}
    in_order = list(now)[: len(positional)] == positional
    return in_order and required <= {*positional, *by_name} <= now.keys()


def test_every_name_imports_and_every_function_takes_its_arguments():
    broken = []
    for path, names in FROZEN["modules"].items():
        module = import_module(path)
        for entry in names:
            name, bracket, arguments = entry.rstrip(")").partition("(")
            found = reduce(
                lambda owner, part: getattr(owner, part, KeyError), name.split("."), module
            )
            if found is KeyError or (bracket and not takes(found, arguments)):
                broken.append(f"{path}: {entry}")
    assert broken == []


def test_an_old_path_gives_the_same_module():
    assert [old for old, new in MOVED.items() if import_module(old) is not import_module(new)] == []


@pytest.mark.parametrize("line", ["from collection import battery", "import measurements.bundle"])
def test_an_old_path_works_as_a_programs_first_import(line):
    subprocess.run([sys.executable, "-c", line], cwd=HERE.parents[1], env={}, check=True)


def test_every_command_keeps_its_flags():
    for name, flags in FROZEN["commands"].items():
        usage = load_command_class(get_commands()[name], name).create_parser("valuesite", name)
        assert set(flags) <= usage._option_string_actions.keys(), name


def test_every_route_remains():
    def routes(patterns, prefix=""):
        for one in patterns:
            route = prefix + str(one.pattern)
            yield from routes(one.url_patterns, route) if hasattr(one, "url_patterns") else [route]

    assert set(FROZEN["routes"]) <= set(routes(get_resolver().url_patterns))


def test_every_file_keeps_its_columns():
    for design, files in FROZEN["files"].items():
        today = {file.name: file.columns for file in analysis_for(design).dictionary}
        for name, columns in files.items():
            assert set(columns) <= {column.name for column in today[name]}, name


def test_the_retired_ways_to_open_a_draft_still_work(db):
    drafts = import_module("valuesite.editor.drafts")
    first = drafts.open_new("first", ["elm"], None, 100, 2.5, by="ed")
    second = drafts.open_extension("second", ["elm"], first, None, by="ed")
    assert (first.max_cost, second.carried_from, second.protocol["max_tokens"]) == (
        2.5,
        "first",
        100,
    )
    assert second.jobs.get().arguments["models"] == ["elm"]
