"""Every reason that a design could not be built, as data."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.model.design import Design
from bot.model.spec import Kind
from bot.model.weapon_text import Mount, in_order, read_mount
from bot.model.weapons import ARCS, WEAPONS
from bot.rules.shipbuilding import table
from bot.rules.shipbuilding.prices import mass_used, price, weapon_part

Reason = Literal[
    "not_a_ship",
    "too_light",
    "too_heavy",
    "over_mass",
    "low_hull",
    "too_few_rows",
    "too_many_rows",
    "too_much_stealth",
    "weasel_too_small",
    "not_rolled",
    "class_not_sold",
    "too_many_arcs",
    "split_arcs",
    "too_many_bolts",
]


class Fault(NamedTuple):
    reason: Reason
    has: float = 0  # the design's figure, where the rule is about a number
    limit: int = 0  # the nearest figure that the rule allows
    part: str = ""  # the entry of `weapons`, or the `kind`, that is at fault
    instead: str = ""  # an entry to write in place of `part`, if there is one like it
    mass_needed: int | None = None  # the least greater mass that fixes the fault, if one does

    @property
    def by(self) -> float:
        """How far it is over or under the limit."""
        return abs(self.has - self.limit)


def faults(design: Design, kind: Kind = "ship") -> list[Fault]:
    """Empty if the design is legal."""
    found = [] if kind == "ship" else [Fault("not_a_ship", part=kind)]
    found += [*_mass_faults(design), *_hull_faults(design)]
    found += [fault for entry in design.weapons if (fault := _weapon_fault(read_mount(entry), design))]
    return [*found, *_bolt_faults(design)]


def unstated_value(design: Design, kind: Kind = "ship") -> int:
    """What a ship that states no `points` is worth: its price if it is legal, and otherwise a figure from its mass."""
    return replace(design, points=None).value if faults(design, kind) else price(design)


def _mass_faults(design: Design) -> Iterator[Fault]:
    if design.mass < table.LEAST_MASS:
        yield Fault("too_light", design.mass, table.LEAST_MASS)
    if design.mass > table.MOST_MASS:
        yield Fault("too_heavy", design.mass, table.MOST_MASS)
    if (used := mass_used(design)) > design.mass:
        yield Fault("over_mass", used, design.mass, mass_needed=_mass_that_fits(design))
    if design.apparent_mass is not None and design.apparent_mass <= design.mass:
        yield Fault("weasel_too_small", design.apparent_mass, design.mass + 1)


def _mass_that_fits(design: Design) -> int | None:
    """Drives and screens grow with the ship, so adding the excess to its mass is seldom enough."""
    most = min(table.MOST_MASS, (design.hull or 0) * table.MASS_PER_HULL_BOX)
    mass = max(design.mass, table.LEAST_MASS)
    while mass <= most:
        if (used := mass_used(replace(design, mass=mass))) <= mass:
            return mass
        # No part is lighter on a heavier ship, so no mass below what these parts weigh can hold them.
        mass = math.ceil(used)
    return None


def _hull_faults(design: Design) -> Iterator[Fault]:
    if (hull := design.hull or 0) < (least := math.ceil(design.mass / table.MASS_PER_HULL_BOX)):
        yield Fault("low_hull", hull, least)
    if design.hull_rows < (least := min(table.HULL_BOX_POINTS)):
        yield Fault("too_few_rows", design.hull_rows, least)
    if design.hull_rows > (most := max(table.HULL_BOX_POINTS)):
        yield Fault("too_many_rows", design.hull_rows, most)
    if design.stealth > (most := max(table.STEALTH_BOX_POINTS)):
        yield Fault("too_much_stealth", design.stealth, most)


def _weapon_fault(mount: Mount, design: Design) -> Fault | None:
    if mount.type.method == "referee":
        return Fault("not_rolled", part=mount.entry)
    if weapon_part(mount, design) is None:
        sold = _largest_sold(mount)
        return Fault("class_not_sold", mount.type.rating, sold.type.rating, mount.entry, _with_legal_arcs(sold).entry)
    if mount.type.name not in table.MOUNTINGS or (legal := _with_legal_arcs(mount)) == mount:
        return None
    if len(legal.arcs) < len(mount.arcs):
        return Fault("too_many_arcs", len(mount.arcs), len(legal.arcs), mount.entry, legal.entry)
    return Fault("split_arcs", part=mount.entry, instead=legal.entry)


def _largest_sold(mount: Mount) -> Mount:
    """The same weapon, in the largest class that is on sale."""
    rating = mount.type.rating
    smaller = (mount.type.name.replace(f"-{rating}", f"-{lower}") for lower in range(rating, 0, -1))
    return mount._replace(type=WEAPONS[next(name for name in smaller if name in table.MOUNTINGS)])


def _with_legal_arcs(mount: Mount) -> Mount:
    """As many of its arcs as can be kept side by side. Of equal choices, it takes the one nearest the bow."""
    width = min(len(mount.arcs), table.MOUNTINGS[mount.type.name].most_arcs)

    def merit(start: int) -> tuple[int, float]:
        middle = (start + (width - 1) / 2) % len(ARCS)
        kept = set(mount.arcs).intersection((ARCS * 2)[start : start + width])
        return len(kept), -min(middle, len(ARCS) - middle)

    start = max(range(len(ARCS)), key=merit)
    return mount._replace(arcs=in_order(list((ARCS * 2)[start : start + width])))


def _bolt_faults(design: Design) -> Iterator[Fault]:
    launchers = sum(system.type.method == "bolt" for system in design.mounts)
    if launchers > (most := math.ceil(design.mass / table.MASS_PER_BOLT_LAUNCHER)):
        needed = (launchers - 1) * table.MASS_PER_BOLT_LAUNCHER + 1
        yield Fault("too_many_bolts", launchers, most, mass_needed=needed if needed <= table.MOST_MASS else None)
