"""Small smooth pictures, made once and pasted many times."""

from dataclasses import dataclass
from functools import cache

from PIL import Image

from bot.render.maps.palette import FULL, Ink, tone

_COVERED = bytes(255 if round(coverage * FULL / 255) else 0 for coverage in range(256))


@dataclass(frozen=True, slots=True)
class Stamp:
    tones: Image.Image
    mask: Image.Image


def inked(coverage: Image.Image, ink: Ink, outline: Image.Image | None = None) -> Stamp:
    """A greyscale shape as a stamp. It also blanks whatever lies under `outline`."""
    return Stamp(_mapped(coverage, _ramp(ink)), _mapped(outline or coverage, _COVERED))


@cache
def _ramp(ink: Ink) -> bytes:
    return bytes(tone(ink, round(coverage * FULL / 255)) for coverage in range(256))


def _mapped(image: Image.Image, table: bytes) -> Image.Image:
    return Image.frombytes("L", image.size, image.tobytes().translate(table))
