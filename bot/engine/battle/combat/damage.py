"""Hits, what they do to a ship, and damage control."""

from collections.abc import Sequence
from typing import Literal

from bot.engine.battle.closing import DAMAGE_PHASE, Closing, Throw
from bot.engine.battle.contacts import witness_fate
from bot.engine.battle.sensors import rules_of
from bot.engine.battle.sensors.pool import nets
from bot.model.design import System
from bot.model.fight import Attacked, Checked, EnemyFate, OwnFate, Repaired, Trace
from bot.model.ship import Ship
from bot.model.weapons import WeaponKind
from bot.rules.combat import damage as rules
from bot.rules.combat.attacks import Hit
from bot.rules.space import Placed, advance, bearing

_TRACE_LENGTH = 6  # MU


def take_hits(
    close: Closing,
    target: Ship,
    hits: Sequence[Hit],
    source: Ship,
    weapon: WeaponKind | Literal["fighters"],
    at: Placed,
) -> None:
    """Notes one attack, hit or miss, that came from `at`. Against a fighter group the damage is in craft."""
    close.hits.setdefault(target.id, []).extend(hits)
    total, contact = sum(hit.damage for hit in hits), close.contact_on(target.side, source)
    by: str | None = source.name
    if source.side != target.side:
        held = contact and contact.fresh and contact.result in rules_of(close.battle.board).TABLE.locks
        by = contact.label if contact and held else None
        tally = close.battle.damage_by.setdefault(target.id, {})
        tally[source.side] = tally.get(source.side, 0) + total
    clock, here = bearing(target, at), (target.x, target.y)
    close.tell(target.side, Attacked(target, weapon, clock, by, total))
    close.trace(target.side, Trace("incoming", here, advance(here, clock, _TRACE_LENGTH), target.id))


def apply_hits(close: Closing, phase: int) -> None:
    """All of a phase's hits at once, with their thresholds."""
    hits, close.hits = close.hits, {}
    for ship in [ship for ship in close.battle.ships if hits.get(ship.id)]:
        if ship.flight:
            lose_craft(close, ship, sum(hit.damage for hit in hits[ship.id]))
            continue
        rows, (armour, hull) = ship.condition.rows_lost, rules.through_armour(ship.armour_left, hits[ship.id])
        if armour != ship.armour_left:
            ship.condition.armour_lost = [full - left for full, left in zip(ship.design.armour, armour, strict=True)]
        ship.set_hull_lost(ship.condition.hull_lost + min(hull, ship.hull_left))
        if not ship.hull_left:
            destroy(close, ship)
        elif needs := rules.threshold(rows, ship.condition.rows_lost):
            _check_systems(close, ship, needs, phase)


def lose_craft(close: Closing, group: Ship, kills: int) -> int:
    """A group that is wiped out keeps its count, so that the referee can bring it back as it was."""
    assert group.flight is not None
    if kills >= group.flight.craft:
        destroy(close, group)
        return group.flight.craft
    group.flight.craft -= kills
    return kills


def destroy(close: Closing, ship: Ship) -> None:
    ship.condition.destroyed = True
    close.tell(ship.side, OwnFate(ship, "destroyed"), *nets.lose(close.battle.forces[ship.side], ship))
    show_fate(close, ship, "destroyed")


def show_fate(close: Closing, ship: Ship, fate: Literal["destroyed", "jumped"]) -> None:
    for enemy in close.battle.enemies_of(ship.side):
        if (contact := close.contact_on(enemy.side, ship)) and contact.is_firm:
            witness_fate(close.battle, enemy.side, ship.id, gone=True)
            close.tell(enemy.side, EnemyFate(contact, fate))
            if fate == "destroyed":
                close.trace(enemy.side, Trace("wreck", (contact.x, contact.y), (contact.x, contact.y)))


def _check_systems(close: Closing, ship: Ship, needs: int, phase: int) -> None:
    note = Checked(ship, needs, [])
    for system in rules.checked_systems(ship):
        throw = Throw(phase, "threshold", ship, system.id)
        face = next(close.faces(throw))
        if face >= needs:
            _knock_out(ship, system)
            (note.weakened if ship.works(system.id) else note.lost).append(system.id)
        working = f"{ship.condition.rows_lost} of {ship.design.hull_rows} rows lost"
        close.record(throw, [face], "lost" if face >= needs else "held", needs=needs, working=working)
    close.tell(ship.side, note)


def _knock_out(ship: Ship, system: System) -> None:
    states = ship.condition.systems
    by_halves = system.kind == "sensors" or (system.kind == "drive" and system.id not in states)
    if system.kind in ("magazine", "hangar") or (system.type.one_shot and system.type.kind == "missile"):
        ship.use_up(system, ship.left_in(system))
    states[system.id] = "damaged" if by_halves else "disabled"


def thresholds(close: Closing) -> None:
    apply_hits(close, DAMAGE_PHASE)


def damage_control(close: Closing) -> None:
    for ship in close.battle.ships:
        if ship.condition.systems and ship.design.hull and not ship.destroyed and (jobs := rules.jobs(ship)):
            note = Repaired(ship, [], [])
            for system, parties in jobs:
                (note.repaired if _work_on(close, ship, system, parties) else note.failed).append(system.id)
            close.tell(ship.side, note)


def _work_on(close: Closing, ship: Ship, system: System, parties: int) -> bool:
    throw, states = Throw(DAMAGE_PHASE, "repair", ship, system.id), ship.condition.systems
    face = next(close.faces(throw))
    repaired = rules.is_repaired(parties, face)
    close.record(throw, [face], "mended" if repaired else "failed", needs=parties, working="at most the parties")
    if not repaired:
        return False
    if system.kind == "drive":
        ship.condition.thrust_left = None
    if states.pop(system.id) == "disabled" and system.kind == "drive":
        states[system.id] = "damaged"
    elif ship.orders.repair_first == system.id:
        ship.orders.repair_first = None
    return True
