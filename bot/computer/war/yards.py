"""What the computer buys and repairs in a war."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.basics import limits
from bot.catalogue import navies
from bot.computer.war.chart import Chart
from bot.computer.war.naming import typed
from bot.model.fleet_orders import BuyRepairs, BuyShips
from bot.model.navy import Navy, ShipClass
from bot.model.ship import Ship
from bot.picture.war import checks
from bot.picture.war.picture import WarPicture

NAVIES = navies()
LEAST_PRICE = 75  # Boats and weasels add little to a fleet, and would use up the funds that it is saving.


def _navy(picture: WarPicture) -> Navy:
    """The one that most of the side's ships are of, or else one by lot."""
    classes = Counter(ship.design.ship_class for ship in picture.ships.values())
    first = picture.staff.lot % len(NAVIES)
    by_lot = NAVIES[first:] + NAVIES[:first]
    return max(by_lot, key=lambda navy: sum(classes[one.fields["ship_class"]] for one in navy.classes))


def _is_too_late(picture: WarPicture) -> bool:
    """Whether a new ship could reach no key. It sails as it is launched if there is a force at home for it to join."""
    chart = Chart(picture)
    return chart.lanes_from(chart.keys)[picture.home] > chart.turns_left + (picture.home in chart.occupied)


def _room(picture: WarPicture) -> tuple[int, int]:
    """For more ships, and for more weapons. What has been launched in a running battle takes up room too."""
    weapons = sum(len(ship.design.mounts) for ship in picture.ships.values())
    ships = min(limits.WAR_SHIPS - len(picture.ships), limits.OBJECTS_PER_SIDE - picture.fleet.afloat)
    return ships, limits.WEAPONS_PER_SIDE - weapons


def purchases(picture: WarPicture, funds: int) -> Iterator[BuyShips]:
    """One ship after another, each of the class that the fleet is shortest of by its navy's shares."""
    if funds < LEAST_PRICE or (picture.ships and _is_too_late(picture)):
        return
    classes = [one for one in _navy(picture).classes if LEAST_PRICE <= one.price <= funds]
    mounts = {one.name: len(one.design.mounts) for one in classes}
    spent, bought = Counter[str | None](), Counter[str]()
    for ship in picture.ships.values():
        spent[ship.design.ship_class] += ship.design.value
    whole, (ships, weapons) = spent.total() + funds, _room(picture)

    def shortage(one: ShipClass) -> float:
        return (whole * one.share / 100 - spent[one.fields["ship_class"]]) / one.price

    while ships > 0 and (choices := [one for one in classes if one.price <= funds and mounts[one.name] <= weapons]):
        pick = max(choices, key=shortage)
        bought[pick.name] += 1
        spent[pick.fields["ship_class"]] += pick.price
        funds, ships, weapons = funds - pick.price, ships - 1, weapons - mounts[pick.name]
    for one in sorted(classes, key=lambda one: -one.price):
        if bought[one.name]:
            yield BuyShips(design=one.name, fields={**one.fields, "points": None}, count=bought[one.name])


def repairs(picture: WarPicture, staying: Sequence[Ship]) -> tuple[list[BuyRepairs], int]:
    """The order, if any, and its cost. `staying` are the ships that will have no move ordered."""
    ships, cost, everything = [], 0, BuyRepairs(ship="all")
    for ship in staying:
        price, force = checks.unpaid(picture, ship, everything).paid, picture.force_of(ship)
        if 0 < price <= picture.funds - cost and force and picture.has_a_yard(force.system) and typed(picture, [ship]):
            ships.append(ship)
            cost += price
    names = typed(picture, ships) if ships else None
    return ([BuyRepairs(ship=names)], cost) if names else ([], 0)
