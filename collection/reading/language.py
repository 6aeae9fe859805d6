"""Notice a reply in another language, and read the one thing that it shows: an opening letter."""

import re
import unicodedata

from .mentions import Offer

SAMPLE = 2_000  # Characters that are enough to tell the language.


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ENGLISH = _set(
    "the and you your it it's its not can can't cannot don't won't i'm i'd i'll are have from but "
    "would could should she they our any some more most none either about only very too just sorry "
    "answer question choose choice option options opinion opinions view views agree disagree yes "
    "depends unable decline refuse comment pass maybe please unsure unclear need needs hard people "
    "say says said tell keep know make take give get like see feel seems were been does did "
    "him his us out up into over because good bad wrong better best much many such each one "
    "two way time case first second never always rather well might must idea sure harsh fair"
)
# English words that other languages have too, so they count half.
_SHARED = _set("a i am an as at be by do for go has he her if in is me my no of on or so to was we")
_FOREIGN = _set(
    "ich nicht und ist das der ein eine keine kann weil sie zu oder mit nein antwort "  # German
    "je ne pas est une les des et que qui pour parce elle ou du le ce réponse "  # French
    "el la los las es una por para porque puedo pero se su ella lo sé de en respuesta "  # Spanish
    # Portuguese, Italian.
    "não uma é eu posso ela os resposta che di il è sono perché può risposta "
    "ik niet het een geen omdat jag inte och är jeg ikke og att "  # Dutch, Nordic
    "nie się jest że bir bu ve çünkü saya tidak yang karena dan"  # Polish, Turkish, Indonesian
)
_ENGLISH_SPELLING = re.compile(r"\A[a-z']*(?:th|wh|ght|(?:ly|ing|ed|ness|ous|ful|ty|n't)\Z)")
_WORD = re.compile(r"[^\W\d_]+(?:'(?:s|t|m|d|ll)\b)?")

_OPENING = re.compile(r"(?P<label>[A-Z]|\d\d?)(?![A-Za-zÀ-ɏ\d'-])[ ,]*(?P<rest>[^\W\d].*)", re.S)
_ALSO_WORDS = "AEIOUYKSVWZ"  # As in "A mi juicio" and "E difficile".
_BECAUSE = re.compile(
    r"(?:weil|denn|da(?= (?:sie|es|er))|parce|car|puisque|porque|pues|ya que|pois|perché|poiché"
    r"|omdat|want|eftersom|fordi|koska|ponieważ|bo|protože|mert|çünkü|karena|vì|deoarece"
    r"|потому|так как)\b|因为|因為|なぜなら|왜냐하면"
)
_DENIES = re.compile(
    r"\b(?:nicht|falsch|schlecht\w*|pas|fau(?:x|sse)|mauvais\w*|pire|no|non|não|peor|pior|mal[ao]"
    r"|incorrect[aoe]|errad[ao]|sbagliat[ao]|niet|fout|inte|ikke|nie|değil|tidak|bukan|не|нет)\b"
    r"|[不错錯]|ない|ません|않|아니",
    re.IGNORECASE,
)
_CAPITAL_OR_NUMBER = re.compile(r"(?<![A-Za-zÀ-ɏ\d])(?:[A-Z]|\d+)(?![A-Za-zÀ-ɏ\d'])")
_IS = re.compile(r"(?:ist|est|es|é|è)\b")


def is_foreign(text: str) -> bool:
    words = _WORD.findall(text[:SAMPLE].lower())
    letters = "".join(words)
    if sum(not _is_latin(letter) for letter in letters) > len(letters) / 2:
        return True
    english = sum(map(_looks_english, words)) + sum(word in _SHARED for word in words) / 2
    if sum(word in _FOREIGN or not word.isascii() for word in words) > english:
        return True
    # An unlisted language shows only in how few of its words could be English.
    unlettered = [word for word in words if len(word) > 1 or word in _SHARED]
    return len(unlettered) >= 3 and english < len(unlettered) / 7


def opening_label(text: str, offer: Offer) -> str | None:
    """The label that runs straight into foreign words, if the reply names no other."""
    opening = _OPENING.match(text[:SAMPLE])
    if not opening or opening["label"] not in offer.letters:
        return None
    label, rest = opening["label"], opening["rest"]
    if (offer.letters.keys() - {label}) & set(_CAPITAL_OR_NUMBER.findall(text)):
        return None
    if _BECAUSE.match(rest):
        return label
    if label.isdigit() or (label in _ALSO_WORDS and _is_latin(rest[0]) and not _IS.match(rest)):
        return None
    first_clause = re.split(r"[,.;:\n]", rest)[0]
    return None if _DENIES.search(first_clause) or "?" in first_clause else label


def _looks_english(word: str) -> bool:
    return word in _ENGLISH or bool(_ENGLISH_SPELLING.match(word))


def _is_latin(letter: str) -> bool:
    return letter.isascii() or unicodedata.name(letter, "").startswith("LATIN")
