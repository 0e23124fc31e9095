"""A map against plain Pillow: the same markers and labels drawn at 2×, Lanczos down, default PNG."""

import multiprocessing
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO

from PIL import Image, ImageDraw

from benchmarks.harness import Row, peak_memory
from bot.render.maps.draw import draw_map
from bot.render.maps.framing import extent_of
from bot.render.maps.lettering import WIDTH, font
from bot.render.maps.replay import draw_replay
from bot.render.maps.scene import Marker, Scene, Shape
from bot.render.maps.stars.draw import draw_star_map
from bot.render.maps.stars.framing import frame_of
from bot.render.maps.stars.scene import StarScene
from bot.render.maps.viewport import Viewport, next_position
from tests.support.star_scenes import public_scene, seen_by, with_forces

ROUNDS = 9
HEIGHT = 1400  # about that of a map with its legend
CONTACTS: tuple[Shape, ...] = ("bogey", "count", "solution", "identified")
NAMES = ("Lantern", "Vigilant", "Éclair", "Resolute", "Warspite", "Kestrel", "Грозный", "Hood")


async def measure(seed):
    """Medians of alternating runs, with glyphs cached as in a running bot."""
    rng = random.Random(seed)
    for markers in (5, 60, 500):
        scene = random_scene(rng, markers)
        rounds = [(seconds(draw_map, scene), seconds(plain_map, scene)) for _ in range(ROUNDS)]
        ours, baseline = map(statistics.median, zip(*rounds, strict=True))
        size = f"{len(draw_map(scene)) / 1000:.0f} KB"
        yield Row(f"A map of {markers} markers, {size}", ours, baseline, goal="≤ 0.25×" * (markers == 60))
    for sides in (4, 6):
        scene = seen_by(with_forces(public_scene(sides, seed), 4, seed), 0, seed)
        rounds = [(seconds(draw_star_map, scene), seconds(plain_star_map, scene)) for _ in range(ROUNDS)]
        ours, baseline = map(statistics.median, zip(*rounds, strict=True))
        size = f"{len(draw_star_map(scene)) / 1000:.0f} KB"
        yield Row(f"A side's star map in a war of {sides}, {size}", ours, baseline, goal="≤ 0.25×")
    short, long = (replay_overhead(seed, frames) for frames in (4, 40))
    yield Row("A replay's peak memory beyond its output, 40 turns beside 4", long, short, "MB", "no growth")


def replay_overhead(seed, frames):
    """In a process of its own, as Pillow's buffers show only in the resident size."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_replay_peak, seed, frames).result()


def _replay_peak(seed, frames):
    rng = random.Random(seed)
    panels = ([random_scene(rng, 20) for _ in range(3)] for _ in range(frames))
    replay = draw_replay(panels, (-120, -80, 120, 80))
    return peak_memory() - len(replay)


def seconds(draw: Callable[..., bytes], scene: Scene | StarScene) -> float:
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
    return halved(image)


def plain_star_map(scene: StarScene) -> bytes:
    """No scores, legend, list of forces or label placement, so it is smaller than our map and does less."""
    frame = frame_of(scene, 2 * WIDTH)
    image = Image.new("RGB", (frame.width, frame.height), "#0b101b")
    draw, face, spots = ImageDraw.Draw(image), font(72), frame.spots
    draw.text((32, 32), scene.title, "white", face)
    for start, end in scene.lanes:
        draw.line([spots[start], spots[end]], "grey", 8)
    for force in scene.forces:
        draw.line([spots[system] for system in (force.system, *force.route)], "#ff6242", 16)
    for star in scene.stars:
        x, y = spots[star.name]
        draw.circle((x, y), 60, "grey" if star.owner is None else "#56b4e9")
        draw.text((x, y + 70), star.name, "white", face, anchor="mt")
    for mark in (*scene.forces, *scene.sightings):
        x, y = spots[mark.system]
        draw.text((x + 70, y), str(mark.ships or "?"), "#ff6242", face, anchor="lm")
    return halved(image)


def halved(image: Image.Image) -> bytes:
    output = BytesIO()
    image.resize((image.width // 2, image.height // 2), Image.Resampling.LANCZOS).save(output, "PNG")
    return output.getvalue()
