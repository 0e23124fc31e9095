"""The truth about a finished battle, for everyone."""

import logging
from collections.abc import Iterator, Sequence

from bot.basics.logs import report_error
from bot.basics.text import bold, counted, esc, name_list
from bot.engine.battle.table import picture_of
from bot.formats import reveal as record
from bot.formats.reveal import Past
from bot.formats.rolls import read_fight
from bot.model.battle import Battle
from bot.model.campaign import Campaign
from bot.model.design import Design
from bot.model.settings import RuleSet
from bot.model.ship import Ship
from bot.picture.deployment import worth
from bot.render.maps.replay import draw_replay
from bot.render.maps.scene import Scene
from bot.render.maps.stand_ins import StandIns
from bot.render.maps.viewport import Extent
from bot.render.message import Message, heading, lines, turn_title
from bot.render.player.games import what_next
from bot.render.player.results import result
from bot.render.player.scenes import side_scene
from bot.render.referee.account import account
from bot.render.referee.truth import truth_scene
from bot.rules.space import Placed

log = logging.getLogger(__name__)
MOST_FRAMES = 40


def _panels(battle: Battle, sides: Sequence[str]) -> list[Scene]:
    scenes = [truth_scene(battle), *(side_scene(picture_of(battle, side)) for side in sides)]
    for scene, name in zip(scenes, ["Truth", *battle.board.names_of(sides)], strict=True):
        scene.title, scene.rings = f"{name} · {turn_title(battle.board)}", None
    return scenes


def _fate(battle: Battle, ship: Ship) -> str:
    if ship.destroyed:
        return "lost"
    if battle.withdrawn.get(ship.id) is ship:
        return "withdrew"
    state = ship.condition
    return "damaged" if any([state.hull_lost, state.rows_lost, state.systems, *state.armour_lost]) else "intact"


def _fleet(battle: Battle, side: str) -> list[Ship]:
    """All the ships that took part."""
    ships = battle.withdrawn | battle.forces[side].by_id()
    return [ship for ship in ships.values() if ship.side == side and ship.kind == "ship"]


def _fates(battle: Battle) -> Iterator[str]:
    for side in battle.forces:
        fleet = _fleet(battle, side)
        yield bold(battle.board.name_of(side)) + (", which conceded" if side in battle.board.conceded else "")
        for fate in ("intact", "damaged", "withdrew", "lost"):
            if names := [ship.name for ship in fleet if _fate(battle, ship) == fate]:
                yield f"- {fate}: {name_list(names, len(names))}"


def _design(design: Design, rules: RuleSet) -> str:
    parts = {
        f"mass {design.mass}": True,
        f"apparent mass {design.apparent_mass}": design.apparent_mass is not None,
        f"thrust {design.thrust}{' (advanced)' if design.advanced_drive else ''}": True,
        f"hull {design.hull} in {counted(design.hull_rows, 'row')}": design.hull,
        f"armour {'/'.join(map(str, design.armour))}": design.armour,
        f"screens {design.screens}": design.screens,
        "crack crew": design.crack_crew,
        "civilian": design.civilian,
        f"tech level {design.tech_level}": rules == "pool",
        f"pool {design.complexity if design.pool is None else design.pool}": rules == "pool",
    }
    listed = [design.ship_class, *(text for text, shown in parts.items() if shown), *design.listed]
    return f"**{counted(design.value, 'point')}**: {', '.join(map(esc, filter(None, listed)))}"


def _designs(battle: Battle) -> Message:
    """With no referee, no one has checked that a design is worth only its points."""
    text = []
    for side in battle.forces:
        fleet, alike = _fleet(battle, side), dict[str, list[str]]()
        for ship in fleet:
            alike.setdefault(_design(ship.design, battle.board.rules), []).append(ship.name)
        text.append(f"{bold(battle.board.name_of(side))}: {counted(worth(fleet), 'point')}")
        text += [f"- {name_list(names, len(names))}, {design}" for design, names in alike.items()]
    return Message(lines(text), heading(battle.board, "the designs"))


class _Bounds:
    """The space that a battle used. It is measured as the account is written, to save reading each turn again."""

    def __init__(self) -> None:
        self._xs, self._ys = list[float](), list[float]()

    def measured(self, battle: Battle) -> Battle:
        places: list[Placed] = [
            *battle.ships,
            *(contact for force in battle.forces.values() for contact in force.contacts.values()),
        ]
        if places:
            self._xs += [min(place.x for place in places), max(place.x for place in places)]
            self._ys += [min(place.y for place in places), max(place.y for place in places)]
        return battle

    @property
    def extent(self) -> Extent:
        xs, ys = self._xs or [0], self._ys or [0]
        return min(xs), min(ys), max(xs), max(ys)


def reveal(past: Past, campaign: Campaign) -> list[Message]:
    battle, board = past.battle, past.battle.board
    replay = Message(lines(result(board.outcome, board), _fates(battle)), heading(board, "the truth"))
    rows, bounds = (row for batch in past.rolls for row in read_fight(batch.data)), _Bounds()
    replay.text_files["report.md"] = account(map(bounds.measured, past.states(range(1, board.turn))), rows)
    spread = {1 + (board.turn - 1) * frame // (MOST_FRAMES - 1) for frame in range(MOST_FRAMES)}
    turns, stand_ins = sorted(spread - {board.turn}), StandIns()
    try:
        frames = (list(map(stand_ins.applied_to, _panels(state, board.sides))) for state in past.states(turns))
        replay.file, replay.filename = draw_replay(frames, bounds.extent), "replay.gif"
        replay.text = lines(replay.text, "", "The replay shows the truth above what each side believed.", stand_ins.key)
    except Exception as error:
        replay.text += f"\n\nI could not draw the replay (reference `{report_error(log, 'a replay', error)}`)."
    replay.text = lines(replay.text, "`report.md` tells the battle turn by turn.")
    designs = [] if campaign.policy.has_referee else [_designs(battle)]
    return [replay, *designs, *_dice(past), *([what_next(campaign.game, board)] if campaign.game else [])]


def _dice(past: Past) -> list[Message]:
    battle, board, lost_until = past.battle, past.battle.board, past.lost_until
    parts = list(record.write(past))
    holder = "The file has" if len(parts) == 1 else f"The {len(parts)} files have"
    check = "replays the battle, and checks each die" if past.can_be_replayed else "recomputes each die"
    text = lines(
        f"Seed: `{battle.seed}`",
        "The scenario set this seed, so anyone could have worked out the dice."
        if board.fixed_dice
        else f"Its SHA-256, published at the start: `{board.seed_hash}`",
        f"This battle was restored from an archive that left out its oldest history, so rolls up to turn {lost_until} "
        "may be missing. `bogey verify` recomputes the dice that are here, and fails for those that are not."
        if lost_until
        else f"{holder} every roll and command. `bogey verify` {check}.",
    )
    names = [f"reveal-{index + 1}.zip" for index in range(len(parts))] if len(parts) > 1 else ["reveal.zip"]
    title = heading(board, "the dice")
    return [Message(text, title, filename=name, file=part) for name, part in zip(names, parts, strict=True)]
