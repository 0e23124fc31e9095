"""Keeps a picture within a number of bytes, whatever is in it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PIL import Image

from bot.render.maps.scene import Scene


def encode_within(
    most_bytes: int,
    scenes: Sequence[Scene],
    paint: Callable[[Sequence[Scene], str], Image.Image],
    encode: Callable[[Image.Image], bytes],
) -> bytes:
    """Gives up tracks and sight lines first, and then sharpness. `paint` takes a remark to print."""
    image = paint(scenes, "")
    data = encode(image)
    if len(data) > most_bytes and (plain := [_without_lines(scene) for scene in scenes]) != list(scenes):
        image = paint(plain, "lines left out")
        data = encode(image)
    grain = 2
    while len(data) > most_bytes:
        coarse = image.resize((image.width // grain, image.height // grain), Image.Resampling.NEAREST)
        data = encode(coarse.resize(image.size, Image.Resampling.NEAREST))
        grain += 1
    return data


def _without_lines(scene: Scene) -> Scene:
    return replace(scene, lines=[], markers=[replace(marker, trail=[]) for marker in scene.markers])
