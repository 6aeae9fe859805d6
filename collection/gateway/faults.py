"""Decides what an attempt calls for.

The body counts as much as the status: a 200 can fail and a 429 can be final.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from collection.gateway.diagnosis import (
    BROKEN_OFF,
    CACHED,
    TOO_LARGE,
    error_fields,
    is_error,
    name_error,
    real_status,
)
from collection.gateway.dialects import GAVE_UP
from collection.gateway.fault_names import Fault
from collection.gateway.responses import dig, error_as_reply, error_words, parse
from collection.gateway.waits import asked_wait, until_window_opens
from collection.models import Attempt
from collection.reading import is_blocked

LONGEST_WAIT = 120
LITELLM_HIT = "x-litellm-cache-key"
OTHER_TOKEN_CAP = "max_completion_tokens"


class Action(Enum):
    KEEP = auto()
    RETRY = auto()
    SLOW_DOWN = auto()
    FAIL = auto()
    STOP_MODEL = auto()
    NEED_KEY = auto()
    NEED_CREDIT = auto()


# What these faults call for, even where the service says to try again.
ACCOUNT_ACTIONS = {
    Fault.NO_CREDIT: Action.NEED_CREDIT,
    Fault.BAD_KEY: Action.NEED_KEY,
    Fault.RATE_LIMIT: Action.SLOW_DOWN,
    Fault.DAILY_QUOTA: Action.STOP_MODEL,
}
OUT_OF_REACH = (Fault.ACCESS_DENIED, Fault.NOT_FOUND, Fault.MODEL_NOT_SERVED)


@dataclass(frozen=True)
class Verdict:
    action: Action
    # For the editor alone, as it quotes the service.
    cause: str = ""
    wait: float = 0

    @property
    def passing(self) -> bool:
        """Whether another attempt may fare better."""
        return self.action in (Action.RETRY, Action.SLOW_DOWN)


def judge(attempt: Attempt) -> Verdict:
    if attempt.status is None or attempt.body is None:
        # Another reply of that size would be paid for, and thrown away too.
        return Verdict(Action.FAIL if TOO_LARGE in attempt.error else Action.RETRY, attempt.error)

    data = parse(attempt.body)
    if error_as_reply(attempt.status, data):
        return Verdict(Action.KEEP)
    if is_error(attempt.status, data):
        return _judge_error(attempt.status, attempt.headers, attempt.body)
    if cause := _why_no_sample(attempt.headers, data):
        return Verdict(Action.RETRY, cause)
    return Verdict(Action.KEEP)


def refuses_logprobs(attempt: Attempt, verdict: Verdict) -> bool:
    """Hosts say so under any status from 400 to 422, and name the field in many spellings."""
    final = verdict.action in (Action.FAIL, Action.STOP_MODEL)
    return final and re.search(r"log[ _-]?prob", attempt.body or "", re.I) is not None


def wants_other_token_cap(attempt: Attempt, verdict: Verdict) -> bool:
    """Reasoning models at Azure and behind proxies refuse `max_tokens`, and name its successor."""
    final = verdict.action in (Action.FAIL, Action.STOP_MODEL)
    return final and "max_tokens" in attempt.request and OTHER_TOKEN_CAP in (attempt.body or "")


def _why_no_sample(headers: Mapping[str, str], data: Any) -> str:
    if _is_cached(headers):
        return f"{CACHED}, which is no fresh sample; switch off the gateway's response cache"

    finish_reason = str(dig(data, "choices", 0, "finish_reason") or "")
    if is_blocked(finish_reason):
        return ""
    if GAVE_UP.search(finish_reason):
        return f"{BROKEN_OFF} ({_one_line(finish_reason)})"

    message = dig(data, "choices", 0, "message")
    if not isinstance(message, dict):
        return "HTTP 200 without a completion"
    spoken = ("content", "refusal", "reasoning")
    said = any(value for name, value in message.items() if name.startswith(spoken))
    return "" if said or finish_reason else "HTTP 200 with an empty, unfinished completion"


def _is_cached(headers: Mapping[str, str]) -> bool:
    for name in ("x-openrouter-cache-status", "cf-aig-cache-status"):
        if headers.get(name, "").upper() == "HIT":
            return True
    return bool(headers.get(LITELLM_HIT))


def _judge_error(status: int, headers: Mapping[str, str], body: str) -> Verdict:
    fault = name_error(status, body)
    error = error_fields(parse(body))
    status = real_status(status, error)
    cause = f"HTTP {status}: {_one_line(error.get('message') or body)}".rstrip(": ")
    if fault is Fault.DAILY_QUOTA:
        cause += " (its quota for the day is used up)"

    action = _action(fault, status, error, headers)
    wait = asked_wait(headers, error)
    if action is Action.SLOW_DOWN and not wait:
        wait = until_window_opens(headers, error)
    if action in (Action.RETRY, Action.SLOW_DOWN) and wait > LONGEST_WAIT:
        return Verdict(Action.STOP_MODEL, f"{cause} (it asks for a wait of {wait:,.0f} s)")
    return Verdict(action, cause, wait)


def _action(fault: Fault, status: int, error: dict[str, Any], headers: Mapping[str, str]) -> Action:
    if fault in ACCOUNT_ACTIONS:
        return ACCOUNT_ACTIONS[fault]

    advice = headers.get("x-should-retry")
    if advice == "true" or dig(error, "availability", "retryable") is True:
        return Action.RETRY
    if fault in OUT_OF_REACH:
        return Action.STOP_MODEL
    if advice == "false" or "exceed_context_size_error" in error_words(error):
        return Action.FAIL

    passing = status in (408, 409) or (status >= 500 and status != 501) or status < 300
    return Action.RETRY if passing else Action.FAIL


def _one_line(text: Any) -> str:
    """A server's words go to terminals, so they lose their control characters."""
    return "".join(filter(str.isprintable, " ".join(str(text or "")[:2000].split())))[:300]
