"""An older run whose server called a model by its address."""

import csv
import io

import pytest

from collection.engine.steps import reread
from collection.models import Run
from measurements.bundles.unpacking import open_bundle
from measurements.pages.serving import rendered
from measurements.published.exposure import RAW_FILES, Exposure, exposures_in
from measurements.release import snapshots
from measurements.release.publishing import publish
from measurements.release.transfer import import_run
from measurements.release.verification import verify
from tests.compatibility.write import HERE
from tests.measurements.small import edit, edit_manifest, unpacked
from tests.valuesite.editor.test_raw_files import everything_in

FOLDER = "/home/josmith/weights/"


def unpack_frozen(name, tmp_path):
    return unpacked(open_bundle(HERE / "bundles" / name), tmp_path / "run")


def in_the_table(text):
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        writer.writerow(
            row | {"served_model": row["served_model"] and FOLDER + row["served_model"]}
        )
    return out.getvalue()


def in_the_manifest(manifest):
    for one in [manifest, *manifest["models"]]:
        served = one["collected"]["served_models"]
        one["collected"]["served_models"] = {FOLDER + name: n for name, n in served.items()}


def published_from_a_folder(name, tmp_path, **where):
    """A frozen bundle, as it would be had each model been served under a path."""
    folder = unpack_frozen(name, tmp_path)
    in_ask, in_body = '"served_model":"', r"\"model\": \""
    edit(folder, "asks.jsonl", lambda text: text.replace(in_ask, in_ask + FOLDER))
    edit(folder, "attempts.jsonl", lambda text: text.replace(in_body, in_body + FOLDER))
    edit(folder, "asks.csv", in_the_table)
    edit_manifest(folder, in_the_manifest)

    run, _ = import_run(folder)
    publish(run, by="ed", **where)
    rendered.clear()
    return Run.named(run.name)


@pytest.fixture
def study(db, tmp_path):
    return published_from_a_folder("0.2.0-opinions.zip", tmp_path)


def test_a_held_back_studys_pages_and_files_give_none_of_it_away(study, client, editor):
    base = f"/runs/{study.name}/"
    assert {client.get(base + name).status_code for name in RAW_FILES} == {403}
    assert 'data-exposed="served_name"' in editor.read(f"runs/{study.name}/")

    pages = ["/studies/", "/studies/opinions/", base, base + "data/", base + "study/replies/"]
    for path in pages:
        page = client.get(path)
        assert page.status_code == 200
        assert "josmith" not in page.text, path
        assert not any(base + name in page.text for name in RAW_FILES), path
    assert "address withheld" in client.get(base + "study/replies/").text
    assert "held back" in client.get("/studies/opinions/").text

    for name in set(study.snapshot.bundle.manifest["files"]) - set(RAW_FILES):
        assert "josmith" not in client.get(base + name).getvalue().decode()


def test_reading_it_again_gives_a_clean_bundle(study):
    run, _ = reread(study)
    bundle = snapshots.analyse(run).bundle
    assert "josmith" not in everything_in(bundle)
    assert verify(bundle).differences == []


def test_a_surveys_model_page_withholds_it(db, tmp_path, client):
    published_from_a_folder("0.2.0-own-server.zip", tmp_path, quiz="values")
    page = client.get("/models/elm/").text
    assert "address withheld" in page and "josmith" not in page


def test_an_address_as_a_fingerprint_is_found_on_its_own(tmp_path):
    folder = unpack_frozen("0.2.0-opinions.zip", tmp_path)
    field = r"\"model\": "
    added = rf"\"system_fingerprint\": \"{FOLDER}\", {field}"
    edit(folder, "attempts.jsonl", lambda text: text.replace(field, added, 1))
    assert exposures_in(open_bundle(folder)) == [Exposure.SERVED_NAME]


def test_an_address_as_a_roster_name_is_found_on_its_own(tmp_path):
    folder = unpack_frozen("0.2.0-opinions.zip", tmp_path)
    edit_manifest(folder, lambda manifest: manifest["models"][0].update(name=FOLDER + "first"))
    assert exposures_in(open_bundle(folder)) == [Exposure.ROSTER_NAME]
