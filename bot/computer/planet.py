"""In a war's battle, how long the captain may stay away from the planet, and what being there is worth."""

from collections.abc import Sequence
from statistics import fmean

from bot.computer.foes import FORESIGHT, drifted
from bot.computer.geometry import place
from bot.model.ship import Ship
from bot.picture.picture import Picture
from bot.rules.war.meetings import COUNTED_TURNS, FIRST_COUNTED, LAST_TURN, PLANET

CENTRE = place(PLANET)
HOMEWARD_VELOCITY = 10
SPARE_TURNS = 1
PRIZE = 1.0  # Being in the zone for every counted turn is worth this many times the damage that would destroy the ship.


def _turns_to_return(ship: Ship) -> float:
    """It must lose its speed away from the planet, and then cover the distance to the zone."""
    now, then = abs(place(ship) - CENTRE), abs(drifted(ship, 1) - CENTRE)
    braking = max(0, then - now) / max(1, ship.usable_thrust)
    return braking + max(0, then - PLANET.radius) / HOMEWARD_VELOCITY


def is_due(picture: Picture, own: Sequence[Ship]) -> bool:
    """Whether the ships must make for the planet now, to be there when the count starts."""
    return picture.board.turn + fmean(map(_turns_to_return, own)) >= FIRST_COUNTED - SPARE_TURNS


def prizes(picture: Picture, ship: Ship) -> list[float]:
    """The worth of being in the zone: now, and after each of the coming moves."""
    worth = PRIZE * (ship.hull_left + sum(ship.armour_left)) / COUNTED_TURNS
    closing = (picture.board.turn + move - 1 for move in range(FORESIGHT + 1))
    return [worth if FIRST_COUNTED <= turn <= LAST_TURN else 0 for turn in closing]
