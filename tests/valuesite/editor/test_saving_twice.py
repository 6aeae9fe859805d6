"""A form that is opened again and saved untouched changes nothing."""

from io import BytesIO

import lxml.html
import pytest
from django.forms import model_to_dict
from PIL import Image

from collection.models import Run
from measurements.models import Branding, Placement, Series
from tests.collection.inputs.test_items import TABLE
from tests.valuesite import small
from tests.valuesite.editor.pages import save
from tests.valuesite.editor.test_branding import picture
from tests.valuesite.editor.test_quizzes import MARKS, file, upload
from valuesite.editor.models import BatteryVersion, Candidate, Gateway, Job

LINES = "Two lines,\r\nwith “quotes” & <more>."


def rows(model):
    return [model_to_dict(row) for row in model.objects.order_by("pk")]


def save_twice(editor, path, model, again=None, **typed):
    at_first = rows(model)
    assert "errorlist" not in save(editor, path, **typed)
    saved = rows(model)
    assert saved != at_first

    assert "errorlist" not in save(editor, again() if again else path)
    assert rows(model) == saved


@pytest.fixture
def habits(editor):
    editor.send("quizzes/new/", name="Habits", quiz="habits", file=file("items.csv", TABLE))


def test_branding_keeps_its_logo_until_it_is_replaced_or_removed(editor):
    def logo():
        return bytes(Branding.objects.get().logo)

    typed = {"name": "Post", "accent": "b31", "contact": "ed@example.org", "credit": "By us"}
    save_twice(editor, "branding/", Branding, logo=picture(), origins="a.org\r\nb.org", **typed)
    red = logo()
    assert "errorlist" in save(editor, "branding/", accent="#fff")
    save(editor, "branding/", name="Renamed")
    assert logo() == red != b""

    save(editor, "branding/", logo=picture("blue"), no_logo="on")
    assert logo() not in (red, b"")
    save(editor, "branding/", no_logo="on")
    assert logo() == b""


def test_branding_keeps_its_favicon_and_headlines(editor, client):
    typed = {"headline": "<b>Who</b> thinks like you?", "headline_es": "¿Quién?"}
    save_twice(editor, "branding/", Branding, icon=picture(), **typed)
    for path, headline in {"/": typed["headline"], "/es/": "¿Quién?"}.items():
        page = lxml.html.fromstring(client.get(path).text)
        assert page.findtext(".//h1").strip() == headline
        assert page.findtext(".//title").startswith(headline)

    (address,) = page.xpath("//link[@rel='icon']/@href")
    icon = Image.open(BytesIO(client.get(address).content)).convert("RGBA")
    assert (icon.size, icon.getpixel((48, 48))) == ((96, 96), (255, 0, 0, 255))

    save(editor, "branding/", no_icon="on", headline="", headline_es="")
    assert (Branding.objects.get().headlines, client.get(address).status_code) == ({}, 404)
    assert "most like you?" in client.get("/").text


def test_a_gateway_a_model_and_its_variant(editor):
    def newest(model):
        name = model._meta.model_name
        return lambda: f"editor/{name}/{model.objects.order_by('pk').last().pk}/change/"

    gateway = {"name": "Ours", "address": "openrouter", "key_variable": "OPENROUTER_API_KEY"}
    save_twice(editor, "editor/gateway/add/", Gateway, newest(Gateway), **gateway)

    model = {"name": "lab/elm", "released": "2026-03-01", "request": '{"service_tier": "flex"}'}
    prices = {"input_price": 0, "output_price": 0.075}
    save_twice(editor, "editor/candidate/add/", Candidate, newest(Candidate), **model, **prices)

    variant = {"variant_of": Candidate.objects.get().pk, "label": "terse", "system": LINES}
    path = "editor/candidate/add/?as_variant"
    save_twice(editor, path, Candidate, newest(Candidate), temperature=0, **variant)

    save_twice(editor, "editor/candidate/", Candidate, _save="Save", **{"form-1-scored": "on"})


def test_a_quizs_words(editor):
    small.published("old", elm=3)
    save_twice(editor, "quizzes/values/words/", Series, about=LINES, title_es="")


def test_a_question_and_an_item(editor, habits):
    question = small.battery().questions[0]
    save_twice(editor, f"questions/{question.id}/", BatteryVersion, phrasing_2=LINES)
    save_twice(editor, "questions/lists/?quiz=habits", BatteryVersion, weight=-0.5)


def test_a_drafts_quiz_source_and_marks(editor, habits):
    upload(editor, "theirs")
    save_twice(editor, "runs/theirs/quiz/", Placement, quiz="", address="days")

    record = {"citation": LINES, "url": "example.org", "licence": "MIT", "asked": "2026"}
    save_twice(editor, "runs/theirs/source/", Run, method="By hand.", **record)

    for source in ("A poll", "Another poll"):
        save(editor, "runs/theirs/people/", file=file("marks.csv", MARKS), source=source)
        assert Run.objects.get().people["source"] == source


def test_the_export_offers_its_last_choices_again(editor, settings, tmp_path):
    settings.DATA = tmp_path
    small.published("old", elm=3)
    chosen = {"base_url": "https://example.org/quiz/", "quizzes": ["values"]}
    save(editor, "export/", **chosen)
    save(editor, "export/")
    assert list(Job.objects.values_list("arguments", "problem")) == [(chosen, "")] * 2
