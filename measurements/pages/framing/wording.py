"""Words that a chart or a list of labels needs as plain text. They too come from templates."""

import html

from django.template.loader import render_to_string


def worded(component: str, **context: object) -> str:
    """What a component of templates/components/framing/ says, starting with a capital."""
    rendered = render_to_string(f"components/framing/{component}.html", context)
    text = html.unescape(rendered).strip()
    return text[:1].upper() + text[1:]
