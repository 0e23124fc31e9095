"""Listening across a lane: Blair's passive roll, with a whole force on each side of it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.rolls import Term
from bot.model.settings import Settings
from bot.model.ship import Ship
from bot.model.war.staff import SIGHTS, Sight, Sighting
from bot.rules.sensors import signature
from bot.rules.sensors.tables import Modifier, flat, terms, total_of

RESULTS: dict[int, Sight] = {6: "bogey", 8: "count", 10: "sizes", 12: "classes"}  # by the least total
LARGEST_ESCORT, LARGEST_CRUISER = 44, 90  # in apparent mass
FALSE_CONTACT_ODDS = 8  # One in this many of the systems that a side listens to is rolled for as if it held ships.
FALSE_SHIPS, FALSE_MASS = 6, 40  # the most ships of a false contact, and the mass of each
_SETTINGS = Settings()


class Listener(NamedTuple):
    ships: Sequence[Ship]
    active: bool


class Noise(NamedTuple):
    """The enemy ships in one system, taken together."""

    mass: int  # apparent
    stealth: int
    moved: bool
    active: bool
    nebula: bool


# These are the rows of a battle's own tables that apply between systems.
OBSERVER = tuple(row for row in signature.OBSERVER if row.name.endswith("sensors"))
TARGET = tuple(row for row in signature.TARGET if row.name in ("size", "stealth", "running quiet", "target active"))
LISTENER: tuple[Modifier[Listener], ...] = (flat("listener active", 3, lambda listener: listener.active),)
PLACE: tuple[Modifier[Noise], ...] = (flat("nebula", -2, lambda noise: noise.nebula),)


def apparent_mass(ship: Ship) -> int:
    return signature.apparent_mass(ship, _SETTINGS)


def listening(listener: Listener) -> tuple[Term, ...]:
    best = max((terms(OBSERVER, ship, "passive") for ship in listener.ships), key=total_of, default=())
    return best + terms(LISTENER, listener)


def loudness(noise: Noise) -> tuple[Term, ...]:
    """The ships are heard as one ship that has all their mass."""
    whole = Ship.from_fields(id="", side="", name="", mass=noise.mass, stealth=noise.stealth, active=noise.active)
    whole.signature.spent_thrust = noise.moved
    return terms(TARGET, signature.Target(whole, _SETTINGS), "passive") + terms(PLACE, noise)


def result_of(total: int) -> Sight:
    reached = [result for least, result in RESULTS.items() if total >= least]
    return reached[-1] if reached else "nothing"


def better(one: Sight, other: Sight) -> Sight:
    return max(one, other, key=SIGHTS.index)


def edge(sight: Sight) -> int:
    """What a contact counts for when surprise is settled. A bogey may be false, so it counts for nothing."""
    return max(0, SIGHTS.index(sight) - SIGHTS.index("bogey"))


def sighting_of(ships: Sequence[Ship], sight: Sight, turn: int) -> Sighting:
    """Every list is sorted, as the order of the enemy's ships is a secret."""
    rank, masses = SIGHTS.index(sight), [apparent_mass(ship) for ship in ships]
    sighting = Sighting(turn, sight)
    if rank >= SIGHTS.index("count"):
        sighting.ships = len(ships)
    if rank >= SIGHTS.index("sizes"):
        escorts, capitals = sum(m <= LARGEST_ESCORT for m in masses), sum(m > LARGEST_CRUISER for m in masses)
        sighting.sides = sorted({ship.side for ship in ships})
        sighting.sizes = escorts, len(ships) - escorts - capitals, capitals
    if rank >= SIGHTS.index("classes"):
        sighting.classes = sorted(zip(masses, (ship.design.ship_class or "" for ship in ships), strict=True))[::-1]
    return sighting
