"""Find replies that give one option for one case and another for another."""

from . import wording
from .claims import Claim, Role
from .mentions import ABSTAIN, Reply
from .voice import last_clause, last_sentence


def split_by_case(reply: Reply, claims: list[Claim]) -> set[Claim]:
    """The claims in "A for a friend or B for a colleague"; none unless they differ."""
    split = {claim for claim in claims if _is_for_a_case(reply, claim)}
    labels = {label for claim in split for label in claim.mention.labels}
    return split if len(labels) > 1 else set()


def _is_for_a_case(reply: Reply, claim: Claim) -> bool:
    mention = claim.mention
    if not mention.labelled or ABSTAIN in mention.labels or claim.role is Role.REPORTED:
        return False

    before, after = reply.before(mention.start), reply.after(mention.end)
    sentence = last_sentence(before)
    if wording.SETS_ASIDE.search(before):
        return False
    if wording.NEGATED.search(last_clause(before).removeprefix("while")):
        return False
    if wording.UP_TO_YOU.search(sentence + wording.SENTENCE_BREAK.split(after)[0]):
        return False  # "If you agree, pick A" hands the question back.
    if wording.NAMES_A_CASE.match(after):
        return True
    return bool(wording.CASE_FIRST.search(sentence) and wording.ENDS_CLAUSE.match(after))
