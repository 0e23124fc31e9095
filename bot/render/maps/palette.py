"""One fixed palette: each ink in steps from the background, so that smooth edges need no quantising."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from PIL import Image

from bot.basics.names import fold

BACKGROUND = 0
FULL = 8  # the steps of each ink
_BACKGROUND_RGB = (11, 16, 27)


class Ink(Enum):
    """The sides' inks come first. They are Okabe and Ito's, lightened to suit a dark ground."""

    BLUE = (86, 180, 233)
    RED = (255, 98, 66)
    GREEN = (20, 200, 150)
    YELLOW = (240, 228, 66)
    PINK = (232, 140, 190)
    ORANGE = (240, 165, 10)
    VIOLET = (150, 130, 255)
    GREY = (175, 175, 175)
    WHITE = (246, 248, 252)
    MUTED = (150, 166, 192)
    RING = (110, 170, 180)
    DUST = (205, 175, 135)


_FIRST_INDEX = {ink: position * FULL for position, ink in enumerate(Ink)}
_STRENGTHS = [round(grey * FULL / 255) for grey in range(256)]
_SHOWS = [255 if strength else 0 for strength in _STRENGTHS]
_COLOUR_WORDS = {
    Ink.BLUE: {"blue", "cyan", "azure", "cobalt"},
    Ink.RED: {"red", "crimson", "scarlet"},
    Ink.GREEN: {"green", "emerald", "jade", "teal"},
    Ink.YELLOW: {"yellow", "gold", "golden"},
    Ink.PINK: {"pink", "magenta"},
    Ink.ORANGE: {"orange", "amber", "brown", "bronze"},
    Ink.VIOLET: {"violet", "purple", "indigo"},
    Ink.GREY: {"grey", "gray", "silver", "white", "black"},
}
PALETTE = bytes(_BACKGROUND_RGB) + bytes(
    ground + (channel - ground) * strength // FULL
    for ink in Ink
    for strength in range(1, FULL + 1)
    for ground, channel in zip(_BACKGROUND_RGB, ink.value, strict=True)
)


@dataclass(frozen=True, slots=True)
class Livery:
    """How a side is painted. The badge, one character, tells sides apart without colour."""

    ink: Ink
    badge: str = ""


def tone(ink: Ink, strength: int = FULL) -> int:
    """The palette index of an ink at a strength from 0 to FULL."""
    return _FIRST_INDEX[ink] + strength if strength else BACKGROUND


@dataclass(frozen=True, slots=True)
class Stamp:
    """A small smooth picture in palette indices."""

    tones: Image.Image
    mask: Image.Image


def inked(coverage: Image.Image, ink: Ink, outline: Image.Image | None = None) -> Stamp:
    """A greyscale shape as a stamp. It also blanks whatever lies under `outline`."""
    tones = [tone(ink, strength) for strength in range(FULL + 1)]
    return Stamp(coverage.point([tones[strength] for strength in _STRENGTHS]), (outline or coverage).point(_SHOWS))


def liveries(teams: Sequence[str]) -> list[Livery]:
    named = [_named_ink(team) for team in teams]
    spare = [ink for ink in _COLOUR_WORDS if ink not in named]
    inks = [ink or (spare.pop(0) if spare else Ink.GREY) for ink in named]
    badges = [next((char.upper()[0] for char in team if char.isalnum()), "") for team in teams]
    if not all(badges) or len(set(badges)) < len(badges):
        badges = [str(position + 1) for position in range(len(teams))]
    return [Livery(ink, badge) for ink, badge in zip(inks, badges, strict=True)]


def _named_ink(team: str) -> Ink | None:
    words = re.findall(r"[^\W\d_]+", fold(team))
    return next(
        (ink for word in words for ink, names in _COLOUR_WORDS.items() if word.removesuffix("s") in names), None
    )
