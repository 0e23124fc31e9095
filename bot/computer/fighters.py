"""Missions for fighter groups."""

from collections.abc import Iterator
from functools import partial

from bot.computer.guns import nearest_targets
from bot.computer.legal import if_legal, ships
from bot.model.orders import Fighters
from bot.picture import flights
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.rules.space import range_between

LAUNCH_RANGE = 60


def orders(fleet: Fleet, picture: Picture) -> Iterator[Fighters]:
    if not picture.board.rolled:
        return
    groups = [ship for ship in picture.force.afloat if ship.flight and ship.flight.endurance]
    for ship in (*(ship for ship in ships(picture) if flights.ready_hangars(picture, ship)), *groups):
        for contact in nearest_targets(picture, ship)[:1]:
            if ship.flight or range_between(ship, contact) <= LAUNCH_RANGE:
                order = Fighters(ship=ship.name, mission="attack", target=contact.label)
                yield from if_legal(partial(flights.check, fleet), picture, order)
