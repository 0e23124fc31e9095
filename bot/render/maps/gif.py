"""A looping GIF written frame by frame. Pillow's own writer keeps every frame in memory."""

import struct
from io import BytesIO

from PIL import GifImagePlugin, Image, ImageChops

from bot.render.maps.palette import PALETTE

_TRANSPARENT = 255  # beyond the palette's inks
_UNCHANGED = [255] + [0] * 255
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_HAS_256_COLOURS = 0xF7
_DRAWN_OVER_LAST_FRAME = 0x05
_DELAY_OFFSET = 4


class Animation:
    """Takes images whose pixels are indices into the maps' palette."""

    def __init__(self, size: tuple[int, int], centiseconds: int) -> None:
        self._output = BytesIO()
        self._output.write(b"GIF89a" + struct.pack("<HHBBB", *size, _HAS_256_COLOURS, 0, 0))
        self._output.write(PALETTE.ljust(3 * 256, b"\0") + _LOOP_FOR_EVER)
        self._control = b"!\xf9\x04" + struct.pack("<BHBB", _DRAWN_OVER_LAST_FRAME, centiseconds, _TRANSPARENT, 0)
        self._last_image: Image.Image | None = None
        self._last_start = 0

    def add_within(self, most_bytes: int, image: Image.Image) -> bool:
        """Adds the frame, unless the whole file would then be larger than `most_bytes`."""
        block = _block(image)
        if self._last_image is not None:
            changes = image.copy()
            changes.paste(_TRANSPARENT, mask=ImageChops.difference(image, self._last_image).point(_UNCHANGED))
            block = min(block, _block(changes), key=len)
        start = self._output.tell()
        if start + len(self._control) + len(block) >= most_bytes:
            return False
        self._output.write(self._control + block)
        self._last_image, self._last_start = image, start
        return True

    def finished(self, last_centiseconds: int) -> bytes:
        self._output.write(b";")
        self._output.seek(self._last_start + _DELAY_OFFSET)
        self._output.write(struct.pack("<H", last_centiseconds))
        return self._output.getvalue()


def _block(image: Image.Image) -> bytes:
    pieces = GifImagePlugin.getdata(image)
    block = b"".join(pieces)
    # The list belongs to a class that Pillow makes for the call, which only the cycle collector frees.
    pieces.clear()
    return block
