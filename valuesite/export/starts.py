"""Where the search for pages begins, and what it leaves out."""

from django.http import HttpRequest
from django.urls import reverse

from measurements.pages.history.addresses import comparison_addresses, history_addresses
from quiz.addresses import visitor_paths


def first_paths() -> list[str]:
    """The front page, and the addresses that no link need lead to."""
    fixed = [reverse(name) for name in ("sitemap", "robots")]
    return [*visitor_paths(HttpRequest()), *fixed, *history_addresses(), *comparison_addresses()]
