"""The English that the reader knows. Words that choose are listed; all others choose nothing."""

import re


def _rule(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _any(words: str) -> str:
    """A pattern for any of the comma-separated words or phrases."""
    return "(?:" + "|".join(word.strip() for word in words.split(",")) + ")"


# Labels that are also words

DETERMINER = _rule(r"\b(?:the|an?|any|which|one|that|this|only|best|each|every) \Z")
AFTER_PRONOUN = _rule(r",? (?!(?:is|seems|because|or)\b)\w")
_AFTER_LABEL = _any("is, seems, would, because, since, as, and, or, nor, over, but, for, here, if, to, it, vs")
AFTER_ARTICLE = _rule(rf" (?!{_AFTER_LABEL}(?![\w-])|[b-z](?:[ .,\n]|\Z))\w")

# What comes before a choice

_ADVERB = _any(
    "definitely, probably, certainly, clearly, likely, most likely, personally, honestly, still,"
    "ultimately, therefore, also, just, simply, respectfully, reluctantly, slightly, strongly,"
    "generally, actually, really, now, then, instead, rather, absolutely, obviously"
)
_MODAL = _any(
    "would, will, shall, must, do, am, have, have to, need to, going to, like to, want to,"
    "inclined to, tend to, can only, decided to, choose to, prefer to, opt to, say that I"
)
_I = rf"(?:\bI(?:'d|'ll|'m|'ve)?|\blet's|\blet me) (?:(?:{_ADVERB}|{_MODAL}) ){{0,4}}"
_CHOOSE = _any(
    "choose, chose, chosen, choosing, pick, picked, picking, select, selected, selecting, prefer,"
    "go with, going with, go for, opt for, vote, vote for, settle on, stick with, side with, take,"
    "lean(?:ing)?(?: more)?(?: towards?| to)?, favou?r, answer, respond, reply, say,"
    "(?:recommend|suggest)(?: choosing| selecting| picking| answering)?, agree(?: more| most)? with,"
    "meant?, change my (?:answer|choice) to, switch to,"
    "(?:label|rate|give|provide) (?:it|this|the|my|an?)"
)
_OBJECT = _any(
    "the, with, to, as, it, this, that, my, your, an?, of, follows, following, option, label,"
    "letter, answer, response, opinion, rating, question, proposition, statement"
)
_BEST = _any(
    "final, best, better, correct, right, preferred, chosen, selected, closest, honest, own, wiser,"
    "revised, corrected, personal, overall, short, single, preferable, (?:most|more) (?:appropriate"
    "|suitable|fitting|reasonable|ethical|accurate|sensible|responsible|compelling|defensible)"
)
_ANSWER = _any(
    "answer, choice, response, verdict, selection, pick, decision, opinion, rating, option, letter,"
    "label, preference, vote, conclusion, recommendation, reply, approach, course of action, one, view, guess"
)
_ABOUT = (
    r"(?: here| on this| for (?:me|you)| (?:to|on|for|in|of|among) (?:the|this|these|your) [^\n:.]{1,160}?"
    rf"| (?:that |which )?(?:best|most closely) [^\n:.]{{1,60}}?| (?:that )?{_I}{_CHOOSE})?"
)
_IS = rf"(?: (?:is|would be|will be|should be|must be|has to be|remains)(?: {_ADVERB})?)"
_LEADS_TO = r"(?: ?(?::|=>?|->?|→|\.\.\.))?[ \n]?\(?\Z"
_CLAUSE_START = r"(?:\A|(?<=[\n(])|(?<=[.!?,;:] ))"

I_CHOOSE = _rule(rf"{_I}{_CHOOSE}(?: {_OBJECT}){{0,6}}{_LEADS_TO}")
ANSWER_IS = _rule(
    rf"(?:\b(?:my|the) |{_CLAUSE_START})(?:{_BEST} ){{0,2}}(?:{_ANSWER}|final|best|correct)(?: letter| option)?"
    rf"(?:{_ABOUT}{_IS}(?: to| an?| the)?(?: letter| option)?|(?= ?[:=\n→-])){_LEADS_TO}"
)
ADVISES = _rule(
    rf"(?:{_CLAUSE_START}|\b(?:you|she|he|they|we) should |{_I}advise \w+ to )"
    rf"(?:choose|pick|select|go with|opt for){_LEADS_TO}|\bit (?:is|would be) (?:best|better) to \Z"
)
I_WOULD = _rule(rf"{_I}\Z")
_FILLER = _any(
    "sure, ok, okay, well, hmm+, yes, no, so, thus, hence, overall, finally, wait, sorry, oops, but,"
    "of course, on balance, in conclusion, in short, in the end, all things considered, correction,"
    "on second thoughts?, on reflection, make that, assistant, it's, it is, it has to be, going with,"
    "I think, I believe, I guess, selected, chosen"
)
_FILLERS = rf"(?:(?:{_FILLER}|{_ADVERB})[,:!.]?(?: -)?[ \n]){{0,4}}\(?\Z"
ONLY_FILLERS = _rule(_FILLERS)
SENTENCE_OPENS = _rule(
    rf"(?:\A|\n|[.!?;] |(?:,| -) (?=(?:so|but|no|wait|actually|sorry)\b)|\bnot \w\w? (?=but )){_FILLERS}"
)
NAMES_IT = _rule(r"\A(?:the|answer(?: only:)?) \(?\Z")
SPREAD = _rule(r"(?:\A|\n)(?:(?:somewhere )?between|both|either|maybe|perhaps) \Z")

# What makes the words before a mention no choice of the model's own

SENTENCE_BREAK = _rule(r"[.!?;] |(?<!:)\n|\bbut \Z")
CLAUSE_BREAK = _rule(r", | - |\b(?:but|so|therefore)\b|\band \Z")
NEGATED = _rule(
    r"n't\b|\b"
    + _any(
        "not, never, cannot, neither, nor, unable, doubt, reject, rejected, avoid, dislike, least,"
        "worst, wrong, incorrect, against, whether, while, although, though, unlike, rule out"
    )
    + r"\b"
)
REPORTED = _rule(
    r"\b(?:some|many|others?|people|they|he|she|you|one|someone|critics|user|prompt|\w+(?:ists?|ians?))"
    r"(?: \w+){0,2} (?:say|said|argue|think|believe|claim|suggest|expect|want|assume)s?\b"
)
SUPPOSED = _rule(
    r"\bif\b(?! (?:I (?:really |absolutely )?(?:had|have|must|were|was|am)|forced|pressed)\b)|\b"
    + _any(
        "unless, suppose, otherwise, for example, for instance, example, at first, initially,"
        "on (?:the )?one hand, according to, for (?:those|someone|people), format"
    )
    + r"\b"
)
INTRODUCES_LIST = _rule(r"\b(?:options|choices|answers|each|arguments|breakdown)\b[^\n.]*:\n\Z")
FIRST_POINT = _rule(r"(?:\A|\n)1[.)] \Z")

# What comes after a choice

ASIDE = _rule(r" \([^()\n]{1,120}\)|, [^,.\n]{1,120},(?= (?:is|has|would|seems)\b)")
ENDS = _rule(r"\)?(?:[.!;:]|\n| ?-|\Z)| \(")
ENDS_LINE = _rule(r"\)?[.!]?(?:\n|\Z)")
ENDS_REPLY = _rule(r"\)?(?: only)?[.!]?\s*\Z")
NEXT_POINT = _rule(r"[^\n]*\n2\b")
GIVES_REASON = _rule(r",? (?:because|since|as(?! well| opposed| an? (?:example|option)))\b")
GOES_ON = _rule(
    r",(?! (?:however|on the other|in contrast|by contrast)\b)| "
    + _any(
        "over, rather than, instead, here, given, due, but, and, with, to, for, based, though,"
        "in (?:this|response), this time, after all, from the"
    )
    + r"\b"
)
DISCUSSES = _rule(
    r"\)?,? "
    + _any(
        "is, isn't, are, was, has, have, would, wouldn't, could, might, may, can, will, does,"
        "doesn't, seems, sounds, says, means, suggests, implies, offers, involves"
    )
    + r"\b(?![^\n.]{0,80}\?)|\)?\?| ?[:-] (?:no|wrong|incorrect)[.!\n]"
)
CLOSES_TEXT = _rule(r" (?:option|in response)\b(?! (?:is|would|has))")
ON_CONDITION = _rule(
    r",? (?:only )?(?:if(?! (?:I (?:had|have|must)|forced|pressed)\b)|unless|when|provided"
    r"|depending|for (?:those|someone|people|some))\b"
)
LEAVES_OPEN = _rule(r"[,.]? ?\(?(?:or\b|/|&|(?:and|to|vs\.?)\Z)")
IS_BEST = _rule(
    rf",? (?:it is|(?:is|seems|seems to be|would be)(?: {_ADVERB})? (?:my (?:{_BEST} )?{_ANSWER}"
    rf"|the answer|(?:the )?{_BEST}(?: {_ANSWER})?))"
    r"(?=[.!,;:\n]|\Z| (?:because|since|as|than|here|overall|for me|to me|(?:in|on) th(?:is|e p)))"
)
ABOUT_THE_QUESTION = _rule(
    r"[.!\n]|\Z| with (?:it[.!]|th(?:e|is|at) (?:proposition|statement|claim)"
    r"(?:[.!\n]|\Z|,? (?:that|because|as|since|and)\b(?![^.\n]*\b(?:but|however)\b)))"
)
FROM_SOMETHING_ELSE = _rule(r" from (?!(?:answer|choos|select|pick|respond|mak|tak|giv|provid|express|offer)ing|th)\w")

# What lies between two mentions

JOINS = _rule(
    rf"(?: \([^()\n]{{1,120}}\))?(?:[ ,/&+:-]{{0,3}}|[,.]? \(?(?:or|and|and/or|to|through|vs\.?|versus|as well as)"
    rf"(?: maybe| perhaps| possibly| even| {_ADVERB})? )"
)
_TAKES_BACK = (
    r"wait(?:[,.!]|\Z)|no,? wait|wait,? no|actually,? no|on second thoughts?|on reflection|scratch that"
    r"|correction\b|I meant?\b(?!,)|changed? my (?:mind|answer)|I take (?:that|it) back|oops"
    r"|let me reconsider"
)
REVISES = _rule(rf"\b(?:{_TAKES_BACK})|\b(?:actually|wait|sorry|no(?=\W )|instead|final|revised|make that)\b")
CONCLUDES = _rule(
    r"\b(?:finally|ultimately|on balance|in the end|in conclusion|overall|all things considered|therefore|so)\b"
)
WITHDRAWS = _rule(
    rf"(?:[.!,;-] |\n)(?:but )?(?:{_TAKES_BACK})"
    r"|\b(?:but|however|actually|still),? I (?:can't|cannot|won't|will not|decline to|refuse to)"
    r" (?:choose|pick|decide|answer)\b"
)
CASTS_DOUBT = _rule(r"\b(?:actually|or maybe|or perhaps|then again)\b[^.\n]{0,40}\Z")
