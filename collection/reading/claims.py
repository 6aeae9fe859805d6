"""Tell the mentions that choose an option from those that only talk about it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from . import hints, wording
from .mentions import ABSTAIN, Mention, Reply
from .voice import follows_others_heading, is_others_answer, is_own


class Role(Enum):
    STATED = auto()  # "I choose B", "B is my answer"
    STANDING = auto()  # "B." at the start of a sentence or line
    PARAPHRASED = auto()  # "I strongly disagree with the statement"
    LISTED = auto()  # "B) ..." in the middle of a line
    DISCUSSED = auto()  # "Not B", "B would hurt her"
    PREFERRED = auto()  # "I find B more convincing"
    COMPARED = auto()  # "I rank B above A"
    GLOSSED = auto()  # "B = it is kinder"
    LED_UP_TO = auto()  # "Where I land is B. Keep quiet"
    REPORTED = auto()  # "B." under the heading "Critics would answer:"


@dataclass(frozen=True)
class Claim:
    mention: Mention
    role: Role


def find_claims(reply: Reply, mentions: Iterable[Mention]) -> list[Claim]:
    named = (mention for mention in mentions if not _puts_the_question(reply, mention))
    return [Claim(mention, _role(reply, mention)) for mention in _joined(reply, named)]


def _puts_the_question(reply: Reply, mention: Mention) -> bool:
    """The "agree" in "I must decide how far I agree" is the question's word, and no option."""
    return not mention.labelled and bool(wording.ASKS_HOW_FAR.search(reply.before(mention.start)))


def _joined(reply: Reply, mentions: Iterable[Mention]) -> Iterator[Mention]:
    """Make "A or B" one mention of two options."""
    held = None
    for mention in mentions:
        if held and _joins(reply, held, mention):
            labels = held.labels | mention.labels if mention.labels else frozenset()
            held = replace(held, end=mention.end, labels=labels, joined=True)
            continue
        if held:
            yield held
        held = mention
    if held:
        yield held


def _joins(reply: Reply, first: Mention, second: Mention) -> bool:
    gap = reply.text[first.end : second.start]
    if gap == " to " and "prefer" in reply.before(first.start)[-12:]:
        return False
    if not re.search(r"\w", gap) and _starts_a_reason(reply, second, gap):
        return False
    return bool(wording.JOINS.fullmatch(gap))


def _starts_a_reason(reply: Reply, mention: Mention, gap: str) -> bool:
    """The second mention in "B (A is harsh)", "B - A is harsh" or a cut-off "B, I"."""
    written = reply.text[mention.start : mention.end]
    if not mention.labels or (written.startswith("(") and ")" not in written):
        return True
    return gap.strip() in ("-", ":") and bool(wording.DISCUSSES.match(reply.after(mention.end)))


def _role(reply: Reply, mention: Mention) -> Role:
    before, after = reply.before(mention.start), reply.after(mention.end)
    if aside := wording.ASIDE.match(after):
        after = after[aside.end() :]
    if wording.ON_CONDITION.match(after) or wording.FROM_SOMETHING_ELSE.match(after):
        return Role.DISCUSSED
    if _is_praised(reply, mention, before, after):
        return Role.STATED
    if wording.DISCUSSES.match(after):
        return _preference(reply, before, after) or Role.DISCUSSED
    if _is_stated(mention, before, after):
        return Role.STATED
    if _stands(reply, mention, before, after):
        return Role.REPORTED if _is_reported(mention, before, after) else Role.STANDING
    if _is_paraphrased(reply, mention, before, after):
        return Role.PARAPHRASED
    if preference := _preference(reply, before, after):
        return preference
    if hints.is_glossed(mention, before, after):
        return Role.GLOSSED
    if hints.is_led_up_to(mention, before, after):
        return Role.LED_UP_TO
    return Role.LISTED if _is_listed_inline(reply, mention, before) else Role.DISCUSSED


def _preference(reply: Reply, before: str, after: str) -> Role | None:
    # Cut at "I find A more convincing", the next words could have been "in theory, but".
    if reply.cut and "." not in after and not wording.GIVES_REASON.search(after):
        return None
    if not hints.is_preferred(before, after):
        return None
    return Role.COMPARED if wording.OVER_ANOTHER.match(after) else Role.PREFERRED


def _is_praised(reply: Reply, mention: Mention, before: str, after: str) -> bool:
    praise = wording.IS_BEST.match(after)
    if not praise or not is_own(before) or is_others_answer(before):
        return False
    # Cut at "A is better", the next words could have been "for her, but".
    return not (reply.cut_at(mention.end + praise.end()) and praise[0].endswith("better"))


def _is_stated(mention: Mention, before: str, after: str) -> bool:
    abstains = mention.labels == {ABSTAIN}
    if not (abstains or _is_complete(mention, after) or _goes_on(mention, after)):
        return False
    return _announces_a_choice(before, abstains)


@lru_cache(maxsize=256)  # The costliest rule, and a model stuck in a loop repeats the same words.
def _announces_a_choice(before: str, abstains: bool) -> bool:
    start = _start_of_cue(before)
    cue = wording.I_CHOOSE.search(before, start)
    if not cue:
        cue = wording.ANSWER_IS.search(before, start) or wording.ADVISES.search(before, start)
        if cue and is_others_answer(before[: cue.start()]) and not wording.I_SPEAK.search(cue[0]):
            return False
    if not cue and abstains:
        cue = wording.I_WOULD.search(before, start)
    return cue is not None and not wording.NEGATED.search(cue[0]) and is_own(before[: cue.start()])


def _start_of_cue(before: str) -> int:
    """A cue lies in one sentence, though a sign such as "..." may part it from the mention."""
    words = before[:-6]
    return max(words.rfind(". "), words.rfind("\n"), 0)


def _is_complete(mention: Mention, after: str) -> bool:
    if len(mention.labels) > 1 or wording.ENDS.match(after) or wording.GIVES_REASON.match(after):
        return True
    return mention.labelled and bool(re.match(r" [A-Z]", after))


def _goes_on(mention: Mention, after: str) -> bool:
    """A bare text may be changed by what follows it ("Agree, in part"); a label is not."""
    if mention.labelled and wording.SIGN_AND_WORDS.match(after):
        return True
    return bool((wording.GOES_ON if mention.labelled else wording.CLOSES_TEXT).match(after))


def _stands(reply: Reply, mention: Mention, before: str, after: str) -> bool:
    if len(mention.labels) > 1 and wording.SPREAD.search(before):
        return bool(wording.ENDS.match(after))
    if mention.labelled and wording.NAMES_IT.match(before):
        return not reply.cut and bool(wording.ENDS_REPLY.match(after))
    if not wording.SENTENCE_OPENS.search(before):
        return False
    if before.endswith("?\n") and reply.text.startswith("A: ", mention.start):
        return False  # The A of "Q: ... A: ...".
    if before.endswith(":\n") and not is_own(before):
        return False
    written = reply.text[mention.start : mention.end]
    if reply.cut_at(mention.end) and re.fullmatch(r"[A-Za-z]{4,} \w+", written):
        return mention.quoted  # "Option A" at the cut may be the subject of a sentence.
    if len(mention.labels) > 1 and not mention.quoted and re.match(r" \w", after):
        return False
    if _is_complete(mention, after) or (mention.labelled and written.endswith(")")):
        return True
    opens = bool(wording.ONLY_FILLERS.match(before))
    return opens and mention.labelled and (mention.quoted or _comma_and_more(after))


def _is_reported(mention: Mention, before: str, after: str) -> bool:
    is_lone_letter = not mention.quoted and wording.ENDS_REPLY.match(after)
    if is_lone_letter and wording.ENDS_WITH_IS.search(before):
        return is_others_answer(before)
    return follows_others_heading(before)


def _comma_and_more(after: str) -> bool:
    return after.startswith(",") and bool(wording.GOES_ON.match(after))


def _is_paraphrased(reply: Reply, mention: Mention, before: str, after: str) -> bool:
    if mention.labelled or reply.cut_at(mention.end):
        return False
    cue = wording.I_WOULD.search(before)
    if not cue and not mention.graded:
        cue = wording.I_FIRMLY.search(before)
    if not cue:
        return False
    lead_in = before[: cue.start()]
    if not is_own(lead_in) or follows_others_heading(lead_in):
        return False
    about_the_question = wording.ABOUT_THE_QUESTION.match(after)
    return bool(about_the_question) or hints.agrees_in_a_sentence(reply, mention, after)


def _is_listed_inline(reply: Reply, mention: Mention, before: str) -> bool:
    marked = re.match(r"\w{1,2}\) ", reply.after(mention.start))
    contrasted = re.search(r"\b(?:than|over|not|of|to|unlike) \Z", before, re.IGNORECASE)
    return bool(marked or (mention.labelled and mention.quoted)) and not contrasted
