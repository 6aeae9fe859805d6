"""Reads the admin's pages, and fills in their forms as a browser does."""

from urllib.parse import urljoin

import lxml.html


def data(page, name):
    """The values of the attribute `data-NAME`, in the page's order."""
    return lxml.html.fromstring(page).xpath(f"//@data-{name}")


def stage(page):
    """Empty on a page that is not a run's."""
    return "".join(data(page, "stage"))


def filled_in(form):
    """What a browser sends for a form that nobody has touched."""
    sent = {}
    for name, value in form.form_values():
        if form.xpath(".//textarea[@name=$name]", name=name):
            value = value.removeprefix("\n").replace("\n", "\r\n")
        sent.setdefault(name, []).append(value)
    for name in form.xpath(".//input[@type='file' or not(@value) and @type!='checkbox']/@name"):
        sent[name] = ""
    return sent


def save(editor, path, **changes):
    """Opens the page, and submits its first form with what the fields show, but for `changes`."""
    page = lxml.html.fromstring(editor.read(path))
    form = page.xpath("//main//form[@method='post']")[0]

    action = urljoin(f"/admin/{path}", form.get("action", ""))
    return editor.send(action.removeprefix("/admin/"), **filled_in(form) | changes)
