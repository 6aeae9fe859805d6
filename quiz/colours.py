"""An editor's accent colour: whether it can be read, and the shades that go with it."""

import colorsys

Colour = tuple[int, ...]

# As in static/site/site.css. Text in the accent stands on the page and on its own wash.
PAPER, NIGHT = "#faf7f1", "#181715"
# What WCAG asks of text.
READABLE = 4.5
WASH_SHARE = 0.12


def contrast(one: str, other: str) -> float:
    low, high = sorted(_luminance(_channels(colour)) for colour in (one, other))
    return (high + 0.05) / (low + 0.05)


def readable(accent: str, paper: str = PAPER) -> str:
    """The accent if it passes on that paper, or else the nearest shade of its hue that does."""
    return _shifted(accent, paper, paper)


def shades(accent: str, paper: str) -> dict[str, str]:
    """By their names in the style sheet."""
    mark = readable(accent, paper)
    pairs = zip(_channels(mark), _channels(paper), strict=True)
    wash = _written(tuple(round(WASH_SHARE * a + (1 - WASH_SHARE) * b) for a, b in pairs))
    ink = _shifted(mark, wash, paper)
    return {"you": mark, "you-ink": ink, "you-wash": wash, "button": mark}


def _shifted(colour: str, behind: str, paper: str) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(one / 255 for one in _channels(colour)))
    step = -0.005 if paper == PAPER else 0.005
    while contrast(colour, behind) < READABLE:
        lightness = min(1.0, max(0.0, lightness + step))
        shade = colorsys.hls_to_rgb(hue, lightness, saturation)
        colour = _written(tuple(round(255 * one) for one in shade))
    return colour


def _channels(colour: str) -> Colour:
    return tuple(bytes.fromhex(colour.removeprefix("#")))


def _written(channels: Colour) -> str:
    return f"#{bytes(channels).hex()}"


def _luminance(channels: Colour) -> float:
    shares = [one / 255 for one in channels]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
