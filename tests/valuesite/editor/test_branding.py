"""A newsroom's own name and look, and what it takes away: citations and the static site."""

import json
import re
from html import unescape
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.valuesite import small

pytestmark = pytest.mark.django_db

NAME = "<b>Post</b> & {Co}"


def picture(colour="red"):
    Image.new("RGB", (900, 300), colour).save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("logo.png", file.getvalue())


def test_branding_is_text_and_an_image(editor, client):
    editor.send("branding/", name=NAME, credit="<i>By us</i>", logo=picture(), accent="B3261E")
    page = client.get("/").text
    assert "&lt;b&gt;Post" in page and "<b>Post" not in page and "<i>By us" not in page
    assert Image.open(BytesIO(client.get("/logo.webp").content)).size == (168, 56)
    assert "#b3261e" in client.get("/brand.css").text
    drawing = SimpleUploadedFile("logo.png", b"<svg onload='alert(1)'/>")
    assert "Save an SVG as PNG first" in editor.send("branding/", name="Post", logo=drawing)


def test_a_pale_accent_is_refused_and_the_offered_one_passes(editor):
    refusal = editor.send("branding/", name="Post", accent="#ffcc00")
    offered = re.search(r"passes is (#[0-9a-f]{6})", refusal)[1]
    assert "Saved." in editor.send("branding/", name="Post", accent=offered)


def test_an_articles_address_becomes_an_origin_and_nothing_else_enters_the_header(editor, client):
    small.published("old", elm=3, fir=8)
    assert client.get("/embed/values/")["X-Frame-Options"] == "DENY"
    assert "is no site’s address" in editor.send("branding/", name="Post", origins="a.org;b")
    saved = editor.send("branding/", name="Post", origins="https://Post.example/2027/quiz?x=1")
    assert "/embed/values/" in saved
    assert "/es/embed/" not in saved  # this site has no translation of its questions
    policy = client.get("/embed/values/")["Content-Security-Policy"]
    assert "frame-ancestors https://post.example" in policy.split("; ")


def test_a_run_is_cited_under_the_sites_name_as_text(editor, client):
    run = small.published("old_1", elm=3)
    editor.send("branding/", name=NAME)
    page = client.get("/runs/old_1/").text
    entry = unescape(re.search(r"@misc.*?\n}", page, re.S)[0])
    assert r"\& \textbraceleft{}Co\textbraceright{}" in entry and r"run old\_1" in entry
    assert entry.startswith("@misc{old_1,")
    markup = re.search(r'ld\+json">(.*?)</script>', page)[1]
    dataset = json.loads(markup)
    assert "<" not in markup and dataset["creator"]["name"] == NAME
    assert dataset["identifier"] == f"sha256:{run.snapshot.checksum}"
    for one in dataset["distribution"]:
        assert client.get(one["contentUrl"])["Access-Control-Allow-Origin"] == "*"
