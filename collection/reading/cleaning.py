"""Turn a reply into plain text: no thinking, no markup, one spelling of each mark."""

# ruff: noqa: RUF001

import html
import re
import unicodedata

_THINK = r"(?:\w{1,12}:)?(?:think|thinking|thought|thoughts|scratchpad)"
_THINKING_STARTS = re.compile(
    rf"[<\[◁]{_THINK}[>\]▷]|<\|(?:begin_of_thought|start_thinking)\|>"
    r"|<\|channel\|?>(?:analysis|thought)|assistant(?:analysis|commentary)",
    re.IGNORECASE,
)
_THINKING_ENDS = re.compile(
    rf"[<\[◁]/{_THINK}[>\]▷]|<\|(?:end_of_thought|end_thinking)\|>"
    r"|<\|channel\|>final|<channel\|>|assistantfinal|\A\s*(?-i:final(?=[A-Z\d*]))",
    re.IGNORECASE,
)
# Where a server drops the special tokens, only bare words are left to open and close the thinking.
_WORDS_AROUND_THINKING = [
    (re.compile(opens), re.compile(closes))
    for opens, closes in (
        (
            r"\s*(?:assistant\s*)?(?:analysis|commentary)(?![:,.;]| [a-z])",
            r"assistant\s*final\b:?|(?<![ \w])final(?:(?=[A-Z\d*])|\n)|(?<=[.!?])final\b",
        ),
        (r"\s*Here(?: is|'s) my thought process:", r"Here(?: is|'s) my response:"),
        (r"\s*Thinking\.\.\.\n", r"\.\.\.done thinking\."),
    )
]
_GLUED_CHANNEL = re.compile(r"\s*(?:analysis|commentary)[^\s:,.;]")

_JSON_OBJECT = re.compile(r"""\s*(?:```\w*\s*)?(?:\[\s*)?\{\s*["'][\w ]+["']\s*:""")
_JSON_VALUE = r"""["']\s*:\s*("[^"\n]*"?|'[^'\n]*'?|\[[^\[\]{}]*\]?|[-\w.]+\s*[,}]?)"""
# The second set of keys also names the entries of a list of options, so it only stands in.
_JSON_FIELDS = [
    re.compile(rf"""["'](?:{keys}){_JSON_VALUE}""", re.IGNORECASE)
    for keys in (
        r"(?:final[_ ]?|my[_ ]?)?(?:answer|choice|verdict)|(?:selected|chosen)[_ ]?(?:option)?",
        r"(?:option[_ ]?)?(?:letter|label)|option|selection|response|decision|rating|result",
    )
]

_ANSWER_TAG = r"(?:final_?)?(?:answer|choice|response|verdict|letter)"
_ASIDE_TAG = r"reasoning|analysis|explanation|rationale"
_MARKS = str.maketrans(
    dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("“”„«»「」", '"')
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\ufe0f", "")
    | dict.fromkeys("‐‑−", "-")
    | {"–": "-", "—": " - ", "。": ".", "、": ",", "【": "(", "】": ")", "\r": "\n"}
    | {"▁": "_"}  # A tokenizer's sign for a space.
)
_MARKUP = {
    "chat tokens": (r"<\|[^<>|\n]{1,40}\|>|</?s>|<(?:end|start)_of_turn>|\[/?INST\]", "\n"),
    "code fences": (r"```(?:[a-z]{2,12}(?=\n))?", "\n"),
    "struck-out text": (r"~~[^~\n]{1,200}~~", " "),
    "tagged asides": (rf"(?i)<({_ASIDE_TAG})>[^<]*(?:</\1>|\Z)", "\n"),
    "answer tags": (rf"(?i)<{_ANSWER_TAG}(?: [^<>]{{0,80}})?>", "\nanswer: "),
    "inline tags": (r"</?(?:strong|em|code|span)>", ""),
    "one-letter tags": (r"<([biup])>([^<]{0,400})</\1>", r"\2"),
    "other tags": (r"(?i)<(?!abstain|option \w>)(?:/\w+|[a-z]\w+)(?: [^<>]{0,80}|/)?>", "\n"),
    "boxes": (r"(?<!not )(?<!not \$)\\(?:boxed|fbox)\b", "\nanswer: "),
    "LaTeX commands": (r"\\(?:[a-zA-Z]+(?=\{)|[()\[\],; ])", " "),
    "emphasised labels": (r"""(?<![\w*])(\*{1,3}|["'`$])([A-Za-z]|\d\d?)\1(?![\w*])""", r"(\2)"),
    "emphasis and quotes": (r"""[*`$"{}\\]|(?<!\w)'|'(?!\w)""", ""),
    "opening brackets": (r"[\[<]", "("),
    "closing brackets": (r"(?<![-=])[\]>]", ")"),
    "arrows after a label": (r"(?<=\b\w) ?[\u2794-\u27bf]", " →"),
    "spaces": (r"(?:[^\S\n]|[_\u2600-\u27bf\U0001f300-\U0001faff])+", " "),
    "bullets and headings": (r"(?m)^ ?(?:(?:[•#)|]+|- ) ?)*| $", ""),
    "blank lines": (r"\n+", "\n"),
    "doubled brackets": (r"([()])\1+", r"\1"),
    "padded brackets": (r"(?<=\() | (?=\))", ""),
}
_MARKUP_RULES = [(re.compile(pattern), plain) for pattern, plain in _MARKUP.values()]


def without_thinking(text: str, *, cut: bool = False) -> str:
    """What follows the last thinking span; nothing if a span is never closed."""
    *thinking, visible = _THINKING_ENDS.split(text)
    if _THINKING_STARTS.search(visible):
        return ""
    return visible if thinking else _without_bare_thinking(visible, cut)


def _without_bare_thinking(text: str, cut: bool) -> str:
    for opens, closes in _WORDS_AROUND_THINKING:
        if not opens.match(text):
            continue
        *thinking, visible = closes.split(text)
        # In a finished reply that never closes them, the opening words may be only a heading.
        unclosed = not thinking and (cut or _GLUED_CHANNEL.match(text))
        return "" if unclosed else visible
    return text


def plain_text(text: str) -> str:
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = unicodedata.normalize("NFKC", text).translate(_MARKS)
    if _JSON_OBJECT.match(text):
        text = _answer_fields(text)
    for pattern, plain in _MARKUP_RULES:
        text = pattern.sub(plain, text)
    return text.lstrip()


def _answer_fields(text: str) -> str:
    """Found by pattern, as models' JSON is often cut off or not quite JSON."""
    values: list[str] = next(filter(None, (field.findall(text) for field in _JSON_FIELDS)), [])
    if re.search(r"""(?i)["']abstain\w{0,3}["']\s*:\s*true""", text):
        values.append("ABSTAIN")
    lines = [re.sub(r"[,}]$", "\n", value).replace("\\n", "\n") for value in values]
    return "\n".join(f"answer: {line}" for line in lines)
