"""A ship's sheet against plain Pillow: the same boxes, rings and names drawn at 2×, Lanczos down, default PNG."""

import statistics
from io import BytesIO
from timeit import repeat

from PIL import Image, ImageDraw

from benchmarks.harness import Row
from bot.model.ship import Ship
from bot.render.maps.lettering import font
from bot.render.player.sheets import sheet_of
from bot.render.sheet.draw import draw_sheet

ARCS = ("F", "FP/F/FS", "AP/FP/F", "F/FS/AS", "")
DESIGNS = {
    "a scout": {"mass": 10, "hull": 4, "weapons": ["beam-1", "pds"]},
    "a dreadnought": {
        "mass": 900,
        "hull": 300,
        "hull_lost": 97,
        "armour": [30, 20],
        "weapons": [f"2x beam-{n} {arcs}" for n in range(1, 5) for arcs in ARCS],
    },
}


async def measure(seed):
    """Medians, with glyphs cached as in a running bot."""
    for name, design in DESIGNS.items():
        sheet = sheet_of(Ship.from_fields(side="Blue", name="Lantern", **design))
        size = Image.open(BytesIO(draw_sheet(sheet))).size
        yield Row(f"The sheet of {name}", seconds(draw_sheet, sheet), seconds(plain_sheet, sheet, size), goal="≤ 0.25×")


def seconds(draw, *arguments):
    return statistics.median(repeat(lambda: draw(*arguments), number=1, repeat=9))


def plain_sheet(sheet, size):
    image = Image.new("RGB", (2 * size[0], 2 * size[1]), "#0b101b")
    draw, face = ImageDraw.Draw(image), font(72)
    draw.text((60, 60), sheet.name, "white", face)
    boxes = sum(row.boxes for row in (*sheet.armour, *sheet.hull))
    for box in range(boxes):
        x, y = 60 + box % 25 * 72, 300 + box // 25 * 72
        draw.rectangle((x, y, x + 62, y + 62), outline="white", width=4)
    for index, tile in enumerate(tile for tiles in sheet.sections.values() for tile in tiles):
        x, y = 160 + index % 3 * 680, 500 + boxes // 25 * 72 + index // 3 * 216
        draw.circle((x, y), 90, outline="#56b4e9", width=20)
        draw.text((x + 110, y - 80), f"{tile.name}\n{tile.detail}", "white", face)
    output = BytesIO()
    image.resize(size, Image.Resampling.LANCZOS).save(output, "PNG")
    return output.getvalue()
