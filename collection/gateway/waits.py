"""How long a server asks to be left alone, in seconds. 0 where it names no usable wait."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from collection.gateway.dialects import WINDOWS
from collection.gateway.responses import amount, dig, error_details

DATE_LENGTH = len("Fri, 01 Jan 2027 00:00:00 GMT")
UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
DURATION = re.compile(r"(\d{1,9}(?:\.\d+)?)(ms|s|m|h)")
# A larger number is a moment since 1970, in seconds or else in milliseconds.
EPOCH_SECONDS, EPOCH_MILLISECONDS = 1e9, 1e12


def retry_after(headers: Mapping[str, str]) -> float:
    if milliseconds := amount(headers.get("retry-after-ms")):
        return milliseconds / 1000
    return _until(headers.get("retry-after", ""), headers)


def asked_wait(headers: Mapping[str, str], error: Mapping[str, Any]) -> float:
    delays = [dig(error, "availability", "retry_after")]
    delays += [dig(detail, "retryDelay") for detail in error_details(error)]
    return retry_after(headers) or max(_until(str(delay), headers) for delay in delays)


def until_window_opens(headers: Mapping[str, str], error: Mapping[str, Any]) -> float:
    """Only a window that is used up counts: the others' resets may be hours away."""
    passed_on = dig(error, "metadata", "headers")
    if isinstance(passed_on, dict):
        headers = {name.lower(): str(value) for name, value in passed_on.items()} | dict(headers)
    shut = [reset for reset, left in WINDOWS.items() if not amount(headers.get(left))]
    return max((_until(headers.get(reset, ""), headers) for reset in shut), default=0)


def _until(value: str, headers: Mapping[str, str]) -> float:
    """A number, a duration such as 1m30s, or a moment. The server's clock says what now is."""
    if value and not DURATION.sub("", value):
        return sum(float(size) * UNITS[unit] for size, unit in DURATION.findall(value))
    number = amount(value)
    if number is not None and number < EPOCH_SECONDS:
        return number
    if number is None:
        moment = _moment(value)
    else:
        moment = number / 1000 if number >= EPOCH_MILLISECONDS else number
    now = _moment(headers.get("date", "")[-DATE_LENGTH:])  # a proxy may add a second one
    seconds = moment - (datetime.now(UTC).timestamp() if math.isnan(now) else now)
    return 0 if math.isnan(seconds) else max(seconds, 0)


def _moment(text: str) -> float:
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        with suppress(ValueError, OverflowError):
            date = parse(text)
            return date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    return math.nan
