"""An editor's accent colour: whether it can be read, and the shades that go with it.

Colours are written as in CSS: #rrggbb.
"""

import colorsys
from collections.abc import Iterable
from dataclasses import dataclass

# The page's colour in the light and the dark scheme, as in static/site/site.css.
PAPER = "#faf7f1"
NIGHT = "#181715"
# Of a site that has chosen none.
ACCENT = "#b86e00"
# The contrast that WCAG asks of text.
READABLE = 4.5
# How much of the accent is in its wash.
WASH_SHARE = 0.12
LIGHTNESS_STEP = 0.005


@dataclass(frozen=True)
class Shades:
    # Readable on the page.
    mark: str
    # A pale background.
    wash: str
    # Readable on that background.
    ink: str


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def readable(accent: str, paper: str = PAPER) -> str:
    """The accent if it passes on that paper, or else the nearest shade of its hue that does."""
    return _readable_on(accent, paper, darken=paper == PAPER)


def shades(accent: str, paper: str) -> Shades:
    mark = readable(accent, paper)
    wash = _mix(mark, paper, WASH_SHARE)
    ink = _readable_on(mark, wash, darken=paper == PAPER)
    return Shades(mark, wash, ink)


def _readable_on(colour: str, background: str, darken: bool) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    step = -LIGHTNESS_STEP if darken else LIGHTNESS_STEP
    while contrast(colour, background) < READABLE:
        lightness = min(1.0, max(0.0, lightness + step))
        colour = _colour(colorsys.hls_to_rgb(hue, lightness, saturation))
    return colour


def _mix(colour: str, background: str, share: float) -> str:
    mixed = []
    for front, back in zip(_channels(colour), _channels(background), strict=True):
        mixed.append(share * front + (1 - share) * back)
    return _colour(mixed)


def _channels(colour: str) -> list[float]:
    """Red, green and blue, each from 0 to 1."""
    return [byte / 255 for byte in bytes.fromhex(colour.removeprefix("#"))]


def _colour(channels: Iterable[float]) -> str:
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def _luminance(colour: str) -> float:
    """As WCAG defines it."""
    red, green, blue = map(_linear, _channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(channel: float) -> float:
    if channel <= 0.04045:
        return channel / 12.92
    return ((channel + 0.055) / 1.055) ** 2.4
