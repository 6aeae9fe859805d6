"""A program that follows the manual of release 0.2.0 keeps working.

0.2.0-interfaces.json was frozen from that release, which had all that 0.1.0's manual showed.
"""

import inspect
import json

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import resolve
from django.utils import translation

from collection.reading import read_reply
from measurements.analysis.changes import tables
from measurements.analysis.designs import analysis_for
from tests.compatibility.write import HERE
from valuesite import api

FROZEN = json.loads((HERE / "0.2.0-interfaces.json").read_text())
PAGES_OF_A_RUN = [
    "models/",
    "models/elm/",
    "compare/",
    "dimensions/",
    "dimensions/care/",
    "questions/",
    "questions/q1/",
    "questions/q1/elm/1-2/",
    "replies/",
    "measurements/",
    "methodology/",
    "data/",
]
OTHER_ADDRESSES = [
    "/",
    "/quiz/",
    "/quiz/town/",
    "/result/",
    "/ask/",
    "/ask/town/",
    "/embed/town/",
    "/es/",
    "/es/quiz/town/",
    "/es/result/",
    "/sitemap.xml",
    "/robots.txt",
    "/healthz",
    "/admin/",
    "/runs/",
    "/runs/mine/",
    "/runs/mine/positions.csv",
    "/runs/mine/bundle.zip",
    "/runs/mine/study/",
    "/runs/mine/study/replies/",
    "/runs/mine/study/atlas/",
    "/studies/",
    "/studies/framing/",
    "/studies/exact/",
    "/studies/opinions/",
    "/studies/deliberation/",
    "/studies/framing/atlas/",
    "/history/",
    "/history/feed.xml",
    "/history/town/models/elm/",
    "/history/town/families/trees/",
    "/changes/",
    "/changes/a/b/",
    "/changes/a/b/elm/",
    "/changes/a/b/elm/fir/",
    "/changes/a/b/changes.csv",
    "/changes/a/b/elm/fir/changes.csv",
]


@pytest.mark.parametrize("name", FROZEN["commands"])
def test_a_command_keeps_its_flags(name):
    usage = load_command_class(get_commands()[name], name).create_parser("valuesite", name)
    assert set(FROZEN["commands"][name]) <= usage._option_string_actions.keys()


@pytest.mark.parametrize("page", PAGES_OF_A_RUN)
def test_a_page_has_an_address_on_display_and_one_under_its_run(page):
    assert "run" not in resolve(f"/{page}").kwargs
    assert resolve(f"/runs/mine/{page}").kwargs["run"] == "mine"


@pytest.mark.parametrize("address", OTHER_ADDRESSES)
def test_an_address_still_leads_to_a_view(address, settings):
    language = "es" if address.startswith("/es/") else settings.LANGUAGE_CODE
    with translation.override(language):
        assert resolve(address).func


@pytest.mark.parametrize("design", FROZEN["files"])
def test_a_bundle_keeps_its_files_and_columns(design):
    today = analysis_for(design).dictionary.files
    for name, columns in FROZEN["files"][design].items():
        assert set(columns) <= set(today[name].header), name


def test_a_comparison_keeps_its_files_and_columns():
    for name, columns in FROZEN["comparison"].items():
        assert set(columns) <= set(tables.FILES[name].header), name


@pytest.mark.parametrize(
    ("function", "arguments", "keywords"),
    [
        (api.open_bundle, [], {"path": "mine.zip"}),
        (api.Run.table, ["run"], {"name": "positions"}),
        (api.Run.match, ["run"], {"stops": [1], "priorities": [1]}),
        (api.Run.verify, ["run"], {}),
        (api.compare_runs, ["before", "after"], {"pairs": [], "table": "changes"}),
        (read_reply, ["B", []], {"finish_reason": "length", "second": True}),
    ],
)
def test_a_python_function_takes_the_arguments_that_the_manual_showed(
    function, arguments, keywords
):
    bound = inspect.signature(function).bind(*arguments, **keywords)
    assert keywords.items() <= bound.arguments.items()
