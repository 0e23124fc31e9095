"""A sheet as a PNG."""

from collections.abc import Iterator, Mapping, Sequence

from bot.render.maps.canvas import Canvas
from bot.render.maps.lettering import can_draw, fitted, squeezed, text_width
from bot.render.maps.palette import Ink, tone
from bot.render.sheet.boxes import box_size, draw_rows
from bot.render.sheet.contents import Row, Sheet
from bot.render.sheet.page import MARGIN, NORMAL, RIGHT, ROOM, SMALL, WIDTH, heading
from bot.render.sheet.tiles import draw_tiles

_NAME_SIZE = 68
_LINE, _SPACE = 44, 36
_MOST_EQUIPMENT_LINES = 8


def draw_sheet(sheet: Sheet) -> bytes:
    return Canvas.stacked([*_parts(sheet), Canvas(WIDTH, MARGIN)]).png()


def _parts(sheet: Sheet) -> Iterator[Canvas]:
    """From top to bottom."""
    yield _title(sheet)
    size = box_size([*sheet.armour, *sheet.hull])
    if sheet.armour:
        yield heading(f"Armour {_left(sheet.armour)}", "outermost on top" if len(sheet.armour) > 1 else "")
        yield from draw_rows(sheet.armour, "armour", size)
    yield heading(f"Hull {_left(sheet.hull)}", sheet.crew)
    yield from draw_rows(sheet.hull, "hull", size)
    for title, tiles in sheet.sections.items():
        yield heading(title, "the bow is up" if any(tile.symbol.arcs for tile in tiles) else "")
        yield draw_tiles(tiles)
    if sheet.equipment:
        yield heading("Also carried")
        yield from _equipment(sheet.equipment)


def _left(rows: Sequence[Row]) -> str:
    return f"{sum(row.boxes - row.lost for row in rows)}/{sum(row.boxes for row in rows)}"


def _title(sheet: Sheet) -> Canvas:
    canvas, fate = Canvas(WIDTH, 150), "  ✕ Destroyed" if sheet.destroyed else ""
    # The message has both in full, so the picture can do without one that the font cannot draw.
    name, ship_class = (text if all(map(can_draw, text)) else "" for text in (sheet.name, sheet.ship_class))
    if not name:
        name, ship_class = ship_class or "Ship's sheet", ""
    canvas.text(MARGIN, 60, *squeezed(name, _NAME_SIZE, ROOM - text_width(fate, NORMAL)), Ink.WHITE)
    canvas.text_before(RIGHT, 60, fate, NORMAL, Ink.RED)
    room = ROOM - text_width(sheet.figures, NORMAL) - _SPACE
    canvas.text(MARGIN, 124, *squeezed(ship_class, NORMAL, room), Ink.MUTED)
    canvas.text_before(RIGHT, 124, sheet.figures, NORMAL, Ink.MUTED)
    return canvas


def _equipment(equipment: Mapping[str, bool]) -> list[Canvas]:
    """Run on like words, with the lost ones struck out."""
    lines: list[Canvas] = []
    left = WIDTH
    drawable = [(name, lost) for name, lost in equipment.items() if all(map(can_draw, name))]
    if others := len(equipment) - len(drawable):
        drawable.append((f"{others} named in the message", False))
    for done, (name, lost) in enumerate(drawable):
        text = fitted(f"• {name}", SMALL, ROOM)
        width = text_width(text, SMALL)
        if left + width > RIGHT:
            lines.append(Canvas(WIDTH, _LINE))
            left = MARGIN
        if len(lines) > _MOST_EQUIPMENT_LINES:
            lines[-1].text(left, _LINE / 2, f"and {len(equipment) - done} more", SMALL, Ink.MUTED)
            break
        lines[-1].text(left, _LINE / 2, text, SMALL, Ink.RED if lost else Ink.WHITE)
        if lost:
            lines[-1].line((left, _LINE / 2), (left + width, _LINE / 2), tone(Ink.RED), 3)
        left += width + _SPACE
    return lines
