"""The truth about a finished battle, for everyone."""

import logging
from collections.abc import Iterator, Sequence

from bot.formats import reveal as record
from bot.formats.scenarios import write_scenario
from bot.formats.zips import unpack
from bot.game.battle import Battle
from bot.game.events import Reveal
from bot.game.referee.scenarios import as_scenario
from bot.game.table import BATTLE
from bot.logs import report_error
from bot.render.maps.replay import draw_replay
from bot.render.maps.scene import Scene
from bot.render.maps.viewport import Extent
from bot.render.message import Message, heading, lines
from bot.render.player.scenes import side_scene
from bot.render.referee.truth import truth_scene
from bot.rules.space import Placed
from bot.text import bold, name_list

log = logging.getLogger(__name__)
MOST_FRAMES = 40


def replay_turns(last_turn: int) -> list[int]:
    """The earlier turns that the replay shows: all, or an even spread."""
    return sorted({1 + (last_turn - 1) * frame // (MOST_FRAMES - 1) for frame in range(MOST_FRAMES)} - {last_turn})


def _states(event: Reveal) -> Iterator[Battle]:
    yield from (BATTLE.validate_json(unpack(turn.data)) for turn in event.turns)
    yield event.battle


def _panels(battle: Battle, sides: Sequence[str]) -> list[Scene]:
    scenes = [truth_scene(battle), *(side_scene(battle.picture(side)) for side in sides)]
    for scene, name in zip(scenes, ["Truth", *sides], strict=True):
        scene.title, scene.rings = f"{name} · turn {battle.board.turn}", None
    return scenes


def _extent(event: Reveal) -> Extent:
    xs, ys = list[float](), list[float]()
    for battle in _states(event):
        places: list[Placed] = [
            *battle.ships,
            *(contact for force in battle.forces.values() for contact in force.contacts.values()),
        ]
        xs += [place.x for place in places]
        ys += [place.y for place in places]
    return min(xs, default=0), min(ys, default=0), max(xs, default=0), max(ys, default=0)


def reveal(event: Reveal) -> list[Message]:
    battle, board = event.battle, event.battle.board
    fates = [
        f"{bold(force.side)}: {name_list(ship.name for ship in force.afloat) or 'no survivors'}"
        + (f"; lost {name_list(lost)}" if (lost := [ship.name for ship in force.ships if ship.destroyed]) else "")
        for force in battle.forces.values()
    ]
    replay = Message(lines(fates), heading(board, "the truth"))
    try:
        frames = (_panels(state, board.sides) for state in _states(event))
        replay.file, replay.filename = draw_replay(frames, _extent(event)), "replay.gif"
        replay.text += "\n\nThe replay shows the truth beside what each side believed."
    except Exception as error:
        replay.text += f"\n\nI could not draw the replay (reference `{report_error(log, 'a replay', error)}`)."

    header = record.Header(
        battle=board.name, rules=board.rules, turns=board.turn, seed=battle.seed, seed_hash=board.seed_hash
    )
    parts = list(record.write(header, event.rolls, event.commands, write_scenario(as_scenario(battle))))
    text = lines(
        f"Seed: `{battle.seed}`",
        f"Its SHA-256, published at the start: `{board.seed_hash}`",
        "The file has every roll and command. `bogey verify` recomputes each die in it.",
    )
    names = [f"reveal-{index + 1}.zip" for index in range(len(parts))] if len(parts) > 1 else ["reveal.zip"]
    title = heading(board, "the dice")
    return [
        replay,
        *(Message(text, title, filename=name, file=part) for name, part in zip(names, parts, strict=True)),
    ]
