"""Words that a chart or a list of labels needs as plain text. They too come from templates."""

from django.template.loader import render_to_string

from measurements.templatetags.pages import plain_text


def worded(component: str, **context: object) -> str:
    """What a component of templates/components/framing/ says, starting with a capital."""
    text = plain_text(render_to_string(f"components/framing/{component}.html", context))
    return text[:1].upper() + text[1:]
