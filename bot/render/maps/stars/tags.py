"""The tags beside a system: solid for a force, and hollow for a sighting."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw

from bot.basics.text import grouped
from bot.render.maps.lettering import line_height, text_width
from bot.render.maps.palette import Ink, Livery, Stamp, inked
from bot.render.maps.stars.scene import ForceMark, SightingMark, StarScene
from bot.render.maps.stars.stencils import cut_out, stencil

SHIPS, ACTIVE, UNKNOWN = "▲", "))", "?"
_MOST_TERMS = 3
_OVERSAMPLING = 3


@dataclass(frozen=True, slots=True)
class Tag:
    text: str
    ink: Ink
    is_solid: bool = False
    is_old: bool = False


def tags_by_system(scene: StarScene, sides: Sequence[Livery], is_brief: bool) -> dict[str, list[Tag]]:
    tags: dict[str, list[Tag]] = {}
    for (system, team), forces in grouped(scene.forces, lambda force: (force.system, force.team)).items():
        tags.setdefault(system, []).append(force_tag(forces, sides[team], team == scene.viewer, is_brief))
    for sighting in sorted(scene.sightings, key=lambda sighting: sighting.age):
        side = None if sighting.team is None else sides[sighting.team]
        tags.setdefault(sighting.system, []).append(_sighting_tag(sighting, side))
    return tags


def force_tag(forces: Sequence[ForceMark], side: Livery, is_own: bool, is_brief: bool = False) -> Tag:
    """One side's forces in one system, such as 5+2 or, in brief, 7."""
    counts = [force.ships for force in forces]
    ships = sum(counts) if is_brief or len(counts) > _MOST_TERMS else "+".join(map(str, counts))
    active = f" {ACTIVE}" if any(force.active for force in forces) else ""
    return Tag(f"{SHIPS if is_own else side.badge}{ships}{active}", side.ink, is_solid=True)


def _sighting_tag(sighting: SightingMark, side: Livery | None) -> Tag:
    text, age = f"{side.badge if side else UNKNOWN}{sighting.ships or ''}", f" −{sighting.age}t" if sighting.age else ""
    return Tag(text + age, side.ink if side else Ink.WHITE, is_old=sighting.age > 0)


def tag_stamp(tag: Tag, size: int) -> Stamp:
    height = line_height(size) + 2
    width = max(height, text_width(tag.text, size) + size // 2)
    whole = _rounded(width, height, 0)
    if tag.is_solid:
        return inked(cut_out(whole, tag.text, size), tag.ink, whole)
    rim = ImageChops.subtract(whole, _rounded(width, height, size / 12))
    if tag.is_old:
        for left in range(height // 4, width - height // 4, 14):
            rim.paste(0, (left, 0, left + 7, height))
    return inked(ImageChops.lighter(rim, stencil(tag.text, size, rim.size)), tag.ink, whole)


def _rounded(width: int, height: int, inset: float) -> Image.Image:
    image, inset = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING)), inset * _OVERSAMPLING
    bounds = inset, inset, image.width - 1 - inset, image.height - 1 - inset
    ImageDraw.Draw(image).rounded_rectangle(bounds, image.height / 4 - inset, 255)
    return image.reduce(_OVERSAMPLING)
