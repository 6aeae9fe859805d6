"""Examples, and a site of one's own."""

import shutil
from functools import cache
from io import StringIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from collection.inputs.battery import Battery
from collection.inputs.items import load_battery
from collection.inputs.roster import RosterEntry
from collection.models import Run
from measurements.models import Series
from measurements.published import runs
from measurements.release import quizzes
from measurements.release.examples import install_shipped
from measurements.release.publishing import display, on_display, publish, roll_back, withdraw
from measurements.release.transfer import import_run
from tests.measurements.scripted_bundle import scripted_bundle
from tests.quiz.runs import on_stop, snapshot_of
from tests.valuesite import small
from tests.valuesite.conftest import Editor
from tests.valuesite.exported import broken, links_in
from valuesite.export import documents
from valuesite.export.addresses import Base
from valuesite.export.selection import selected_runs
from valuesite.export.site import export_site
from valuesite.export.zipping import export_zip, zip_path

pytestmark = pytest.mark.django_db

SWISS = "2026-03-chatbots-v3"  # the name by which fixtures/quizzes.yaml knows that quiz's run
TRACES = [
    "Zebu",
    "eleven-1",
    SWISS,
    "Eleven hard choices",
    "Big chatbots",
    "/studies/",
    "manage.py",
]
DEFAULT_ADDRESSES = [
    *("/", "/quiz/", "/ask/", "/models/", "/compare/", "/questions/", "/dimensions/", "/data/"),
    *("/measurements/", "/methodology/", "/runs/", "/history/", "/changes/"),
    *("/history/feed.xml", "/sitemap.xml"),
]
NOINDEX = '<meta name="robots" content="noindex">'
CITY = "id,text,options\ncars,Ban cars?,No / Yes\ntram,Build a tram?,\n"
CITY_IN_SPANISH = (
    "id,text,options,text:es,options:es\n"
    "cars,Ban cars?,No / Yes,¿Prohibir los coches?,No / Sí\n"
    "tram,Build a tram?,No / Yes,¿Construir un tranvía?,No / Sí\n"
)
made = {}


def bundle(name, model, battery=None):
    if name not in made:
        scripts = {model: on_stop(1), f"{model} Two": on_stop(10)}
        protocol = small.protocol().model_copy(update={"repeats": 1, "phrasings": 1})
        entries = [RosterEntry(name=one, hosted=False) for one in scripts]
        made[name] = scripted_bundle(name, scripts, battery or small.battery(), protocol, entries)
    return made[name]


@pytest.fixture
def table(tmp_path):
    @cache
    def table(text) -> Battery:
        (tmp_path / "city.csv").write_text(text)
        return load_battery(tmp_path / "city.csv")

    return table


@pytest.fixture(autouse=True)
def ship(settings, tmp_path, small_fixtures, table):
    """The release holds two examples, and what is then given to this."""
    settings.FIXTURES = shutil.copytree(small_fixtures, tmp_path / "fixtures")
    settings.DATA = tmp_path
    shutil.copytree(small.SHIPPED / "translations", settings.FIXTURES / "translations")
    (settings.FIXTURES / "runs").mkdir()

    def ship(example, file):
        (settings.FIXTURES / "runs" / f"{file}.zip").write_bytes(example.archive)

    ship(bundle("eleven-1", "Zebu"), "values")
    ship(bundle(SWISS, "Zebu", table(CITY_IN_SPANISH)), "chatbots")
    return ship


@pytest.fixture
def examples():
    """As `serve` leaves a new site, but without the table of asks."""
    display(snapshot_of(made[SWISS]), by="shipped with the release", quiz="chatbots")
    display(snapshot_of(made["eleven-1"]), by="shipped with the release")


@pytest.fixture
def own(table):
    def own(name="city-1", quiz="city", questions=CITY):
        battery = None if quiz == "values" else table(questions)
        return display(snapshot_of(bundle(name, "Elm", battery)), by="ada", quiz=quiz).snapshot.run

    return own


def offered():
    return [run.quiz.slug for run in runs.quizzes()]


def command(*arguments):
    call_command(*arguments, stdout=(output := StringIO()), stderr=StringIO())
    return output.getvalue()


def test_the_first_own_run_leaves_no_trace_of_the_examples(examples, own, client):
    assert offered() == ["chatbots", "values"]
    own()
    for address in DEFAULT_ADDRESSES:
        response = client.get(address)
        assert response.status_code == 200, address
        assert [trace for trace in TRACES if trace in response.text] == [], address
        assert NOINDEX not in response.text, address
    assert "Ban cars?" in client.get("/quiz/").text
    assert "Elm" in client.get("/models/").text


def test_unlisted_addresses_work_and_ask_not_to_be_indexed(examples, own, client):
    own()
    question = small.battery().questions[0].id
    for address in [
        *("/quiz/values/", "/es/quiz/chatbots/", "/embed/values/", "/ask/chatbots/"),
        *("/runs/eleven-1/models/", "/models/zebu/", f"/questions/{question}/"),
    ]:
        response = client.get(address)
        assert (response.status_code, NOINDEX in response.text) == (200, True), address
        assert "Zebu" in response.text, address

    assert client.get("/runs/eleven-1/positions.csv")["X-Robots-Tag"] == "noindex"
    assert client.get("/models/nobody/").status_code == 404

    quiz = client.get("/result/eleven-1.json").json()["quiz"]
    assert (quiz["url"], quiz["menu"]["models"]) == ("/quiz/values/", "/runs/eleven-1/models/")
    assert 'data-unnamed-run="eleven-1"' in client.get("/result/").text


def test_an_own_run_on_the_eleven_dimensions_replaces_that_example(examples, own, client):
    command("listing", "--unlist", "values")
    mine = own("mine", "values")
    assert offered() == ["values"]
    assert [run.name for run in runs.listed()] == ["mine"]
    assert "eleven-1" not in client.get("/history/").text

    assert [run.name for run in selected_runs(["values"])] == ["mine"]

    roll_back(mine, by="ada")
    assert [run.name for run in runs.quizzes()] == ["eleven-1"]


@pytest.mark.parametrize(
    ("edit", "kept"),
    [
        (lambda: quizzes.describe("chatbots", "Our poll", ""), ["chatbots"]),
        (lambda: quizzes.describe("values", "Eleven hard choices", "Other lines."), []),
        (lambda: quizzes.put_before("values", "chatbots"), ["values"]),
        (lambda: quizzes.put_before("chatbots", "values"), []),
    ],
    ids=["retitled", "same title", "moved", "not moved"],
)
def test_an_example_that_was_retitled_or_moved_stays(examples, own, edit, kept):
    edit()
    own()
    assert offered() == [*kept, "city"]


def test_retitling_lists_nothing_again(examples, own):
    own()
    quizzes.describe("chatbots", "Our poll", "")
    assert offered() == ["city"]


def test_an_example_that_is_imported_by_hand_is_not_the_sites_own(settings, own):
    run, _ = import_run(settings.FIXTURES / "runs" / "values.zip")
    assert publish(run, by="ada").example
    install_shipped()
    assert sorted(offered()) == ["chatbots", "values"]
    own()
    assert offered() == ["city"]

    publish(run, by="ada")
    assert offered() == ["values", "city"]


def test_a_site_with_its_own_run_gains_no_example(own):
    own()
    assert install_shipped() == []
    assert list(Run.objects.values_list("name", flat=True)) == ["city-1"]


@pytest.mark.parametrize(("title", "shown"), [(None, "eleven-1"), ("Our choices", "eleven-2")])
def test_an_upgrade_replaces_only_listed_examples(examples, own, ship, title, shown):
    if title:
        quizzes.describe("values", title, "")
    own()
    ship(bundle("eleven-2", "Zebu"), "values")
    install_shipped()
    assert on_display().name == shown
    assert ("values" in offered()) == bool(title)


def test_only_the_named_examples_are_installed():
    assert [run.name for run in install_shipped(only=["chatbots", "city"])] == [SWISS]


def test_a_quiz_whose_runs_are_all_withdrawn_is_unlisted(examples, own, client):
    own()
    assert "unlisted until you publish" in command("withdraw", "city-1", "--reason", "Wrong.")
    assert offered() == []
    assert "No quiz is on offer" in client.get("/").text
    assert "/models/" not in client.get("/").text
    assert client.get("/result/city-1.json").json()["withdrawal"]["reason"] == "Wrong."
    with pytest.raises(CommandError, match="shows a withdrawn run"):
        command("listing", "--list", "chatbots", "city")
    runs.changed()
    assert offered() == []

    own("city-2")
    assert offered() == ["city"]


def test_a_publisher_lists_and_unlists(examples, own, editor):
    own()
    number = dict(Series.objects.values_list("slug", "pk"))
    assert editor.read("quizzes/").count('data-unlisted="example"') == 2

    for _ in range(2):
        editor.send(f"listing/{number['chatbots']}/list/")
        page = editor.send(f"listing/{number['city']}/unlist/")
    assert offered() == ["chatbots"]
    assert 'data-unlisted="by_editor"' in page
    assert "city (quiz, city-1): unlisted by an editor" in command("listing")

    refused = Editor("al", "Editors").post(f"/admin/listing/{number['city']}/list/")
    assert refused.status_code == 403


def test_a_quiz_is_offered_in_the_languages_of_its_questions(own, client):
    own()
    for address in ("/", "/quiz/city/", "/result/", "/ask/"):
        assert 'hreflang="es"' not in client.get(address).text, address
    assert client.get("/es/").url == "/"
    assert NOINDEX in client.get("/es/embed/city/").text

    own("half-1", "half", CITY_IN_SPANISH.replace("¿Construir un tranvía?,No / Sí", ","))
    own("ciudad-1", "ciudad", CITY_IN_SPANISH)
    links = documents.parse(client.get("/es/").content).xpath("//main//a/@href")
    assert [link for link in links if "/quiz/" in link] == ["/es/quiz/ciudad/"]
    assert 'hreflang="es"' in client.get("/quiz/ciudad/").text
    assert 'hreflang="es"' not in client.get("/quiz/city/").text


def test_an_export_holds_what_is_listed_and_keeps_the_last_ones_links(examples, own, tmp_path):
    old, new, base = tmp_path / "old", tmp_path / "new", Base.parse("https://example.org/")
    export_site(old, base, quizzes=["chatbots"])
    own()

    export_site(new, base)
    assert not (new / "es").exists()
    for path in new.rglob("*.*"):
        if "static" not in path.parts:
            assert [trace for trace in TRACES if trace.encode() in path.read_bytes()] == [], path

    for _ in range(2):
        (caution,) = export_site(old, base).cautions
    assert f"still holds {SWISS}, unlisted" in caution
    assert NOINDEX in (old / "es" / "embed" / "chatbots" / "index.html").read_text()
    assert (old / "result" / f"{SWISS}.json").exists()
    assert not (old / "result" / "eleven-1.json").exists()
    for name in ("index.html", "sitemap.xml", "runs/index.html", "history/feed.xml"):
        assert (old / name).read_text() == (new / name).read_text()
    assert broken(links_in(old, str(base)), old) == []

    export_site(old, base, quizzes=["city"])
    assert not (old / "embed" / "chatbots").exists()


def test_a_change_says_which_export_is_stale(own, editor, tmp_path):
    own()
    command("export_site", tmp_path / "site", "--quiz", "city")
    stale = f"in {tmp_path / 'site'} is now stale"

    own("other-1", "other")
    assert "stale" not in command("publish", "other-1")
    own("city-2")
    assert stale in command("publish", "city-2")
    assert stale in command("roll_back", "city-2")
    assert stale in editor.publish("city-2")
    assert stale in editor.roll_back("city-2")
    assert stale in editor.withdraw("city-2", "Wrong.")
    assert stale in command("withdraw", "city-1", "--reason", "Wrong.")


def test_the_admins_zip_keeps_the_last_ones_links_too(own, editor):
    run = own()
    export_zip(Base.parse("/"), lambda pages: None)
    assert "stale" not in command("listing")
    withdraw(run, "Wrong.", by="ada")
    assert "The zip of the static site" in command("listing")

    export_zip(Base.parse("/"), lambda pages: None)
    assert "stale" not in command("listing")
    with ZipFile(zip_path()) as archive:
        assert b"Wrong." in archive.read("embed/city/index.html")
        assert b"/quiz/city/" not in archive.read("index.html")


def test_an_export_holds_a_lone_question_once_and_a_result_leads_there(own, tmp_path):
    own()
    site = tmp_path / "site"
    export_site(site, Base.parse("https://example.org/"))

    assert (site / "runs/city-1/questions/cars/index.html").exists()
    assert not (site / "runs/city-1/dimensions/cars").exists()
    assert not (site / "static/vendor/regl").exists()
    details = (site / "result/city-1/details.json").read_text()
    assert "/runs/city-1/questions/cars/" in details
    assert "/dimensions/" not in details


def test_no_language_is_claimed_for_a_sites_own_questions(own, client):
    own("ciudad-9", questions=CITY_IN_SPANISH)
    front = client.get("/es/").text
    assert "se les preguntó en el idioma original" in front
    assert "se les preguntó en inglés" not in front
    assert "Traducido del inglés" not in front
    assert "small" not in documents.parse(client.get("/").content).text_content()


def test_the_admin_does_not_call_an_unlisted_example_on_display(examples, own, admin_client):
    own()
    runs_page = documents.parse(admin_client.get("/admin/").content)
    assert runs_page.xpath("//@data-on-display") == ["city-1"]
    assert set(runs_page.xpath("//@data-unlisted")) == {"eleven-1", SWISS}
