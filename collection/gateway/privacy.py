"""What may be published of an attempt. The database keeps the whole."""

import ipaddress
import json
import re
from functools import lru_cache
from typing import Any

from yarl import URL

from collection.gateway.masking import masked
from collection.gateway.responses import parse

HEADERS = re.compile(
    "content-type|content-length|date|server|retry-after(-ms)?|(x-)?request-id|x-generation-id"
    "|x-should-retry|openai-(version|processing-ms)|(x-openrouter|cf-aig)-cache-status"
    "|x-ratelimit-(reset|remaining)(-requests|-tokens)?"
)

# A field's rule is KEEP, MASK or the rules of its own fields. Other fields are left out.
KEEP, MASK = "keep", "mask"


def _kept(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), KEEP)


ERROR = _kept("type code status http_status error_type param") | {
    "message": MASK,
    "metadata": _kept("provider_name error_type reasons"),
    "details": _kept("reason retryDelay"),
    "innererror": _kept("code"),
}
TRY = _kept("provider success")
ROUTING = _kept("canonicalSlug finalProvider") | {
    "attempts": TRY,
    "modelAttempts": {"providerAttempts": TRY},
}
VERCEL = {"gateway": _kept("cost generationId") | {"routing": ROUTING}}
METADATA = {"provider_metadata": VERCEL, "providerMetadata": VERCEL}
MESSAGE = _kept("role content refusal reasoning reasoning_content") | METADATA
CHOICE = _kept("index finish_reason native_finish_reason logprobs")
BODY = {
    **_kept("id generationId object created model provider service_tier system_fingerprint"),
    **_kept("usage timings"),
    **METADATA,
    **ERROR,  # vLLM puts an error's fields at the top level
    "error": ERROR,
    "choices": CHOICE | {"message": MESSAGE, "error": ERROR},
    "openrouter_metadata": {"endpoints": {"available": _kept("provider model selected")}},
    # A look-up's answer, or embeddings.
    "data": _kept("id object model provider_name total_cost index embedding"),
}


def public_attempt(record: dict[str, Any]) -> dict[str, Any]:
    return record | {
        "gateway": public_address(record["gateway"]),
        "headers": {k: v for k, v in record["headers"].items() if _allowed(k)},
        "body": record["body"] and _public_body(record["body"]),
        "error": masked(record["error"]),
    }


@lru_cache(256)
def _allowed(header: str) -> bool:
    return bool(HEADERS.fullmatch(header))


@lru_cache(64)
def public_address(gateway: str) -> str:
    """A service's name, a loopback address or a public one stands.

    One inside a network does not.
    """
    try:
        host = URL(gateway).host or "localhost"
    except ValueError:
        return masked(gateway)
    try:
        address = ipaddress.ip_address(host)
        inside = address.is_private and not address.is_loopback
    except ValueError:
        bare = "." not in host and host != "localhost"
        inside = bare or host.endswith((".local", ".internal", ".lan", ".corp", ".home.arpa"))
    return "a private address" if inside else gateway


def _public_body(body: str) -> str:
    """Byte for byte as it came, unless something had to go."""
    data = parse(body)
    if not isinstance(data, dict | list):
        return masked(body)
    public = _filtered(data, BODY)
    return body if public == data else json.dumps(public)


def _filtered(value: Any, rule: Any) -> Any:
    if rule is KEEP:
        return value
    if isinstance(value, list):
        return [_filtered(item, rule) for item in value if not isinstance(item, list)]
    if isinstance(value, dict):
        allowed = {} if rule is MASK else rule
        return {key: _filtered(item, rule[key]) for key, item in value.items() if key in allowed}
    return masked(value) if isinstance(value, str) else value
