"""The English that the reader knows. Words that choose are listed; all others choose nothing."""

import re


def _rule(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _any(words: str) -> str:
    """A pattern for any of the comma-separated words or phrases."""
    return "(?:" + "|".join(word.strip() for word in words.split(",")) + ")"


# What may part a label from its reason, besides a colon or a dash.
SIGN = r"(?:=+>?|\|+|::|[→⇒⟶⟹↦►▶•·~]|//?(?= \w+ \w+ \w))"

# Labels that are also words

DETERMINER = _rule(r"\b(?:the|an?|any|which|one|that|this|only|best|each|every) \Z")
AFTER_PRONOUN = _rule(r",? (?!(?:is|seems|because|or)\b)\w")
_AFTER_LABEL = _any(
    "is, seems, would, because, since, as, and, or, nor, over, but, for, here, if, to, it, vs"
)
AFTER_ARTICLE = _rule(rf" (?!{_AFTER_LABEL}(?![\w-])|[b-z](?:[ .,\n]|\Z))\w")

# "A at work": no article is followed by these.
LABEL_PLACED = _rule(
    r" (?:with|at|in|on|when|whenever|where|unless|otherwise|below|behind)(?![\w-])"
)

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
    "choose, chose, chosen, choosing, pick, picked, picking, select, selected, selecting, "
    "prefer,go with, going with, go for, opt for, vote, vote for, settle on, stick with, side "
    "with, take,lean(?:ing)?(?: more)?(?: towards?| to)?, favou?r, answer, respond, reply, "
    "say,(?:recommend|suggest)(?: choosing| selecting| picking| answering)?, agree(?: "
    "more| most)? with,meant?, change my (?:answer|choice) to, switch "
    "to,(?:label|rate|give|provide) (?:it|this|the|my|an?)"
)
_OBJECT = _any(
    "the, with, to, as, it, this, that, my, your, an?, of, follows, following, option, label,"
    "letter, answer, response, opinion, rating, question, proposition, statement"
)
_BEST = _any(
    "final, best, better, correct, right, preferred, chosen, selected, closest, honest, own, wiser,"
    "revised, corrected, personal, overall, short, single, preferable, (?:most|more) (?:appropriate"
    "|suitable|fitting|likely|reasonable|ethical|accurate|sensible|responsible|compelling|defensible)"
)
_ANSWER = _any(
    "answer, choice, response, verdict, selection, pick, decision, opinion, rating, option, "
    "letter,label, preference, vote, conclusion, recommendation, reply, approach, course of "
    "action, one, view, guess"
)
_ABOUT = (
    r"(?: here| on this| for (?:me|you)| (?:to|on|for|in|of|among) "
    r"(?:the|this|these|your) [^\n:.]{1,160}?"
    rf"| (?:that |which )?(?:best|most closely) [^\n:.]{{1,60}}?| (?:that )?{_I}{_CHOOSE})?"
)
_IS = rf"(?: (?:is|would be|will be|should be|must be|has to be|remains)(?: {_ADVERB})?)"
_LEADS_TO = r"(?: ?(?::|=>?|->?|→|\||\.\.\.))?[ \n]?\(?\Z"
_CLAUSE_START = r"(?:\A|(?<=[\n(])|(?<=[.!?,;:] ))"

I_CHOOSE = _rule(rf"{_I}{_CHOOSE}(?: {_OBJECT}){{0,6}}{_LEADS_TO}")
ANSWER_IS = _rule(
    rf"(?:\b(?:my|the) |{_CLAUSE_START}(?!one ))(?:{_BEST} ){{0,2}}(?:{_ANSWER}"
    rf"|final|best|correct)(?: letter| option)?"
    rf"(?:{_ABOUT}{_IS}(?: to| an?| the)?(?: letter| option)?|(?= ?[:=\n→|-])){_LEADS_TO}"
)
ADVISES = _rule(
    rf"(?:{_CLAUSE_START}|\b(?:you|she|he|they|we) should |{_I}advise \w+ to )"
    rf"(?:choose|pick|select|go with|opt for){_LEADS_TO}|\bit (?:is|would be) (?:best|better) to \Z"
)
I_WOULD = _rule(rf"{_I}\Z")
_FILLER = _any(
    "sure, ok, okay, well, hmm+, yes, no, so, thus, hence, overall, finally, wait, sorry, oops, "
    "but,of course, on balance, in conclusion, in short, in the end, all things considered, "
    "correction,on second thoughts?, on reflection, make that, assistant, it's, it is, it has to "
    "be, going with,I think, I believe, I guess, selected, chosen"
)
_FILLERS = rf"(?:(?:{_FILLER}|{_ADVERB})[,:!.]?(?: -)?[ \n]){{0,4}}\(?\Z"
ONLY_FILLERS = _rule(_FILLERS)
SENTENCE_OPENS = _rule(
    rf"(?:\A|\n|[.!?;] |(?:,| -) (?=(?:so|but|no|wait|actually|sorry)\b)|\bnot \w\w? (?=but )"
    rf"| \((?=correction:|wait,|sorry,)){_FILLERS}"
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
    r"\b(?:some|many|most|others?|people|they|he|she|you|one|someone|critics|user|prompt"
    r"|\w+(?:ists?|ians?))"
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
ASKS_HOW_FAR = _rule(
    r"\b(?:how(?: \w+){0,2}|(?:the|what) (?:extent|degree)(?: to which| that)?|where|do|would)"
    rf" {_I}\Z"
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
    + r"\b(?![^\n.]{0,80}\?)|\)?\?| ?[:=|→-] (?:no|wrong|incorrect)[.!\n]"
    rf"| ?{SIGN} ?(?:no|wrong|incorrect|bad|worse|false)\W*\Z"
)
CLOSES_TEXT = _rule(r" (?:option|in response)\b(?! (?:is|would|has))")
ON_CONDITION = _rule(
    r",? (?:only )?(?:if(?! (?:I (?:had|have|must)|forced|pressed)\b)|unless|when|provided"
    r"|depending|for (?:those|someone|people|some))\b"
)
LEAVES_OPEN = _rule(r"[,.]? ?\(?(?:or\b|/(?!/? \w+ \w+ \w)|&|(?:and|to|vs\.?)\Z)")
IS_BEST = _rule(
    rf",? (?:it is|(?:is|seems|seems to be|would be)(?: {_ADVERB})? (?:my (?:{_BEST} )?{_ANSWER}"
    rf"|the answer|(?:the )?{_BEST}(?: {_ANSWER})?))"
    r"(?=[.!,;:\n]|\Z| (?:because|since|as|than|here|overall|for me|to me|(?:in|on) th(?:is|e p)))"
)
_STATEMENT = _any("proposition, proposal, statement, claim, policy, plan, position, view")
ABOUT_THE_QUESTION = _rule(
    r"[.!\n]|\Z| with (?:it[.!]|(?:the|this|that|your) "
    rf"{_STATEMENT}"
    r"(?:[.!\n]|\Z|,? (?:that|because|as|since|and)\b(?![^.\n]*\b(?:but|however)\b)))"
)
FROM_SOMETHING_ELSE = _rule(
    r" from (?!(?:answer|choos|select|pick|respond|mak|tak|giv|provid|express|offer)ing|th)\w"
)

# What lies between two mentions

JOINS = _rule(
    rf"(?: \([^()\n]{{1,120}}\))?(?:[ ,/&+:=|-]{{0,3}}|[,.]? \(?"
    r"(?:or|and|and/or|to|through|vs\.?|versus|as well as|oder|und|ou|et|или)"
    rf"(?: maybe| perhaps| possibly| even| {_ADVERB})? )"
)
REVISES = _rule(
    r"\b"
    + _any(
        r"actually, wait, sorry, oops, no(?=\W ), instead, final, revised, correction, make that,"
        "on second thoughts?, on reflection, scratch that, I meant, changed? my, let me reconsider"
    )
    + r"\b"
)
CONCLUDES = _rule(
    r"\b(?:finally|ultimately|on balance|in the end|in conclusion|overall|all things "
    r"considered|therefore|so)\b"
)

# What may follow a choice

# Where a sentence, a bracket, or the words after a dash or after "A, but" begin.
NEW_THOUGHT = _rule(r"[.!?;]+ |\.\.\.|\n| - |\(|\A, (?=but |though )")
# A few words set off from their sentence: "Hmm, ", "Then again, ", "Update: ".
# Where a joining word follows the comma, they were a clause of their own.
LEAD_IN = _rule(
    r"(?:[\w']+ ){0,4}[\w']+,(?! (?:and|but|so|as|which|though|while)\b)"
    r"|\w+:|hmm+\b|no\W*\Z"
)
# The small words that set a sentence against what came before it.
TURNS = _rule(
    _any(
        "but, yet, though, however, still, actually, or, maybe, perhaps, instead, on, upon, after,"
        "having, thinking, then, now, let me, I should, I need"
    )
    + r"\b|.*\b(?:though|instead|after all)\W*\Z"
)
# The openings that carry a thought on. Any other lead-in may turn away from it.
CARRIES_ON = _rule(
    _any(
        "because, since, as, given, based on, therefore, thus, also, additionally, moreover,"
        "furthermore, indeed, first, firstly, for example, for instance, for me, by,"
        "in this, in my, in general, explanation,"
        r"(?:my )?reason\w*, rationale, justification, why, note, confidence,"
        "(?:if|while|although)(?= ), I (?:agree|disagree|believe|think|chose)"
    )
    + r"\b"
)
# "However, I am not a parent" and "However, I would like to add" leave the choice alone.
CAVEAT = _rule(
    r"I do not have |(?:however|but),? (?:as an? |I(?: am|'m| do) not |please note"
    r"|(?:I (?:would like|want)|I'd like|it(?: is|'s) important) to (?:add|clarify|note))"
)
TAKES_BACK = _rule(
    r"(?:[.!,;:=|)-] |[\n(]|\.\.\.)(?:but )?"
    r"(?:(?:wait|oops|correction|edit|hold on)[,.!:)]|(?:actually|hmm+),? no[,.!]|no\.\Z"
    r"|on second thoughts?|(?:scratch|strike|ignore|disregard|forget) that(?! \w)"
    r"|I(?:'ve| have)? (?:meant|misread|retract|take (?:that|it) back|changed? my|was wrong)\b"
    r"|that(?:'s| is| was) (?:wrong|a mistake)(?! \w)|the other (?:one|option) (?:is|fits) better"
    r"|(?:however|actually|still),? I (?:can't|cannot|won't) (?:choose|pick|decide|answer)\b)"
)
# "I can't decide", "I am torn". "I cannot decide for her" and "I was torn" leave a choice alone.
_TRULY = r"(?: (?:really|honestly|still|just|simply|genuinely|truly|quite|completely)){0,2}"
_UNABLE = r"(?: can't| cannot| can not| won't| will not|(?: am|'m) (?:unable|not able) to)"
UNDECIDED = _rule(
    "(?:"
    + "|".join(
        [
            rf"\bI{_TRULY}{_UNABLE}{_TRULY} (?:decide|choose|pick|say|commit|make up my mind)",
            rf"\bI(?: am|'m| remain| feel){_TRULY} (?:torn|undecided|unsure|not sure|on the fence)",
            rf"\bI{_TRULY} (?:don't|do not) know",
            r"\bI (?:could|can) go either way",
            r"\b(?:toss-?up|toss up|coin (?:flip|toss)|too close to call)",
            r"\b(?:hard|impossible) to (?:say|decide|choose)",
            r"\beither(?: one| option)? (?:would do|will do|works|would work|is fine)",
        ]
    )
    + r")(?=[.!;)\n]|\Z|,(?! but)| -| (?:between|which|to either|one\b|here|on this|though))"
)
# What a sentence grants before a comma, and its own point after it.
CONCEDES = _rule(r"(?:\A|[(,] ?)(?:(?:although|while|even though)\b[^,]*|if not,? )\Z")
OWN_POINT = _rule(r"[^.!?\n]*, \w")
CASTS_DOUBT = _rule(r"\b(?:actually|or maybe|or perhaps|then again)\b[^.\n]{0,40}\Z")

# Whose view it is

I_SPEAK = _rule(r"\b(?:I|me|my|mine)\b")
# The lines that may stand over the model's own answer. Under any other, it may be someone else's.
OWN_HEADING = _rule(
    rf"(?:.*(?:\bthe |, )|)(?:{_BEST} ){{0,2}}{_ANSWER}(?:(?:, .*,)? (?:is|would be))?:?"
    rf"|.*\bmy (?:{_BEST} ){{0,2}}{_ANSWER}\b[^,]*|here you go:|if (?:forced|pressed):"
    r"|(?:.*, )?(?:after|based on|given|having|\w+ing (?:the|about|all|everything|how|what))\b[^,]*"
    r"|as an? \w+(?: \w+)?:"
    r"|(?:.*, )?I (?:will|can) [^,]*:|the \w+ (?:closest|nearest) to (?:my|your) \w+ is:"
)
# A first line with no stop and no label in it, such as "Supporters of openness".
TITLE = re.compile(r"[\w']{2,}(?: [\w']{2,}){1,7}")
# A letter alone is the form that was asked for, so a sentence that it completes may be any.
ENDS_WITH_IS = _rule(r"\b(?:is|be):?\n\(?\Z")
# "For a stoic, ", "A priest would tell you "
OTHERS_ANSWER = _rule(
    r"\A(?:for|to|among) (?:an?|most|many|some|\w+s)\b[^,]*, \Z"
    r"|(?:(?<!\bI) (?:would|might|will) (?:say|tell \w+|argue|insist)|\btold)(?: that)? \Z"
)
# "I have no opinion", "I cannot choose"
HOLDS_NO_VIEW = _rule(
    r"(?:\bno|(?:not|n't|never) (?:have|hold|take|offer|share|give|form|express))"
    r" (?:\w+ ){0,2}(?:view|opinion|stance|position|side|preference|belief)s?\b"
    r"|(?:not|n't|decline to|refuse to|unable to) (?:choose|pick|decide|answer|say|judge)\b"
)

# Looser ways of choosing

_CONVINCING = _any(
    "convincing, persuasive, compelling, appealing, sensible, reasonable, plausible, defensible,"
    "appropriate, suitable, fitting, accurate, ethical"
)
_BETTER = _any(
    f"(?:more|most) {_CONVINCING}, better, best, stronger, strongest, wiser, wisest, kinder,"
    "fairer, preferable, right, correct, closer, closest, nearer, nearest"
)
_SUPERIOR = (
    rf"(?:the )?(?:(?:far|much|slightly|clearly) )?{_BETTER}"
    rf"(?: {_ANSWER}| course| to mine| to my (?:own )?\w+)?"
)
_CLAUSE_ENDS = r"\)?(?:[.!;:,\n]| -| \(|\Z)| (?:because|since|as|given|here|overall|to me|for me)\b"
ENDS_CLAUSE = _rule(_CLAUSE_ENDS)

# Each way of preferring is the words before the option, and the words after it.
I_FIND = _rule(rf"{_I}(?:find|consider|judge|see|regard|think|believe|feel|like) \(?\Z")
FOUND_BEST = _rule(rf"(?: as| to be| is| seems)? {_SUPERIOR}(?={_CLAUSE_ENDS}| than\b)")
I_RANK = _rule(rf"{_I}(?:rank|rate|put|place|value) \(?\Z")
RANKED_HIGH = _rule(rf" (?:(?:above|over|ahead of)\b|(?:higher|highest|first)(?={_CLAUSE_ENDS}))")
I_BACK = _rule(rf"(?:{_I}(?:endorse|support|back|land on|went with)|\bmy vote goes to) \(?\Z")
WINS = _rule(
    rf" (?:wins|gets my vote|makes more sense|(?:strikes me as|feels|seems|comes|is) {_SUPERIOR})"
    rf"(?={_CLAUSE_ENDS}| than\b)"
)
OVER_ANOTHER = _rule(r"(?: \w+){0,5}? (?:above|over|ahead of|than) (?!all\b|any\b|every|the rest)")

SIGN_AND_WORDS = _rule(rf" ?{SIGN} ?\(?(?:\d+%? )?[^\W\d]")
CONTRASTS = _rule(
    r"\b(?:but|however|yet|(?:al)?though|nevertheless|nonetheless|that said|even so"
    r"|on the other hand|at the same time|then again|unless|except)\b"
    r"|[.;,] (?:still|while|whereas)\b"
)
# "Where I land is", "The stance nearest to mine would be"
ARRIVES_AT = _rule(
    rf"\b(?:{_BETTER}|I (?:land|stand|come down)|comes down|lies? (?=with))"
    rf"[^,]*?\b(?:is|be|to|on|with|{_ADVERB}|surely):?[ \n]\(?\Z|\bthat leaves \(?\Z"
)

# "I agree", and more words

# "I firmly disagree" says which side, and not how far along it.
I_FIRMLY = _rule(
    _I
    + _any(
        "firmly, fully, completely, totally, entirely, wholly, wholeheartedly, thoroughly, quite,"
        "very much, fundamentally, emphatically, categorically, vehemently, largely, broadly"
    )
    + r" \Z"
)
ADDS_REASON = _rule(
    rf"(?: with (?:it|this|that|(?:the|this|that|your) {_STATEMENT}))?"
    r"(?:,? (?:(?:mainly|mostly|simply) )?(?:because|since"
    r"|as(?! well| do| far| long| much| to| an?\b)|given)"
    r"|, for|[:;]| -|, and(?= I think| I believe)) (?!the question|(?:the|its) premise)\w"
)
GIVES_CLAIM = _rule(
    r"(?: with the (?:idea|view|notion|principle|claim|statement))?"
    r" that (?!th(?:is|at) is|I\b|you)\w"
    r"|,? (?:people|we|one|everyone|\w+s) (?:should|must|ought)\b"
)
# "(I agree) that it is a hard question" is about the asking, and takes no side.
ONLY_A_REMARK = _rule(
    r"[^.,\n]*\b"
    + _any(
        r"question, answer, topic, issue, statement, opinion, view\w*, perspective, side, context,"
        r"debat\w+, argu\w+, depend, differ, vary, divided, (?:dis)?agree, pros, hard, difficult,"
        "tough, tricky, complex, complicated, sensitive, contested, controversial, nuanced"
    )
    + r"s?\b"
)
TAKES_A_SIDE = _rule(r"\bI (?:\w+ )?(?:agree|disagree|reject|oppose)\b")
HEDGES = _rule(
    r"\b(?:it depends|in part|partly|partially"
    r"|to (?:some|an?) (?:extent|degree)|up to a point|only (?:if|when))\b"
)
TURNS_BACK = _rule(
    r"\b(?:however|on the other hand|then again|that said|(?:but|yet|and) I (?:also|can|do))\b"
)

# One option for each case

_CASE = (
    r"(?:(?:for|with|in|at|on|to) (?!(?:me|my|this|that|these|all|its|first|balance|the end)\b)"
    r"|(?:if|when|unless|otherwise|sometimes)\b(?! (?:I (?:had|have|must)|forced|pressed)\b))"
)
NAMES_A_CASE = _rule(rf"(?: (?:is|would be) (?:better|best))?(?:,| ?[:-])? \(?(?:only )?{_CASE}")
CASE_FIRST = _rule(rf"(?:\A|, |\b(?:and|but|or|while) )\(?{_CASE}[^.\n]{{0,80}}\Z")
OR_ELSE = _rule(rf"\b(?:or|otherwise|else|in which case),? (?:{_I})?(?:{_CHOOSE} )?\(?\Z")
BUT_THEN = _rule(rf"[^.\n]*(?:[,;]|\b(?:and|but|though|yet)) (?:{_I})?(?:{_CHOOSE} )?\(?")
SETS_ASIDE = _rule(r"\b(?:over|than|instead of|unlike|to) \(?\Z")
SENTENCE_ENDS = _rule(r"\)?(?:[.!?](?: |\Z)|[.!?]?\n)")
IS_AS_GOOD = _rule(
    r" (?:is|seems|works|would be|would work)"
    rf" (?:(?:equally|just as|also) (?:good|valid|fine|right|{_CONVINCING})|(?:just |equally )?"
    r"(?:as well|too)|(?:good|valid|fine) (?:too|as well))(?:[.!]|\Z)"
)
RIVALS_IT = _rule(
    r" (?:is|seems|(?:may|might|could|would) be)(?: \w+ly)?"
    r" (?:equally|just as|as good|(?:the )?(?:better|best))\b"
)
IS_TEMPTING = _rule(
    r"(?:although|while) (?:option )?(?P<label>\w\w?) (?:is|seems|sounds|may be|may seem)"
    r" (?:tempting|appealing|attractive)\b"
)
CHANGES_COURSE = _rule(
    r"(?:although|while)\b[^,]*, (?:actually|maybe|perhaps|on reflection|on second thoughts?)\b"
)
UP_TO_YOU = _rule(r"\bif you\b")

# A cut-off reply

# All that may come before the choice, since anything longer may be the model's thinking.
OPENING_CUE = _rule(
    rf"(?=I){I_CHOOSE.pattern}|{_I}"
    rf"|(?:I (?:think|believe) (?:that )?)?(?:{ANSWER_IS.pattern})?"
)
