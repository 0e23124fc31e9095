"""The share of its points that a ship gives to the enemy."""

from bot.model.ship import Ship

DAMAGED, CRIPPLED, GONE = 25, 50, 100  # percent
CRIPPLING_ROWS = 2


def share(ship: Ship, withdrawn: bool) -> int:
    """In percent."""
    if withdrawn or ship.destroyed:
        return GONE
    if _is_crippled(ship):
        return CRIPPLED
    return DAMAGED if ship.condition.hull_lost else 0


def _is_crippled(ship: Ship) -> bool:
    """It cannot lose what it never had."""
    design = ship.design
    controls = [system for system in design.systems if system.kind == "fire_control"]
    weapons = [system for system in design.mounts if system.type.is_reusable or system.type.method == "referee"]
    return (
        ship.condition.rows_lost >= CRIPPLING_ROWS
        or (design.thrust > 0 and not ship.usable_thrust)
        or any(fitted and not any(ship.works(system.id) for system in fitted) for fitted in (controls, weapons))
    )
