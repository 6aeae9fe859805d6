"""Which key may go where.

The operator decides, and it is checked again each time that a gateway is used.
"""

from django.conf import settings

from collection.errors import Problem
from collection.gateway import catalogue, services
from valuesite.editor.models import Gateway


class Unchecked(Problem):
    """A connection test that found nothing wrong, and could confirm nothing."""


def granted() -> list[tuple[str, str]]:
    """VALUESITE_GATEWAYS as (address, key variable)."""
    return [
        (_plain(address), variable)
        for address, _, variable in (e.partition("=") for e in settings.GATEWAYS)
    ]


def require_allowed(address: str, variable: str) -> None:
    address = _plain(address)
    if service := services.SERVICES.get(address):
        allowed = variable in ("", *service.key_variables)
    else:
        allowed = services.resolve(address).loopback and not variable
    if not (allowed or (address, variable) in granted()):
        what, entry = (
            (f"the key in {variable}", f"{address}={variable}") if variable else ("asks", address)
        )
        raise Problem(
            f"This site may not send {what} to {address}. "
            f"The operator can add {entry} to VALUESITE_GATEWAYS."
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
    """Fetches the model list, which costs nothing, and holds the roster against it."""
    listing = catalogue.fetch(reach(gateway))
    if listing.trouble:
        raise Problem(f"{gateway} answers with an error: {listing.trouble}")
    if listing.prices is None:
        raise Unchecked(
            f"{gateway} answers, but gives no model list, so its address, key and model names "
            "are not yet checked."
        )
    listed = gateway.candidates.filter(unlisted=False, variant_of=None)
    listing.check([candidate.name for candidate in listed])
    names = sorted(listing.prices)
    some = ", ".join(name[:200] for name in names[:8])
    more = f" and {len(names) - 8:,} more" if len(names) > 8 else ""
    return f"{gateway} answers, and lists {some}{more}."


def _plain(address: str) -> str:
    address = address.strip().rstrip("/")
    return next(
        (s.name for s in services.SERVICES.values() if address.lower() in (s.name, s.url)), address
    )
