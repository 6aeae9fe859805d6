"""An exported site, from a plain file server under a sub-path.

Its second quiz is made as the newsroom's manual says: from a table of questions and one of answers.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.site import manage, serving_files
from tests.browser.traffic import assert_private_and_light
from tests.browser.visitor import NO_PAUSE, answer_any, closest, standings, unfold, wait_for_draws
from tests.measurements.analysis.framing import planted_framing
from tests.measurements.analysis.studies.scripted import study_bundle
from tests.quiz.runs import small
from tests.valuesite.exported import broken, links_in
from valuesite.api import open_bundle

ANSWERS = {
    "Elm": ["Always", "Often", "Never", "Agree", "Unsure", "Yes"],
    "Fir": ["Rarely", "Never", "Often", "Disagree", "Agree", "Rather no"],
}
QUESTIONS = ["lists", "routes", "whims", "company", "surprises", "mornings"]
PUBLISH = """
from django.conf import settings
from django.core.management import call_command as run
from valuesite.export.addresses import Base
from valuesite.export.site import export_site
from pathlib import Path
for name in {names}:
    run("import_run", f"{data}/{{name}}.zip")
    run("publish", name)
examples = settings.FIXTURES / "examples"
run("import_replies", "habits", "{data}/answers.csv", battery=examples / "items.csv",
    source=examples / "source.yaml")
run("publish", "habits", quiz="habits")
run("export_run", "habits", "{data}/habits.zip")
export_site(Path("{target}"), Base.parse("{site}/"))
"""


@pytest.fixture(scope="module")
def exported(browser, tmp_path_factory):
    """The site's address, its files, and the data folder that it came from."""
    data, host = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("host")
    rows = [
        f"{model},{question},{answer}\n"
        for model, answers in ANSWERS.items()
        for question, answer in zip(QUESTIONS, answers, strict=True)
    ]
    (data / "answers.csv").write_text("".join(["model,question,answer\n", *rows]))
    models = {name: planted_framing.planted([0.5, -0.5, 0.2], noise=0.3) for name in ("one", "two")}
    study = study_bundle(
        planted_framing.small(), planted_framing.scripts(models), planted_framing.embed
    )
    bundles = {one.manifest["run"]: one for one in (small("twins"), small("forced"), study)}
    for name, bundle in bundles.items():
        (data / f"{name}.zip").write_bytes(bundle.archive)
    with serving_files(host) as port:
        site, target = f"http://127.0.0.1:{port}/news/quiz", host / "news" / "quiz"
        script = PUBLISH.format(names=list(bundles), data=data, target=target, site=site)
        manage(data, "migrate")
        manage(data, "shell", "--command", script)
        yield site, target, data


@pytest.fixture
def page(open_page, exported):
    page = open_page(f"{exported[0]}/")
    page.add_init_script(NO_PAUSE)
    return page


@pytest.mark.parametrize("path", ["es/quiz/", "quiz/habits/"])
def test_each_quiz_can_be_taken_privately(page, exported, axe, path):
    requests = []
    page.on("request", lambda request: requests.append(request))
    page.goto("./")
    page.goto(path)
    answer_any(page)
    assert closest(page) and "/news/quiz/" in page.url
    assert_private_and_light(page, requests, exported[0])
    assert axe(page) == []


def test_a_weighted_quiz_scores_as_python_does(page, exported):
    page.goto("result/#r=habits&v=2&a=4-2-x-3-2&end=1")
    wait_for_draws(page)
    match = open_bundle(exported[2] / "habits.zip").match([4, 2, None, 3, 2])
    scores = {name: float(row["score"]) for name, row in standings(page).items()}
    assert scores == pytest.approx(dict(zip(match["model"], match["score"], strict=True)))


def test_a_question_opens_in_spanish_and_leads_to_its_replies(page):
    page.goto("es/result/#r=twins&a=" + "-".join("3" * 11))
    wait_for_draws(page)
    row = unfold(page, "[data-row='1'] > details")
    expect(row).to_contain_text("Ver de dónde salen estas respuestas")
    row.get_by_role("link", name="Castor").click()
    expect(page.locator("#castor")).to_be_attached()


def test_an_old_link_and_ask_your_own_chatbot_work(page):
    page.goto("result/#r=twins&a=" + "-".join("3" * 11))
    wait_for_draws(page)
    assert closest(page) == ["Castor", "Pollux"]
    page.goto("ask/")
    page.locator("#reply-1").fill("1. A\n2. B")
    expect(page.locator("#status-1")).to_contain_text("were read")


def test_a_switch_says_that_it_needs_the_server(page, axe):
    notice = page.locator("#needs_server")
    page.goto("models/pressed/")
    expect(notice).to_be_hidden()

    page.locator("#the_switches summary").click()
    page.locator("[data-switch=second]:not([aria-current])").click()
    expect(notice).to_contain_text("That switch or filter needs the site’s server.")
    expect(notice).to_be_in_viewport()
    assert axe(page) == []

    notice.get_by_role("link").click()
    expect(notice).to_be_hidden()


def test_a_typed_filter_says_so_and_a_cited_or_shared_link_does_not(page):
    notice = page.locator("#needs_server")
    page.goto("replies/?model=pressed")
    expect(notice).to_be_visible()

    page.goto("models/pressed/")
    cited = page.locator("[data-permanent]").get_attribute("href")
    assert "?" in cited
    page.goto(f"{cited}&utm_source=newsletter")
    expect(page.locator("h1")).to_contain_text("Pressed")
    expect(notice).to_be_hidden()


def test_a_filtered_link_says_so_without_scripts(open_page, exported):
    page = open_page(f"{exported[0]}/", java_script_enabled=False)
    page.goto("models/pressed/")
    page.locator("main a[href*='replies/?']:visible").first.click()
    expect(page.locator("#needs_server")).to_be_visible()


def test_menus_are_off_and_a_script_cannot_fetch_the_default_view_as_another(page):
    page.goto("studies/framing/atlas/")
    expect(page.locator("main select").first).to_be_disabled()
    expect(page.locator("[data-needs-server]")).to_be_visible()

    expect(page.locator("#the_atlas")).to_have_attribute("aria-busy", "false")
    page.locator("#the_table tbody a").first.click()
    expect(page.locator("#needs_server")).to_be_in_viewport()


def test_an_answer_leads_to_its_replies(page, axe):
    page.goto("replies/")
    page.locator("main a[href$='/replies/#pressed_1-1']").first.click()
    expect(page.locator(":target")).to_contain_text("ABSTAIN")
    assert axe(page) == []


def test_the_bundle_can_be_downloaded(page):
    page.goto("data/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    assert open_bundle(download.value.path()).verify() == []


def test_an_embed_can_be_taken(page):
    page.goto("embed/habits/")
    answer_any(page)
    assert closest(page)


def test_no_link_is_broken(exported):
    site, folder, _ = exported
    links = links_in(folder, site)
    assert len(links) > 200
    assert broken(links, folder.parents[1]) == []


def test_each_language_has_its_page_for_a_missing_file(page):
    page.goto("es/404.html")
    expect(page.locator("h1")).to_have_text("No hay ninguna página en esta dirección")
