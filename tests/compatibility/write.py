"""`python -m tests.compatibility.write` keeps a database and a bundle of this release, for later
ones to open.

Run it when a release is made. The files of earlier releases are never written again.
"""

import lzma
import os
import tempfile
import tomllib
from pathlib import Path

import django

HERE = Path(__file__).resolve().parent
PASSWORD = "correct horse"


def fill():
    from django.contrib.auth.hashers import PBKDF2PasswordHasher
    from django.contrib.auth.models import Group, User

    from measurements.release.publishing import withdraw
    from tests.valuesite import small
    from valuesite.editor.models import Candidate, Gateway, JobKind, ProtocolChange
    from valuesite.editor.workflow import batteries, drafts

    editor = User.objects.create(
        username="ed", is_staff=True, password=PBKDF2PasswordHasher().encode(PASSWORD, "salt")
    )
    editor.groups.add(Group.objects.get(name="Publishers"))
    gateway = Gateway.objects.create(name="Lab", address="http://127.0.0.1:8080/v1")
    Candidate.objects.create(name="elm", gateway=gateway, input_price=1, output_price=2)
    ProtocolChange.objects.create(
        change="Fewer repeats", reason="A small file", results_seen=False, recorded_by="ed"
    )
    kept = small.published("kept", elm=3, fir=8)
    withdraw(small.published("wrong", elm=4), "The wrong build.", by="ed")
    drafts.start(small.draft("draft", oak=9), JobKind.CHECK, by="ed")
    batteries.edit(lambda content: content["questions"][0].update(title="An edited title"), by="ed")
    return kept


def main():
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(VALUESITE_DATA=folder, DJANGO_SETTINGS_MODULE="valuesite.settings")
        django.setup()
        from django.db import connection

        from collection.database import prepare_database

        prepare_database()
        (HERE / f"{version}.zip").write_bytes(fill().snapshot.bundle.archive)
        connection.cursor().execute("VACUUM INTO %s", [str(copy := Path(folder, "copy"))])
        (HERE / f"{version}.sqlite3.xz").write_bytes(lzma.compress(copy.read_bytes()))


if __name__ == "__main__":
    main()
