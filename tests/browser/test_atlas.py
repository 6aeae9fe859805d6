import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.site import serving
from tests.measurements.analysis.framing.planted_framing import embed, planted, scripts, small
from tests.measurements.analysis.studies.scripted import study_bundle

ATLAS = "/studies/framing/atlas/"
# The middle of what is drawn in the colour of a traced point, in CSS pixels.
MARK = """() => {
    const canvas = document.querySelector("canvas"), { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height), found = [];
    for (let i = 0; i < data.length; i += 4)
        if (data[i + 3] > 200 && data[i] > 160 && data[i + 2] < 30)
            found.push([(i / 4) % width, Math.floor(i / 4 / width)]);
    const mean = axis =>
        found.reduce((sum, at) => sum + at[axis], 0) / found.length / devicePixelRatio;
    return found.length > 30 && { x: mean(0), y: mean(1) };
}"""


@pytest.fixture(scope="module")
def atlas_server(browser, tmp_path_factory):
    models = {
        "one": planted([0.5, -0.5, 0.2], noise=0.3),
        "two": planted([-0.6, 0.6, 0], pushback=0.3, noise=0.3),
    }
    with serving(
        tmp_path_factory.mktemp("atlas"), [study_bundle(small(), scripts(models), embed)]
    ) as address:
        yield address


def at_rest(page):
    expect(page.locator("#the_atlas")).to_have_attribute("aria-busy", "false")


def mark(page):
    page.evaluate(
        "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
    )
    return page.wait_for_function(MARK).json_value()


def test_an_answer_is_traced_through_the_three_layouts(open_page, atlas_server, axe):
    page = open_page(atlas_server)
    page.goto(ATLAS)
    at_rest(page)
    page.get_by_role("link", name="Protection or autonomy, with the plain").press("Enter")
    expect(page.locator("#the_trace")).to_be_focused()
    expect(page.locator("#the_trace")).to_contain_text("<b>My stance</b>")
    places = []
    for layout in ("Reflection", "Probabilities", "Rating"):
        page.get_by_role("radio", name=layout).check()
        at_rest(page)
        expect(page.locator("[data-about]:visible")).to_have_attribute("data-about", layout.lower())
        expect(page.get_by_text("No reflection: 54")).to_have_count(int(layout == "Reflection"))
        places.append(mark(page))
    assert len({(round(place["x"] / 10), round(place["y"] / 10)) for place in places}) == 3
    level = page.locator("#the_trace dd").first.inner_text()
    column = page.locator(".atlas-names").get_by_text(level, exact=True).bounding_box()
    assert (
        column["x"]
        < page.locator("canvas").bounding_box()["x"] + places[-1]["x"]
        < column["x"] + column["width"]
    )
    assert axe(page) == []

    page.get_by_role("link", name="Protection or autonomy, with the negated").click()
    expect(page.locator("#the_trace")).to_contain_text("It is never right")
    page.locator(".atlas-map").click(position=places[-1])
    expect(page.locator("[data-point]")).to_have_attribute("data-point", "0")


def test_filters_zoom_and_a_cited_link_keep_the_layout_and_the_traced_answer(
    open_page, atlas_server
):
    page = open_page(atlas_server, reduced_motion="reduce")
    page.goto(f"{ATLAS}?answer=35")
    page.get_by_role("radio", name="Probabilities").check()
    expect(page.locator("[data-about=probabilities]")).to_be_visible()
    expect(page.locator("[data-shares]")).to_contain_text(re.compile(r"\d+% and \d+%"))
    at_rest(page)
    before = mark(page)
    page.get_by_label("Model", exact=True).select_option(label="two")
    expect(page.locator("[data-picked]:visible")).to_contain_text("33 of the 66 points")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#the_table")).to_contain_text("Page 2 of 2")
    page.goto(page.locator("[data-permanent]").get_attribute("href"))
    at_rest(page)
    assert "/runs/" in page.url
    expect(page.locator("#the_table tbody tr")).to_have_count(13)
    assert mark(page) == pytest.approx(before, abs=1)
    page.get_by_role("button", name="Zoom in").click()
    box = page.locator("canvas").bounding_box()
    assert mark(page) == pytest.approx({"x": box["width"] / 2, "y": box["height"] / 2}, abs=2)


def on_screen(page, place):
    box = page.locator("canvas").bounding_box()
    return {"x": box["x"] + place["x"], "y": box["y"] + place["y"]}


def swipe(page, *steps):
    """Each step holds every finger's place."""
    send = page.context.new_cdp_session(page).send
    for kind, fingers in zip(["Start", *["Move"] * len(steps)], steps, strict=False):
        points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
        send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_picks_lit_points_alone_sees_their_card_and_moves_the_map(open_page, atlas_server):
    page = open_page(atlas_server, has_touch=True, is_mobile=True, reduced_motion="reduce")
    page.goto(f"{ATLAS}?answer=35")
    at_rest(page)
    dimmed = mark(page)
    page.goto(f"{ATLAS}?model=0")
    at_rest(page)
    page.locator(".atlas-map").scroll_into_view_if_needed()
    page.touchscreen.tap(**on_screen(page, dimmed))
    picked = page.locator("[data-point]")
    expect(picked).to_contain_text("one ·")
    expect(picked).to_be_in_viewport(ratio=1)
    assert on_screen(page, mark(page))["y"] < page.locator("#the_trace").bounding_box()["y"]

    page.get_by_role("button", name="Zoom in").tap()
    before, x = mark(page), PHONE["width"] / 2
    y = on_screen(page, before)["y"] - 100
    swipe(page, [(x, y)], [(x + 20, y + 20)], [(x + 40, y + 30)])
    moved = mark(page)
    assert moved == pytest.approx({"x": before["x"] + 40, "y": before["y"] + 30}, abs=2)
    swipe(page, [(x - 20, y), (x + 20, y)], [(x - 30, y), (x + 30, y)], [(x - 40, y), (x + 40, y)])
    assert mark(page)["x"] == pytest.approx(before["x"] + 80, abs=3)


# Whether the map itself is what a reader sees at this place on the screen.
UNCOVERED = "({x, y}) => Boolean(document.elementFromPoint(x, y)?.closest('.atlas-map'))"


@pytest.mark.parametrize("width", [320, 1280])
def test_the_card_never_covers_the_chosen_point_and_can_be_closed(open_page, atlas_server, width):
    page = open_page(
        atlas_server, viewport={"width": width, "height": 640}, reduced_motion="reduce"
    )
    page.goto(f"{ATLAS}?answer=32")
    at_rest(page)
    low_on_the_map = mark(page)
    page.get_by_role("link", name="Close").click()
    expect(page.locator("[data-no-point]")).to_be_visible()
    page.wait_for_function(f"() => !({MARK})()")
    assert "answer" not in page.url

    page.locator(".atlas-map").click(position=low_on_the_map)
    expect(page.locator("[data-point]")).to_be_in_viewport(ratio=1)
    assert page.evaluate(UNCOVERED, on_screen(page, mark(page)))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    for layout in ("Reflection", "Probabilities"):
        page.get_by_role("radio", name=layout).check()
        at_rest(page)
        page.locator(".atlas-map").evaluate("map => map.scrollIntoView({ block: 'end' })")
        assert page.evaluate(UNCOVERED, on_screen(page, mark(page)))

    page.keyboard.press("Escape")
    expect(page.locator("[data-point]")).to_have_count(0)


def test_the_wheel_scrolls_the_page_and_zooms_only_with_control(open_page, atlas_server):
    page = open_page(atlas_server, viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    page.goto(f"{ATLAS}?answer=20&layout=probabilities")
    at_rest(page)
    page.locator(".atlas-map").hover(position={"x": 380, "y": 20})
    before, scrolled = mark(page), page.evaluate("scrollY")
    page.mouse.wheel(0, 60)
    page.wait_for_function(f"() => scrollY === {scrolled + 60}")
    assert mark(page) == before
    page.keyboard.down("Control")
    page.mouse.wheel(0, -10)
    expect(page.locator(".atlas-names")).to_contain_class("zoomed")


def test_without_webgl_the_table_stands_in(open_page, atlas_server):
    page = open_page(atlas_server)
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto(ATLAS)
    expect(page.get_by_text("The atlas could not be drawn")).to_be_visible()
    page.get_by_role("link", name="Protection or autonomy, with the negated").click()
    expect(page.locator("#the_trace")).to_contain_text("It is never right")


@pytest.mark.parametrize("width", [320, 1280])
def test_the_study_page_draws_its_figures_and_fits(open_page, atlas_server, axe, width):
    page = open_page(atlas_server, viewport={"width": width, "height": 800})
    page.goto("/studies/framing/")
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    page.evaluate("document.querySelectorAll('details').forEach(fold => { fold.open = true })")
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for table in page.locator(".scroll").all():
        assert table.evaluate("box => box.scrollWidth <= box.clientWidth")
