"""A sheet as a PNG."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO

from bot.render.maps.canvas import Canvas
from bot.render.maps.lettering import fitted, squeezed, text_width
from bot.render.maps.palette import Ink, tone
from bot.render.sheet.boxes import box_size, draw_rows
from bot.render.sheet.contents import Row, Sheet
from bot.render.sheet.page import MARGIN, NORMAL, RIGHT, ROOM, SMALL, WIDTH, heading, write_to
from bot.render.sheet.tiles import draw_tiles

_NAME_SIZE = 68
_LINE, _SPACE = 44, 36
_MOST_EQUIPMENT_LINES = 8


def draw_sheet(sheet: Sheet) -> bytes:
    parts = list(_parts(sheet))
    canvas, top = Canvas(WIDTH, sum(part.image.height for part in parts) + MARGIN), 0
    for part in parts:
        canvas.paste(part, 0, top)
        top += part.image.height
    output = BytesIO()
    canvas.finished().save(output, "PNG", compress_level=3)
    return output.getvalue()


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
    canvas.text(MARGIN, 60, *squeezed(sheet.name, _NAME_SIZE, ROOM - text_width(fate, NORMAL)), Ink.WHITE)
    write_to(canvas, RIGHT, 60, fate, NORMAL, Ink.RED)
    room = ROOM - text_width(sheet.figures, NORMAL) - _SPACE
    canvas.text(MARGIN, 124, *squeezed(sheet.ship_class, NORMAL, room), Ink.MUTED)
    write_to(canvas, RIGHT, 124, sheet.figures, NORMAL, Ink.MUTED)
    return canvas


def _equipment(equipment: Mapping[str, bool]) -> list[Canvas]:
    """Run on like words, with the lost ones struck out."""
    lines: list[Canvas] = []
    left = WIDTH
    for done, (name, lost) in enumerate(equipment.items()):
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
