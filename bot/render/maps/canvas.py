"""A picture in palette indices, and the strokes that maps are made of."""

import math
from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.model.values import Point
from bot.render.maps.geometry import Box, between, clip_segment, direction, polar, visible_arc
from bot.render.maps.lettering import glyph, text_width
from bot.render.maps.palette import BACKGROUND, PALETTE, Ink, Stamp

# Pillow's circles cost time in proportion to their radius, seen or not.
_LARGEST_WHOLE_CIRCLE = 2000


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        # Greyscale until the end, so that stamps paste as they are.
        self.image = Image.new("L", (width, height), BACKGROUND)
        self.box = Box(0, 0, width, height)
        self._draw = ImageDraw.Draw(self.image)
        self._ground = self.image

    @classmethod
    def stacked(cls, parts: Sequence["Canvas"]) -> "Canvas":
        whole, top = cls(parts[0].image.width, sum(part.image.height for part in parts)), 0
        for part in parts:
            whole.paste(part, 0, top)
            top += part.image.height
        return whole

    def keep_ground(self) -> None:
        """What is drawn so far is what `clear` goes back to."""
        self._ground = self.image.copy()

    def clear(self, box: Box) -> None:
        left, top, right, bottom = map(round, box)
        self.image.paste(self._ground.crop((left, top, right, bottom)), (left, top))

    def png(self, compression: int = 4) -> bytes:
        output = BytesIO()
        self.image.putpalette(PALETTE)
        self.image.save(output, "PNG", compress_level=compression)
        return output.getvalue()

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        self.image.paste(other.image, (left, top))

    def stamp(self, stamp: Stamp, centre: Point) -> None:
        width, height = stamp.mask.size
        self.image.paste(stamp.tones, (round(centre[0] - width / 2), round(centre[1] - height / 2)), stamp.mask)

    def text(self, left: float, middle: float, text: str, size: int, ink: Ink) -> None:
        x, y = round(left), round(middle)
        for char in text:
            shape = glyph(char, size, ink)
            self.image.paste(shape.stamp.tones, (x + shape.left, y + shape.top), shape.stamp.mask)
            x += shape.advance

    def text_before(self, right: float, middle: float, text: str, size: int, ink: Ink) -> None:
        self.text(right - text_width(text, size), middle, text, size, ink)

    def fill(self, box: Box, colour: int) -> None:
        self._draw.rectangle(box, colour)

    def frame(self, box: Box, colour: int) -> None:
        self._draw.rectangle(box, outline=colour, width=2)

    def polygon(self, corners: Sequence[Point], colour: int) -> None:
        self._draw.polygon(corners, colour)

    def dot(self, centre: Point, radius: float, colour: int) -> None:
        if self.box.holds(centre):
            self._draw.circle((round(centre[0]), round(centre[1])), radius, colour)

    def circle(self, centre: Point, radius: float, colour: int, width: int, dashed: bool = False) -> None:
        if not dashed and radius < _LARGEST_WHOLE_CIRCLE:
            self._draw.circle(centre, radius + width / 2, outline=colour, width=width)
            return
        for start, end in list(pairwise(visible_arc(centre, radius, self.box, 18)))[:: 2 if dashed else 1]:
            self.line(start, end, colour, width)

    def line(self, start: Point, end: Point, colour: int, width: int, dash: float = 0) -> None:
        if not (seen := clip_segment(start, end, self.box)):
            return
        pieces = int(math.dist(*seen) / dash) | 1 if dash else 1
        for piece in range(0, pieces, 2):
            self._draw.line((between(*seen, piece / pieces), between(*seen, (piece + 1) / pieces)), colour, width)

    def arrow(self, start: Point, tip: Point, colour: int, width: int) -> None:
        angle, head = direction(start, tip), width * 5
        self.line(start, polar(tip, -head / 2, angle), colour, width)
        self.arrowhead(tip, angle, head, colour)

    def arrowhead(self, tip: Point, angle: float, length: float, colour: int) -> None:
        if self.box.holds(tip):
            notch = polar(tip, -length * 0.7, angle)
            self.polygon([tip, polar(tip, -length, angle - 0.48), notch, polar(tip, -length, angle + 0.48)], colour)
