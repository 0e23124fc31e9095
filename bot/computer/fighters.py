"""Missions for fighter groups."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.computer.legal import if_legal, ships
from bot.model.contact import Contact
from bot.model.orders import Fighters
from bot.model.ship import Mission, Ship
from bot.picture import flights
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.rules.combat.flight import SPEED
from bot.rules.space import range_between

LAUNCH_RANGE = 60


def orders(fleet: Fleet, picture: Picture, target_of: Callable[[Ship], Contact | None]) -> Iterator[Fighters]:
    """Groups attack, and with nothing to attack they escort their carrier. An exhausted one flies home by itself."""
    if not picture.board.rolled:
        return
    check = partial(flights.check, fleet)
    for ship in (ship for ship in ships(picture) if flights.ready_hangars(picture, ship) and not ship.orders.withdraw):
        if (contact := target_of(ship)) and range_between(ship, contact) <= LAUNCH_RANGE:
            yield from if_legal(check, picture, Fighters(ship=ship.name, mission="attack", target=contact.label))
    for group in picture.force.afloat:
        if group.flight and group.flight.endurance:
            mission = Mission("attack", contact.label) if (contact := target_of(group)) else Mission("escort")
            if group.flight.mission != mission:
                order = Fighters(ship=group.name, mission=mission.kind, target=mission.target or None)
                yield from if_legal(check, picture, order)


def is_recovering(picture: Picture, ship: Ship) -> bool:
    """A carrier lands its groups only in a move with no thrust."""
    return bool(flights.free_hangars(ship)) and any(
        group.flight
        and group.flight.mission == Mission("land")
        and range_between(group, ship) <= SPEED
        and flights.home_of(picture, group) is ship
        for group in picture.force.afloat
    )
