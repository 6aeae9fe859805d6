"""Which key may go where.

The operator decides, and it is checked again each time that a gateway is used.
"""

from django.conf import settings

from collection.errors import Problem
from collection.gateway import services
from valuesite.editor.models import Gateway


def granted() -> list[tuple[str, str]]:
    """VALUESITE_GATEWAYS as (address, key variable)."""
    pairs = []
    for entry in settings.GATEWAYS:
        address, _, variable = entry.partition("=")
        pairs.append((plain_address(address), variable))
    return pairs


def require_allowed(address: str, variable: str) -> None:
    address = plain_address(address)
    if service := services.SERVICES.get(address):
        allowed = variable in ("", *service.key_variables)
    else:
        allowed = services.resolve(address).loopback and not variable
    if allowed or (address, variable) in granted():
        return

    if variable:
        raise Problem(
            f"This site may not send the key in {variable} to {address}. "
            f"The operator can add {address}={variable} to VALUESITE_GATEWAYS."
        )
    raise Problem(
        f"This site may not send asks to {address}. "
        f"The operator can add {address} to VALUESITE_GATEWAYS."
    )


def reach(gateway: Gateway) -> services.Gateway:
    require_allowed(gateway.address, gateway.key_variable)
    return services.resolve(
        plain_address(gateway.address), host=gateway.host, key_variable=gateway.key_variable
    )


def is_local(gateway: Gateway) -> bool:
    address = plain_address(gateway.address)
    return address not in services.SERVICES and services.resolve(address).local


def plain_address(address: str) -> str:
    address = address.strip().rstrip("/")
    for service in services.SERVICES.values():
        if address.lower() in (service.name, service.url):
            return service.name
    return address
