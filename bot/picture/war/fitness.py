"""Which ships can take part in a war."""

from collections.abc import Sequence

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.model.ship import Ship


def is_fit(ship: Ship) -> bool:
    has_ftl = any(system.kind == "ftl" for system in ship.design.systems)
    return ship.kind == "ship" and bool(ship.design.hull) and has_ftl


def has_room_for(ships: Sequence[Ship]) -> bool:
    """Whether one side's ships could all meet in one battle."""
    weapons = sum(len(ship.design.mounts) for ship in ships)
    return len(ships) <= limits.WAR_SHIPS and weapons <= limits.WEAPONS_PER_SIDE


def require_fit(new: Sequence[Ship], others: Sequence[Ship]) -> None:
    """`others` are the side's ships so far. One with the id of a new one gives way to it."""
    if unfit := [ship.name for ship in new if not is_fit(ship)]:
        raise Illegal("unfit_for_war", names=unfit)
    ships = {ship.id: ship for ship in (*others, *new) if not ship.destroyed and not ship.expendable}
    if not has_room_for(list(ships.values())):
        raise Illegal("too_many_for_a_war")
