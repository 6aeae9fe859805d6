"""What a visitor does, and what the result page then says."""

from playwright.sync_api import expect

STOPS = [3, 7, 1, 10, 5, 6, 2, 9, 4, 8, 5]

# Most tests are not about the pause after a tap, and eleven pauses are three seconds.
NO_PAUSE = "{ const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms === 300 ? 0 : ms) }"


def link(stops=STOPS, run="field", priorities=()):
    extra = f"&p={'-'.join(map(str, priorities))}" if priorities else ""
    return f"/result/#r={run}&a={'-'.join(str(stop or 'x') for stop in stops)}{extra}"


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
    fold.locator("summary").click()
    fold.locator(":scope > div > *").first.wait_for()
    return fold


def unfold_all(page):
    page.locator("#screen details").evaluate_all("folds => folds.forEach(fold => { fold.open = true })")
    expect(page.locator("details[data-table] > div:empty")).to_have_count(0)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
