"""Words that messages for players and for referees share."""

from collections.abc import Iterable, Sequence

from bot.basics.text import bold, esc, listing, name_list, number, point
from bot.model.ship import Ship
from bot.model.ship_parts import Motion, WrittenOrders
from bot.model.values import NameOf


def full_name(ship: Ship, name_of: NameOf) -> str:
    return esc(f"{name_of(ship.side)}/{ship.name}" if ship.side else ship.name)


def bold_names(names: Iterable[str]) -> str:
    """Of a side's own ships, so never cut short."""
    return listing(every := [bold(name) for name in names], len(every))


def condition(rows_lost: int, hull_rows: int, thrust: int, thrust_left: int, disabled: Sequence[str]) -> str:
    parts = [f"{rows_lost} of {hull_rows} hull rows lost"] if rows_lost else []
    if thrust_left < thrust:
        parts.append(f"thrust down to {thrust_left}")
    if disabled:
        parts.append(f"disabled: {name_list(disabled, 100)}")
    return ", ".join(parts) or "undamaged"


def condition_of(ship: Ship) -> str:
    design = ship.design
    return condition(ship.condition.rows_lost, design.hull_rows, design.thrust, ship.usable_thrust, ship.disabled)


def motion(at: Motion) -> str:
    bow = f", facing {at.facing}" if at.facing else ""
    return f"{point(at.x, at.y)}, course {number(at.course, 2)}, velocity {number(at.velocity)}{bow}"


def goal(orders: WrittenOrders) -> str:
    return orders.toward or (point(*orders.goal) if orders.goal else f"course {number(orders.course or 12, 2)}")
