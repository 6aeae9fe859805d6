"""What a site has towards its first run: keys, gateways and a roster."""

import os
from dataclasses import dataclass

from collection.errors import Problem
from collection.gateway.services import SERVICES
from collection.models import Run
from collection.runs.planning import first_free
from valuesite.editor.models import Gateway
from valuesite.editor.workflow import destinations

SERVICE_TITLES = {"vercel": "Vercel AI Gateway", "openrouter": "OpenRouter", "openai": "OpenAI"}


@dataclass(frozen=True)
class Service:
    name: str
    title: str
    # The variable that holds its key, or else the usual one.
    variable: str
    has_key: bool


def is_own(run: Run) -> bool:
    """Not one of the shipped examples, nor any other that came as a bundle."""
    return Run.objects.filter(pk=run.pk).exclude(snapshot__uploaded=True).exists()


def has_own_run() -> bool:
    return Run.objects.exclude(snapshot__uploaded=True).exists()


def services() -> list[Service]:
    found = []
    for name, service in SERVICES.items():
        filled = [one for one in service.key_variables if os.environ.get(one, "").strip()]
        variable = (filled or service.key_variables)[0]
        found.append(Service(name, SERVICE_TITLES[name], variable, has_key=bool(filled)))
    return found


def other_gateways() -> list[Gateway]:
    """Those that an editor added by their address."""
    gateways = Gateway.objects.all()
    return [one for one in gateways if destinations.plain_address(one.address) not in SERVICES]


def gateway_for(service: str) -> Gateway:
    """It is made if there is none."""
    if service not in SERVICES:
        raise Problem(f"There is no service named '{service[:40]}'.")

    gateways = list(Gateway.objects.all())
    for gateway in gateways:
        if destinations.plain_address(gateway.address) == service:
            return gateway

    name = first_free(SERVICE_TITLES[service], {gateway.name for gateway in gateways})
    return Gateway.objects.create(name=name, address=service)
