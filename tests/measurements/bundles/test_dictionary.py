"""The dictionary names every column, and every field of a JSON file at any depth."""

import re
from itertools import islice

import pytest
from django.conf import settings

from collection.designs import shipped
from collection.designs.dispatch import STUDIES
from collection.inputs.credit import Credit
from collection.inputs.protocol import Protocol
from collection.inputs.roster import Price
from collection.inputs.sources import Marks, Source
from collection.runs import records
from measurements.analysis.designs import analysis_for
from measurements.analysis.readme import readme
from measurements.bundles.archive import Bundle
from measurements.bundles.manifest import read_manifest

SHIPPED = sorted((settings.FIXTURES / "runs").glob("*.zip"))
# Their contents are a gateway's or an editor's own.
FREE_FORM = {"request", "headers", "models.details"}


def meanings(file):
    return {column.name: column.meaning for column in file.columns} | file.fields


def lacking(value, known, path=""):
    """The paths within a value that have no meaning."""
    if isinstance(value, list):
        return {found for item in value for found in lacking(item, known, path)}
    if alias := re.match(r"As `([\w.]+)`", known.get(path, "")):
        path = alias[1]
    if not isinstance(value, dict) or path in FREE_FORM:
        return set()
    keyed, found = known.get(path, "").startswith("By "), set()
    for key, item in value.items():
        inner = f"{path}.{'*' if keyed else key}".removeprefix(".")
        found |= lacking(item, known, inner) if keyed or known.get(inner) else {inner}
    return found


def fullest(model):
    """A value with every field that the model allows, whether or not a shipped run has it."""
    whole = model.model_json_schema()

    def example(schema):
        if "$ref" in schema:
            schema = whole["$defs"][schema["$ref"].rpartition("/")[2]]
        if "properties" in schema:
            return {name: example(one) for name, one in schema["properties"].items()}
        keyed = [schema.get("additionalProperties"), *schema.get("patternProperties", {}).values()]
        listed = [schema.get("items"), *schema.get("anyOf", [])]
        return [{"any key": example(one)} for one in keyed if isinstance(one, dict)] + [
            example(one) for one in listed if isinstance(one, dict)
        ]

    return example(whole)


def files_of(design):
    return analysis_for(design).dictionary.files


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_every_field_of_a_shipped_run_is_described(path):
    bundle = Bundle(path.read_bytes())
    files, found = files_of(bundle.manifest["design"]), {}
    for name in ["manifest.json", *bundle.manifest["files"]]:
        known = meanings(files[name])
        if name.endswith(".csv"):
            found[name] = lacking(list(islice(bundle.rows(name), 1)), known)
        elif name.endswith(".jsonl"):
            found[name] = lacking(list(islice(bundle.records(name), 700)), known)
        elif name.endswith(".json"):
            found[name] = lacking(bundle.json(name), known)
    assert {name: paths for name, paths in found.items() if paths} == {}


@pytest.mark.parametrize("design", ["survey", *STUDIES])
def test_every_field_that_a_run_could_have_is_described(design):
    files = files_of(design)
    asked = shipped.battery() if design == "survey" else shipped.study(design)
    member = dict.fromkeys([*records.MEMBER, *records.MEMBER_EXTRAS]) | {"price": fullest(Price)}
    manifest = dict.fromkeys([*records.RUN, *records.RUN_EXTRAS]) | {"models": member}
    could_have = {
        "battery.json": fullest(type(asked)),
        "protocol.json": fullest(Protocol),
        "manifest.json": manifest | {"source": fullest(Source), "people": fullest(Marks)},
    }
    if design != "survey":
        could_have["asks.jsonl"] = [one.facts for one in asked.expand(shipped.protocol())]
    for name, value in could_have.items():
        assert lacking(value, meanings(files[name])) == set()


def test_a_field_without_a_meaning_is_noticed_at_any_depth():
    known = meanings(files_of("survey")["profiles.json"])
    made_up = {"models": [{"full": [{"odd": 1}]}], "translations": {"es": {"even": 2}}}
    assert lacking(made_up, known) == {"models.quiz.odd", "translations.*.even"}


def test_a_readme_lists_the_fields_of_asks_and_of_json_files():
    manifest = Bundle((settings.FIXTURES / "runs" / "2026-12-framing-v3.zip").read_bytes()).manifest
    written = readme(read_manifest(manifest), Credit("Ames", "CC0 1.0"), analysis_for("framing"))
    for name in ("reading", "conditions.towards", "signal.gap", "collected.hosts.replies"):
        assert f"| `{name}` |" in written
