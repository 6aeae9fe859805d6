import re
import struct
from copy import deepcopy
from datetime import date
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.template import engines
from django.urls import resolve
from django.views.defaults import server_error

from collection.models import Run
from measurements.models import Publication
from measurements.pages.serving import rendered
from measurements.published import runs
from measurements.release.publishing import withdraw
from quiz import views
from quiz.asking import asking_of
from tests.quiz.runs import MARKUP, put_on_display, small, snapshot_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def nothing_rendered():
    rendered.clear()


def meta(html, name):
    return re.search(f'<meta property="og:{name}" content="([^"]*)">', html)[1]


def test_the_landing_page_has_who_was_measured_and_when(client):
    put_on_display(small("close"))
    page = client.get("/")
    asking = page.context["lead"].asking
    assert (asking.models, asking.all_local, asking.any_hosted) == (4, True, False)
    assert asking.first_day == asking.last_day == date(2026, 3, 4)
    assert '<a href="/runs/close/models/wobbly/">Wobbly</a>' in page.text
    assert "collect hosted" not in page.text

    Publication.objects.update(example=True)
    runs.changed()
    hint = "collect hosted --gateway vercel --roster fixtures/rosters/hosted.yaml"
    assert hint in client.get("/").text


def test_hosted_models_are_listed_with_their_apps_and_need_no_hint_to_measure_some(client):
    put_on_display(small("forced"))
    page = client.get("/")
    assert page.context["lead"].asking.all_hosted
    assert {model.product for model in page.context["models"]} == {"Chatter"}
    assert "related to Chatter" in page.text and "collect hosted" not in page.text


def test_models_of_unstated_origin_count_as_neither_local_nor_hosted(monkeypatch):
    put_on_display(small("close"))
    published = runs.history()[0]
    profiles = deepcopy(published.profiles)
    profiles["models"][0]["hosted"] = None
    monkeypatch.setattr(runs.Published, "profiles", profiles)
    asking = asking_of(published)
    assert not (asking.all_local or asking.any_hosted)


@pytest.mark.parametrize(
    "path", ["/", "/quiz/", "/result/", "/result/close.json", "/sitemap.xml", "/robots.txt"]
)
def test_a_page_is_rendered_once_and_is_public_for_a_minute(
    client, django_assert_num_queries, path
):
    put_on_display(small("close"))
    first = client.get(path)
    with django_assert_num_queries(0):
        second = client.get(path)
    assert (second.status_code, second.content, second.templates) == (200, first.content, [])
    assert second["Cache-Control"] == "public, max-age=60"
    assert not second.cookies and "cookie" not in second.get("Vary", "").lower()


def test_publishing_and_withdrawing_show_at_once(client):
    put_on_display(small("close"))
    assert "Wobbly" in client.get("/quiz/").text
    put_on_display(small("forced"))
    assert "Pressed" in client.get("/quiz/").text
    assert client.get("/result/forced.json").json()["withdrawal"] is None
    withdraw(Run.objects.get(name="forced"), "Wrong models.", by="test")
    assert client.get("/result/forced.json").json()["withdrawal"]["successor"] == "close"
    assert "Wobbly" in client.get("/quiz/").text


def test_a_withdrawn_run_that_has_no_successor_shows_under_its_notice_as_text(client):
    put_on_display(small("gappy"))
    assert "The &lt;b&gt;wrong&lt;/b&gt; models" in client.get("/models/").text
    assert all(MARKUP[:8] not in client.get(path).text for path in ("/", "/quiz/"))


def test_a_preview_is_private_and_never_reaches_the_public(client, rf):
    put_on_display(small("close"))
    draft = runs.preview(snapshot_of(small("forced")))
    for _ in range(2):
        request = rf.get("/")
        request.preview = draft
        response = views.landing(request)
        assert "Pressed" in response.text and response["Cache-Control"] == "private, no-store"
        assert "Pressed" not in client.get("/").text
    assert client.get("/result/forced.json").status_code == 404


def test_a_link_with_answers_in_the_query_is_neither_cached_nor_echoed(client):
    response = client.get("/result/?a=3-7-1-10-5-6-2-9-4-8-5")
    assert response["Cache-Control"] == "private, no-store"
    assert "3-7-1" not in response.text


def test_the_link_preview_has_a_title_and_a_real_image_on_the_host_asked(client):
    assert meta(client.get("/").text, "title") == "Which AI model answers most like you?"
    image = meta(client.get("/", HTTP_HOST="localhost").text, "image")
    assert image.startswith("http://localhost/preview.png?")
    assert struct.unpack(">II", client.get(image).content[16:24]) == (1200, 630)


def test_any_pages_title_becomes_its_preview_and_stays_text(rf):
    page = engines["django"].from_string(
        '{% extends "base.html" %}{% block title %}"{{ name }}"{% endblock %}'
    )
    assert meta(page.render({"name": "<A>"}, rf.get("/")), "title") == "&quot;&lt;A&gt;&quot;"


def test_the_sitemap_lists_real_pages_and_robots_point_to_it(client):
    put_on_display(small("close"))
    paths = [
        url[0].text.removeprefix("http://testserver")
        for url in ElementTree.XML(client.get("/sitemap.xml").text)
    ]
    assert {
        "/",
        "/models/low/",
        "/questions/first-novel/",
        "/dimensions/public-market/",
        "/runs/close/",
    } <= set(paths)
    assert "result" not in {resolve(path).url_name for path in paths}
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text


def test_error_pages_say_what_to_do(client, rf, django_assert_num_queries):
    missing = client.get("/nowhere/")
    assert missing.status_code == 404 and "the list of runs" in missing.text
    with django_assert_num_queries(0):
        assert "reload the page" in server_error(rf.get("/")).text


def test_every_module_that_the_quiz_imports_is_preloaded():
    sources = [
        Path(finders.find(name)).read_text(encoding="utf-8")
        for name in ("quiz/quiz.js", *views.MODULES)
    ]
    assert {
        f"quiz/{name}" for source in sources for name in re.findall(r'from "\./(.+)"', source)
    } == {*views.MODULES}
