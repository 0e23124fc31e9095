"""Letters as greyscale shapes, to be cut out of a symbol or a tag."""

from PIL import Image, ImageChops

from bot.render.maps.canvas import Canvas
from bot.render.maps.lettering import text_width
from bot.render.maps.palette import FULL, Ink, tone

_GREYS = {tone(Ink.WHITE, strength): 255 * strength // FULL for strength in range(FULL + 1)}
_COVERAGE = [_GREYS.get(index, 0) for index in range(256)]


def stencil(text: str, size: int, extent: tuple[int, int]) -> Image.Image:
    """The text in the middle of an image of that width and height."""
    sheet = Canvas(*extent)
    sheet.text((extent[0] - text_width(text, size)) / 2, extent[1] / 2, text, size, Ink.WHITE)
    return sheet.image.point(_COVERAGE)


def cut_out(shape: Image.Image, text: str, size: int) -> Image.Image:
    """Dark letters on a bright ground look thinner than they are, so all but the smallest are thickened."""
    letters = stencil(text, size, shape.size)
    for step in [(1, 0), (0, -1), (-1, 0)][: size // 14]:
        letters = ImageChops.lighter(letters, ImageChops.offset(letters, *step))
    return ImageChops.subtract(shape, letters)
