"""A template's words as plain text, since the scripts never put markup on the page."""

from collections.abc import Mapping

import lxml.html
from django.template.loader import render_to_string


def paragraphs(template: str, context: Mapping[str, object]) -> list[str]:
    """One for each of its <p>, or else the whole."""
    whole = lxml.html.fromstring(f"<div>{render_to_string(template, context)}</div>")
    texts = [
        " ".join(str(part.xpath("string()")).split()) for part in whole.findall("p") or [whole]
    ]
    return [text for text in texts if text]
