"""A star scene as a PNG, and in words for those who cannot see it."""

from bot.basics.names import tidy
from bot.basics.text import clip, counted, listing
from bot.render.maps.canvas import Canvas
from bot.render.maps.draw import MOST_BYTES, told_while_room
from bot.render.maps.legend import draw_legend
from bot.render.maps.lettering import WIDTH
from bot.render.maps.stars.budget import DETAILS, Detail
from bot.render.maps.stars.framing import Frame, frame_of
from bot.render.maps.stars.legend import star_legend
from bot.render.maps.stars.panels import draw_forces, draw_remark, draw_scores, draw_title
from bot.render.maps.stars.plot import draw_plot
from bot.render.maps.stars.scene import ForceMark, SightingMark, Star, StarScene
from bot.render.maps.stars.stand_ins import stand_ins_for

_COMPRESSION = 2  # The usual level takes twice as long, to save a sixth of the bytes.


def draw_star_map(scene: StarScene) -> bytes:
    frame = frame_of(scene)
    return next(png for png in (_paint(scene, frame, detail) for detail in DETAILS) if len(png) <= MOST_BYTES)


def star_alt_text(scene: StarScene) -> str:
    """The scores, then battles, forces, sightings and systems one by one while there is room."""
    teams, stars = list(map(_name, scene.teams)), frame_of(scene).stars
    shown = {star.name for star in stars}
    scores = listing([f"{team} {score}" for team, score in zip(teams, scene.scores, strict=True)])
    around = f" around {_name(scene.centre)}" if scene.centre else ""
    text = f"Star map: {clip(tidy(scene.title), 120)}. It shows {counted(len(stars), 'system')}{around}."
    details = [f"Scores: {scores}."] if scores else []
    details += [f"Battle {star.battle} at {_name(star.name)}." for star in stars if star.battle]
    details += [_force(force, teams) for force in scene.forces if force.system in shown]
    details += [_sighting(sighting, teams) for sighting in scene.sightings if sighting.system in shown]
    details += [_star(star, teams) for star in sorted(stars, key=lambda star: (not star.key, star.owner is None))]
    return told_while_room(text, details)


def _paint(scene: StarScene, frame: Frame, detail: Detail) -> bytes:
    legible = stand_ins_for(scene, frame).legible
    plot = draw_plot(scene, frame, detail, legible)
    advice = "" if scene.centre else " Centre the map on a system to see more."
    parts = [
        draw_title(legible(scene.title), WIDTH),
        draw_scores(scene, legible),
        plot.canvas,
        draw_forces(scene, frame, legible),
        draw_remark("" if plot.is_whole else f"Some detail is left out.{advice}"),
        draw_legend(star_legend([detail.applied_to(scene)], frame.stars)),
    ]
    return Canvas.stacked(parts).png(_COMPRESSION)


def _name(name: str) -> str:
    return clip(tidy(name), 40)


def _force(force: ForceMark, teams: list[str]) -> str:
    facts = [f"{counted(force.ships, 'ship')} of {teams[force.team]} at {_name(force.system)}"]
    facts += [f"bound for {_name(end)}" for end in force.route[-1:]] + ["active sensors"] * force.active
    return f"{_name(force.name)}: {', '.join(facts)}."


def _sighting(sighting: SightingMark, teams: list[str]) -> str:
    what = counted(sighting.ships, "ship") if sighting.ships else "A bogey"
    side = "" if sighting.team is None else f" of {teams[sighting.team]}"
    when = f", {counted(sighting.age, 'turn')} ago" if sighting.age else ""
    return f"{what}{side} seen at {_name(sighting.system)}{when}."


def _star(star: Star, teams: list[str]) -> str:
    facts = [kind for kind, holds in (("key", star.key), ("home", star.home), ("nebula", star.nebula)) if holds]
    facts.append("no owner" if star.owner is None else teams[star.owner])
    return f"{_name(star.name)}: {', '.join(facts)}."
