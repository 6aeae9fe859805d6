from tests.browser.traffic import record_visit, weigh
from tests.browser.visitor import unfold_all


def full_visit(page, stops):
    requests = record_visit(page, stops)
    unfold_all(page)
    page.get_by_role("slider").press("ArrowRight")
    page.get_by_role("button", name="Copy link").click()
    with page.expect_download():
        page.get_by_role("button", name="Save picture").click()
    page.reload()
    page.locator("[data-draws=loaded]").wait_for()
    page.get_by_role("link", name="valuesite").click()
    page.wait_for_url("/")
    assert page.context.cookies() == []
    return [request for request in requests if not request.url.startswith("blob:")]


def test_traffic_is_the_same_whatever_the_answers_with_no_cookie_and_no_third_party(
    open_page, server
):
    visits = [full_visit(open_page(), stops) for stops in ([1] * 11, [9, 8] * 5 + [3])]
    one, other = (
        {(r.method, r.url, r.post_data, r.headers.get("referer")) for r in visit}
        for visit in visits
    )
    assert one == other
    assert {(method, body) for method, _, body, _ in one} == {("GET", None)}
    assert all(url.startswith(f"{server}/") and "?" not in url for _, url, _, _ in one)
    assert {referer for *_, referer in one} <= {None, "", f"{server}/"}


def test_pages_come_under_a_strict_policy(page):
    for path in ("/", "/quiz/", "/result/"):
        headers = page.request.get(path).headers
        assert "default-src 'self'" in headers["content-security-policy"]
        assert "unsafe" not in headers["content-security-policy"]
        assert "set-cookie" not in headers


def test_the_first_result_takes_at_most_50_kb_and_the_draws_300_kb(page):
    sizes = weigh(page, record_visit(page))
    first = [size for url, size in sizes if not url.endswith("draws.json")]
    (draws,) = (size for url, size in sizes if url.endswith("draws.json"))
    print(f"{sum(first):,} bytes in {len(first)} requests")
    assert sum(first) <= 50_000, sizes
    assert draws <= 300_000
