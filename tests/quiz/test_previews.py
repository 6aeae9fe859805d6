"""What a chat app, a social network or WordPress gets for a pasted address."""

import json
from io import BytesIO

import lxml.html
import pytest
from PIL import Image, ImageColor, ImageOps

from measurements.models import Branding
from measurements.pages.serving import rendered
from measurements.published import runs
from measurements.release.publishing import display
from measurements.release.quizzes import describe
from quiz.previews import drawing, lettering
from tests.quiz.runs import MARKUP, put_on_display, small, small_bundle, snapshot_of
from tests.valuesite.small import battery as quiz_and_two_more
from valuesite.export import documents
from valuesite.export.addresses import Base
from valuesite.export.previews import hold_picture
from valuesite.export.site import export_site

pytestmark = pytest.mark.django_db

ACCENT = "#0b5d3b"
OEMBED = "//link[@type='application/json+oembed']/@href"


@pytest.fixture
def site():
    rendered.clear()
    Image.new("RGB", (56, 56), "blue").save(logo := BytesIO(), "WEBP", lossless=True)
    Branding.objects.create(name="The Post", accent=ACCENT, logo=logo.getvalue())
    put_on_display(small("close"))
    describe("values", "Our city", "", {"es": {"title": "Nuestra ciudad"}})


@pytest.fixture
def drawn(monkeypatch):
    """Every line that is drawn."""
    lines = []
    draw = lettering.Block.draw

    def recording(block, *args):
        lines.extend(block.lines)
        draw(block, *args)

    monkeypatch.setattr(lettering.Block, "draw", recording)
    return lines


def picture_address(html):
    return lxml.html.fromstring(html).xpath("//meta[@property='og:image']/@content")[0]


def picture_of(client, path):
    png = client.get(picture_address(client.get(path).text)).content
    return Image.open(BytesIO(png), formats=["PNG"]).convert("RGB")


@pytest.mark.parametrize(
    ("path", "title"),
    [("/", "Our city"), ("/es/quiz/", "Nuestra ciudad"), ("/result/", "Our city")],
)
def test_the_picture_has_the_name_colour_logo_and_title(client, site, drawn, path, title):
    picture = picture_of(client, path)
    assert picture.size == (1200, 630)
    assert drawn[:2] == ["The Post", title]
    assert picture.getpixel((600, 5)) == ImageColor.getrgb(ACCENT)
    assert picture.getpixel((100, 80)) == (0, 0, 255)


def test_a_result_link_names_no_quiz_where_it_could_be_of_several(client, site, drawn):
    display(snapshot_of(small("twins")), by="test", quiz="twins")
    picture_of(client, "/result/")
    assert "Our city" not in drawn and drawn[0] == "The Post"


def test_the_address_of_a_picture_changes_with_the_look(client, site):
    before = picture_address(client.get("/").text)
    Branding.objects.update(accent="#b3261e")
    runs.changed()
    assert picture_address(client.get("/").text) != before


def test_a_questions_picture_has_the_question_and_its_split(client, site, drawn):
    question = small("close").battery.questions[0]
    picture_of(client, f"/questions/{question.id}/")
    assert "2 of 4 models leaned towards “Leave it to her”." in drawn
    assert question.phrasings[0][:40] in " ".join(drawn)
    assert client.get("/runs/close/questions/unknown/preview.png").status_code == 404


def test_a_withdrawn_split_is_not_passed_on(client):
    put_on_display(bundle := small("gappy"))
    page = f"/runs/gappy/questions/{bundle.battery.questions[0].id}/"
    assert "/questions/" not in picture_address(client.get(page).text)
    assert client.get(f"{page}preview.png").status_code == 404


@pytest.mark.parametrize("text", ["W" * 80, "long words " * 200, "東京の未来について。" * 30])
def test_a_long_text_stays_in_its_box(text):
    block = lettering.fit(text, 500, 100, largest=60, smallest=40)
    assert block.width <= 500 and block.height <= 100
    assert block.lines[-1].endswith("…")


@pytest.mark.parametrize("name", ["Łódź Dziś", "Καθημερινή", "Новая газета", "朝日新聞", "한겨레"])
def test_other_scripts_have_their_own_letters(name):
    block = lettering.fit(f"{name} 🗳️", 1000, 100, largest=40, smallest=20)
    assert block.lines == [name]
    shapes = {bytes(block.font.getmask(letter)) for letter in set(name)}
    assert len(shapes) == len(set(name))


def test_a_text_that_would_come_out_wrong_is_left_out(monkeypatch):
    assert lettering.fit("ᏣᎳᎩ news", 1000, 100, largest=40, smallest=20).lines == []
    monkeypatch.setattr(lettering.features, "check", lambda feature: False)
    assert lettering.fit("הארץ", 1000, 100, largest=40, smallest=20).lines == []


def test_the_longest_words_keep_within_the_margins():
    words = drawing.QuizWords("W" * 80, "W" * 100, "You", "Match")
    picture = Image.open(BytesIO(drawing.quiz_picture(runs.brand.Brand("W" * 40), words)))
    picture = picture.convert("RGB")
    ink = ImageOps.invert(picture.convert("L")).point(lambda shade: shade > 40)
    left, _, right, _ = ink.crop((0, 20, 1200, 630)).getbbox()
    assert left >= 70 and right <= 1130


def test_oembed_keeps_within_the_limits_asked_and_a_title_stays_text(client, site):
    describe("values", MARKUP, "")
    (endpoint,) = lxml.html.fromstring(client.get("/quiz/").text).xpath(OEMBED)
    answer = client.get(f"{endpoint}&maxwidth=400&maxheight=500").json()
    assert (answer["title"], answer["width"], answer["height"]) == (MARKUP, 400, 500)
    assert lxml.html.fromstring(answer["html"]).xpath("//iframe/@title") == [MARKUP]
    assert "<img" not in answer["html"]

    assert client.get(f"{endpoint}&maxwidth=wide&maxheight=0").json()["height"] == 700
    assert client.get(f"{endpoint}&format=xml").status_code == 501
    assert client.get("/embed/unknown/oembed.json").status_code == 404
    assert not lxml.html.fromstring(client.get("/models/").text).xpath(OEMBED)


def test_an_export_under_a_folder_holds_each_picture_and_oembed_answer(site, tmp_path):
    def file(address):
        assert address.startswith("https://example.org/news/quiz/")
        return tmp_path / address.removeprefix("https://example.org/").partition("?")[0]

    folder = tmp_path / "news" / "quiz"
    export_site(folder, Base.parse("https://example.org/news/quiz/"))
    question = small("close").battery.questions[0].id
    pages = ["", "es/quiz", f"questions/{question}"]
    pictures = [picture_address((folder / page / "index.html").read_text()) for page in pages]
    assert len({file(address).read_bytes() for address in pictures}) == 3

    (endpoint,) = lxml.html.parse(folder / "es/quiz/index.html").xpath(OEMBED)
    html = lxml.html.fromstring(json.loads(file(endpoint).read_text())["html"])
    page, frame, script = map(file, html.xpath("//@href | //@src"))
    assert (page, frame) == (folder / "es/quiz", folder / "es/embed/values")
    assert script.is_file()


def test_an_export_draws_no_picture_of_a_question_outside_the_quiz(client):
    battery = quiz_and_two_more()
    put_on_display(small_bundle("wide", {"Elm": lambda ask: "A"}, battery))
    outside = next(one for one in battery.questions if one not in battery.quiz)
    page = documents.parse(client.get(f"/questions/{outside.id}/").content)
    assert f"/questions/{outside.id}/preview.png" in picture_address(documents.serialise(page))

    assert hold_picture(page, Base.parse("http://testserver/")) == "/quiz/values/preview.png"
    address = picture_address(documents.serialise(page))
    assert address == picture_address(client.get("/quiz/").text)


def test_an_embeds_policy_names_its_own_origin_as_webkits_sandbox_needs(client, site):
    Branding.objects.update(origins=["https://paper.example"])
    runs.changed()
    for _ in ("rendered", "kept"):
        policy = client.get("/embed/values/")["Content-Security-Policy"].split("; ")
        assert "default-src 'self' http://testserver" in policy
