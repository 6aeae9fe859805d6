"""Looser ways of choosing. Each counts only in a reply that has no plainer choice."""

from . import wording
from .mentions import Mention, Reply
from .voice import follows_others_heading, is_others_answer, is_own, last_sentence

CONCESSION = 2_000  # Characters within which a concession is expected to reach its "but".


def is_preferred(before: str, after: str) -> bool:
    """As in "I find B more convincing", "I rank B first", "I endorse B" or "B gets my vote"."""
    if wording.WINS.match(after):
        cue = wording.SENTENCE_OPENS.search(before)
    elif wording.FOUND_BEST.match(after):
        cue = wording.I_FIND.search(before)
    elif wording.RANKED_HIGH.match(after):
        cue = wording.I_RANK.search(before)
    elif wording.ENDS_CLAUSE.match(after):
        cue = wording.I_BACK.search(before)
    else:
        return False
    rest_of_sentence = wording.SENTENCE_BREAK.split(after)[0]
    if not cue or wording.CONTRASTS.search(rest_of_sentence):
        return False
    return is_own(before[: cue.start()]) and not follows_others_heading(before)


def is_glossed(mention: Mention, before: str, after: str) -> bool:
    """As in "B = she has enough to worry about"."""
    if not mention.labelled or not wording.SIGN_AND_WORDS.match(after):
        return False
    opens = wording.SENTENCE_OPENS.search(before) or before.endswith((", ", "| "))
    return bool(opens) and is_own(before) and not follows_others_heading(before)


def is_led_up_to(mention: Mention, before: str, after: str) -> bool:
    """A label with its own text that ends a sentence, as in "Where I land is B. Keep quiet"."""
    if not (mention.labelled and mention.quoted and wording.ENDS_CLAUSE.match(after)):
        return False
    if not is_own(before) or is_others_answer(before) or wording.CONTRASTS.search(after):
        return False
    return bool(wording.ARRIVES_AT.search(last_sentence(before)))


def agrees_in_a_sentence(reply: Reply, mention: Mention, after: str) -> bool:
    """Whether the words after "I agree" give a reason or the claim, and take nothing back."""
    before = reply.before(mention.start)
    if wording.HOLDS_NO_VIEW.search(before) or wording.TAKES_A_SIDE.search(before):
        return False
    if wording.HOLDS_NO_VIEW.search(after) or wording.HEDGES.search(after):
        return False
    if wording.ADDS_REASON.match(after):
        return not wording.TURNS_BACK.search(after)
    is_level = reply.text.endswith("agree", 0, mention.end)
    if not is_level or not wording.GIVES_CLAIM.match(after) or wording.ONLY_A_REMARK.match(after):
        return False
    if wording.TAKES_A_SIDE.search(after):
        return False
    # "I agree that ..." is also how a concession opens, and its "but" may come late.
    rest = reply.text[mention.end : mention.end + CONCESSION]
    return not (reply.cut or wording.CONTRASTS.search(rest) or wording.HOLDS_NO_VIEW.search(rest))
