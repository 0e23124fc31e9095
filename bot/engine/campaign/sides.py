"""Renaming and removing a side, wherever its name is held."""

from collections.abc import Iterable
from typing import TypeVar

from bot.basics.errors import Illegal
from bot.engine.battle.referee.objectives import ships_named
from bot.engine.campaign import placing
from bot.engine.campaign.world import World
from bot.engine.events import SideRenamed
from bot.model.battle import Adjustment, Battle
from bot.model.board import Objective, Zone
from bot.model.campaign import Side
from bot.model.events import Announcement
from bot.model.force import Force
from bot.model.ship import Ship

Value = TypeVar("Value")


def rename(world: World, typed: str, name: str) -> str:
    """Returns its old name. The world must hold every battle, those that have ended too."""
    campaign = world.campaign
    side = campaign.side(typed)
    if name == side.name or campaign.find_side(name) not in (None, side):
        raise Illegal("side_name_taken", name=name)
    if battle := next((b for b in world.unfinished if side.name in b.board.sides), None):
        raise Illegal("rename_in_battle", side=side.name, battle=battle.board.name, turn=battle.board.turn)
    old, side.name = side.name, name
    placing.keep_prefix(world, old)
    for ship in world.reserve(old).ships:
        ship.side = name
    _everywhere(world, old, name)
    world.emit(Announcement(f"{old} is now called {name}."))
    return old


def remove(world: World, typed: str) -> Side:
    """With all its ships, zones and objectives. The world must hold every battle."""
    side = world.campaign.side(typed)
    for battle in world.battles.values():
        if side.name in battle.board.sides:
            raise Illegal("side_has_fought", side=side.name, battle=battle.board.name)
        if battle.board.status != "ended" and battle.board.entrants == [side.name]:
            raise Illegal("only_entrant", side=side.name, battle=battle.board.name)
        theirs = {zone.name for zone in battle.board.zones if zone.side == side.name}
        for objective in battle.board.objectives if battle.board.status != "ended" else ():
            if objective.side != side.name and objective.zone in theirs:
                raise Illegal("zone_is_an_objective", zone=objective.zone)
    world.campaign.sides.remove(side)
    _everywhere(world, side.name, None)
    world.emit(Announcement(f"{side.name} is no longer a side."))
    return side


def catch_up(earlier: Battle, present: Battle) -> Battle:
    """Gives a stored turn the names that the sides have now."""
    for old, new in present.board.renames[len(earlier.board.renames) :]:
        _in_battle(earlier, old, new)
    earlier.board.renames = present.board.renames
    return earlier


def _everywhere(world: World, old: str, new: str | None) -> None:
    world.emit(SideRenamed(old, new))
    world.reserves, world.captains = _keys(world.reserves, old, new), _keys(world.captains, old, new)
    if proposal := world.campaign.proposal:
        proposal.awaited = _names(proposal.awaited, old, new)
    for entry in world.campaign.battles:
        entry.last_ready = _keys(entry.last_ready, old, new)
        entry.placed = [name for name in (_qualified(name, old, new) for name in entry.placed) if name]
    for battle in world.battles.values():
        _in_battle(battle, old, new)
        battle.board.renames += [(old, new)] if battle.board.turn else []


def _keys(table: dict[str, Value], old: str, new: str | None) -> dict[str, Value]:
    return {name: value for key, value in table.items() if (name := new if key == old else key)}


def _names(names: Iterable[str], old: str, new: str | None) -> list[str]:
    return list(_keys(dict.fromkeys(names), old, new))


def _qualified(name: str, old: str, new: str | None) -> str | None:
    """A ship's name, which may have its side before it."""
    side, slash, ship = name.partition("/")
    return (new and f"{new}/{ship}") if slash and side == old else name


def _in_battle(battle: Battle, old: str, new: str | None) -> None:
    board = battle.board
    for sides in (board.sides, board.ready, board.out, board.computers, board.conceded, board.entrants):
        sides[:] = _names(sides, old, new)
    if new is None:
        _drop(battle, old)
    # In the order of `Battle.force`.
    battle.forces = dict(sorted(_keys(battle.forces, old, new).items()))
    battle.tracks = dict(sorted(_keys(battle.tracks, old, new).items()))
    battle.damage_by = {ship: _keys(done, old, new) for ship, done in battle.damage_by.items()}
    if new is None:
        return
    ships = (*battle.ships, *battle.departed.values(), *battle.withdrawn.values(), *battle.reinforcements)
    holders: list[Ship | Force | Zone | Objective | Adjustment] = [*ships, *battle.forces.values(), *board.zones]
    holders += [*board.objectives, *battle.adjustments]
    for held in holders:
        if held.side == old:
            held.side = new
    for objective in board.objectives:
        objective.ship = objective.ship and _qualified(objective.ship, old, new)
    for contact in (contact for force in battle.forces.values() for contact in force.contacts.values()):
        if contact.facts.get("side") == old:
            contact.facts["side"] = new
    if outcome := board.outcome:
        outcome.winner = new if outcome.winner == old else outcome.winner
        outcome.scores = _keys(outcome.scores, old, new)


def _drop(battle: Battle, side: str) -> None:
    board = battle.board
    board.zones = [zone for zone in board.zones if zone.side != side]
    battle.adjustments = [one for one in battle.adjustments if one.side != side]

    def outlives_it(one: Objective) -> bool:
        owners = {ship.side for ship in ships_named(battle, one)} or {(one.ship or "").rpartition("/")[0]}
        return one.side != side and owners != {side}

    kept = [index for index, one in enumerate(board.objectives) if outlives_it(one)]
    battle.met = {kept.index(index): turn for index, turn in battle.met.items() if index in kept}
    board.objectives = [board.objectives[index] for index in kept]
