"""Numbers for the names on a star map that the font cannot draw."""

from bot.render.maps.stand_ins import StandIns
from bot.render.maps.stars.framing import Frame, frame_of
from bot.render.maps.stars.scene import StarScene

_LONGEST_KEY = 1000  # It shares a message with a report, and a map may have 300 such names.


def stand_ins_for(scene: StarScene, frame: Frame) -> StandIns:
    """Sides and systems are numbered first, so that they keep their numbers from turn to turn."""
    stand_ins = StandIns()
    stars, forces = (star.name for star in frame.stars), (force.name for force in scene.forces)
    for text in (*scene.teams, *stars, scene.title, *forces):
        stand_ins.legible(text)
    return stand_ins


def star_key_to(scene: StarScene) -> str:
    """A line of Markdown for the message that carries the map, or nothing."""
    key = stand_ins_for(scene, frame_of(scene)).key
    return key if len(key) <= _LONGEST_KEY else key[:_LONGEST_KEY].rpartition(" · ")[0] + " …"
