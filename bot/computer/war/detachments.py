"""What a strategy works with: a side's ships by system, cut into lots, and the detachments that it makes of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.model.meeting import Stance
from bot.model.ship import Ship
from bot.picture.deployment import worth
from bot.picture.war.picture import WarPicture
from bot.rules.war.numbers import CAPTURE_POINTS, MOST_FORCES

Stations = dict[str, list[Ship]]  # by system


@dataclass(slots=True)
class Detachment:
    """Ships in one system that are to be one force, and its orders."""

    system: str
    ships: list[Ship]
    destination: str  # its own system, if it is to stay
    stance: Stance = "fight"
    active: bool = False


def stations(picture: WarPicture) -> Stations:
    """The ships that are in no running battle, dearest first, and the system with the most points first."""
    places = {id_: force.system for force in picture.forces if not picture.is_fighting(force) for id_ in force.ships}
    found: Stations = {}
    for ship in sorted(picture.ships.values(), key=lambda ship: (-ship.design.value, ship.id)):
        if ship.id in places:
            found.setdefault(places[ship.id], []).append(ship)
    return dict(sorted(found.items(), key=lambda pair: -worth(pair[1])))


def most_detachments(picture: WarPicture) -> int:
    return MOST_FORCES - sum(map(picture.is_fighting, picture.forces))


def lots(ships: Sequence[Ship], least: float = CAPTURE_POINTS) -> list[list[Ship]]:
    """Groups of at least that many points each, or one group if the ships are worth less."""
    found: list[list[Ship]] = [[]]
    for ship in ships:
        if worth(found[-1]) >= least:
            found.append([])
        found[-1].append(ship)
    if found[1:] and worth(found[-1]) < least:
        odd = found.pop()
        min(found, key=worth).extend(odd)
    return found


def joined(detachments: Iterable[Detachment]) -> list[Detachment]:
    """Those that go from one system to the same place become one, with the first one's orders."""
    found: dict[tuple[str, str], Detachment] = {}
    for one in detachments:
        if (first := found.setdefault((one.system, one.destination), one)) is not one:
            first.ships = [*first.ships, *one.ships]
    return list(found.values())


def strength(ships: Iterable[Ship]) -> float:
    """Their points, less a share for their damage. A battered ship still has its guns, but not for long."""
    return sum(ship.design.value * (1 + 2 * ship.hull_left / (ship.design.hull or 1)) / 3 for ship in ships)
