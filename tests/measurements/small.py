"""Small batteries and runs, and ways to look into a bundle and to tamper with one."""

import hashlib
import json
from functools import cache

from collection.designs import shipped
from collection.inputs.battery import Battery
from measurements.bundles.frames import read_table
from measurements.published.contents import Contents
from tests.measurements.scripted_bundle import scripted_bundle
from tests.scripted import scripted_run


@cache
def protocol(**changes):
    return shipped.protocol().model_copy(
        update={"replicates": 400, "draws": 100, "consistency_replicates": 200} | changes
    )


@cache
def _shipped():
    return shipped.battery()


def battery(dimensions=1):
    """The first dimensions of the shipped battery, with all their questions."""
    kept = _shipped().dimensions[:dimensions]
    questions = [
        question for dimension in kept for question in _shipped().questions_of(dimension.slug)
    ]
    return Battery(name="small", dimensions=kept, questions=questions)


def quiz_battery():
    """The least that can go on display."""
    questions = [
        q.model_copy(update={"predecessor": None})
        for q in _shipped().questions
        if q.format == "scale"
    ]
    return Battery(name="quiz", dimensions=_shipped().dimensions, questions=questions)


def quiz_run(name="first", scripts=None, **more):
    return scripted_run(
        name, scripts or {"one": lambda ask: "A"}, quiz_battery(), protocol(repeats=1), **more
    )


def analysed(scripts, dimensions=1, **changes):
    return Contents(scripted_bundle("small", scripts, battery(dimensions), protocol(**changes)))


def rows(contents, name, **where):
    """As plain dicts, with None for missing."""
    table = read_table(contents.bundle.read(name), contents.dictionary[name]).astype(object)
    records = table.where(table.notna(), None).to_dict("records")
    return [
        record
        for record in records
        if all(record[column] == value for column, value in where.items())
    ]


def row(contents, name, **where):
    (only,) = rows(contents, name, **where)
    return only


def unpacked(bundle, folder):
    folder.mkdir()
    for name in [*bundle.manifest["files"], "manifest.json"]:
        (folder / name).write_bytes(bundle.read(name))
    return folder


def edit(folder, name, change, *, repair=True):
    """`change` maps the file's text to new text."""
    before = (folder / name).read_bytes()
    after = change(before.decode()).encode()
    assert after != before
    (folder / name).write_bytes(after)
    if repair:
        edit_manifest(
            folder,
            lambda manifest: manifest["files"].update({name: hashlib.sha256(after).hexdigest()}),
        )


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))
