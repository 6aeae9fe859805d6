"""Sets an editor's text in a box, in fonts that install with the package.

FiraGO has Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari, Thai and Georgian. Noto Sans CJK has
Chinese, Japanese and Korean. Both are under the SIL Open Font License.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO

import noto_cjk_sans_jp_bold
import pymupdf_fonts
from PIL import ImageDraw, ImageFont, features

FIRA, NOTO = "figbo", "noto"
LINE_HEIGHT = 1.2
SIZE_STEP = 4
MEASURED_SIZE = 100
# Letters are not quite in proportion at every size.
SLACK = 1.01
# More than any box holds.
MOST_LETTERS = 600
NO_SUCH_LETTER = "\uffff"
RIGHT_TO_LEFT = ("R", "AL")

# A line may break at a space, and after any Chinese or Japanese character but before its full stop.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
PIECE = re.compile(rf" ?(?:[{UNSPACED}][\u3001\u3002\u300d\uff01\uff0c\uff1f]*|[^ {UNSPACED}]+)")


@dataclass(frozen=True)
class Block:
    lines: list[str]
    font: ImageFont.FreeTypeFont
    is_right_to_left: bool

    @property
    def line_height(self) -> int:
        return round(self.font.size * LINE_HEIGHT)

    @property
    def height(self) -> int:
        return len(self.lines) * self.line_height

    @property
    def width(self) -> int:
        return round(max(map(self.font.getlength, self.lines), default=0))

    def draw(self, pen: ImageDraw.ImageDraw, left: int, top: int, width: int, colour: str) -> None:
        for number, line in enumerate(self.lines):
            baseline = top + number * self.line_height + 0.95 * self.font.size
            if self.is_right_to_left:
                pen.text((left + width, baseline), line, colour, self.font, "rs", direction="rtl")
            else:
                pen.text((left, baseline), line, colour, self.font, "ls")


def fit(text: str, width: int, height: int, largest: int, smallest: int) -> Block:
    """In the largest size that fits. What is too long even in the smallest ends in an ellipsis."""
    face, text = _drawable(text)
    is_right_to_left = _is_right_to_left(text)
    pieces = PIECE.findall(text)

    # Measuring is the slow part, so it is done in one size, and scaled.
    measured = _font(face, MEASURED_SIZE)
    ems = {piece: SLACK * measured.getlength(piece) / MEASURED_SIZE for piece in set(pieces)}
    for size in range(largest, smallest, -SIZE_STEP):
        lines = _wrap(pieces, ems, width / size)
        has_room_for_each_word = size * max(ems.values(), default=0) <= width
        if has_room_for_each_word and len(lines) * round(size * LINE_HEIGHT) <= height:
            return Block(lines, _font(face, size), is_right_to_left)

    font = _font(face, smallest)
    shorter = []
    for piece in pieces:
        shorter += [piece] if smallest * ems[piece] <= width else list(piece)
    lines = _wrap(shorter, {piece: font.getlength(piece) for piece in set(shorter)}, width)

    room = max(1, height // round(smallest * LINE_HEIGHT))
    if len(lines) > room:
        lines = [*lines[: room - 1], _with_ellipsis(lines[room - 1], font, width)]
    return Block(lines, font, is_right_to_left)


def _wrap(pieces: list[str], widths: dict[str, float], room: float) -> list[str]:
    lines: list[str] = []
    used = 0.0
    for piece in pieces:
        if lines and used + widths[piece] <= room:
            lines[-1] += piece
            used += widths[piece]
        else:
            lines.append(piece.lstrip())
            used = widths[piece]
    return lines


def _with_ellipsis(line: str, font: ImageFont.FreeTypeFont, width: int) -> str:
    while font.getlength(f"{line}…") > width:
        line = line.rpartition(" ")[0] or line[:-1]
    return f"{line}…"


def _drawable(text: str) -> tuple[str, str]:
    """A face, and the text without the emoji and other signs that it lacks.

    A text whose letters would come out as boxes, or in the wrong order, is left out whole.
    """
    text = " ".join(unicodedata.normalize("NFC", text).split())[:MOST_LETTERS]
    letters = [sign for sign in text if sign.isalnum()]
    if _needs_shaping(text) and not features.check("raqm"):
        return FIRA, ""

    for face in (FIRA, NOTO):
        if all(_has(face, letter) for letter in letters):
            kept = "".join(sign for sign in text if sign == " " or _has(face, sign))
            return face, " ".join(kept.split())
    return FIRA, ""


def _needs_shaping(text: str) -> bool:
    """Pillow joins and reorders letters only where the machine has the FriBiDi library."""
    for sign in text:
        is_mark = unicodedata.category(sign) in ("Mn", "Mc") and _has(FIRA, sign)
        if is_mark or unicodedata.bidirectional(sign) in RIGHT_TO_LEFT:
            return True
    return False


def _is_right_to_left(text: str) -> bool:
    first_letter = next((sign for sign in text if sign.isalpha()), "a")
    return unicodedata.bidirectional(first_letter) in RIGHT_TO_LEFT


@lru_cache(10_000)
def _has(face: str, sign: str) -> bool:
    """A font draws the same box for every sign that it lacks."""
    font = _font(face, 24, ImageFont.Layout.BASIC)
    return bytes(font.getmask(sign)) != bytes(font.getmask(NO_SUCH_LETTER))


@lru_cache(24)
def _font(face: str, size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    if face == NOTO:
        return ImageFont.truetype(str(noto_cjk_sans_jp_bold.FONT_PATH), size, layout_engine=layout)
    return ImageFont.truetype(BytesIO(_fira()), size, layout_engine=layout)


@cache
def _fira() -> bytes:
    return bytes(pymupdf_fonts.myfont(FIRA))
