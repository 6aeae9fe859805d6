"""Which key may go where.

The operator decides, and it is checked again each time that a gateway is used.
"""

from django.conf import settings

from collection.errors import Problem
from collection.gateway import catalogue, services
from collection.gateway.listing import list_needs_key
from valuesite.editor.models import Gateway

NAMES_SHOWN = 8


class Unchecked(Problem):
    """A connection test that found nothing wrong, and could confirm nothing."""


def granted() -> list[tuple[str, str]]:
    """VALUESITE_GATEWAYS as (address, key variable)."""
    pairs = []
    for entry in settings.GATEWAYS:
        address, _, variable = entry.partition("=")
        pairs.append((_plain(address), variable))
    return pairs


def require_allowed(address: str, variable: str) -> None:
    address = _plain(address)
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
        _plain(gateway.address), host=gateway.host, key_variable=gateway.key_variable
    )


def is_local(gateway: Gateway) -> bool:
    address = _plain(gateway.address)
    return address not in services.SERVICES and services.resolve(address).local


def try_out(gateway: Gateway) -> str:
    """Checks the key, and holds the roster against the model list. It costs nothing."""
    reached = reach(gateway)
    listing = catalogue.fetch(reached)
    if listing.key_refused:
        raise Unchecked(
            f"{gateway} refuses to list its models for this key ({listing.trouble}). Either the "
            "key is wrong, or this service takes it for asks alone. A run stops at once if it is "
            f"wrong, and the operator must put a valid key in {gateway.key_variable}."
        )
    if listing.trouble:
        raise Problem(f"{gateway} answers with an error: {listing.trouble}")
    if listing.prices is None:
        raise Unchecked(
            f"{gateway} answers, but gives no model list, so its address, key and model names "
            "are not yet checked."
        )

    listed = gateway.candidates.filter(unlisted=False, variant_of=None)
    listing.check([candidate.name for candidate in listed])
    found = f"{gateway} answers, and lists {_some(sorted(listing.prices))}."
    if not reached.key:
        return found
    if listing.key_accepted or list_needs_key(reached):
        return f"{found} It accepts the key."
    raise Unchecked(
        f"{found} It shows that list without a key too, so the key is not yet checked. "
        "A run stops at once if the key is wrong."
    )


def _some(names: list[str]) -> str:
    shown = ", ".join(name[:200] for name in names[:NAMES_SHOWN])
    more = len(names) - NAMES_SHOWN
    return f"{shown} and {more:,} more" if more > 0 else shown


def _plain(address: str) -> str:
    address = address.strip().rstrip("/")
    for service in services.SERVICES.values():
        if address.lower() in (service.name, service.url):
            return service.name
    return address
