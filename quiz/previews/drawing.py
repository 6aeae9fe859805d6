"""The two pictures: of a quiz, and of how the models divide on a question."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageDraw

from measurements.published.brand import Brand
from measurements.published.stances import Split
from quiz import colours
from quiz.previews.lettering import Block, fit

SIZE = (1200, 630)
MARGIN = 72
WIDTH = SIZE[0] - 2 * MARGIN
# Below the site's name.
TOP = 140

# The light palette of static/site/site.css.
INK = "#1e1b17"
SOFT = "#5d574c"
LINE = "#857e70"
WASH = "#e6dfd0"
MODEL = "#53379f"

# The fill of a camp, and of its number. Those that took no side are pale.
CAMP_COLOURS = {"low": (SOFT, "white"), "high": (MODEL, "white"), "middle": (LINE, "white")}
NO_SIDE = (WASH, INK)
# Pillow's shapes have hard edges, so they are drawn larger and reduced.
SMOOTHING = 4


@dataclass(frozen=True)
class QuizWords:
    title: str
    subtitle: str
    you: str
    match: str


@dataclass(frozen=True)
class QuestionWords:
    question: str
    # The split's first sentence, and the others.
    finding: str
    rest: str
    source: str


class Sheet:
    """A picture that has the site's colour, logo and name at its head."""

    def __init__(self, brand: Brand) -> None:
        self.accent = brand.accent or colours.ACCENT
        self.image = Image.new("RGB", SIZE, colours.PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self.pen.rectangle((0, 0, SIZE[0], 15), self.accent)

        middle, left = 80, MARGIN
        if brand.logo:
            logo = Image.open(BytesIO(brand.logo)).convert("RGBA")
            self.image.paste(logo, (left, middle - logo.height // 2), logo)
            left += logo.width + 20

        name = fit(brand.name, MARGIN + WIDTH - left, 48, largest=38, smallest=22)
        name.draw(self.pen, left, middle - name.height // 2, name.width, INK)

    def write(self, block: Block, top: int, colour: str) -> int:
        """Returns where it ends."""
        block.draw(self.pen, MARGIN, top, WIDTH, colour)
        return top + block.height

    def label(self, text: str, centre: int, top: int, colour: str) -> None:
        block = fit(text, 440, 40, largest=28, smallest=20)
        block.draw(self.pen, centre - block.width // 2, top, block.width, colour)

    def mark(self, x: int, y: int, colour: str, is_round: bool) -> None:
        """A circle, or a diamond."""
        radius = 24
        large = SMOOTHING * radius
        shape = Image.new("L", (2 * large, 2 * large))
        corners = 90 if is_round else 4
        ImageDraw.Draw(shape).regular_polygon((large, large, large), corners, 45, fill=255)
        self.image.paste(colour, (x - radius, y - radius), shape.reduce(SMOOTHING))

    def png(self) -> bytes:
        encoded = BytesIO()
        # A palette halves the file, and an export holds one for each question.
        self.image.quantize().save(encoded, "PNG")
        return encoded.getvalue()


def quiz_picture(brand: Brand, words: QuizWords) -> bytes:
    sheet = Sheet(brand)
    room, gap = 310, 14
    subtitle = fit(words.subtitle, WIDTH, 100, largest=46, smallest=30)
    title = fit(words.title, WIDTH, room - gap - subtitle.height, largest=92, smallest=40)

    top = TOP + (room - title.height - gap - subtitle.height) // 2
    top = sheet.write(title, top, INK)
    sheet.write(subtitle, top + gap, colours.readable(sheet.accent))

    _draw_emblem(sheet, words)
    return sheet.png()


def _draw_emblem(sheet: Sheet, words: QuizWords) -> None:
    """A scale with no ends, as it stands for no measurement."""
    y, you, match = 528, 720, 850
    sheet.pen.line((MARGIN, y, MARGIN + WIDTH, y), LINE, 3)
    for x in (210, 318, 520, 566, 1010):
        sheet.pen.line((x, y - 16, x, y + 16), LINE, 3)

    sheet.mark(you, y, sheet.accent, is_round=True)
    sheet.label(words.you, you, y - 64, colours.readable(sheet.accent))
    sheet.mark(match, y, MODEL, is_round=False)
    sheet.label(words.match, match, y + 30, MODEL)


def question_picture(brand: Brand, words: QuestionWords, split: Split) -> bytes:
    sheet = Sheet(brand)
    bar_top, gap = 484, 18
    finding = fit(words.finding, WIDTH, 84, largest=42, smallest=26)
    rest = fit(words.rest, WIDTH, 54, largest=26, smallest=22)
    split_top = bar_top - gap - rest.height - finding.height

    question = fit(words.question, WIDTH, split_top - gap - TOP, largest=64, smallest=26)
    sheet.write(question, TOP, INK)
    top = sheet.write(finding, split_top, colours.readable(sheet.accent))
    sheet.write(rest, top + 2, SOFT)

    _draw_camps(sheet, split, bar_top)
    sheet.write(fit(words.source, WIDTH, 32, largest=24, smallest=20), 564, SOFT)
    return sheet.png()


def _draw_camps(sheet: Sheet, split: Split, top: int) -> None:
    """One bar, in the order of the sentences above it."""
    height, gap = 56, 4
    counted = 0
    for camp in split.groups:
        left = MARGIN + WIDTH * counted // split.models
        counted += len(camp.models)
        right = max(left, MARGIN + WIDTH * counted // split.models - gap)

        fill, ink = CAMP_COLOURS.get(camp.standing, NO_SIDE)
        sheet.pen.rectangle((left, top, right, top + height), fill)
        if right - left > 40:
            sheet.label(str(len(camp.models)), (left + right) // 2, top + 11, ink)
