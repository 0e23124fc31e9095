"""The damage that a referee enters, mends or takes back."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import closest, fold, tidy
from bot.engine.battle.closing import Closing
from bot.engine.battle.combat.damage import apply_hits
from bot.engine.battle.contacts import witness_fate
from bot.engine.battle.reporting import Reporter, tell_side
from bot.engine.battle.sensors.pool import nets
from bot.engine.battle.turn import judge_again
from bot.engine.battle.verdict import judge
from bot.engine.campaign.lookup import find_ship
from bot.engine.campaign.world import World
from bot.engine.events import Rolled
from bot.model.battle import Battle
from bot.model.campaign import Seat
from bot.model.design import SYSTEM_KINDS, kind_named
from bot.model.events import Note, ShipsChanged
from bot.model.ship import Ship
from bot.model.ship_parts import Condition
from bot.model.weapons import CRAFT
from bot.picture.fleet import hull_fault
from bot.picture.nets import next_points
from bot.picture.pools import shortfalls
from bot.rules.combat.attacks import Hit
from bot.rules.refit import craft_lost

BY_THE_REFEREE = 10  # stands for the phase in the key of a threshold's die, with the rows lost before it


def _update(ship: Ship, fields: Mapping[str, Any]) -> None:
    ship.update(fields)
    if fault := hull_fault(ship):
        raise Illegal("about_ship", ship=ship.name, why=fault)


def _system_names(ship: Ship, text: str) -> list[str]:
    """A list of what a ship has, or of anything else. What looks like a slip for a known system is refused."""
    listed = {fold(name): name for name in ship.design.equipment}
    parts = [text] if fold(text) in listed else text.replace(",", ";").split(";")
    names = []
    for part in (tidy(part) for part in parts if fold(part) not in ("", "none")):
        known = kind_named(part) or listed.get(fold(part)) or (part if ship.systems_named(part) else None)
        if not known and len(part.split()) == 1 and (meant := closest(part, SYSTEM_KINDS)):
            raise Illegal("no_such_system", typed=part, ship=ship.name, meant=meant)
        names.append(known or part)
    return names


def by_points(world: World, name: str, points: int) -> list[Note]:
    """Through its armour, with its thresholds. Returns what came of it."""
    ship, battle = find_ship(world, name)
    if ship.destroyed:
        raise Illegal("wreck_needs_repair", ship=ship.name)
    if battle is None or battle.board.status != "running" or not (ship.design.hull or ship.flight):
        raise Illegal("points_need_a_sheet", ship=ship.name)
    close, reporter = Closing(battle), Reporter(battle)
    close.hits[ship.id] = [Hit(points)]
    apply_hits(close, BY_THE_REFEREE + ship.condition.rows_lost)
    world.emit(Rolled(battle, close.rolls))
    notes = [*([] if ship.destroyed else [ShipsChanged("damaged", [ship])]), *close.notes[ship.side]]
    tell_side(world, battle, ship.side, *notes)
    reporter.post_updates(world)
    judge_again(world, battle)
    return close.notes[ship.side]


def enter(world: World, name: str, rows_lost: int | None, thrust: int | None, disabled: str | None) -> Ship:
    """`rows_lost` is the total so far. What is disabled stays so until it is repaired."""
    ship, battle = find_ship(world, name)
    if ship.destroyed:
        raise Illegal("wreck_needs_repair", ship=ship.name)
    if thrust is not None and not 0 <= thrust <= ship.design.thrust:
        raise Illegal("thrust_left_too_high", thrust=ship.design.thrust)
    rows, had_thrust, out = ship.condition.rows_lost, ship.usable_thrust, ship.disabled
    rows_lost = rows if rows_lost is None else rows_lost
    if battle and battle.board.rolled and ship.design.hull and sum(ship.design.rows[:rows_lost]) == ship.design.hull:
        raise Illegal("no_hull_left", ship=ship.name)
    ship.disable(_system_names(ship, disabled or ""))
    if sum(map(len, ship.disabled)) > limits.SYSTEMS_TEXT or max(map(len, ship.disabled), default=0) > 100:
        raise Illegal("too_much_disabled")
    if thrust is None and "drive" in ship.disabled and "drive" not in out:
        thrust = 0
    _update(ship, {"rows_lost": rows_lost} | ({} if thrust is None else {"thrust_left": thrust}))
    if rows_lost > rows or ship.usable_thrust < had_thrust or ship.disabled != out:
        tell_side(world, battle, ship.side, ShipsChanged("damaged", [ship]))
    elif (rows_lost, ship.usable_thrust) != (rows, had_thrust):
        tell_side(world, battle, ship.side, ShipsChanged("corrected", [ship]))
    return ship


def repair(world: World, name: str, still_lost: Mapping[str, Any], systems: str | None) -> Ship:
    """Everything, unless an option narrows it. A destroyed ship comes back as it was, but for what the options mend."""
    ship, battle = find_ship(world, name)
    was, revived = ship.out_of_battle(), ship.destroyed
    if revived:
        world.fleet(Seat(ship.side)).require_room(1)
        ship.condition.destroyed = False
        if ship.condition.hull_lost and not ship.hull_left:
            ship.set_hull_lost(ship.condition.hull_lost - 1)
        if battle:
            nets.take_back_loss(battle.forces[ship.side], ship)
            judge(battle)
            _show_fate(world, battle, ship)
    if not still_lost and systems is None and not revived:
        flying = battle and any(own.flight and own.flight.carrier == ship.id for own in battle.ships)
        ship.condition = Condition(spent=craft_lost(ship) if flying else {})
        if ship.flight and ship.flight.craft < CRAFT:
            ship.flight.craft = CRAFT
            tell_side(world, battle, ship.side, ShipsChanged("changed", [ship]))
    for system in _system_names(ship, systems or ""):
        _mend(ship, system)
    if still_lost:
        _update(ship, still_lost)
        if not ship.hull_left and battle and battle.board.rolled:
            raise Illegal("no_hull_left", ship=ship.name)
    if ship.condition != was.condition:
        worse = ship.condition.rows_lost > was.condition.rows_lost
        news = ShipsChanged("revived" if revived else "corrected" if worse else "repaired", [ship])
        tell_side(world, battle, ship.side, news)
    return ship


def _mend(ship: Ship, name: str) -> None:
    condition, before = ship.condition, deepcopy(ship.condition)
    for system in ship.systems_named(name):
        condition.systems.pop(system.id, None)
        condition.spent.pop(system.id, None)
    condition.equipment = [other for other in condition.equipment if fold(other) != fold(name)]
    if name == "drive":
        condition.thrust_left = None
    elif condition == before:
        raise Illegal("not_disabled", system=name, ship=ship)


def destroy(world: World, name: str) -> tuple[Ship, Sequence[str], bool]:
    """The ship, the sides that saw it die, and whether that opened a turn. Until then it keeps its orders."""
    ship, battle = find_ship(world, name)
    if ship.destroyed:
        raise Illegal("destroyed_already", ship=ship.name)
    ship.condition.destroyed, news = True, ShipsChanged("destroyed", [ship])
    if battle is None:
        tell_side(world, None, ship.side, news)
        return ship, [], False
    force = battle.forces[ship.side]
    tell_side(world, battle, ship.side, news, *nets.lose(force, ship), *shortfalls(force, next_points(force)))
    witnesses, turn = _show_fate(world, battle, ship), battle.board.turn
    judge_again(world, battle)
    return ship, witnesses, battle.board.turn > turn


def _show_fate(world: World, battle: Battle, ship: Ship) -> list[str]:
    """The sides that see a ship destroyed, or brought back."""
    reporter = Reporter(battle)
    for enemy in battle.enemies_of(ship.side):
        witness_fate(battle, enemy.side, ship.id, gone=ship.destroyed)
    return reporter.post_updates(world)
