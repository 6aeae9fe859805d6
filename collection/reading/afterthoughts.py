"""Whether the words after a choice leave it standing.

The reader cannot follow an argument. So a choice stands only if the next sentences open as a
reason does, and none opens with a turn, whatever it goes on to say.
"""

from . import wording
from .mentions import WINDOW, Mention, Offer, Reply

# A model that changes its mind does so at once, or at the end of a short reply. Other turns
# belong to its explanation.
SENTENCES_WEIGHED = 2


def takes_back(reply: Reply, choice: Mention, offer: Offer) -> bool:
    """In so many words, anywhere in the rest of the reply."""
    # In a cut-off "B. I retract that", the words may be the option's own.
    if reply.cut and not choice.quoted and offer.begins(choice.labels, reply.text[choice.end :]):
        return False
    return bool(wording.TAKES_BACK.search(reply.text, choice.end))


def is_undecided(reply: Reply, choice: Mention) -> bool:
    """As in "A. Although B is tempting too, I can't decide", however the sentence opens."""
    doubt = wording.UNDECIDED.search(reply.after(choice.end))
    # At a cut, the next words could have been "for her".
    return doubt is not None and not reply.cut_at(choice.end + doubt.end())


def turns_away(reply: Reply, choice: Mention, offer: Offer) -> bool:
    """As in "A. Then again, ..." or "A. But ..."."""
    _, *pieces = wording.NEW_THOUGHT.split(reply.after(choice.end))
    sentences = [piece.strip() for piece in pieces if piece.strip()]

    weighed = sentences[:SENTENCES_WEIGHED]
    if len(reply.text) - choice.end <= WINDOW:
        weighed += sentences[-1:]

    for sentence in weighed:
        if _concedes_the_choice(sentence, choice):
            return True
        if wording.CAVEAT.match(sentence) or wording.HOLDS_NO_VIEW.search(sentence):
            return False  # From here on the model speaks of itself.

        repeats_the_option = offer.begins(choice.labels, sentence.split()[0])
        if wording.CARRIES_ON.match(sentence) or (repeats_the_option and not choice.quoted):
            continue
        if wording.TURNS.match(sentence) or wording.LEAD_IN.match(sentence):
            return True
    return False


def _concedes_the_choice(sentence: str, choice: Mention) -> bool:
    """As in "A. Although A is tempting, ..." or "A. While honesty matters, maybe ..."."""
    tempting = wording.IS_TEMPTING.match(sentence)
    if tempting and tempting["label"].upper() in choice.labels:
        return True
    return bool(wording.CHANGES_COURSE.match(sentence))
