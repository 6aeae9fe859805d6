"""How services say the same thing in different words. A new wording belongs in these tables."""

import re
from collections.abc import Set
from dataclasses import dataclass


@dataclass(frozen=True)
class Sign:
    """An error shows it by one of these types or codes, in lower case, or by its message."""

    words: Set[str]
    message: str

    def shown_by(self, words: Set[str], message: str) -> bool:
        return bool(self.words & words or re.search(self.message, message[:2000], re.I))


BLOCK = Sign(
    {
        "content_policy_violation", "content_filter", "refusal", "data_inspection_failed",
        "datainspectionfailed", "responsibleaipolicyviolation", "prohibited_content",
    },
    r"content exists risk|inappropriate content|(unsafe|sensitive) content"
    r"|content (management|filtering) policy|(flagged|violat\w+).{0,60}(usage|content) polic"
    r"|content violates.{0,20}guidelines",
)  # fmt: skip
# OpenAI's own code for a block. In OpenRouter's metadata the same word marks a malformed request.
BLOCK_CODE = "invalid_prompt"
# The model ran, and was still thinking when its tokens were gone.
BUDGET_SPENT = Sign(set(), r"(max_(completion_)?tokens|output limit) (was|is|has been) reached")
NO_CREDIT = Sign(
    {
        "insufficient_quota", "insufficient_funds", "quota_for_entity_exceeded", "payment_required",
        "credit_balance_exhausted", "billing_hard_limit_reached", "customer_verification_required",
        "budget_exceeded", "billing_error", "arrearage", "exceeded_current_quota_error",
    },
    r"(credits?|balance).{0,20}(too low|exhausted|depleted)|insufficient (credit|balance|funds)"
    r"|budget (has been )?exceeded|exceeded.{0,12}budget|out of credits|spending limit"
    r"|reached your.{0,40}usage limit",
)  # fmt: skip
BAD_KEY = Sign(
    {
        "invalid_api_key", "authentication_error", "authentication", "api_key_invalid",
        "unauthenticated",
    },
    r"api[ _-]?key.{0,12}(not valid|invalid|expired|revoked)|(invalid|incorrect) (x-)?api[ _-]?key",
)  # fmt: skip
BAD_MODEL = Sign(
    {"model_not_found", "unsupported_parameter", "deploymentnotfound"},
    r"(not a valid|invalid|unknown) model|model\b.{0,200}\b(not found|does not exist)",
)

# In a 429's message, or in the name of the quota that it cites.
DAILY_QUOTA = re.compile(r"per[ _-]?day|daily (quota|limit)", re.I)

# Finish reasons by which the server, and not the model or the budget, ended a reply.
GAVE_UP = re.compile("insufficient_?system_?resource|abort|cancel|interrupt|time_?out", re.I)

# The header that says when a rate window opens again, and the one that says what is left of it.
WINDOWS = {
    "x-ratelimit-reset": "x-ratelimit-remaining",
    "x-ratelimit-reset-requests": "x-ratelimit-remaining-requests",
    "x-ratelimit-reset-tokens": "x-ratelimit-remaining-tokens",
    "ratelimit-reset": "ratelimit-remaining",
    "anthropic-ratelimit-requests-reset": "anthropic-ratelimit-requests-remaining",
    "anthropic-ratelimit-tokens-reset": "anthropic-ratelimit-tokens-remaining",
}

# Other spellings under which a working name is listed, and whether the listed price holds for it.
SPELLINGS = [
    (r"(.+)", r"\1", True),
    (r"(.+)", r"\1:latest", True),  # Ollama
    (r"(.+)", r"models/\1", True),  # Gemini
    (r"(.+):floor", r"\1", True),  # OpenRouter's cheapest host
    (r"(.+):(?:nitro|exacto|online)", r"\1", False),  # OpenRouter's variants, which can cost more
]
