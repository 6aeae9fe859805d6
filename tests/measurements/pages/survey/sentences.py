"""Finds what a page says of a finding, by the finding's `data-` attribute."""

import lxml.html


def said(response, name, value=None):
    """The words of every element with `data-<name>`, or of those where it has that value."""
    found = []
    for element in lxml.html.fromstring(response.text).xpath(f"//*[@data-{name}]"):
        if value in (None, element.get(f"data-{name}")):
            found.append(" ".join(element.text_content().split()))
    return found
