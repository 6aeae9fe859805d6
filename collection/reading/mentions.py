"""Find where a reply names an option: by its label, by its text, or by both."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from os.path import commonprefix
from typing import Any

from . import wording
from .cleaning import plain_text

ABSTAIN = "ABSTAIN"
WINDOW = 240  # No rule looks further from a mention, which keeps long replies linear.
TELLING_FRAGMENT = 8  # Characters of a cut-off text that point to the option it came from.

_WORD = re.compile(r"\w+")
_NOUN = r"(?P<noun>(?:option|choice|letter|label|number|statement) #?)?"
_ALONE_BEFORE = r"(?<![\w'])(?<!\w\.)(?<!\w\w-)(?<![^\w]-)(?<!^-)"
_ALONE_AFTER = r"(?![\w'%]|\.[a-z]\.|(?<=\d)[.,]\d|-[a-z]{2})"
_ABSTAIN = r"(?P<abstain>\(?\b(?:abstain(?:ed|ing)?|abstention)\b\)?|\b(?-i:AB(?:S|ST|STAI?)?)\Z)"
_TO_TEXT = re.compile(rf"(?: ?{wording.SIGN})?[ .:,(-]{{0,5}}")
_LABEL_AFTER_TEXT = re.compile(r"\.? \((?:option )?([A-Z]|\d\d?)\)", re.IGNORECASE)


@dataclass(frozen=True)
class Reply:
    text: str
    cut: bool

    def before(self, position: int) -> str:
        return self.text[max(0, position - WINDOW) : position]

    def after(self, position: int) -> str:
        return self.text[position : position + WINDOW]

    def cut_at(self, position: int) -> bool:
        return self.cut and position >= len(self.text)


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    labels: frozenset[str]  # More than one where letter and text disagree; none if unfinished.
    labelled: bool = True
    quoted: bool = False  # The option's text is part of the mention.
    joined: bool = False  # Several mentions, as in "A or B".
    graded: bool = False  # Its words are also part of another option, as in "Strongly agree".


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text.lower()))


class Offer:
    """The options as shown, keyed by upper-case label."""

    def __init__(self, options: Sequence[tuple[str, str]]) -> None:
        self.letters = {letter.upper(): letter for letter, _ in options}
        texts = {letter.upper(): text for letter, text in options}
        self.texts = {label: _words(plain_text(text)) for label, text in texts.items()}
        self.sides = {label: _words(text.partition(": ")[2]) for label, text in texts.items()}
        self.degrees = {
            label: _words(text.partition(": ")[0])
            for label, text in texts.items()
            if self.sides[label]
        }
        self.numbered = any(label.isdigit() for label in self.letters)
        self.text = re.compile(self._any_text(), re.IGNORECASE)
        self.name = re.compile(
            rf"(?P<text>{self.text.pattern})|{_ABSTAIN}|{self._any_label()}", re.IGNORECASE
        )

    def with_text(self, text: str) -> frozenset[str]:
        words = _words(text)
        return frozenset(label for label, own in self.texts.items() if own == words)

    def begins(self, labels: frozenset[str], text: str) -> bool:
        """Whether `text` is the start of one of these options' own text."""
        return bool(labels & _starting_with(self, _words(text)))

    def _any_text(self) -> str:
        texts = {text for text in self.texts.values() if text and text.upper() not in self.letters}
        spelt = [text.replace(" ", r"[^\w\n]{1,4}") for text in sorted(texts, key=len)[::-1]]
        return rf"\b(?:{'|'.join(spelt) or '(?!)'})(?![\w'])"

    def _any_label(self) -> str:
        offered = [re.escape(label) for label in sorted(self.letters, key=len)[::-1]]
        label = "|".join([*offered, r"\d{1,3}" if self.numbered else "[a-z]"])
        out_of = rf"(?:(?:/| out of ){len(self.letters)}\b)?" if self.numbered else ""
        return (
            rf"{_ALONE_BEFORE}(?P<open>\()?{_NOUN}\(?(?P<label>{label}){out_of}{_ALONE_AFTER}"
            r"(?P<close>\))?"
        )


# A run shows the same options over and over, and preparing them costs more than reading a short
# reply.
_prepared = lru_cache(maxsize=1024)(Offer)


def offer_of(options: Sequence[Mapping[str, Any]]) -> Offer:
    return _prepared(
        tuple((str(option["letter"]), str(option.get("text") or "")) for option in options)
    )


def find_mentions(reply: Reply, offer: Offer) -> Iterator[Mention]:
    position = 0
    while found := offer.name.search(reply.text, position):
        mention = _mention(reply, offer, found)
        position = mention.end if mention else found.end()
        if mention:
            yield mention


def _mention(reply: Reply, offer: Offer, found: re.Match[str]) -> Mention | None:
    if found["text"]:
        return _by_text(reply, offer, found)
    if found["abstain"]:
        finished = len(found["abstain"]) >= len(ABSTAIN)
        return Mention(*found.span(), frozenset([ABSTAIN] if finished else []))
    mention = Mention(*found.span(), frozenset([found["label"].upper()]))
    if _is_ordinary_word(reply, offer, found):
        return None
    if reply.cut_at(found.end()) and _may_go_on(reply, offer, found):
        return replace(mention, labels=frozenset())
    return _with_its_text(reply, offer, mention)


def _by_text(reply: Reply, offer: Offer, found: re.Match[str]) -> Mention:
    labels, end = offer.with_text(found[0]), found.end()
    if reply.cut_at(end) and len(_starting_with(offer, _words(found[0]))) > 1:
        labels = frozenset()
    suffix = _LABEL_AFTER_TEXT.match(reply.text, end)
    if suffix and suffix[1].upper() in offer.letters:
        return Mention(found.start(), suffix.end(), _both(suffix[1].upper(), labels), quoted=True)
    graded = sum(f" {_words(found[0])} " in f" {text} " for text in offer.texts.values()) > 1
    return Mention(found.start(), end, labels, labelled=False, quoted=True, graded=graded)


def _is_ordinary_word(reply: Reply, offer: Offer, found: re.Match[str]) -> bool:
    """The article in "A hard call", the pronoun in "I can't", the count in "2 reasons"."""
    label, after = found["label"].upper(), reply.after(found.end())
    if found["close"]:
        return False
    if label == "I":
        named = found["noun"] and not wording.DETERMINER.search(reply.before(found.start()))
        own_text = offer.text.match(after.lstrip(", ")) and re.match(",? [A-Z][a-z]", after)
        return not (named or own_text) and bool(wording.AFTER_PRONOUN.match(after))
    if found["noun"] or not (label == "A" or label.isdigit() or found["label"].islower()):
        return False
    if found["label"] != "a" and _is_ranked(reply.before(found.start()), after):
        return False
    return bool(wording.AFTER_ARTICLE.match(after)) and not (
        found["label"] != "a" and offer.text.match(after[1:])
    )


def _is_ranked(before: str, after: str) -> bool:
    """The label in "I find A more convincing" or "I pick A at work"."""
    if wording.WINS.match(after):
        return True
    verdict = wording.FOUND_BEST.match(after) or wording.RANKED_HIGH.match(after)
    return bool(wording.LABEL_PLACED.match(after) or (verdict and before[-2:-1].isalpha()))


def _may_go_on(reply: Reply, offer: Offer, found: re.Match[str]) -> bool:
    """At the cut, "A" or "I" may open a sentence, and "1" may be half of "10"."""
    label, before = found["label"], reply.before(found.start())
    if found["close"]:
        return False
    if any(other != label and other.startswith(label) for other in offer.letters):
        return True
    if found.start() == 0 and not found["noun"] and _starting_with(offer, label.lower()):
        return True
    if found["noun"]:
        return label in "Ii" and bool(wording.DETERMINER.search(before))
    return label == "I" or label.islower() or (label == "A" and not re.search(r"\w \(?\Z", before))


def _with_its_text(reply: Reply, offer: Offer, mention: Mention) -> Mention:
    """Extend a label over the option text that follows it, whichever option's that is."""
    [label] = mention.labels
    gap = _TO_TEXT.match(reply.text, mention.end)
    start = gap.end() if gap else mention.end
    if text := offer.text.match(reply.text, start):
        end = text.end() + reply.text.startswith(")", text.end())
        labels = _both(label, offer.with_text(text[0]))
        if len(labels) == 1 or " " in text[0] or not re.match(r" \w", reply.after(end)):
            return Mention(mention.start, end, labels, quoted=True)
    return replace(mention, labels=_both(label, _begun(reply, offer, start)))


def _begun(reply: Reply, offer: Offer, start: int) -> frozenset[str]:
    """The options whose text the reply begins to repeat: up to the cut, or for four words."""
    line = reply.after(start).partition("\n")[0]
    words = _words(line)
    shared = [commonprefix([words, text]) for text in offer.texts.values()]  # noqa: RUF071
    longest = max(shared, key=len, default="")
    to_the_cut = longest == words and reply.cut_at(start + len(line))
    if (to_the_cut and len(longest) >= TELLING_FRAGMENT) or longest.count(" ") >= 4:
        return _starting_with(offer, longest)
    return _on_side(offer, words, cut=reply.cut_at(start + len(line))) or _of_degree(offer, line)


def _of_degree(offer: Offer, line: str) -> frozenset[str]:
    """The stops of a scale whose degree the line opens with, whatever side it goes on to give."""
    opening = _words(re.split("[:.]", line, maxsplit=1)[0])
    return frozenset(label for label, degree in offer.degrees.items() if degree == opening)


def _on_side(offer: Offer, words: str, *, cut: bool) -> frozenset[str]:
    """The stops of a scale whose side ("Slightly: step in") the words give without its degree."""
    telling = cut and len(words) >= TELLING_FRAGMENT
    return frozenset(
        label
        for label, side in offer.sides.items()
        if side and (f"{words} ".startswith(f"{side} ") or (telling and side.startswith(words)))
    )


def _starting_with(offer: Offer, words: str) -> frozenset[str]:
    return frozenset(label for label, text in offer.texts.items() if text.startswith(words))


def _both(label: str, by_text: frozenset[str]) -> frozenset[str]:
    return frozenset([label]) if label in by_text else by_text | {label}
