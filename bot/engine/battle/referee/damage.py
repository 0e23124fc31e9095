"""The damage that a referee enters, repairs or takes back."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import closest, fold, tidy
from bot.engine.battle.closing import Closing
from bot.engine.battle.combat.damage import apply_hits
from bot.engine.battle.contacts import witness_fate
from bot.engine.battle.reporting import Reporter, tell_side
from bot.engine.battle.sensors.pool import nets
from bot.engine.battle.table import Table
from bot.engine.battle.turn import judge_again, judge_now
from bot.model.actions.ships import DamageShip, DestroyShip, RepairShip
from bot.model.battle import Battle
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

BY_THE_REFEREE = 10  # added to the rows already lost, it stands for the phase in the key of a threshold's die


class Ruled(NamedTuple):
    ship: Ship
    was: Ship
    notes: Sequence[Note] = ()  # what came of damage in points
    witnesses: Sequence[str] = ()  # the names of the sides that saw it die
    battle: Battle | None = None
    turn: int = 0  # on which the ruling was made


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


def enter(ship: Ship, action: DamageShip, battle: Battle | None = None) -> list[Note]:
    """All but `points`, in a battle or in the reserve. What is disabled stays so until it is repaired."""
    rows_lost, thrust, disabled = action.rows_lost, action.thrust, action.disabled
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
        return [ShipsChanged("damaged", [ship])]
    return [ShipsChanged("corrected", [ship])] if (rows_lost, ship.usable_thrust) != (rows, had_thrust) else []


def damage(table: Table, action: DamageShip) -> Ruled:
    battle = table.battle
    ship = battle.by_id()[action.ship]
    if notes := enter(ship, action, battle):
        tell_side(table, ship.side, *notes)
    was = ship.out_of_battle()
    if action.points is None:
        return Ruled(ship, was)
    if battle.board.status != "running" or not (ship.design.hull or ship.flight):
        raise Illegal("points_need_a_sheet", ship=ship.name)
    close, reporter = Closing(battle), Reporter(battle)
    close.hits[ship.id] = [Hit(action.points)]
    apply_hits(close, BY_THE_REFEREE + ship.condition.rows_lost)
    table.recorder.keep_rolls(battle, close.rolls)
    notes = close.notes[ship.side]
    tell_side(table, ship.side, *([] if ship.destroyed else [ShipsChanged("damaged", [ship])]), *notes)
    reporter.post_updates(table)
    judge_again(table)
    return Ruled(ship, was, notes, battle=battle, turn=battle.board.turn)


def repair(table: Table, action: RepairShip) -> Ruled:
    battle = table.battle
    ship = battle.by_id()[action.ship]
    was, notes = ship.out_of_battle(), restore(ship, action, battle)
    if was.destroyed:
        nets.take_back_loss(battle.forces[ship.side], ship)
        judge_now(table)
        _show_fate(table, ship)
    if notes:
        tell_side(table, ship.side, *notes)
    return Ruled(ship, was)


def restore(ship: Ship, action: RepairShip, battle: Battle | None = None) -> list[Note]:
    """Everything, unless an option narrows it. A destroyed ship comes back as it was, apart from those options."""
    was, revived, notes = ship.out_of_battle(), ship.destroyed, list[Note]()
    still_lost, systems = action.still_lost, action.systems
    if revived:
        ship.condition.destroyed = False
        if ship.condition.hull_lost and not ship.hull_left:
            ship.set_hull_lost(ship.condition.hull_lost - 1)
    if not still_lost and systems is None and not revived:
        flying = battle and any(own.flight and own.flight.carrier == ship.id for own in battle.ships)
        ship.condition = Condition(spent=craft_lost(ship) if flying else {})
        if ship.flight and ship.flight.craft < CRAFT:
            ship.flight.craft = CRAFT
            notes.append(ShipsChanged("changed", [ship]))
    for system in _system_names(ship, systems or ""):
        _repair_system(ship, system)
    if still_lost:
        _update(ship, still_lost)
        if not ship.hull_left and battle and battle.board.rolled:
            raise Illegal("no_hull_left", ship=ship.name)
    if ship.condition != was.condition:
        worse = ship.condition.rows_lost > was.condition.rows_lost
        notes.append(ShipsChanged("revived" if revived else "corrected" if worse else "repaired", [ship]))
    return notes


def _repair_system(ship: Ship, name: str) -> None:
    condition, before = ship.condition, deepcopy(ship.condition)
    for system in ship.systems_named(name):
        condition.systems.pop(system.id, None)
        condition.spent.pop(system.id, None)
    condition.equipment = [other for other in condition.equipment if fold(other) != fold(name)]
    if name == "drive":
        condition.thrust_left = None
    elif condition == before:
        raise Illegal("not_disabled", system=name, ship=ship)


def wreck(ship: Ship) -> Note:
    """It keeps its orders until the turn closes, in case the referee takes this back."""
    if ship.destroyed:
        raise Illegal("destroyed_already", ship=ship.name)
    ship.condition.destroyed = True
    return ShipsChanged("destroyed", [ship])


def destroy(table: Table, action: DestroyShip) -> Ruled:
    battle = table.battle
    ship = battle.by_id()[action.ship]
    was, force = ship.out_of_battle(), battle.forces[ship.side]
    news = wreck(ship), *nets.lose(force, ship), *shortfalls(force, next_points(battle.board, force))
    tell_side(table, ship.side, *news)
    witnesses = _show_fate(table, ship)
    judge_again(table)
    return Ruled(ship, was, (), battle.board.names_of(witnesses), battle, battle.board.turn)


def _show_fate(table: Table, ship: Ship) -> list[str]:
    """The sides that see a ship destroyed, or brought back."""
    battle, reporter = table.battle, Reporter(table.battle)
    for enemy in battle.enemies_of(ship.side):
        witness_fate(battle, enemy.side, ship.id, gone=ship.destroyed)
    return reporter.post_updates(table)
