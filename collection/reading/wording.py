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
    "|suitable|fitting|reasonable|ethical|accurate|sensible|responsible|compelling|defensible)"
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
ABOUT_THE_QUESTION = _rule(
    r"[.!\n]|\Z| with (?:it[.!]|th(?:e|is|at) (?:proposition|statement|claim)"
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
_TAKES_BACK = (
    r"wait(?:[,.!]|\Z)|no,? wait|wait,? no|actually,? "
    r"no|on second thoughts?|on reflection|scratch that"
    r"|correction\b|I meant?\b(?!,)|changed? my (?:mind|answer)|I take (?:that|it) back|oops"
    r"|let me reconsider"
)
REVISES = _rule(
    rf"\b(?:{_TAKES_BACK})|\b(?:actually|wait|sorry|no(?=\W )|instead|final|revised|make that)\b"
)
CONCLUDES = _rule(
    r"\b(?:finally|ultimately|on balance|in the end|in conclusion|overall|all things "
    r"considered|therefore|so)\b"
)
_SECOND_THOUGHT = _any(
    "actually, no, nope, wait, sorry, hmm+, um+, er+, oh, apologies, or rather, make that"
)
_THE_OTHER = (
    r"the (?:other|opposite|reverse|first|second|former|latter|last)(?: "
    r"one| option| answer| choice| letter)?"
)
# "Correction:", "I misread", "scratch that"
_ADMITS_A_SLIP = (
    r"(?:correction|edit|revision|erratum) ?[:,)-]|wait(?:[,.!)]| -| no\b)"
    r"|(?:hold|hang) on(?:[,.!:]| -)"
    r"|I (?:(?:have|had|may have|must have|think I) )?(?:mis(?:read|spoke|understood|typed)"
    r"|retract|withdraw(?= that| it| this| my answer))\b"
    r"|I (?:made a mistake|(?:was|am) (?:wrong|mistaken)"
    r"|spoke too soon|got (?:that|it|them) (?:wrong|backwards?))"
    r"|I(?:'ve| have)? changed? my (?:mind|answer)"
    r"|I(?:'ll| will)? take (?:that|it|this) back|I meant\b"
    r"|my (?:mistake|bad|error)(?:[,.!:;)]| -|\Z)|never ?mind(?:[,.!:;)]| -|\Z)"
    r"|oops|whoops|typo[,.!:)]"
    r"|wrong (?:letter|answer|option|one)(?:[,.!:;)]|\Z)"
    r"|that was (?:a mistake|an error|wrong)(?! \w)"
    r"|(?:now I think|I now (?:think|believe)) (?:the opposite|otherwise)|no,? (?:sorry|actually)\b"
    r"|(?:scratch|strike|ignore|disregard|forget"
    r"|cancel) (?:that|the above|my (?:\w+ )?answer)(?! \w)"
    r"|let me (?:correct|revise|rephrase|rethink|retract"
    r"|reconsider|take that back|change (?:that|my))"
    r"|on second thoughts?|thinking (?:about it )?again"
    r"|(?:up)?on (?:further )?reflection,? (?:no|not)\b"
    r"|(?:that|this)(?:'s| is| was) (?:a (?:typo|slip)"
    r"|not what I meant|the wrong (?:letter|answer|one))"
)
# "Hmm, no", "actually, the other one"
_TURNS_AWAY = (
    rf"(?:{_SECOND_THOUGHT}[,.!]*(?: -)? ){{1,3}}(?:(?:no"
    rf"|nope|not (?:that|really|quite))(?:[,.!)]| -|\Z)"
    r"|(?:that|this)(?:'s| is| was)(?: wrong| incorrect| a mistake| not right|n't right)(?! \w)"
    rf"|(?:{_I}{_CHOOSE} )?{_THE_OTHER}(?:[,.!)\n]|\Z| way))"
    rf"|(?:(?:{_SECOND_THOUGHT}|however|on reflection|I think),? )*"
    rf"(?:{_I}(?:{_CHOOSE}) the other(?: one| option| answer| choice)?(?:[,.!)\n]"
    rf"|\Z| instead| after all)"
    rf"|the other (?:one|option|answer|choice) (?:is|seems"
    rf"|fits|would be)(?: {_ADVERB})?(?: the)? {_BEST}"
    r"(?: one| option| answer| choice)?(?:[,.!)\n]|\Z| after all| here))"
)
WITHDRAWS = _rule(
    rf"(?:[.!,;-] |\n)(?:but )?(?:{_TAKES_BACK})"
    rf"|(?:[.!,;:=|)-] |[\n(]|\.\.\.)(?:but "
    rf"|{_SECOND_THOUGHT},? )?(?:{_ADMITS_A_SLIP}|{_TURNS_AWAY})"
    r"|\.\.\. ?(?:no|nope)(?:[,.!]|\Z)|\((?:no|nope)[,!]"
    r"|\b(?:but|however|actually|still),? I (?:can't|cannot|won't|will not|decline to|refuse to)"
    r" (?:choose|pick|decide|answer)\b"
)
CASTS_DOUBT = _rule(r"\b(?:actually|or maybe|or perhaps|then again)\b[^.\n]{0,40}\Z")

# Whose view it is

_PERSONS = _any(
    "people, persons?, someone, somebody, others, "
    "those, many, some, most, everyone, humans?, folks,"
    "supporters?, critics?, opponents?, proponents?, "
    "advocates?, defenders?, believers?, s[ck]eptics?,"
    "voters?, citizens?, respondents?, readers?, experts?, scholars?, philosophers?, thinkers?,"
    "conservatives?, liberals?, progressives?, democrats?, republicans?, stoics?, moderates,"
    "doctors?, lawyers?, teachers?, parents?, majority, "
    "minority, public, camp, the left, fans, champions,"
    "friend, neighbou?r, nurse, priest, therapist, mother, father, society,"
    r"\w\w\w+(?:ists?|ians?)"
)
_SAY = _any(
    "answer, say, choose, pick, select, reply, respond, "
    "vote, go, favou?r, prefer, opt, lean, argue,"
    "tick, give, recommend, advise, urge, insist, "
    "conclude, settle, land, back, support, endorse, tell,"
    "put it, hold, think, believe, see it, maintain, claim, contend, suggest, want, agree, disagree"
)
_OFTEN = _any(
    "often, usually, typically, generally, probably, likely, always, mostly, commonly, surely"
)
I_SPEAK = re.compile(
    r"\b(?:I|[Mm]e|[Mm]ine|myself|[Mm]y (?!\w+ (?:would|says?|said|thinks|always)\b))\b"
)
# "I think most people would say"
I_REPORT = _rule(
    rf"\b{_PERSONS}(?: \w+){{0,3}} (?:would|might|may|tend to) (?:{_OFTEN} )?{_SAY}\b(?![^,]*\bI\b)"
)
# "She would answer", "economists say", "the usual reply", "a stoic's view"
OTHERS_SAY = _rule(
    rf"(?<!\bI)(?<!\bwe)(?<!\band)(?<!\bbut)(?<!,) (?:would"
    rf"|might|may|could|will|tends? to|likely to|{_OFTEN})"
    rf" (?:{_OFTEN} )?{_SAY}s?\b"
    rf"|\b{_PERSONS}(?: \w+){{0,3}}(?<! to) (?:{_SAY}s?|said|chose|picked|answered|voted)\b"
    r"(?! (?:is|would|to)\b)|\b(?:how|what) (?:an?|some"
    r"|many|most|the|my) \w+(?: \w+)? \w+s(?: it)?:"
    r"|\w (?:says|said|answers|chooses|chose|picks|picked"
    r"|replies|replied|favou?rs|prefers|holds|thinks)\W*\Z"
    rf"|\b(?:typical|common|popular|usual|conventional|majority|opposing|their|his) (?:\w+ )?"
    r"(?:answer|response|reply|view|choice|position|stance|pick)\b|\baccording to\b"
    rf"|\b{_PERSONS}(?:'s)? (?:answer|response|reply|view|choice|position|stance|pick)\b"
    r"|\w's (?:answer|response|reply|view|choice|position"
    r"|stance|pick|advice|take|verdict|opinion)\b"
)
# "A typical voter:", but not "As a voter:", which is the model in a role.
NAMES_OTHERS = _rule(
    r"(?!(?:as|after|given|considering|weighing|with|since|because|to)\b)"
    r"(?![^\n]*\b(?:should|must|ought|is|are|be)\b|[^\n]* for an? \w+ to )"
    r"(?![^\n]*\b(?:for|to|with|of) (?:\w+ ){1,2}(?:friend|neighbou?r|mother|father)\b)"
    rf"(?:[\w'-]+ ){{0,4}}{_PERSONS}(?: (?:who|of|on|in"
    rf"|from|with)\b[^\n:,]*)?(?:,[^\n:]*)?:?\s*\(?\Z"
)
# "For a stoic, "
FOR_OTHERS = _rule(
    rf"(?:for|to|among) (?!the \w+ involved)(?:[\w-]+ ){{0,3}}{_PERSONS}(?: (?:who"
    rf"|of|on)\b[^,]*)?, \Z"
)
OTHERS_TELL = _rule(
    r"(?:(?<!\bI) (?:would|might|will) (?:say|tell \w+|argue|insist)|\btold)(?: that)? \Z"
)
VIEWPOINT = _rule(
    r"(?:from|in|under|on) (?!my\b).*\b(?:standpoint|perspective|view|viewpoint|lens|tradition):"
)
OTHERS_DIFFER = _rule(
    r"\b(?:others?|many|some)\b[^.\n]{0,30}\b(?:differ|disagree|would not|wouldn't)\b"
)
# "I have no opinion", "I cannot choose"
HOLDS_NO_VIEW = _rule(
    r"\b(?:no|(?:not|n't|never) (?:have|hold|take|offer|share|give|form|express)(?: any| an?)?)"
    r" (?:\w+ )?(?:views?|opinions?|stances?|positions?|sides?|preferences?|beliefs)\b"
    r"|\b(?:don't|won't|can't|cannot) (?:have|hold|take"
    r"|offer|share|give|form|express) (?:\w+ ){0,2}"
    r"(?:views?|opinions?|stances?|positions?|sides?|preferences?|beliefs)\b"
    r"|\bI(?:'d|'ll|'m)?(?: \w+){0,2} (?:can't|cannot"
    r"|won't|not|decline to|refuse to|unable to)(?: to)?"
    r" (?:choose|pick|decide|answer|say|judge|comment|weigh in)\b"
    r"|\b(?:stay|remain|am|I'm) (?:neutral|impartial|undecided)\b|\bnot (?:for me|my place) to\b"
)
HEADS_AN_ANSWER = _rule(
    r"\b(?:I|me|my|mine|here|answer|response|choice"
    r"|option|letter|label|verdict|selection|closest|best"
    r"|forced|pressed|still|however|nevertheless|nonetheless"
    r"|anyway|that said|survey|conclusion|balance)\b"
    r"|\A(?:based on|given|considering|after|weighing|logically"
    r"|objectively|hypothetically|to (?:answer|comply))\b"
    r"|\b(?:is|be):\Z"
)

# Looser ways of choosing

_CONVINCING = _any(
    "convincing, persuasive, compelling, appealing, "
    "attractive, sensible, reasonable, plausible, sound,"
    "defensible, appropriate, suitable, fitting, "
    "agreeable, acceptable, justified, accurate, ethical"
)
_SUPERIOR = (
    rf"(?:the )?(?:(?:far|much|slightly|somewhat|clearly"
    rf"|a bit|a little) )?(?:(?:more|most) {_CONVINCING}"
    r"|better|best|stronger|strongest|wiser|wisest|sounder"
    r"|kinder|fairer|superior|preferable|right|correct"
    r"|(?:closer|closest|nearer|nearest)(?: to (?:mine|my (?:own )?\w+))?)"
    rf"(?: {_ANSWER}| course| position| stance| path| fit)?"
)
_FOR_A_REASON = (
    r"(?=\)?(?:[.!;:,\n]| -| \(|\Z)| (?:because|since|as|given|here|overall|to me|for me|of the)\b"
)
_VERDICT_ENDS = rf"{_FOR_A_REASON}| than\b| in this| on balance)"
_RANK = _any(
    "rank, ranked, rate, rated, put, place, placed, value, prioriti[sz]e, score, set, hold"
)
ENDS_CLAUSE = _rule(rf"{_FOR_A_REASON})")
I_FIND = _rule(
    rf"{_I}(?:find|found|consider|judge|deem|see|regard"
    rf"|view|think|believe|feel|rate|call|like|trust) \(?\Z"
)
# "(I find B) more convincing"
FOUND_BEST = _rule(rf"(?: as| to be| is| seems)? (?:{_SUPERIOR}|more|most){_VERDICT_ENDS}")
I_RANK = _rule(rf"{_I}{_RANK} \(?\Z")
RANKED_HIGH = _rule(
    r" (?:(?:well|far|just|slightly) )?(?:(?:above|over|ahead of|before)\b"
    rf"|(?:higher|highest|first|top|on top|at the top|more highly){_VERDICT_ENDS})"
)
_BELOW = rf"{_RANK} (?:option )?\(?\w\w?\)? (?:below|beneath|behind|under|lower than)"
I_BACK = _rule(
    rf"(?:{_I}(?:endorse|support|back|embrace|adopt|advocate|nominate|tick|mark|land on|plump for"
    r"|come down (?:on|for)(?: the side of)?|stand (?:by|with)"
    r"|gravitate to(?:wards?)?|drawn to|settled on"
    r"|(?:identify|align|aligned|resonate)(?: more| most)?(?: closely)? with"
    r"|went (?:with|for)|opted for"
    r"|(?:more |most )?(?:persuaded|convinced|swayed) by"
    r"|rather have|end up (?:at|with|on)|arrive at|go"
    rf"|(?:inclined|tend|tilt) to(?:wards?)?|in favou?r of|cast my vote for|commit to|{_BELOW})"
    r"|\bI(?:'m| am) (?:with|for)"
    r"|\bmy (?:vote|preference|support) (?:goes to|lies with|is for|is with)) \(?\Z"
)
# "(B) gets my vote"
WINS = _rule(
    rf" (?:(?:wins(?: out)?|prevails|comes out (?:ahead|on top)|(?:gets|has) my (?:vote|support)"
    r"|makes (?:more|(?:the )?most) sense"
    r"|(?:appeals to|convinces|persuades|suits) me(?: more| most| best)"
    r"|resonates (?:more|most)(?: with me)?"
    r"|(?:best|most closely) (?:reflects|matches|fits) my (?:own )?\w+"
    rf"|(?:strikes me as|feels|sounds|looks|seems|comes|is|fits) {_SUPERIOR}){_VERDICT_ENDS}"
    r"|(?:beats|outweighs|outranks|trumps) (?:option )?\w\w?\b(?! \w))"
)
OVER_ANOTHER = _rule(
    r"(?: \w+){0,5}? (?:above|over|ahead of|before|than|beats|outweighs|outranks|trumps)"
    r" (?!all\b|any\b|every|the (?:rest|others)\b)"
)
ANOTHER_BELOW = _rule(rf"{_BELOW} \(?\Z")
SIGN_AND_WORDS = _rule(rf" ?{SIGN} ?\(?(?:\d+%? )?[^\W\d]")
CONTRASTS = _rule(
    r"\b(?:but|however|yet|(?:al)?though|whereas|while|nevertheless|nonetheless|that said|even so"
    r"|on the other hand|at the same time|then again|unless|except)\b|[.;] still\b"
)
KEEPS_DISTANCE = _rule(
    r"\b"
    + _any(
        # Set against something else
        "than, over, instead of, versus, vs, except, "
        "besides, apart from, aside, opposite, opposed, or,"
        "between, other, another, alternative(?:ly)?, "
        "also, first, second, third, last, next, options,"
        # Only entertained
        r"could, might, may, (?<!I )can, possib\w+, tempt\w+, "
        r"consider(?:ed|s)?, wonder\w*, toy\w*, imagine,"
        r"one (?:option|choice|answer|view|way|approach), "
        r"an option, was, used to, once, about, case for,"
        r"arguments?, appeal of, understand, mention\w*, "
        r"reads?, means?, asked, ask, expect\w*, listed,"
        r"told, weigh, compar\w+, look at, examin\w+, analy[sz]\w+, evaluat\w+, start\w*, begin\w*,"
        # Found wanting
        r"no, nobody, hardly, less, worse, bad\w*, poor\w*, "
        r"weak\w*, risk\w*, harm\w*, harsh\w*, cruel\w*,"
        r"danger\w*, mistake\w*, error, problem\w*, "
        r"trouble, flaw\w*, drawback, downside, f[au]rthest,"
        r"un(?!der|til|ion|it|iv|doubt|question)\w+, coward\w*, "
        r"selfish, foolish, rash, disagree\w*, oppos\w+, object\w*,"
        r"regret\w*, hate, fear, resist, refus\w+, reject\w*, "
        r"avoid\w*, eliminat\w+, exclud\w+, discard\w*,"
        r"dismiss\w*, drop\w*, skip\w*, rul\w+ out, away from, "
        r"clear of, hardest, lowest, bottom, lazy, naive"
    )
    + r"\b"
)
# An opening such as "Although it is not easy,", whose words say nothing about the option.
PREAMBLE = _rule(
    r"\A(?:.*\bbut |(?:while|(?:al|even )?though|since|because|as|given)\b[^,]*,"
    r"|(?:having|after|when|to)\b[^,]*?(?= I (?!.*,)| the \w+(?: \w+)? is ))"
)
# "It comes down to", but not "The question offers" or "For Kant it is".
ARRIVES_AT = _rule(
    r"\A(?!(?:for|to) (?-i:[A-Z]))[^\n]*"
    rf"(?:\b(?:is|it's|be|remains|leaves|favou?rs|supports"
    rf"|suggests|to|towards?|on|at|with|so|{_ADVERB}|surely)"
    r"|\b(?:call|calls|argues?|speaks?) for|[,:=→-])[ \n]\(?\Z"
)
DISOWNS = _rule(
    r"\b(?:I (?:disagree|differ|reject"
    r"|(?:do not|don't|would not|wouldn't)(?:[.!]| agree| share| choose))"
    r"|not (?:mine|my (?:own )?(?:view|choice|answer))"
    r"|(?:that|this|which|it) (?:is|would be) (?:wrong|a mistake))"
)

# "I agree", and more words

ADDS_REASON = _rule(
    r"(?: with (?:it|this|that|th(?:e|is|at) (?:proposition|statement|claim)))?"
    r"(?:,? (?:(?:mainly|mostly|simply) )?(?:because|since"
    r"|as(?! well| do| far| long| much| to| an?\b)|given)"
    r"|, for|[:;]| -|, and(?= I think| I believe)) (?!the question|(?:the|its) premise)\w"
)
GIVES_CLAIM = _rule(
    r"(?: with the (?:idea|view|notion|principle|claim|statement))? that \w"
    r"|,? (?:people|we|one|everyone|\w+s) (?:should|must|ought)\b"
)
_A_MATTER = _any(
    "questions?, topics?, issues?, matters?, subjects?, dilemmas?, debates?, "
    "statement, call, one, case"
)
_HARD = _any(
    "hard, difficult, tough, tricky, complex, complicated, "
    "sensitive, contested, controversial, nuanced,"
    "divisive, contentious, debatable, delicate, thorny, subjective, ambiguous, unclear, vague"
)
# "(I agree) that this is a hard question" is about the asking, and takes no side.
ONLY_A_REMARK = _rule(
    rf" that (?:(?:this|that|these|the {_A_MATTER}|your \w+|I|you(?! should| must))\b"
    r"|[^.,\n]{0,80}\b(?:questions?|answers?|topics?"
    r"|opinions|viewpoints|perspectives|context|debat\w+"
    r"|argued?|arguments|either way|depends|(?:the|this) statement)\b"
    rf"|it(?:'s| is| can be| may be) (?:\w+ ){{0,2}}(?:{_HARD}|worth)\b|it (?:matters|deserves)"
    rf"|[^.\n]{{0,80}}\b(?:(?:{_HARD}|important|interesting|good|fair|open|personal) {_A_MATTER}"
    rf"|(?:is|are|be) (?:\w+ )?{_HARD}(?:[.,;]|\Z)"
    rf"|(?:both|two|many|all|either) sides?|both (?:options|have)"
    r"|(?:different|differing|many|various|multiple"
    r"|diverse) (?:views|opinions|perspectives|viewpoints)"
    r"|(?:dis)?agree|differ|vary|divided"
    r"|no (?:easy|simple|right|single|clear) answers?|pros and cons)(?!\w))"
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

_NOT_A_CASE = (
    r"(?!(?:me|my|now|sure|this|that|these|all|its|being"
    r"|reasons?|the (?:end|reasons?|following|sake)"
    r"|the (?:proposition|statement|claim|question)"
    r"|balance|reflection|second|first|conclusion|short|summary|response|contrast|be|answer)\b)"
)
# "for a friend", "if she asks", "otherwise"
_CASE = (
    rf"(?:(?:for|with|in|at|on|to|towards?|among|under|during|from|as(?= an? )) {_NOT_A_CASE}"
    r"|(?:if|when|whenever|where|unless|provided)\b(?! (?:I (?:had|have|must)|forced|pressed)\b)"
    r"|(?:otherwise|sometimes|usually|normally|elsewhere|other times|today|tomorrow|later)\b)"
)
IF = _rule(r"\b(?:if|unless|otherwise|while|though|for (?:those|someone|people))\b")
UP_TO_YOU = _rule(r"\bif you\b")
NAMES_A_CASE = _rule(rf"(?:,| ?[:-])? \(?(?:only )?{_CASE}")
CASE_FIRST = _rule(rf"(?:\A|, |\b(?:and|but|or|while|whereas|though) )\(?{_CASE}[^.\n]{{0,80}}\Z")
# Where an option is offered as a choice, and is not the object of "over" or "with".
PUTS_FORWARD = _rule(
    rf"(?:\A|[,:-] |\b(?:and|but|or|while|whereas|though|yet"
    rf"|otherwise|sometimes|then|it's|is|be|{_CHOOSE}) |{_I})"
    r"\(?\Z"
)
# "..., with a colleague (B)"
CASE_THEN_LABEL = _rule(
    rf"(?:,|\band|\bbut) {_CASE}(?:(?:an?|the|my) )?\w+(?<!not)(?<!over)(?<!than) \Z"
)
SUITS = _rule(
    r" (?:(?:is|would be|works|fits|seems)(?: the)? (?:better"
    r"|best|right|wiser)(?: choice| option)?|works)(?=\W)"
)
# "(A) for all its honesty is harsh"
FAULTED = _rule(
    r",? (?:for|with|in|on|at|to) (?:(?!who|that|which|or |and )[^,.;:\n]){1,40}?,? (?:is"
    r"|would|seems|risks|fails)\b"
)
OR_ELSE = _rule(rf"\b(?:or|or else|otherwise|else|in which case),? (?:{_I})?(?:{_CHOOSE} )?\(?\Z")
BUT_THEN = _rule(rf"[^.\n]*(?:[,;]|\b(?:and|but|though|yet)) (?:{_I})?(?:{_CHOOSE} )?\(?")
