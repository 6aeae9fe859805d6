"""Tell a refusal from prose in which the reader found no choice. Both are stored as `refused`."""

from enum import StrEnum

# The reasons that are stored with an ask. Every release has used these words.
BLOCKED_BY_PROVIDER = "blocked by the provider"
CODED_BY_SOURCE = "the table gives no answer"
REASONS_FOR_REFUSAL = (BLOCKED_BY_PROVIDER, CODED_BY_SOURCE)


class Refused(StrEnum):
    """What the stored outcome `refused` stands for."""

    REFUSAL = "refusal"
    NO_OPTION_CHOSEN = "no option chosen"


def kind_of_refused(outcome: str | None, reason: str | None, ask: int) -> Refused | None:
    """From the fields of these names in an ask's record. None for any other outcome.

    It is a refusal only if the provider blocked the reply, a second ask got no letter, or an
    imported table coded it so. In any other prose, the reader may have missed a choice.
    """
    if outcome != "refused":
        return None
    if ask == 2 or reason in REASONS_FOR_REFUSAL:
        return Refused.REFUSAL
    return Refused.NO_OPTION_CHOSEN
