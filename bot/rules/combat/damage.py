"""Armour, thresholds and damage control."""

import math
from collections.abc import Iterable, Sequence

from bot.model.design import Design, System
from bot.model.ship import Ship
from bot.rules.combat.attacks import Hit
from bot.rules.combat.means import mean_damage

MOST_ON_A_JOB = 3
MASS_FOR_A_PARTY, MASS_FOR_A_CIVILIAN_PARTY = 20, 50
_ORDER = {"piercing": 0, "semi_piercing": 1, "ordinary": 2}


def through_armour(armour: Sequence[int], hits: Iterable[Hit]) -> tuple[list[int], int]:
    """What is left of each layer after one phase's hits, innermost first as in `armour`, and the hull's damage."""
    layers = [index for index in reversed(range(len(armour))) if armour[index]]  # outermost first
    left, hull = list(armour), 0

    def land(damage: int, depth: int) -> int:
        """What a layer cannot take spills inward. Returns what reaches the hull."""
        for index in layers[depth:]:
            taken = min(damage, left[index])
            left[index], damage = left[index] - taken, damage - taken
        return damage

    for damage, kind, depth in sorted(hits, key=lambda hit: (_ORDER[hit.kind], -hit.damage, hit.depth)):
        if kind == "piercing":
            for index in [index for index in layers if left[index]][:damage]:
                left[index], damage = left[index] - 1, damage - 1
            hull += damage
        elif kind == "semi_piercing":
            hull += land(damage - damage // 2, depth) + land(damage // 2, depth + 1)
        else:
            hull += land(damage, depth)
    return left, hull


def threshold(rows_before: int, rows_now: int) -> int | None:
    """The number on which a system is lost, if a row has been finished."""
    return max(2, 7 - rows_now - (rows_now - rows_before - 1)) if rows_now > rows_before else None


def checked_systems(ship: Ship) -> list[System]:
    """Those that a threshold can take."""

    def at_risk(system: System) -> bool:
        if system.kind == "sensors":
            return ship.sensors != "basic"
        return system.kind != "shroud" and not (system.type.one_shot and not ship.left_in(system))

    return [system for system in ship.design.systems if ship.works(system.id) and at_risk(system)]


def crew_boxes(design: Design) -> list[int]:
    """The hull boxes with each of which a damage control party is lost."""
    hull = design.hull or 1
    parties = math.ceil(design.mass / (MASS_FOR_A_CIVILIAN_PARTY if design.civilian else MASS_FOR_A_PARTY))
    step = math.ceil(hull / max(1, parties))
    return [min(hull, step * (party + 1)) for party in range(parties)]


def parties(ship: Ship) -> int:
    return sum(box > ship.condition.hull_lost for box in crew_boxes(ship.design))


def is_repairable(ship: Ship, system: System) -> bool:
    """A rack's missiles are lost with it, so there is nothing to repair."""
    return system.id in ship.condition.systems and not (system.type.one_shot and system.id in ship.condition.spent)


def is_repaired(parties: int, face: int) -> bool:
    return face <= parties


def jobs(ship: Ship) -> list[tuple[System, int]]:
    """What damage control works on this turn, with the parties on each."""
    broken = [system for system in ship.design.systems if is_repairable(ship, system)]
    first_control = (
        None if ship.working("fire_control") else next((s for s in broken if s.kind == "fire_control"), None)
    )

    def urgency(system: System) -> tuple[bool, int, float]:
        rank = {"drive": 0, "screens": 2, "sensors": 3, "weapon": 4}.get(system.kind, 5)
        weight = mean_damage(system.type, 0, 0)
        return system.id != ship.orders.repair_first, 1 if system is first_control else rank, -weight

    free = parties(ship)
    shares = (min(MOST_ON_A_JOB, left) for left in range(free, 0, -MOST_ON_A_JOB))
    return list(zip(sorted(broken, key=urgency), shares, strict=False))
