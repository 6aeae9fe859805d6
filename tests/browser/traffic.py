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
