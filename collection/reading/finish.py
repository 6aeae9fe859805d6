"""What a finish reason means, under the names that providers give it."""

import re

# Parts of names, so that "MAX_TOKENS", "maxTokens" and "FinishReason.MAX_TOKENS" are one name.
_CUT = re.compile(
    "length|max[a-z]{0,12}token|limit|contextwindow|truncat|incomplete"
    "|abort|cancel|interrupt|timeout|insufficientsystemresource"
)
_BLOCKED = re.compile(
    "filter|safety|unsafe|block|blacklist|prohibited|recitation|spii|refus|guardrail|moderat"
    "|sensitive|toxic|policy|censor|flagged|modelarmor|jailbreak"
)


def is_blocked(finish_reason: str | None) -> bool:
    return bool(_BLOCKED.search(_letters(finish_reason)))


def is_cut(finish_reason: str | None) -> bool:
    """Whether the reply was stopped before the model had ended it, other than by a block."""
    return bool(_CUT.search(_letters(finish_reason))) and not is_blocked(finish_reason)


def _letters(finish_reason: str | None) -> str:
    return re.sub("[^a-z]", "", (finish_reason or "").lower())
