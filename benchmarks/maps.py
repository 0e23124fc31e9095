"""A map against plain Pillow: the same markers and labels drawn at 2×, Lanczos down, default PNG."""

import random
import statistics
import time
from collections.abc import Callable
from io import BytesIO

from PIL import Image, ImageDraw

from bot.render.maps.draw import HEIGHT, WIDTH, draw_map
from bot.render.maps.lettering import font
from bot.render.maps.scene import Marker, Scene, Shape
from bot.render.maps.viewport import Viewport, extent_of, next_position

ROUNDS = 9
CONTACTS: tuple[Shape, ...] = ("bogey", "count", "solution", "identified")
NAMES = ("Lantern", "Vigilant", "Éclair", "Resolute", "Warspite", "Kestrel", "Грозный", "Hood")


def measure(seed: int) -> list[tuple[str, float, float]]:
    """Label, our seconds and the baseline's: medians of alternating runs, with glyphs cached as in a bot."""
    rng = random.Random(seed)
    rows = []
    for markers in (5, 60, 500):
        scene = random_scene(rng, markers)
        rounds = [(seconds(draw_map, scene), seconds(plain_map, scene)) for _ in range(ROUNDS)]
        ours, baseline = map(statistics.median, zip(*rounds, strict=True))
        rows.append((f"a {WIDTH}×{HEIGHT} map with {markers} markers", ours, baseline))
    return rows


def seconds(draw: Callable[[Scene], bytes], scene: Scene) -> float:
    start = time.perf_counter()
    draw(scene)
    return time.perf_counter() - start


def random_scene(rng: random.Random, markers: int) -> Scene:
    scene = Scene("Battle of Tethys, turn 4", ["Blue", "Red"], rings=(0, 0))
    for number in range(markers):
        x, y = rng.uniform(-120, 120), rng.uniform(-80, 80)
        if number % 2:
            shape = rng.choice(CONTACTS)
            scene.markers.append(Marker(x, y, f"K{number}", shape, stale=rng.random() < 0.2))
        else:
            course, velocity = rng.randint(1, 12), rng.randint(0, 18)
            scene.markers.append(Marker(x, y, rng.choice(NAMES), "ship", 0, course, velocity))
    return scene


def plain_map(scene: Scene) -> bytes:
    """No legend, grid, rings or label placement, so it does less than our map."""
    view = Viewport.showing(extent_of(scene), 2 * WIDTH, 2 * HEIGHT)
    image = Image.new("RGB", (view.width, view.height), "#0b101b")
    draw, face = ImageDraw.Draw(image), font(72)
    draw.text((32, 32), scene.title, "white", face)
    for marker in scene.markers:
        x, y = view.pixel(marker.x, marker.y)
        colour = "white" if marker.team is None else "#56b4e9"
        if destination := next_position(marker):
            draw.line([(x, y), view.pixel(*destination)], colour, 8)
        if marker.team is None:
            draw.regular_polygon((x, y, 40), 4, 45, outline=colour)
        else:
            draw.circle((x, y), 36, colour)
        draw.text((x + 50, y), marker.label, colour, face, anchor="lm")
    output = BytesIO()
    image.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS).save(output, "PNG")
    return output.getvalue()
