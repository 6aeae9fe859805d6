import re
import shutil

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from collection.inputs.translating import for_visitors
from tests.valuesite import small
from tests.valuesite.conftest import Editor
from valuesite.editor.models import StaleTranslation
from valuesite.editor.workflow import batteries

TABLE = """\
id,text,options,dimension,low,high,text:es,options:es,dimension:es,low:es,high:es,text:pt-BR
tax,Raise taxes?,No / Yes,State,Small,Large,¿Subir impuestos?,No / Sí,Estado,Pequeño,Grande,Subir?
rail,Build rail?,No / Yes,State,,,¿Construir trenes?,,,,,
pets,Keep pets?,Never / Often,,,,¿Tener mascotas?,,,,,
"""


@pytest.fixture(autouse=True)
def city(editor):
    file = SimpleUploadedFile("city.csv", TABLE.encode())
    editor.send("quizzes/new/", name="City", quiz="city", file=file)


def values(response):
    return {field.name: field.value() or "" for field in response.context["form"]}


def submit(editor, address, **changes):
    return editor.send(address, **values(editor.get(f"/admin/{address}")) | changes)


def reword(editor, id="tax", **changes):
    return submit(editor, f"questions/{id}/?quiz=city", **changes)


def replace(editor, name, text):
    """Returns the page that asked for confirmation, and the one after it."""
    file = SimpleUploadedFile(name, text.encode())
    asked = editor.post("/admin/battery/?quiz=city", {"file": file})
    return asked.text, editor.send("battery/?quiz=city", **values(asked))


def by_form(editor):
    return reword(editor, phrasing_1="Cut taxes?")


def by_file(editor):
    text = editor.read("battery.yaml?quiz=city").replace("Raise taxes?", "Cut taxes?")
    return replace(editor, "city.yaml", text)[1]


def by_table(editor):
    return replace(editor, "city.csv", TABLE.replace("Raise taxes?", "Cut taxes?"))[1]


def by_table_without_its_translations(editor):
    table = TABLE.replace("Raise taxes?", "Cut taxes?").replace("Subir?", "")
    return replace(editor, "city.csv", table.replace("¿Subir impuestos?,No / Sí", ","))[1]


def listed_as_stale(page):
    return re.findall(r'data-stale="(.*?)"', page)


def shown(language="es", section="questions"):
    return for_visitors(batteries.current("city")).get(language, {}).get(section, {})


def address_of(language="es", quiz="city"):
    stale = StaleTranslation.objects.get(language=language)
    return f"questions/translations/{stale.pk}/?quiz={quiz}"


@pytest.mark.parametrize("way", [by_form, by_file, by_table, by_table_without_its_translations])
def test_a_rewording_keeps_the_translations_unshown_until_they_are_corrected(editor, way):
    page = way(editor)
    assert "has made translations stale" in page
    assert listed_as_stale(page) == ["es tax", "pt-br tax"]
    assert list(shown()) == ["rail", "pets"] and not shown("pt-br")

    form = editor.read(address_of())
    assert all(text in form for text in ("Raise taxes?", "Cut taxes?", "¿Subir impuestos?"))
    page = submit(editor, address_of(), phrasing_1="¿Bajar impuestos?")
    assert listed_as_stale(page) == ["pt-br tax"]
    assert shown()["tax"]["text"] == "¿Bajar impuestos?"
    assert [option["text"] for option in shown()["tax"]["options"]] == ["No", "Sí"]


def test_a_translation_can_be_confirmed_as_it_is_or_deleted(editor):
    reword(editor, phrasing_1="Should taxes rise?")
    spanish = address_of()
    submit(editor, spanish)
    assert "no longer stale" in editor.send(spanish, phrasing_1="Sent twice")
    assert not listed_as_stale(editor.send(address_of("pt-br"), delete=""))
    assert shown()["tax"]["text"] == "¿Subir impuestos?" and not shown("pt-br")


def test_a_stale_translation_outlasts_other_edits_and_returns_with_its_wording(editor):
    at_first = shown()
    by_table(editor)
    assert listed_as_stale(by_table(editor)) == ["es tax", "pt-br tax"]
    reword(editor, phrasing_1="Abolish taxes?")
    assert listed_as_stale(reword(editor, "rail", weight=2)) == ["es tax", "pt-br tax"]
    assert not listed_as_stale(reword(editor, phrasing_1="Raise taxes?"))
    assert shown() == at_first


def test_only_a_reworded_part_that_is_not_translated_anew_makes_it_stale(editor):
    assert listed_as_stale(reword(editor, text_2="Surely")) == ["es tax"]

    table = TABLE.replace("Raise taxes?,No / Yes", "Cut taxes?,No / Surely")
    table = table.replace("¿Subir", "¿Bajar").replace("Subir?", "Baixar?")
    assert listed_as_stale(replace(editor, "city.csv", table)[1]) == ["es tax"]
    assert shown("pt-br")["tax"]["text"] == "Baixar?"
    form = editor.read(address_of())
    assert "¿Bajar impuestos?" in form and re.findall('data-reworded="(.*?)"', form) == ["option_2"]

    assert not listed_as_stale(replace(editor, "city.csv", table.replace("Sí", "Claro"))[1])
    assert shown()["tax"]["text"] == "¿Bajar impuestos?"


def test_a_reworded_dimension_is_treated_alike(editor):
    asked, page = replace(editor, "city.csv", TABLE.replace("Small,Large", "Lean,Large"))
    assert 'data-turning-stale="1"' in asked and listed_as_stale(page) == ["es state"]
    assert "state" not in shown(section="dimensions")
    submit(editor, address_of(), end_1="Ligero")
    assert shown(section="dimensions")["state"] == {"name": "Estado", "ends": ["Ligero", "Grande"]}


def test_a_file_that_lacks_translations_says_so_first(editor):
    asked, _ = replace(editor, "city.csv", TABLE.replace("¿Tener mascotas?", ""))
    assert 'data-translations-lost="1"' in asked and "data-turning-stale" not in asked


def test_a_removed_question_takes_its_translations_along(editor):
    by_form(editor)
    for id in ("tax", "pets"):
        editor.send(f"questions/{id}/remove/?quiz=city")
    assert list(shown()) == ["rail"] and not StaleTranslation.objects.exists()


def test_a_faulty_or_late_correction_saves_nothing_and_keeps_the_typing(editor):
    by_form(editor)
    page = submit(editor, address_of(), phrasing_1="¿Bajar?", option_1="")
    assert "Translate every option" in page and "¿Bajar?" in page

    opened = values(editor.get(f"/admin/{address_of()}"))
    reword(Editor("ann", "Editors"), phrasing_1="Abolish taxes?")
    assert "Someone else has changed the wording" in editor.send(address_of(), **opened)
    assert "tax" not in shown() and StaleTranslation.objects.count() == 2


def test_the_shipped_translation_of_a_reworded_question_is_offered_too(editor, settings, tmp_path):
    settings.FIXTURES = small.write_fixtures(tmp_path)
    shutil.copytree(small.SHIPPED / "translations", tmp_path / "translations")
    question = small.battery().quiz[0]
    address = f"questions/{question.id}/"

    assert not listed_as_stale(submit(editor, address, phrasing_2="Visitors never see this."))
    assert listed_as_stale(submit(editor, address, phrasing_1="New?")) == [f"es {question.id}"]
    assert not listed_as_stale(submit(editor, address, phrasing_1=question.phrasings[0]))
    assert not batteries.current().translations

    submit(editor, address, phrasing_1="New?")
    submit(editor, address_of(quiz="values"), phrasing_1="¿Nueva?")
    assert batteries.current().translations["es"].questions[question.id].phrasings == ("¿Nueva?",)
