"""Source lines and citations, for whoever takes something from a page."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import json_script
from django.utils.safestring import SafeString

from measurements.bundles.formats import as_csv
from measurements.pages.parts import citing
from measurements.pages.parts.figures import Figure
from measurements.published.runs import Published, branding

register = template.Library()


@register.inclusion_tag("measurements/parts/saving.html", takes_context=True)
def saving(
    context: template.Context, figure: Figure, runs: Iterable[Published] = (), title: str = ""
) -> dict[str, Any]:
    """With a `title`, the page has not drawn this figure, so its specification goes along."""
    if not figure.rows:
        return {}
    runs = list(runs) or [context["published"]]
    link = context["request"].build_absolute_uri(reverse("runs"))
    if cited := context.get("citation"):
        link = cited["url"]
    names = ", ".join(run.name + (" (withdrawn)" if run.withdrawal else "") for run in runs)
    others = dict.fromkeys(s["citation"] for run in runs if (s := run.manifest.get("source")))
    credit = "".join(f" Answers from: {citation}" for citation in others)
    source = f"Source: {branding().name}, {names}. {link}{credit}"
    rows = [row | {"source": None if n else source} for n, row in enumerate(figure.rows)]
    table = b"".join(as_csv(list(rows[0]), rows)).decode()
    return {"source": source, "table": table, "title": title, "spec": title and figure.spec}


@register.simple_tag(takes_context=True)
def bibtex(context: template.Context) -> str:
    return citing.bibtex(context["request"], context["published"], branding().name)


@register.simple_tag(takes_context=True)
def dataset_markup(context: template.Context) -> SafeString:
    script = json_script(citing.dataset(context["request"], context["published"], branding().name))
    return SafeString(script.replace("application/json", "application/ld+json", 1))
