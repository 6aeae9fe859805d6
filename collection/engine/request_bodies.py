"""Writes each ask's request, and learns from the responses how the server wants it written."""

from dataclasses import replace
from typing import Any

from collection.engine.queues import Queue
from collection.gateway.faults import (
    LITELLM_HIT,
    OTHER_TOKEN_CAP,
    Action,
    Verdict,
    refuses_logprobs,
    wants_other_token_cap,
)
from collection.gateway.services import Gateway
from collection.models import Ask, Attempt, Member


class RequestBodies:
    def __init__(self, gateway: Gateway, lanes: int) -> None:
        self._gateway = gateway
        self._lanes = lanes
        self._cache_switch: dict[str, object] = {}

    def write(self, queue: Queue, ask: Ask, lane: int) -> dict[str, Any]:
        member = queue.member
        gateway = replace(self._gateway, token_cap=queue.token_cap)
        body = gateway.body(member.requested, ask.messages, queue.budget(ask), member.pin)
        body |= gateway.settings(member.variant or {})
        body = gateway.extended(body, member.request)
        return body | queue.parameters(ask) | self._cache_switch | self._slot(member, lane)

    def learn_from(self, attempt: Attempt, verdict: Verdict, queue: Queue) -> Verdict:
        """The verdict becomes a retry if the next request will be written otherwise."""
        if wants_other_token_cap(attempt, verdict):
            queue.token_cap = OTHER_TOKEN_CAP
            verdict = replace(verdict, action=Action.RETRY)
        if "top_logprobs" in attempt.request and refuses_logprobs(attempt, verdict):
            queue.refused_logprobs(attempt.request["top_logprobs"])
            verdict = replace(verdict, action=Action.RETRY)
        if LITELLM_HIT in attempt.headers:
            self._cache_switch = {"cache": {"no-cache": True, "no-store": True}}
        return verdict

    def _slot(self, member: Member, lane: int) -> dict[str, int]:
        """Left to choose, llama.cpp swaps lanes' slots, which must then reread their prompts."""
        each_lane_has_one = 1 < self._lanes <= member.details.get("slots", 0)
        if self._gateway.local and each_lane_has_one:
            return {"id_slot": lane}
        return {}
