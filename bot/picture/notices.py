"""What a side is told when the referee changes one of its own ships."""

from collections.abc import Sequence

from bot.rules.unit import Ship
from bot.text import bold, name_list, point


def condition(rows_lost: int, hull_rows: int, thrust: int, thrust_left: int, disabled: Sequence[str]) -> str:
    parts = [f"{rows_lost} of {hull_rows} hull rows lost"] if rows_lost else []
    if thrust_left < thrust:
        parts.append(f"thrust down to {thrust_left}")
    if disabled:
        parts.append(f"disabled: {name_list(disabled, 100)}")
    return ", ".join(parts) or "undamaged"


def condition_of(ship: Ship) -> str:
    return condition(ship.rows_lost, ship.hull_rows, ship.thrust, ship.usable_thrust, ship.disabled)


def damaged(ship: Ship) -> str:
    return f"💥 {bold(ship.name)} is hit: {condition_of(ship)}."


def repaired(ship: Ship) -> str:
    return f"🔧 {bold(ship.name)} is repaired: {condition_of(ship)}."


def corrected(ship: Ship) -> str:
    return f"The referee has corrected the damage of {bold(ship.name)}: {condition_of(ship)}."


def revived(ship: Ship) -> str:
    return f"The referee has brought {bold(ship.name)} back: {condition_of(ship)}."


def destroyed(ship: Ship) -> str:
    return f"💥 {bold(ship.name)} is destroyed."


def removed(ship: Ship) -> str:
    return f"The referee has taken {bold(ship.name)} out of the battle."


def placed(ships: Sequence[Ship]) -> str:
    return f"The referee has placed {name_list(ship.name for ship in ships)} at {point(ships[0].x, ships[0].y)}."
