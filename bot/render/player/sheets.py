"""A ship's sheet in words."""

from collections import Counter
from collections.abc import Iterable

from bot.model.design import System
from bot.model.ship import Ship
from bot.rules.combat.damage import crew_boxes, parties
from bot.text import counted, name_list

_MOST_NAMED = 200


def wear(ship: Ship) -> str:
    """One short line, or nothing if the ship is unhurt or has no hull."""
    design, condition = ship.design, ship.condition
    if not design.hull:
        return ""
    lost = len(_lost(ship))
    harm = {
        f"armour {sum(ship.armour_left)}/{sum(design.armour)}": any(condition.armour_lost),
        f"thrust {ship.usable_thrust}/{design.thrust}": ship.usable_thrust < design.thrust,
        "sensors damaged": condition.systems.get("sensors") == "damaged",
        f"{counted(lost, 'system')} lost": lost,
    }
    parts = [words for words, holds in harm.items() if holds]
    return " · ".join([f"hull {ship.hull_left}/{design.hull}", *parts]) if parts or condition.hull_lost else ""


def sheet_lines(ship: Ship) -> list[str]:
    """Markdown, or nothing if the ship has no hull."""
    design = ship.design
    if not design.hull:
        return []
    layers = [f"{left}/{boxes}" for left, boxes in zip(ship.armour_left, design.armour, strict=False) if boxes]
    stores = [one for one in design.mounts if one.kind in ("magazine", "hangar") and ship.works(one.id)]
    damaged = [f"drive (thrust {ship.usable_thrust} of {design.thrust})"] * (0 < ship.usable_thrust < design.thrust)
    damaged += ["sensors (now basic)"] * (ship.condition.systems.get("sensors") == "damaged")
    facts = {
        "Hull": f"{ship.hull_left}/{design.hull}, in rows of {'/'.join(map(str, design.rows))}",
        "Armour, outermost first" if len(layers) > 1 else "Armour": ", ".join(reversed(layers)),
        "Damage control parties": f"{parties(ship)}/{len(crew_boxes(design))}",
        "Fire controls": f"{len(ship.working('fire_control'))}/{design.fire_controls}",
        "Weapons": _tally(one.text for one in design.mounts) or "none",
        "Aboard": _tally(f"{one.text} with {_stock(ship, one)}" for one in stores),
        "Lost": name_list(_lost(ship), _MOST_NAMED),
        "Damaged": ", ".join(damaged),
        "Spent": name_list((one.id for one in design.mounts if _is_spent(ship, one)), _MOST_NAMED),
    }
    return [f"{label}: {fact}" for label, fact in facts.items() if fact]


def _lost(ship: Ship) -> list[str]:
    return [*(one.id for one in ship.design.systems if not ship.works(one.id)), *ship.condition.equipment]


def _is_spent(ship: Ship, system: System) -> bool:
    return system.type.one_shot and ship.works(system.id) and not ship.left_in(system)


def _stock(ship: Ship, system: System) -> str:
    left = ship.left_in(system)
    return counted(left, "salvo") if system.kind == "magazine" else f"{left} craft"


def _tally(names: Iterable[str]) -> str:
    return "; ".join(name if count == 1 else f"{count}× {name}" for name, count in Counter(names).items())
