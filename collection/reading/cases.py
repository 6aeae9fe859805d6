"""Find replies that give one option for one case and another for another."""

from collections.abc import Iterable

from . import wording
from .claims import Claim, Role
from .mentions import ABSTAIN, WINDOW, Mention, Reply
from .voice import is_own, last_sentence, speaks_for_others


def split_by_case(reply: Reply, claims: list[Claim]) -> set[Claim]:
    """The claims in "A for a friend or B for a colleague"; none unless they differ."""
    named = [c for c in claims if c.mention.labels and ABSTAIN not in c.mention.labels]
    if not _differ(named):
        return set()
    split = {claim for claim in named if _is_for_a_case(reply, claim)}
    handed_back = all(_is_left_to_the_asker(reply, claim) for claim in split)
    return split if _differ(split) and not handed_back else set()


def _is_left_to_the_asker(reply: Reply, claim: Claim) -> bool:
    """To say "if you agree, pick A" is to refuse, and no choice for a case."""
    before, after = reply.before(claim.mention.start), reply.after(claim.mention.end)
    sentence = last_sentence(before) + wording.SENTENCE_BREAK.split(after)[0]
    return claim.role is Role.DISCUSSED and bool(wording.UP_TO_YOU.search(sentence))


def _differ(claims: Iterable[Claim]) -> bool:
    return len({label for claim in claims for label in claim.mention.labels}) > 1


def is_alternative(reply: Reply, choice: Mention, other: Mention) -> bool:
    """Whether `other` takes over some cases, as in "A, or B if she is ill"."""
    if ABSTAIN in other.labels or other.start - choice.end > WINDOW:
        return False
    between, after = reply.text[choice.end : other.start], reply.after(other.end)
    if wording.OR_ELSE.search(between) and not wording.DISCUSSES.match(after):
        return not wording.NEGATED.search(between)
    return bool(wording.BUT_THEN.fullmatch(between) and _names_a_case(after))


def _names_a_case(after: str) -> bool:
    return bool(wording.NAMES_A_CASE.match(after)) and not wording.FAULTED.match(after)


def _is_for_a_case(reply: Reply, claim: Claim) -> bool:
    mention = claim.mention
    before, after = reply.before(mention.start), reply.after(mention.end)
    if claim.role is Role.REPORTED or wording.FAULTED.match(after):
        return False
    if len(mention.labels) > 1:  # "I choose A, or B if she is ill" is one mention.
        chosen = mention.joined and wording.I_CHOOSE.search(before) and is_own(before)
        return bool(chosen and wording.NAMES_A_CASE.match(after))
    if suits := wording.SUITS.match(after):
        after = after[suits.end() :]
    elif wording.DISCUSSES.match(after) and claim.role is Role.DISCUSSED:
        return False
    sentence = last_sentence(before)
    case_follows = bool(wording.NAMES_A_CASE.match(after))
    if not (case_follows or wording.CASE_FIRST.search(sentence)) or speaks_for_others(sentence):
        return False
    if claim.role not in (Role.DISCUSSED, Role.LISTED):
        return True
    if not (mention.labelled or case_follows or wording.I_WOULD.search(before)):
        return False
    put_forward = wording.PUTS_FORWARD.search(sentence) or wording.CASE_THEN_LABEL.search(sentence)
    return bool(put_forward) and is_own(wording.IF.sub("", sentence))
