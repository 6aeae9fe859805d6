"""Gives a service's error, or a request that got no answer, its name from `fault_names`."""

import re
from typing import Any

from collection.gateway.dialects import BAD_KEY, BAD_MODEL, DAILY_QUOTA, NO_CREDIT
from collection.gateway.fault_names import Fault, fault_named, fault_of_status
from collection.gateway.responses import (
    dig,
    error_as_reply,
    error_details,
    error_of,
    error_words,
    parse,
    shows,
)

NOT_SENT = "could not connect"
TIMED_OUT = "no complete reply"
TOO_LARGE = "the response is over"
CACHED = "a cached reply"
BROKEN_OFF = "the server broke the reply off"
# How the causes of faults begin, where no service sent an error. Databases hold these words.
OPENINGS = {
    NOT_SENT: Fault.NO_CONNECTION,
    TIMED_OUT: Fault.TIMED_OUT,
    f"ClientPayloadError: {TOO_LARGE}": Fault.TOO_LARGE,
    CACHED: Fault.CACHED,
    BROKEN_OFF: Fault.BROKEN_OFF,
    "HTTP 200 with": Fault.EMPTY,
    "no vectors": Fault.EMPTY,
}


def is_error(status: int, data: Any) -> bool:
    return status != 200 or error_of(data) is not None


def name_error(status: int, body: str) -> Fault:
    """The fault that an error response stands for."""
    data = parse(body)
    if fault := error_as_reply(status, data):
        return fault

    error = error_fields(data)
    status = real_status(status, error)
    if "in_flight_budget_exhausted" in body:
        return Fault.RATE_LIMIT
    if status == 402 or shows(error, NO_CREDIT):
        return Fault.NO_CREDIT
    if shows(error, BAD_KEY):
        return Fault.BAD_KEY
    if status == 429:
        return Fault.DAILY_QUOTA if _is_daily_quota(error) else Fault.RATE_LIMIT
    if status != 401 and error_words(error) & BAD_MODEL.words:
        return Fault.MODEL_NOT_SERVED
    if status == 400 and shows(error, BAD_MODEL):
        return Fault.MODEL_NOT_SERVED
    return fault_of_status(status)


def name_cause(cause: str) -> Fault:
    """The fault behind a stored cause, going by our own opening words and by nothing it quotes."""
    for opening, fault in OPENINGS.items():
        if cause.startswith(opening):
            return fault
    return fault_named(cause) or Fault.NO_REPLY


def _is_daily_quota(error: dict[str, Any]) -> bool:
    """Gemini names the quota, and asks for a wait of seconds even when it lasts the day."""
    quotas = [str(dig(detail, "violations")) for detail in error_details(error)]
    return any(DAILY_QUOTA.search(text) for text in [*quotas, str(error.get("message"))])


def error_fields(data: Any) -> dict[str, Any]:
    """vLLM puts an error's fields at the top level."""
    return error_of(data) or (data if isinstance(data, dict) else {})


def real_status(status: int, error: dict[str, Any]) -> int:
    """An error inside a 200 has a status of its own."""
    if status == 200:
        for name in ("code", "http_status", "status"):
            if re.fullmatch("[45][0-9][0-9]", str(error.get(name))):
                return int(error[name])
    return status
