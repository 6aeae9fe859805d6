"""What may be published of a gateway, an attempt and an error. The database keeps the whole.

Each rule here is a closed list, and gives the same again when applied to what it published.
"""

import json
import re
from enum import Enum, auto
from typing import Any

from collection.gateway.diagnosis import is_error, name_cause, name_error
from collection.gateway.fault_names import Fault, fault_named, fault_of_status
from collection.gateway.responses import amount, dig, error_of, parse, stored_reply_fault
from collection.gateway.services import SERVICES

UNNAMED_SERVER = "unnamed server"
HEADERS = {
    "content-type", "content-length", "date", "retry-after", "retry-after-ms", "x-should-retry",
    "request-id", "x-request-id", "x-generation-id", "openai-version", "openai-processing-ms",
    "x-openrouter-cache-status", "cf-aig-cache-status",
    "x-ratelimit-reset", "x-ratelimit-reset-requests", "x-ratelimit-reset-tokens",
    "x-ratelimit-remaining", "x-ratelimit-remaining-requests", "x-ratelimit-remaining-tokens",
}  # fmt: skip
ERROR_CAUSE = re.compile(r"HTTP (?P<status>\d{3})(: (?P<words>.*))?", re.S)


class Keep(Enum):
    """A field's rule is one of these, or the rules of its own fields. Other fields are left out."""

    VALUE = auto()  # a name or a number, with nothing nested in it
    NUMBERS = auto()  # at any depth, and no words
    WHOLE = auto()  # what the model itself gave


Rule = Keep | dict[str, "Rule"]


def _fields(names: str, rule: Keep = Keep.VALUE) -> dict[str, Rule]:
    return dict.fromkeys(names.split(), rule)


TRY = _fields("provider success")
ROUTING: Rule = {
    **_fields("canonicalSlug finalProvider"),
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
FAULT_BODY = _fields("id generationId created model provider") | {"usage": Keep.NUMBERS}
BODY: dict[str, Rule] = {
    **FAULT_BODY,
    **_fields("object service_tier system_fingerprint"),
    **METADATA,
    "timings": Keep.NUMBERS,
    "choices": CHOICE,
    "openrouter_metadata": {"endpoints": {"available": _fields("provider model selected")}},
    # A look-up's answer, or embeddings.
    "data": _fields("id object model provider_name total_cost index") | {"embedding": Keep.WHOLE},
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
    return record | {
        "gateway": public_gateway(record["gateway"], record["declared_host"]),
        "headers": {name: value for name, value in record["headers"].items() if name in HEADERS},
        "body": record["body"] and _public_body(record, data, fault),
        "error": fault.value if fault else "",
    }


def has_unlisted_fields(body: str | None) -> bool:
    data = parse(body)
    return isinstance(data, dict) and _filtered(data, BODY) != data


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
            public["error"]["metadata"] = {"provider_name": host}
    return record["body"] if public == data else json.dumps(public)


def _filtered(value: Any, rule: Rule) -> Any:
    if rule is Keep.WHOLE or value is None:
        return value
    if rule is Keep.NUMBERS:
        return _numbers(value)
    if rule is Keep.VALUE:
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
