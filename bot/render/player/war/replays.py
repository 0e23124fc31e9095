"""A finished battle of a war, as one side saw it."""

from collections.abc import Callable, Sequence

from bot.basics.errors import Refusal
from bot.basics.text import esc
from bot.picture.picture import Picture
from bot.picture.war.picture import WarPicture
from bot.render.maps.replay import draw_replay
from bot.render.maps.stand_ins import StandIns
from bot.render.message import Message, lines, turn_title
from bot.render.player.scenes import side_scene
from bot.render.player.war import panels, reports
from bot.render.player.war.controls import controls, menu


def replay(
    wanted: str | None, turns_of: Callable[[int], Sequence[Picture]], picture: WarPicture, *, has_the_map: bool
) -> Message:
    """Of the battle with that number, or else the latest. `turns_of` gives the side's picture of each of its turns.

    Without `has_the_map`, the side's ships have left the star map, so the buttons that show it are left out.
    """
    results = [one for one in picture.staff.results if one.is_over and wanted in (None, str(one.number))]
    if not results:
        raise Refusal("Your side has no such battle to replay.")
    stand_ins, turns = StandIns(), turns_of(results[-1].number)
    frames = [stand_ins.applied_to(side_scene(turn)) for turn in turns]
    for scene, turn in zip(frames, turns, strict=True):
        scene.title, scene.rings = turn_title(turn.board).capitalize(), None
    xs, ys = zip(*(marker.at for scene in frames for marker in scene.markers), strict=True)
    others = panels.battles_to_replay(picture)
    buttons = controls(picture, [menu("Replay another battle…", others)] if others[1:] else None)
    if not has_the_map:
        buttons.actions = ["warreplay"]
    return Message(
        lines(reports.battle(picture, results[-1]), "", "The replay shows only what your side saw.", stand_ins.key),
        f"{esc(results[-1].name)} · replay",
        controls=buttons,
        filename="replay.gif",
        file=draw_replay(([scene] for scene in frames), (min(xs), min(ys), max(xs), max(ys))),
    )
