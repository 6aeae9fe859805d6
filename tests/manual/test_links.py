"""Every link within the project leads somewhere."""

import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest
from lxml import html

from tests.manual.pages import DOCS, PAGES, ROOT, code_spans, inline_tokens, name_of, tokens


def links(page):
    addresses = []
    for token in [*tokens(page), *inline_tokens(page)]:
        if token.type in ("link_open", "image"):
            addresses.append(token.attrs.get("href") or token.attrs["src"])
        elif token.type == "html_block":
            addresses += html.fromstring(token.content).xpath("//@href | //@src")
    return [urlsplit(address) for address in addresses if not urlsplit(address).scheme]


def target(page, link):
    return (page.parent / unquote(link.path)).resolve() if link.path else page


def anchors(page):
    """As GitHub makes them from the headings."""
    found = set()
    for opening, heading in pairwise(tokens(page)):
        if opening.type == "heading_open":
            words = "".join(child.content for child in heading.children)
            found.add(re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-"))
    return found


def broken_links(page):
    broken = []
    for link in links(page):
        file = target(page, link)
        if not file.exists() or (link.fragment and link.fragment not in anchors(file)):
            broken.append(link.geturl())
    return broken


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_a_broken_link_or_anchor_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# `run` it, now\n\n[a](#run-it-now) [b](#walk) [c](gone.md) [d](https://example.org)\n\n"
        '<img src="gone.png">\n'
    )
    assert sorted(broken_links(page)) == ["#walk", "gone.md", "gone.png"]


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    listed = {target(index, link) for link in links(index)}
    assert set(PAGES) - listed == {ROOT / "README.md", index}


@pytest.mark.parametrize("name", ["architecture.md", "contributing.md"])
def test_the_paths_that_developers_are_given_exist(name):
    folders = ("collection/", "measurements/", "valuesite/", "templates/", "static/", "tests/")
    paths = [span for span in code_spans(DOCS / name) if span.startswith(folders)]
    assert paths
    assert [path for path in paths if "NAME" not in path and not (ROOT / path).exists()] == []
