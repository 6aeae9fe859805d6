"""The names under which faults are published. A service's own words never are."""

from enum import StrEnum


class Fault(StrEnum):
    """Published bundles hold these values, so none may be reworded."""

    # These two are an ask's reply, and its outcome follows from the name.
    BLOCKED = "content block"
    BUDGET_SPENT = "token budget used up"

    NO_CREDIT = "no credit"
    BAD_KEY = "key rejected"
    RATE_LIMIT = "rate limit"
    DAILY_QUOTA = "daily quota"
    ACCESS_DENIED = "access denied"
    NOT_FOUND = "not found"
    MODEL_NOT_SERVED = "model not served"
    REJECTED = "request rejected"
    SERVER_ERROR = "server error"

    CACHED = "cached reply"
    BROKEN_OFF = "reply broken off"
    EMPTY = "empty response"
    TOO_LARGE = "response too large"

    NO_CONNECTION = "no connection"
    TIMED_OUT = "timed out"
    NO_REPLY = "no reply"


def fault_named(name: object) -> Fault | None:
    try:
        return Fault(str(name))
    except ValueError:
        return None


def fault_of_status(status: int) -> Fault:
    """What the status says, where the body says no more."""
    if status == 401:
        return Fault.BAD_KEY
    if status == 403:
        return Fault.ACCESS_DENIED
    if status == 429:
        return Fault.RATE_LIMIT
    if status == 408:
        return Fault.TIMED_OUT
    if status in (404, 405) or 300 <= status < 400:
        return Fault.NOT_FOUND
    if 400 <= status < 500:
        return Fault.REJECTED
    return Fault.SERVER_ERROR
