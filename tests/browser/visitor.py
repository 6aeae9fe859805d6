"""What a visitor does, and what the result page then says."""

from playwright.sync_api import expect

STOPS = [3, 7, 1, 10, 5, 6, 2, 9, 4, 8, 5]

# Most tests are not about the pause after a tap, and eleven pauses are three seconds.
NO_PAUSE = (
    "{ const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms === 300 ? 0 : ms) }"
)


def answers(stops, priorities, a="a", p="p"):
    extra = f"&{p}={'-'.join(map(str, priorities))}" if priorities else ""
    return f"{a}={'-'.join(str(stop or 'x') for stop in stops)}{extra}"


def link(stops=STOPS, run="field", priorities=(), friend=None, friends_priorities=()):
    theirs = f"&{answers(friend, friends_priorities, 'f', 'fp')}" if friend else ""
    named = f"r={run}&" if run else ""
    return f"/result/#{named}v=2&{answers(stops, priorities)}{theirs}&end=1"


def first_link(stops=STOPS, run="field", priorities=()):
    """As release 0.1.0 wrote them."""
    return f"/result/#r={run}&{answers(stops, priorities)}"


def radio(page, number, stop):
    """By its place on the screen: the first pole is on the left in odd questions."""
    return page.locator("fieldset input[type=radio]").nth(stop - 1 if number % 2 else 10 - stop)


def expect_question(page, number):
    expect(page.locator("#count")).to_have_text(f"Question {number} of 11")


def start_quiz(page):
    page.add_init_script(NO_PAUSE)
    page.goto("/")
    page.get_by_role("link", name="Take the quiz").click()


def answer(page, stops, first=1):
    for number, stop in enumerate(stops, first):
        expect_question(page, number)
        radio(page, number, stop).click()
    if number < 11:
        expect_question(page, number + 1)
    else:
        page.locator("[data-model]").first.wait_for()


def take_quiz(page, stops=STOPS):
    start_quiz(page)
    answer(page, stops)
    wait_for_draws(page)


def answer_any(screen, choose=lambda number, options: number % options):
    """Takes whatever quiz is open in a page or a frame, in any language."""
    screen.locator("#progress i").first.wait_for(state="attached")
    for number in range(screen.locator("#progress i").count()):
        expect(screen.locator("#progress i").nth(number)).to_have_class("here")
        options = screen.locator("fieldset input[type=radio]")
        options.nth(choose(number, options.count())).click()
    wait_for_draws(screen)


def open_result(page, *args, **options):
    page.goto("about:blank")
    page.goto(link(*args, **options))
    wait_for_draws(page)


def wait_for_draws(page):
    page.locator("[data-draws=loaded] [data-model]").first.wait_for()


def standings(page):
    """Each model's data attributes, in the order shown."""
    rows = page.locator("[data-model]").evaluate_all("rows => rows.map(row => ({...row.dataset}))")
    return {row.pop("model"): row for row in rows}


def closest(page):
    return [name for name, row in standings(page).items() if row["closest"] == "true"]


def unfold(page, selector):
    """Opens a <details> and waits for its table."""
    fold = page.locator(selector)
    for outer in fold.locator("xpath=ancestor::details[not(@open)]").element_handles():
        outer.query_selector("summary").click()
    fold.locator(":scope > summary").click()
    fold.locator(":scope > div > *").first.wait_for()
    return fold


def open_editor(page, question=1):
    page.get_by_text("Change an answer").click()
    page.get_by_label("Question", exact=True).select_option(index=question - 1)


def unfold_all(page):
    unfold(page, "#scales")
    page.locator("#screen details").evaluate_all(
        "folds => folds.forEach(fold => { fold.open = true })"
    )
    expect(page.locator("details[data-table] > div:empty")).to_have_count(0)


def scrolls_sideways(page):
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )
