"""What a rendered page leads to.

Patterns are enough here: the templates quote every attribute, and escape the quotes and angle
brackets of all text, so no reply or question can pass for markup.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from urllib.parse import parse_qsl

LINK = re.compile(r' (?:href|src|action)="([^"#][^"]*)"')
# Scripts read these. An address there may be a pattern, and lead nowhere.
DATA = re.compile(r' data-[\w-]+="(/[^"]*)"')
IN_FIGURE = re.compile(r"&quot;(/.*?)&quot;")
FIGURE = re.compile(r' data-figure="([^"]*)"')
PERMANENT = re.compile(r'<a href="([^"]*)" data-permanent')
FORM = re.compile(r"<form\b[^>]* action=\"([^\"]*)\".*?</form>", re.S)
MENU = re.compile(r'<select\b[^>]* name="([^"]*)"[^>]*>(.*?)</select>', re.S)
OPTION = re.compile(r'<option value="([^"]*)"([^>]*)>')
HIDDEN = re.compile(r'<input type="hidden" name="([^"]*)" value="([^"]*)"')
ITEM = re.compile(r' data-item="([^"]*)"(?: data-names="([^"]*)")?')


@dataclass(frozen=True)
class Form:
    markup: str
    action: str
    # What it sends as it stands, and what else each menu offers.
    values: dict[str, str]
    menus: dict[str, list[str]]


def links(page: str) -> set[str]:
    found = set(LINK.findall(page))
    for figure in FIGURE.findall(page):
        found.update(IN_FIGURE.findall(figure))
    return {unescape(link) for link in found}


def hints(page: str) -> set[str]:
    return {unescape(link) for link in DATA.findall(page)}


def permanent_link(page: str) -> str:
    found = PERMANENT.search(page)
    return unescape(found[1]) if found else ""


def forms(page: str) -> Iterator[Form]:
    for form in FORM.finditer(page):
        values = {name: unescape(value) for name, value in HIDDEN.findall(form[0])}
        menus = {}
        for name, inner in MENU.findall(form[0]):
            if options := [(unescape(value), rest) for value, rest in OPTION.findall(inner)]:
                menus[name] = [value for value, _ in options]
                values[name] = next(
                    (v for v, rest in options if "selected" in rest), menus[name][0]
                )
        yield Form(form[0], unescape(form[1]), values, menus)


def items(page: str) -> list[tuple[dict[str, str], dict[str, str]]]:
    """Each item of a list: what it can be filtered by, and what readers call those values."""
    return [
        (dict(parse_qsl(unescape(facets), True)), dict(parse_qsl(unescape(names))))
        for facets, names in ITEM.findall(page)
    ]
