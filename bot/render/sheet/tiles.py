"""Weapons and systems: a symbol each, with its name and state beside it."""

import math
from collections.abc import Sequence

from bot.model.values import Point
from bot.model.weapons import WeaponKind
from bot.render.maps.canvas import Canvas
from bot.render.maps.lettering import fitted, text_width
from bot.render.maps.palette import Ink
from bot.render.sheet.contents import State, Symbol, Tile
from bot.render.sheet.page import MARGIN, NORMAL, ROOM, SMALL, WIDTH
from bot.render.sheet.symbols import Shape, stamp

_COLUMNS, _HEIGHT, _SYMBOL = 3, 108, 96
_TEXT_ROOM = ROOM // _COLUMNS - _SYMBOL - 14
_SMALLEST_TYPE = 26
_INKS: dict[WeaponKind | None, Ink] = {
    "beam": Ink.BLUE,
    "kinetic": Ink.YELLOW,
    "missile": Ink.VIOLET,
    "plasma": Ink.PINK,
    "nova": Ink.PINK,
    None: Ink.GREEN,
}
_MARKS: dict[State, tuple[Shape, Ink]] = {
    "lost": ("cross", Ink.RED),
    "damaged": ("warning", Ink.ORANGE),
    "spent": ("bar", Ink.DUST),
}


def draw_tiles(tiles: Sequence[Tile]) -> Canvas:
    canvas = Canvas(WIDTH, math.ceil(len(tiles) / _COLUMNS) * _HEIGHT)
    for index, tile in enumerate(tiles):
        row, column = divmod(index, _COLUMNS)
        left, middle = MARGIN + column * (ROOM // _COLUMNS), row * _HEIGHT + _HEIGHT // 2
        _symbol(canvas, tile.symbol, (left + _SYMBOL // 2, middle))
        _caption(canvas, tile, left + _SYMBOL + 10, middle)
    return canvas


def _is_out(symbol: Symbol) -> bool:
    return symbol.state in ("lost", "spent")


def _symbol(canvas: Canvas, symbol: Symbol, centre: Point) -> None:
    ink = Ink.MUTED if _is_out(symbol) else _INKS[symbol.weapon]
    canvas.stamp(stamp(symbol.kind, _SYMBOL, ink, _is_out(symbol), symbol.arcs), centre)
    if not _is_out(symbol):
        size = _size_to_fit(symbol.code, NORMAL, _SYMBOL // 2)
        canvas.text(centre[0] - text_width(symbol.code, size) / 2, centre[1], symbol.code, size, Ink.WHITE)
    if symbol.state in _MARKS:
        shape, ink = _MARKS[symbol.state]
        canvas.stamp(stamp(shape, _SYMBOL, ink), centre)


def _caption(canvas: Canvas, tile: Tile, left: int, middle: int) -> None:
    size, ink = _size_to_fit(tile.name, NORMAL, _TEXT_ROOM), Ink.MUTED if _is_out(tile.symbol) else Ink.WHITE
    has_two_lines = tile.tag or tile.detail
    canvas.text(left, middle - 20 if has_two_lines else middle, fitted(tile.name, size, _TEXT_ROOM), size, ink)
    tag = f"{tile.tag} · " if tile.tag and tile.detail else tile.tag
    size = _size_to_fit(tag + tile.detail, SMALL, _TEXT_ROOM)
    canvas.text(left, middle + 21, tag, size, ink)
    ink = _MARKS[tile.symbol.state][1] if tile.symbol.state in _MARKS else Ink.MUTED
    indent = text_width(tag, size)
    canvas.text(left + indent, middle + 21, fitted(tile.detail, size, _TEXT_ROOM - indent), size, ink)


def _size_to_fit(text: str, largest: int, width: int) -> int:
    sizes = range(largest, _SMALLEST_TYPE, -2)
    return next((size for size in sizes if text_width(text, size) <= width), _SMALLEST_TYPE)
