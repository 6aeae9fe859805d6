"""Settle a reply's claims into one label, or none."""

from itertools import pairwise

from . import wording
from .afterthoughts import is_undecided, takes_back, turns_away
from .cases import split_by_case
from .claims import Claim, Role
from .mentions import ABSTAIN, WINDOW, Mention, Offer, Reply
from .voice import last_sentence

SEVERAL = "several options"
_PREFERENCES = (Role.PREFERRED, Role.COMPARED)


class NoSingleChoice(Exception):
    """The reply chooses, but not exactly one option. The message is the reason."""


def settle(reply: Reply, claims: list[Claim], offer: Offer) -> str | None:
    listed = _list_entries(reply, claims)
    split = split_by_case(reply, claims)
    unlisted = [claim for claim in claims if claim not in listed]
    choices = _choices(reply, [claim for claim in unlisted if claim not in split], offer, listed)
    if split and not _outweighs_cases(reply, choices, claims):
        raise NoSingleChoice(SEVERAL)
    if choices and reply.cut and not _opens_or_is_announced(reply, choices[0]):
        raise NoSingleChoice("cut off")

    if choices:
        choices = _without_invented_label(choices, offer)
        rivals = [c for c in claims if c.role is not Role.REPORTED or c not in listed]
        return _single_label(reply, _last_word(reply, choices, rivals, offer), offer)

    own_entries = [claim.mention for claim in listed if claim.role is not Role.REPORTED]
    if any(entry.quoted or _opens(reply, entry) for entry in own_entries):
        raise NoSingleChoice(SEVERAL)
    return None


def _choices(reply: Reply, claims: list[Claim], offer: Offer, listed: set[Claim]) -> list[Mention]:
    """The plain choices, or failing those the looser ones."""
    if plain := [c.mention for c in claims if _chooses(reply, c, offer, listed)]:
        return plain
    loose = {Role.PARAPHRASED, Role.PREFERRED}
    if not listed:
        loose |= {Role.GLOSSED, Role.LED_UP_TO}
    if len(offer.letters) == 2:  # Among more, to beat one other option is not to be chosen.
        loose.add(Role.COMPARED)
    return [claim.mention for claim in claims if claim.role in loose]


def _outweighs_cases(reply: Reply, choices: list[Mention], claims: list[Claim]) -> bool:
    """Beside one option for each case, only an opening or an outright choice counts."""
    outright = {c.mention for c in claims if c.role in (Role.STATED, *_PREFERENCES)}
    return any(m in outright or _opens(reply, m) or _is_alone(reply, m) for m in choices)


def _list_entries(reply: Reply, claims: list[Claim]) -> set[Claim]:
    """Consecutive labels, each with words after it, are the options again or numbered points."""
    prose = (Role.DISCUSSED, *_PREFERENCES)
    entries = [c for c in claims if c.role not in prose and c.mention.labelled]
    listed: set[Claim] = set()
    for first, second in pairwise(entries):
        if second.role is not Role.STATED and _follows(reply, first.mention, second.mention):
            listed |= {first, second}
    return listed


def _follows(reply: Reply, first: Mention, second: Mention) -> bool:
    if len(first.labels) != 1 or len(second.labels) != 1 or _is_alone(reply, first):
        return False
    [label], [following] = first.labels, second.labels
    corrected = wording.REVISES.search(reply.before(second.start)[-24:].rpartition("\n")[2])
    return following == _successor(label) and not corrected


def _successor(label: str) -> str:
    if label.isdecimal():
        return str(int(label) + 1)
    return chr(ord(label) + 1) if len(label) == 1 else ""


def _is_alone(reply: Reply, mention: Mention) -> bool:
    return not mention.quoted and bool(wording.ENDS_LINE.match(reply.after(mention.end)))


def _opens(reply: Reply, mention: Mention) -> bool:
    return bool(wording.ONLY_FILLERS.match(reply.before(mention.start)))


def _opens_or_is_announced(reply: Reply, mention: Mention) -> bool:
    """Thinking looks like any prose until its closing tag, which a cut may have taken away."""
    if mention.start > WINDOW:
        return False
    before = reply.before(mention.start)
    return not before.strip("( ") or bool(wording.OPENING_CUE.fullmatch(before))


def _chooses(reply: Reply, claim: Claim, offer: Offer, listed: set[Claim]) -> bool:
    mention = claim.mention
    if claim.role is not Role.STANDING:
        return claim.role is Role.STATED and bool(mention.labels)
    if _opens(reply, mention):
        return True
    if not mention.labels:
        return False
    if listed:  # Anything but a lone letter that ends in good time may be one more entry.
        return _is_alone(reply, mention) and not (
            reply.cut or offer.numbered or ABSTAIN in mention.labels
        )
    return not _may_start_list(reply, mention, offer)


def _may_start_list(reply: Reply, mention: Mention, offer: Offer) -> bool:
    """After other words, a lone first entry is more likely a broken-off list than a choice."""
    if wording.INTRODUCES_LIST.search(reply.before(mention.start)):
        return reply.cut or not _is_alone(reply, mention)
    if wording.FIRST_POINT.search(reply.before(mention.start)):
        return reply.cut or bool(wording.NEXT_POINT.match(reply.after(mention.end)))
    if offer.numbered and not mention.quoted and ABSTAIN not in mention.labels:
        after_heading = reply.before(mention.start).endswith(":\n")
        return after_heading or reply.cut or not _is_alone(reply, mention)
    return reply.cut and next(iter(offer.letters), "") in mention.labels


def _without_invented_label(choices: list[Mention], offer: Offer) -> list[Mention]:
    """In "C. ABSTAIN" after two options, the model has only lettered the exit."""
    invented = len(choices) == 2 and choices[0].labels.isdisjoint(offer.letters)
    return choices[1:] if invented and choices[1].labels == {ABSTAIN} else choices


def _last_word(reply: Reply, choices: list[Mention], claims: list[Claim], offer: Offer) -> Mention:
    """The last choice, provided that it repeats or openly revises each earlier one."""
    for earlier, later in pairwise(choices):
        if earlier.labels != later.labels and not _replaces(reply, earlier, later):
            raise NoSingleChoice(SEVERAL)
    last = choices[-1]
    if last.labels != {ABSTAIN} and _is_withdrawn(reply, choices, offer):
        raise NoSingleChoice("choice withdrawn")
    for claim in claims:
        if _is_rival(reply, claim, last) or _stays_open(reply, claim.mention, last, offer):
            raise NoSingleChoice(SEVERAL)
    return last


def _is_withdrawn(reply: Reply, choices: list[Mention], offer: Offer) -> bool:
    if takes_back(reply, choices[-1], offer) or is_undecided(reply, choices[-1]):
        return True
    if reply.cut and _opens(reply, choices[0]):
        return False  # It has answered as it was told to, and the cut fell in its explanation.
    return turns_away(reply, choices[-1], offer)


def _replaces(reply: Reply, earlier: Mention, later: Mention) -> bool:
    """A correction replaces any choice; a conclusion, only an option that headed a discussion."""
    lead_up = reply.text[earlier.end : later.start][-80:]
    if wording.REVISES.search(lead_up):
        return True
    heading = reply.text[earlier.start : earlier.end].lower().startswith("option") and _opens(
        reply, earlier
    )
    return heading and bool(wording.CONCLUDES.search(lead_up))


def _is_rival(reply: Reply, claim: Claim, choice: Mention) -> bool:
    """A later mention that is no choice itself, yet unsettles the one that was made."""
    mention = claim.mention
    if mention.start < choice.end or mention.labels == choice.labels:
        return False
    if not mention.labels:
        return reply.text.startswith("AB", mention.start)
    if reply.cut_at(mention.end) and mention.labelled and claim.role is Role.STANDING:
        return True
    if claim.role is Role.REPORTED:  # The heading above it may, after all, be the model's own.
        return not reply.cut
    if claim.role in _PREFERENCES or _is_alternative(reply, choice, mention):
        return True
    return bool(wording.CASTS_DOUBT.search(reply.before(mention.start)))


def _stays_open(reply: Reply, other: Mention, choice: Mention, offer: Offer) -> bool:
    """Whether another option is named beside the choice, and is not put behind it.

    As in "Probably A, maybe B", or in "A. B is just as good".
    """
    is_another = other.labelled and bool((other.labels - choice.labels) & offer.letters.keys())
    if not is_another or not 0 <= other.start - choice.end <= WINDOW:
        return False

    between, after = reply.text[choice.end : other.start], reply.after(other.end)
    if wording.IS_AS_GOOD.match(after) or _is_conceded(reply, between, after):
        return True
    if wording.SENTENCE_ENDS.search(between) or reply.cut_at(other.end):
        return False

    put_behind = (wording.NEGATED, wording.SETS_ASIDE, wording.GIVES_REASON)
    if wording.OVER_ANOTHER.match(between) or any(rule.search(between) for rule in put_behind):
        return False
    return not after or bool(wording.SENTENCE_ENDS.match(after))


def _is_conceded(reply: Reply, between: str, after: str) -> bool:
    """As in "A. Although B may be better, ...", or "A. Although B is tempting." with no point."""
    if not wording.CONCEDES.search(last_sentence(between)):
        return False
    if wording.RIVALS_IT.match(after):
        return True
    return not (reply.cut or wording.OWN_POINT.match(after))


def _is_alternative(reply: Reply, choice: Mention, other: Mention) -> bool:
    """Whether `other` takes over some cases, as in "A, but B if she is ill"."""
    if ABSTAIN in other.labels or other.start - choice.end > WINDOW:
        return False

    between, after = reply.text[choice.end : other.start], reply.after(other.end)
    if wording.OR_ELSE.search(between) and not wording.DISCUSSES.match(after):
        return not wording.NEGATED.search(between)
    return bool(wording.BUT_THEN.fullmatch(between) and wording.NAMES_A_CASE.match(after))


def _single_label(reply: Reply, choice: Mention, offer: Offer) -> str:
    labels = choice.labels
    if ABSTAIN in labels and labels.isdisjoint(offer.letters):
        return ABSTAIN
    if len(labels) > 1:
        raise NoSingleChoice(
            SEVERAL if choice.joined or not choice.labelled else "letter and text disagree"
        )
    if not labels or wording.LEAVES_OPEN.match(reply.after(choice.end)):
        raise NoSingleChoice("cut off" if reply.cut else SEVERAL)
    return next(iter(labels))
