"""Text in the bundled font. Glyphs are cached, as FreeType would otherwise take most of a map's time."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from importlib import resources
from io import BytesIO
from itertools import chain

from PIL import Image, ImageDraw, ImageFont

from bot.basics.names import tidy
from bot.basics.text import clip
from bot.render.maps.palette import Ink, Stamp, inked

WIDTH = 1200  # of every map and replay
SMALLEST_TEXT = 37  # 12 px when the picture fills a phone that is 390 px wide
_LONGEST_TEXT = 120
_NO_CHARACTER = "\U0010fffd"
_FONT = (resources.files("bot.render.maps") / "fonts" / "DejaVuSansCondensed.ttf").read_bytes()


@dataclass(frozen=True, slots=True)
class Glyph:
    stamp: Stamp
    left: int
    top: int  # from the middle of the line
    advance: int


def font(size: int) -> ImageFont.FreeTypeFont:
    """A new one each time, because threads may not share a FreeType face."""
    return ImageFont.truetype(BytesIO(_FONT), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def glyph(char: str, size: int, ink: Ink) -> Glyph:
    face = font(size)
    left, top, right, bottom = map(int, face.getbbox(char, anchor="lm"))
    coverage = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(coverage).text((-left, -top), char, 255, face, anchor="lm")
    return Glyph(inked(coverage, ink), left, top, _advance(char, size))


def can_draw(char: str) -> bool:
    """The font has Arabic and Hebrew letters, but they would be written backwards."""
    if char.isascii():
        return True
    own, missing = (glyph(one, SMALLEST_TEXT, Ink.WHITE).stamp for one in (char, _NO_CHARACTER))
    return own != missing and unicodedata.bidirectional(char) not in ("R", "AL")


def line_height(size: int) -> int:
    return round(size * 1.17)


def text_width(text: str, size: int) -> int:
    return sum(_advance(char, size) for char in text)


def fitted(text: str, size: int, width: float) -> str:
    """One line of the text, clipped to a width."""
    text = clip(tidy(text), _LONGEST_TEXT)
    shorter = (text[:length].rstrip() + "…" for length in reversed(range(len(text))))
    return next((line for line in chain([text], shorter) if text_width(line, size) <= width), "…")


def squeezed(text: str, size: int, width: float) -> tuple[str, int]:
    """As `fitted`, but in smaller type where that is needed."""
    if fitted(text, size, width) != tidy(text):
        size = size * 3 // 4
    return fitted(text, size, width), size


@lru_cache(maxsize=8192)
def _advance(char: str, size: int) -> int:
    return round(font(size).getlength(char))
