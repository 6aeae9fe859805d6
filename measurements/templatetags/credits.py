"""Citations, for whoever takes something from a page."""

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from measurements.pages.parts import citing
from measurements.published.runs import branding

register = template.Library()


@register.simple_tag(takes_context=True)
def bibtex(context: template.Context) -> str:
    return citing.bibtex(context["request"], context["published"], branding().name)


@register.simple_tag(takes_context=True)
def dataset_markup(context: template.Context) -> SafeString:
    script = json_script(citing.dataset(context["request"], context["published"], branding().name))
    return SafeString(script.replace("application/json", "application/ld+json", 1))
