"""Every sentence that a visitor can meet is translated, and compiled."""

import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.conf import settings

from tests.browser.conftest import lacking
from tests.browser.site import ROOT, environment

CATALOGUES = sorted((ROOT / "quiz" / "locale").glob("*/LC_MESSAGES/*.po"))
PLACES = re.compile(r"%\(\w+\)\w|\{\w+\}")


def texts(entries):
    return {(e.msgctxt, e.msgid): e.msgstr_plural or e.msgstr for e in entries}


def test_each_language_has_both_catalogues():
    wanted = {(code, d) for code, _ in settings.LANGUAGES[1:] for d in ("django", "djangojs")}
    assert wanted and {(path.parts[-3], path.stem) for path in CATALOGUES} == wanted


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_a_catalogue_is_whole_and_compiled(path):
    entries = polib.pofile(str(path))
    assert [entry.msgid for entry in entries if not entry.translated()] == []
    assert texts(polib.mofile(str(path.with_suffix(".mo")))) == texts(entries)
    for entry in entries:
        offered = set(PLACES.findall(entry.msgid + entry.msgid_plural))
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert set(PLACES.findall(text)) <= offered, text


def test_no_sentence_in_the_source_is_missing_from_the_catalogues(tmp_path):
    if not shutil.which("xgettext"):
        lacking("gettext is not installed")
    for name in ("quiz", "templates/quiz", "templates/site", "static/quiz"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for file in (ROOT / "templates").glob("*.html"):
        shutil.copy(file, tmp_path / "templates")
    (tmp_path / "locale").mkdir()
    for path in CATALOGUES[:2]:
        command = [sys.executable, "-m", "django", "makemessages", "-l", "xx", "-d", path.stem]
        env = environment(tmp_path)
        del env["DJANGO_SETTINGS_MODULE"]
        subprocess.run(command, cwd=tmp_path, env=env, check=True, capture_output=True)
        found = [
            entry for po in tmp_path.rglob(f"xx/*/{path.name}") for entry in polib.pofile(str(po))
        ]
        assert len(found) > 100
        for catalogue in (one for one in CATALOGUES if one.name == path.name):
            assert texts(found).keys() - texts(polib.pofile(str(catalogue))).keys() == set()


def test_a_page_can_find_each_sentence_in_its_script():
    """quiz/catalogue.py looks for it there whole, between double quotes."""
    scripts = (ROOT / "static" / "quiz").glob("*.js")
    source = "".join(path.read_text(encoding="utf-8") for path in scripts)
    entries = polib.pofile(str(ROOT / "quiz/locale/es/LC_MESSAGES/djangojs.po"))
    assert [entry.msgid for entry in entries if f'"{entry.msgid}"' not in source] == []
