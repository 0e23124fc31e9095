"""A ship leaves the table."""

from copy import deepcopy

from bot.engine.battle.sensors.pool import nets
from bot.model.battle import Battle
from bot.model.events import NetHit
from bot.model.ship import Ship


def take_off(battle: Battle, ship: Ship) -> list[NetHit]:
    """Takes a ship off the table. Other sides lose it at the next opening, like any contact."""
    force = battle.forces[ship.side]
    hits = nets.lose(force, ship) if not ship.destroyed else []
    force.ships.remove(ship)
    force.losses = [loss for loss in force.losses if loss.ship != ship.id]
    force.shots = [shot for shot in force.shots if shot.ship != ship.id]
    if battle.board.status == "running":
        battle.departed[ship.id] = deepcopy(ship)
        battle.departed[ship.id].condition.destroyed = True
    else:  # nothing has been lost in a battle that has not begun
        for other in force.ships:
            other.pool.lost_flagship = False
        for net in force.nets:
            net.halved = False
        nets.refill(battle.board, force)
    return hits
