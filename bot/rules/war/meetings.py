"""The numbers of a battle that a war's meeting causes, in one place for the engine, the computer and `/rules`."""

from bot.model.board import Zone
from bot.model.settings import RuleSet
from bot.model.ship import Ship
from bot.rules.combat.score import GONE, share

PLANET = Zone(name="The Planet", x=0, y=0, radius=18)
NEBULA = Zone(name="The Nebula", x=0, y=0, radius=1000, penalty=2)  # No ship can leave it by the last turn.

ARRIVAL_RANGE: dict[RuleSet, int] = {"signature": 32, "pool": 48}  # MU from the planet
VELOCITY = 8
# MU astern of the force that is surprised. A firing solution is easily kept, and a lock is not, so it is worth more.
AMBUSH_RANGE: dict[RuleSet, int] = {"signature": 32, "pool": 24}
WARY_RANGE = 72  # MU from its enemies, for a small side, and for a force that has surprise and avoids battle

FIRST_JUMP = 5  # No ship jumps before this turn closes.
FIRST_WITHDRAWAL = FIRST_JUMP - 1  # A drive charges for a turn.
LAST_TURN = 12
COUNTED_TURNS = 4  # the last ones, at whose close the points in the planet's zone are added up
FIRST_COUNTED = LAST_TURN - COUNTED_TURNS + 1


def weight(ship: Ship) -> int:
    """What a ship counts for in the zone: its points, less the share for its damage."""
    return ship.design.value * (GONE - share(ship, withdrawn=False)) // GONE
