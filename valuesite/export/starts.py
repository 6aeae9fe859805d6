"""Where the search for pages begins, and what it leaves out."""

from django.urls import reverse


def first_paths() -> list[str]:
    """The front page, and the addresses that no link leads to."""
    return [reverse(name) for name in ("landing", "result", "sitemap", "robots")]
