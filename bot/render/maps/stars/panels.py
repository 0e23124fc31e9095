"""The bands of text above and below a star map: its title, the scores, and the list of forces."""

import math

from bot.render.maps.canvas import Canvas
from bot.render.maps.captions import short_name
from bot.render.maps.geometry import Box
from bot.render.maps.lettering import SMALLEST_TEXT, WIDTH, fitted, squeezed, text_width
from bot.render.maps.palette import Ink, tone
from bot.render.maps.stars.framing import Frame
from bot.render.maps.stars.plot import Legible
from bot.render.maps.stars.scene import StarScene
from bot.render.maps.stars.sides import lettered_liveries
from bot.render.maps.stars.symbols import system_stamp
from bot.render.maps.stars.tags import force_tag, tag_stamp

TITLE_HEIGHT = 66
_INDENT, _TITLE, _ROW, _BADGE = 24, 44, 56, 23
_BESIDE_NAME = 180  # for a badge, a score and a gap
_MOST_LISTED = 10


def draw_title(text: str, width: int) -> Canvas:
    canvas = Canvas(width, TITLE_HEIGHT)
    canvas.fill(canvas.box, tone(Ink.MUTED, 1))
    canvas.text(_INDENT, TITLE_HEIGHT / 2, *squeezed(text, _TITLE, width - 2 * _INDENT), Ink.WHITE)
    return canvas


def draw_scores(scene: StarScene, legible: Legible) -> Canvas:
    """They are also the key to the sides' colours and letters."""
    widest = max((text_width(legible(team), SMALLEST_TEXT) for team in scene.teams), default=0) + _BESIDE_NAME
    rows = math.ceil(len(scene.teams) / max(2, (WIDTH - _INDENT) // widest))
    columns = math.ceil(len(scene.teams) / rows) if rows else 1
    canvas, width = Canvas(WIDTH, rows * _ROW + 8), (WIDTH - _INDENT) // columns
    canvas.fill(canvas.box, tone(Ink.MUTED, 1))
    for team, side in enumerate(lettered_liveries(scene.teams)):
        left, middle = _INDENT + team % columns * width, (team // columns + 0.5) * _ROW
        canvas.stamp(system_stamp("system", side, _BADGE), (left + _BADGE, middle))
        left += 2 * _BADGE + 10
        score, you = f" {scene.scores[team]}", " (you)" * (team == scene.viewer)
        room = width - 2 * _BADGE - 22 - text_width(score, _TITLE)
        name = legible(scene.teams[team])
        name = name + you if text_width(name + you, SMALLEST_TEXT) <= room else fitted(name, SMALLEST_TEXT, room)
        canvas.text(left, middle, name, SMALLEST_TEXT, side.ink)
        canvas.text(left + text_width(name, SMALLEST_TEXT), middle, score, _TITLE, Ink.WHITE)
    return canvas


def draw_forces(scene: StarScene, frame: Frame, legible: Legible) -> Canvas:
    """Names would crowd the map, so they are listed under it, unless there are too many."""
    shown, sides = {star.name for star in frame.stars}, lettered_liveries(scene.teams)
    forces = [force for force in scene.forces if force.system in shown]
    if not 0 < len(forces) <= _MOST_LISTED:
        return Canvas(WIDTH, 0)
    canvas = Canvas(WIDTH, len(forces) * _ROW + 12)
    stamps = [tag_stamp(force_tag([one], sides[one.team], one.team == scene.viewer), SMALLEST_TEXT) for one in forces]
    names = [short_name(legible(force.name), SMALLEST_TEXT, 11) for force in forces]
    name_left = _INDENT + max(stamp.mask.width for stamp in stamps) + 16
    place_left = name_left + max(text_width(name, SMALLEST_TEXT) for name in names) + 28
    for row, (force, stamp, name) in enumerate(zip(forces, stamps, names, strict=True)):
        middle = 10 + (row + 0.5) * _ROW
        canvas.stamp(stamp, (_INDENT + stamp.mask.width / 2, middle))
        canvas.text(name_left, middle, name, SMALLEST_TEXT, Ink.WHITE)
        ends, room = [legible(system) for system in (force.system, *force.route[-1:])], WIDTH - _INDENT - place_left
        if text_width(place := " → ".join(ends), SMALLEST_TEXT) > room:
            place = " → ".join(fitted(end, SMALLEST_TEXT, room / len(ends) - SMALLEST_TEXT) for end in ends)
        canvas.text(place_left, middle, place, SMALLEST_TEXT, Ink.MUTED)
    canvas.fill(Box(0, 0, WIDTH, 1), tone(Ink.MUTED, 2))
    return canvas


def draw_remark(text: str) -> Canvas:
    """A rule above the legend, with any remark under it."""
    canvas = Canvas(WIDTH, _ROW if text else 10)
    canvas.fill(Box(0, 0, WIDTH, 1), tone(Ink.MUTED, 2))
    canvas.text(_INDENT, _ROW / 2 + 2, text, SMALLEST_TEXT, Ink.MUTED)
    return canvas
