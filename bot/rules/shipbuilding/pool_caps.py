"""The caps on the pool rules' fields, which have no price."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.model.design import Design
from bot.rules.shipbuilding import table


class Lowering(NamedTuple):
    field: str
    was: int
    now: int


def most_pool(design: Design) -> int:
    """The cap on both `complexity` and `pool`. A ship with no fire control counts as having one."""
    controls = max(1, design.fire_controls)
    by_mass = max(design.mass // table.MASS_PER_POOL_POINT, min(controls, table.SMALL_SHIP_POOL))
    return min(table.BASE_POOL + table.POOL_PER_FIRE_CONTROL * controls, by_mass)


def lowerings(design: Design) -> list[Lowering]:
    """The fields that are above their caps."""
    pool = most_pool(design)
    fields = (
        Lowering("tech_level", design.tech_level, table.MOST_TECH_LEVEL),
        Lowering("complexity", design.complexity, pool),
        Lowering("pool", design.pool or 0, pool),
    )
    return [one for one in fields if one.was > one.now]


def lowered(design: Design) -> Design:
    """A copy with no field above its cap."""
    changes: dict[str, Any] = {one.field: one.now for one in lowerings(design)}
    return replace(design, **changes)
