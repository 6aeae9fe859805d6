"""Citations, for whoever takes something from a page, and who vouches for a host."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from collection.gateway.services import LOCAL_HOST, SERVICES
from collection.inputs.credit import in_a_sentence
from measurements.pages.parts import citing
from measurements.published.credit import Askers
from measurements.published.runs import Published, branding

register = template.Library()
register.filter("in_a_sentence", in_a_sentence)


@dataclass(frozen=True)
class HostLabel:
    # The first two are given by the software, and only the last by a person.
    kind: Literal["local", "service", "declared"]
    askers: Askers


@register.simple_tag
def host_label(run: Published, host: str, source_runs: str | Collection[str]) -> HostLabel:
    """For a host that no reply named. `source_runs` are those of the replies, or of the one."""
    askers = run.credit.askers([source_runs] if isinstance(source_runs, str) else source_runs)
    if host == LOCAL_HOST:
        return HostLabel("local", askers)

    gateways = {model.gateway for model in run.manifest.models}
    if any(service.host == host and name in gateways for name, service in SERVICES.items()):
        return HostLabel("service", askers)
    return HostLabel("declared", askers)


@register.simple_tag(takes_context=True)
def bibtex(context: template.Context) -> str:
    return citing.bibtex(context["request"], context["published"])


@register.simple_tag(takes_context=True)
def dataset_markup(context: template.Context) -> SafeString:
    script = json_script(citing.dataset(context["request"], context["published"], branding().name))
    return SafeString(script.replace("application/json", "application/ld+json", 1))
