"""The changes that a page needs to do without its server."""

import re
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from lxml import html
from lxml.html import HtmlElement
from lxml.html import builder as tags

from valuesite.export.addresses import Base
from valuesite.export.headers import POLICY, without_framing
from valuesite.export.rendering import Response

# The id of the notice in templates/export/query_notice.html.
QUERY_NOTICE = "needs_server"

# Where a line break or a space shows as written, or may be copied.
VERBATIM = {"pre", "textarea", "blockquote", "script", "style"}
INDENTATION = re.compile(r"\n[ \n]+")


def parse(content: bytes) -> HtmlElement:
    # A figure's data, in one attribute, can pass the parser's usual limit.
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    return html.document_fromstring(content, parser)


def serialise(document: HtmlElement) -> bytes:
    _drop_indentation(document)
    return html.tostring(document, encoding="utf-8", doctype="<!doctype html>")


def _drop_indentation(element: HtmlElement) -> None:
    """The templates' blank lines and margins are a fifth of a page of figures."""
    if element.tag in VERBATIM:
        return

    if _is_indented(element.text):
        element.text = INDENTATION.sub("\n", element.text)
    for child in element:
        _drop_indentation(child)
        if _is_indented(child.tail):
            child.tail = INDENTATION.sub("\n", child.tail)


def _is_indented(text: str | None) -> bool:
    """A text with a control character is left alone, as lxml can read one but not set it."""
    return text is not None and "\n" in text and text.replace("\n", "").isprintable()


def part(name: str, **context: Any) -> HtmlElement:
    """The one element of a template in templates/export/."""
    return html.fragment_fromstring(render_to_string(f"export/{name}.html", context).strip())


def main_of(document: HtmlElement) -> HtmlElement:
    """What the page itself says, without the site's header and footer."""
    main = document.find(".//main")
    return document.body if main is None else main


def replace_main(document: HtmlElement, content: HtmlElement) -> None:
    """Makes a new page in the frame of another. The content's heading becomes its title."""
    main = main_of(document)
    main.text = None
    main[:] = [content]

    document.head.find("title").text = content.find(".//h1").text_content().strip()
    for meta in document.xpath("//meta[@name='description' or starts-with(@property, 'og:')]"):
        meta.drop_tree()


def state_headers(document: HtmlElement, response: Response) -> None:
    """Repeats what a page can say for itself, for a host that sets no headers."""
    policy = without_framing(response.headers[POLICY])
    # After the character set, and before anything that they govern.
    document.head[1:1] = [
        tags.META({"http-equiv": POLICY, "content": policy}),
        tags.META(name="referrer", content=str(settings.SECURE_REFERRER_POLICY)),
    ]


def remove_htmx(document: HtmlElement) -> None:
    """Links are then followed as links."""
    for element in document.xpath("//*[@*[starts-with(name(), 'hx-')]]"):
        for name in list(element.attrib):
            if name.startswith("hx-"):
                del element.attrib[name]


def remove_oembed(document: HtmlElement) -> None:
    """It means nothing without whole addresses."""
    for link in document.xpath("//link[@type='application/json+oembed']"):
        link.drop_tree()


def disable_forms(document: HtmlElement) -> None:
    for form in document.xpath("//main//form[not(@method='dialog')]"):
        for control in form.iter("select", "input", "button"):
            control.set("disabled", "")
        form.addnext(part("form_note"))


def add_query_notice(document: HtmlElement, url: str, default_query: str) -> None:
    """It is hidden until the address asks for something that the page does not show."""
    notice = part("query_notice", url=url, default_query=default_query)
    main_of(document).insert(0, notice)

    add_styles(document)
    document.head.append(tags.SCRIPT(type="module", src=f"{settings.STATIC_URL}export/query.js"))


def add_styles(document: HtmlElement) -> None:
    href = f"{settings.STATIC_URL}export/export.css"
    document.head.append(tags.LINK(rel="stylesheet", href=href))


def move_assets(document: HtmlElement, base: Base) -> set[str]:
    """Puts the static files under the export's folder, and returns their names."""
    root = str(settings.STATIC_URL)
    names = set()
    for value in document.xpath("//@*[contains(., $root)]", root=root):
        path = value.removeprefix(base.origin)
        if path.startswith(root):
            origin = value.removesuffix(path)
            value.getparent().set(value.attrname, origin + base.prefix + path.removeprefix("/"))
            names.add(path.removeprefix(root))
    return names
