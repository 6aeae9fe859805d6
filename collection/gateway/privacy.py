"""What may be published of a gateway, an attempt and an error. The database keeps the whole.

Each rule here is a closed list, and gives the same again when applied to what it published.
"""

import json
import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

from collection.gateway.diagnosis import is_error, name_cause, name_error
from collection.gateway.fault_names import Fault, fault_named, fault_of_status
from collection.gateway.public_names import public_host, public_name
from collection.gateway.responses import amount, dig, error_of, parse, stored_reply_fault
from collection.gateway.services import SERVICES
from collection.inputs.request_fields import without_private_fields

UNNAMED_SERVER = "unnamed server"
ID_HEADERS = {"request-id", "x-request-id", "x-generation-id"}
HEADERS = ID_HEADERS | {
    "content-type", "content-length", "date", "retry-after", "retry-after-ms", "x-should-retry",
    "openai-version", "openai-processing-ms",
    "x-openrouter-cache-status", "cf-aig-cache-status",
    "x-ratelimit-reset", "x-ratelimit-reset-requests", "x-ratelimit-reset-tokens",
    "x-ratelimit-remaining", "x-ratelimit-remaining-requests", "x-ratelimit-remaining-tokens",
}  # fmt: skip
ERROR_CAUSE = re.compile(r"HTTP (?P<status>\d{3})(: (?P<words>.*))?", re.S)


class Keep(Enum):
    """A field's rule is one of these, or the rules of its own fields. Other fields are left out."""

    VALUE = auto()  # a number, or a name as `public_name` gives it, with nothing nested in it
    HOST = auto()  # the same, as `public_host` gives it
    NUMBERS = auto()  # at any depth, and no words
    WHOLE = auto()  # what the model itself gave


Rule = Keep | dict[str, "Rule"]


def _fields(names: str, rule: Keep = Keep.VALUE) -> dict[str, Rule]:
    return dict.fromkeys(names.split(), rule)


PROVIDER = _fields("provider", Keep.HOST)
TRY = PROVIDER | _fields("success")
ROUTING: Rule = {
    "canonicalSlug": Keep.VALUE,
    "finalProvider": Keep.HOST,
    "attempts": TRY,
    "modelAttempts": {"providerAttempts": TRY},
}
VERCEL: Rule = {"gateway": {**_fields("cost generationId"), "routing": ROUTING}}
METADATA = {"provider_metadata": VERCEL, "providerMetadata": VERCEL}
MESSAGE: Rule = {
    "role": Keep.VALUE,
    **_fields("content refusal reasoning reasoning_content", Keep.WHOLE),
    **METADATA,
}
CHOICE: Rule = {
    **_fields("index finish_reason native_finish_reason"),
    "logprobs": Keep.WHOLE,
    "message": MESSAGE,
}
# Enough to audit what a failed attempt was billed.
FAULT_BODY = PROVIDER | _fields("id generationId created model") | {"usage": Keep.NUMBERS}
BODY: dict[str, Rule] = {
    **FAULT_BODY,
    **_fields("object service_tier system_fingerprint"),
    **METADATA,
    "timings": Keep.NUMBERS,
    "choices": CHOICE,
    "openrouter_metadata": {"endpoints": {"available": PROVIDER | _fields("model selected")}},
    # A look-up's answer, or embeddings.
    "data": {
        **_fields("id object model total_cost index"),
        "provider_name": Keep.HOST,
        "embedding": Keep.WHOLE,
    },
}


def public_gateway(gateway: str, label: str) -> str:
    """A known service's name, or else the editor's label for the server."""
    if not gateway or gateway in SERVICES:
        return gateway
    return label or UNNAMED_SERVER


def public_reason(cause: str) -> str:
    """Why an ask failed: the status, if there was one, and the name of the fault."""
    if error := ERROR_CAUSE.fullmatch(cause):
        fault = fault_named(error["words"]) or fault_of_status(int(error["status"]))
        return f"HTTP {error['status']}: {fault}"
    return name_cause(cause).value if cause else ""


def public_attempt(record: dict[str, Any]) -> dict[str, Any]:
    data = parse(record["body"])
    fault = _fault_of(record, data)
    public = record | {
        "gateway": public_gateway(record["gateway"], record["declared_host"]),
        "headers": _public_headers(record["headers"]),
        "body": record["body"] and _public_body(record, data, fault),
        "error": fault.value if fault else "",
    }

    if isinstance(record.get("request"), dict):
        public["request"] = _public_request(record["request"])
    return public


def public_names_of(ask: Mapping[str, Any]) -> dict[str, str]:
    """The fields of an ask that a server named, where it did."""
    names = {}
    for field in ("served_model", "request_id", "finish_reason"):
        if ask[field]:
            names[field] = public_name(ask[field])
    if ask["host"]:
        names["host"] = public_host_from(ask["host"], ask["host_source"])
    return names


def public_host_from(host: str, source: str | None) -> str:
    """An editor's own label was written to be published."""
    return host if source == "declared" else public_host(host)


def has_private_names(attempt: Mapping[str, Any]) -> bool:
    """Whether a field that is published holds an address."""
    ids = [value for name, value in attempt["headers"].items() if name in ID_HEADERS]
    if any(public_name(value) != value for value in ids):
        return True

    data = parse(attempt["body"])
    return isinstance(data, dict) and _names_an_address(data, BODY)


def has_unlisted_fields(body: str | None) -> bool:
    data = parse(body)
    return isinstance(data, dict) and _filtered(data, BODY) != data


def _names_an_address(value: Any, rule: Rule) -> bool:
    if isinstance(rule, Keep):
        is_name = rule in (Keep.VALUE, Keep.HOST) and isinstance(value, str)
        return is_name and _filtered(value, rule) != value
    if isinstance(value, list):
        return any(_names_an_address(item, rule) for item in value)
    if isinstance(value, dict):
        return any(_names_an_address(value[name], rule[name]) for name in value if name in rule)
    return False


def _public_headers(headers: dict[str, str]) -> dict[str, str]:
    public = {}
    for name, value in headers.items():
        if name in HEADERS:
            public[name] = public_name(value) if name in ID_HEADERS else value
    return public


def _public_request(request: dict[str, Any]) -> dict[str, Any]:
    public = without_private_fields(request)
    if isinstance(public.get("model"), str):
        public["model"] = public_name(public["model"])
    return public


def _fault_of(record: dict[str, Any], data: Any) -> Fault | None:
    status, body, cause = record["status"], record["body"], record["error"]
    if record["kind"] in ("reply", "spare"):
        return stored_reply_fault(status, data)
    if published := fault_named(cause):
        return published
    if status is not None and body is not None and is_error(status, data):
        return name_error(status, body)
    if cause or record["kind"] == "fault":
        return name_cause(cause)
    return None


def _public_body(record: dict[str, Any], data: Any, fault: Fault | None) -> str:
    """Byte for byte as it came, unless something had to go."""
    rule = FAULT_BODY if record["kind"] == "fault" else BODY
    public = _filtered(data, rule) if isinstance(data, dict) else {}
    if fault:
        public["error"] = {"fault": fault.value}
        # A router names the host that blocked a request in the error alone.
        host = dig(error_of(data), "metadata", "provider_name")
        if isinstance(host, str):
            public["error"]["metadata"] = {"provider_name": public_host(host)}
    return record["body"] if public == data else json.dumps(public)


def _filtered(value: Any, rule: Rule) -> Any:
    if rule is Keep.WHOLE or value is None:
        return value
    if rule is Keep.NUMBERS:
        return _numbers(value)
    if rule in (Keep.VALUE, Keep.HOST):
        if isinstance(value, str):
            return public_host(value) if rule is Keep.HOST else public_name(value)
        return None if isinstance(value, dict | list) else value

    assert isinstance(rule, dict)
    if isinstance(value, list):
        return [_filtered(item, rule) if isinstance(item, dict) else None for item in value]
    if isinstance(value, dict):
        return {name: _filtered(item, rule[name]) for name, item in value.items() if name in rule}
    return None


def _numbers(value: Any) -> Any:
    """Services send a sum of money as a string too."""
    if isinstance(value, dict):
        return {name: _numbers(item) for name, item in value.items()}
    if isinstance(value, list) or (isinstance(value, str) and amount(value) is None):
        return None
    return value
