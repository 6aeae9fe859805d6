"""What a visit asks the server for."""

import gzip

from tests.browser.visitor import STOPS, take_quiz


def record_visit(page, stops=STOPS):
    """Every request from the landing page to a finished result, those served from the cache
    included.
    """
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    take_quiz(page, stops)
    return requests


def weigh(page, requests):
    """(address, gzipped bytes) for each request."""
    return [
        (request.url, len(gzip.compress(page.request.get(request.url).body(), 6)))
        for request in list(requests)
    ]


def assert_private_and_light(page, requests, site):
    """What holds for a quiz wherever it is served."""
    assert all(one.url.startswith(f"{site}/") and "?" not in one.url for one in requests)
    assert {(one.method, one.post_data) for one in requests} == {("GET", None)}
    assert page.context.cookies() == []
    sizes = {url: size for url, size in weigh(page, requests) if not url.endswith("draws.json")}
    print(f"{sum(sizes.values()):,} bytes in {len(sizes)} files")
    assert sum(sizes.values()) <= 50_000, sizes
