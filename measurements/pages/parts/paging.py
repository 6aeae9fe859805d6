"""One page of a long list, as <c-pager> draws it."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page as ListPage

from measurements.pages.parts.page import Page


@dataclass(frozen=True)
class Pager:
    number: int
    pages: int
    # Empty at either end.
    previous_url: str
    next_url: str


def pager(page: Page, part: "ListPage[Any]", **query: Any) -> Pager:
    previous_url = next_url = ""
    if part.has_previous():
        previous_url = page.url(page.name, *page.args, **query, page=part.number - 1)
    if part.has_next():
        next_url = page.url(page.name, *page.args, **query, page=part.number + 1)
    return Pager(part.number, part.paginator.num_pages, previous_url, next_url)
