"""The mass and the price of each part of a design, and their totals."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bot.model.design import Design
from bot.model.weapon_text import Mount, read_mount
from bot.rules.shipbuilding import table


class Part(NamedTuple):
    """A line of a design's breakdown. The mass and the points are those of all `number` together."""

    name: str
    mass: float
    points: int
    number: int = 1


def price(design: Design) -> int:
    return sum(part.points for part in parts(design))


def mass_used(design: Design) -> float:
    return sum(part.mass for part in parts(design))


def parts(design: Design) -> list[Part]:
    """An illegal design is priced as nearly as the table allows, and a weapon that is not sold is left out."""
    weapons = [part for entry in design.weapons if (part := weapon_part(read_mount(entry), design))]
    found = [part for part in (*_structure(design), *_fittings(design), *weapons) if part.number]
    if design.crack_crew:
        rest = sum(part.points for part in found)
        found.append(Part("crack crew", 0, math.ceil(rest * table.CRACK_CREW_PERCENT / 100)))
    return found


def weapon_part(mount: Mount, design: Design) -> Part | None:
    """An entry of the design's `weapons`, or None if it is not sold."""
    name = mount.type.name
    if name in table.FIXED:
        return _fixed(name, mount.number)
    if name in table.SHARES:
        return _share(name, design, mount.number)
    if mount.type.system == "magazine":
        is_extended = any(system.type.name == "salvo-launcher-er" for system in design.mounts)
        mass: float = mount.type.rating * (table.EXTENDED_SALVO_MASS if is_extended else table.SALVO_MASS)
        return _by_mass(name, mass, table.SALVO_POINTS_PER_MASS, mount.number)
    if row := table.MOUNTINGS.get(name):
        broadside = row.broadside_mass if mount.arcs in table.BROADSIDES else None
        return _by_mass(mount.text, broadside or row.mass_with(len(mount.arcs)), row.points_per_mass, mount.number)
    return None


def _structure(design: Design) -> Iterator[Part]:
    yield Part(f"mass {design.mass}", 0, design.mass)
    hull, layers = design.hull or 0, [boxes for boxes in design.armour if boxes]
    rows = min(table.HULL_BOX_POINTS, key=lambda sold: abs(sold - design.hull_rows))
    yield Part("hull box", hull, _rounded(hull * table.HULL_BOX_POINTS[rows]), hull)
    for layer, boxes in enumerate(layers, start=1):
        name = f"armour, layer {layer}" if len(layers) > 1 else "armour"
        yield Part(name, boxes, boxes * layer * table.ARMOUR_BOX_POINTS, boxes)
    if design.stealth:
        per_box = table.STEALTH_BOX_POINTS[min(design.stealth, max(table.STEALTH_BOX_POINTS))]
        yield Part(f"stealth {design.stealth}", 0, per_box * (hull + sum(layers)))
    if design.streamlining != "none":
        yield _share(f"{design.streamlining} streamlining", design)


def _fittings(design: Design) -> Iterator[Part]:
    if design.thrust:
        drive = "advanced drive" if design.advanced_drive else "drive"
        yield _share(drive, design, shares=design.thrust)._replace(name=f"{drive} {design.thrust}")
    if design.ftl:
        yield _share("FTL drive", design)
    yield _share("screen", design, design.screens)
    yield _fixed("fire control", design.fire_controls)
    if design.sensors not in ("none", "basic"):
        yield _fixed(f"{design.sensors} sensors")
    if design.ecm != "none":
        yield _fixed(f"{design.ecm} ECM")
    if design.cloak:
        yield Part("cloak", table.CLOAK_MASS, _percent_of(design.mass, table.CLOAK_PERCENT))
    if design.apparent_mass is not None:
        yield _fixed("small weasel" if design.apparent_mass <= table.SMALL_WEASEL else "large weasel")


def _fixed(name: str, number: int = 1) -> Part:
    row = table.FIXED[name]
    return Part(name, number * row.mass, number * row.points, number)


def _share(name: str, design: Design, number: int = 1, shares: int = 1) -> Part:
    row = table.SHARES[name]
    mass = max(row.least_mass, _percent_of(design.mass, shares * row.percent))
    return _by_mass(name, mass, row.points_per_mass, number)


def _by_mass(name: str, mass: float, points_per_mass: int, number: int) -> Part:
    return Part(name, number * mass, number * _rounded(mass * points_per_mass), number)


def _percent_of(mass: int, percent: int) -> int:
    return _rounded(mass * percent / 100)


def _rounded(value: float) -> int:
    """Halves go up, as in the book. Python's `round` would take them to the even number."""
    return math.floor(value + 0.5)
