"""Whether a side may give an order in a war. Each check needs only the side's own picture."""

from collections.abc import Sequence

from bot.basics.errors import Illegal
from bot.basics.names import fold, split_names
from bot.model.fleet_orders import BuyRepairs
from bot.model.ship import Ship
from bot.model.war.actions import FormForce, MoveForce
from bot.model.war.staff import PaidRepair, WarForce
from bot.picture.war.picture import WarPicture
from bot.rules import refit
from bot.rules.war.numbers import MOST_FORCES
from bot.rules.war.routes import is_open_to


def destination(picture: WarPicture, order: MoveForce) -> tuple[WarForce, str]:
    force, system = picture.force(order.force), picture.board.system(order.to)
    if not is_open_to(system, picture.side):
        raise Illegal("home_of_another", system=system.name, side=picture.board.name_of(system.home or ""))
    if system.name not in picture.ways_from(force.system):
        raise Illegal("no_route", system=system.name, force=force.name)
    return force, system.name


def ships_named(picture: WarPicture, typed: str) -> list[Ship]:
    """The name of a force or a squadron stands for all its ships, unless a ship has that name too."""
    by_name = {fold(ship.name): ship for ship in picture.ships.values()}
    squadrons = picture.fleet.reserve.squadrons
    members = {fold(name): [id_ for id_ in ids if id_ in picture.ships] for name, ids in squadrons.items()}
    known = [*(ship.name for ship in by_name.values()), *(force.name for force in picture.forces), *squadrons]
    ships: list[Ship] = []
    for name in split_names(typed, known) or [typed]:
        if fold(name) in by_name:
            ships.append(by_name[fold(name)])
        elif force := picture.find_force(name):
            ships += picture.ships_of(force)
        elif ids := members.get(fold(name)):
            ships += [picture.ships[id_] for id_ in ids]
        elif fold(name) == "all" and picture.forces:
            ships += [ship for force in picture.forces for ship in picture.ships_of(force)]
        else:
            raise Illegal("no_such_ship_or_force", typed=name, names=known)
    return list({ship.id: ship for ship in ships}.values())


def _on_the_map(picture: WarPicture, ship: Ship) -> WarForce:
    if (force := picture.force_of(ship)) is None:
        raise Illegal("ship_in_the_yard", ship=ship.name)
    if picture.is_fighting(force):
        raise Illegal("force_is_fighting", force=force.name, system=force.system)
    return force


def regrouping(picture: WarPicture, order: FormForce) -> tuple[list[Ship], list[WarForce], WarForce | None]:
    """The ships, the forces that they leave, and the one that they join if it exists."""
    ships, joined = ships_named(picture, order.ships), picture.find_force(order.name)
    sources = list({force.name: force for ship in ships if (force := _on_the_map(picture, ship))}.values())
    places = {force.name: force.system for force in (*sources, *filter(None, [joined]))}
    if len(set(places.values())) > 1:
        raise Illegal("forces_are_apart", places=places)
    moving = {ship.id for ship in ships}
    emptied = sum(all(ship.id in moving for ship in picture.ships_of(force)) for force in sources)
    if joined is None and not emptied and len(picture.forces) >= MOST_FORCES:
        raise Illegal("too_many_forces", count=len(picture.forces), most=MOST_FORCES)
    return ships, [force for force in sources if force is not joined], joined


def repairs(picture: WarPicture, order: BuyRepairs) -> list[tuple[Ship, PaidRepair]]:
    """What would be added to each ship's repairs. `all` means those for which they would be made as things stand."""
    means_all = fold(order.ship) == "all"
    ships = (
        [s for s in picture.ships.values() if can_refit(picture, s)] if means_all else ships_named(picture, order.ship)
    )
    jobs = [(ship, job) for ship in ships if (job := unpaid(picture, ship, order)).paid]
    for ship, _ in jobs:
        if not picture.has_a_yard((force := _on_the_map(picture, ship)).system):
            raise Illegal("no_yard_there", ship=ship.name, system=force.system)
    if not jobs:
        is_paid = any(ship.id in picture.staff.repairs for ship in ships)
        raise Illegal("no_ship_at_a_yard") if means_all and not is_paid else Illegal("nothing_left_to_repair")
    if (cost := sum(job.paid for _, job in jobs)) > picture.funds:
        raise Illegal("too_dear", side=picture.side_name, cost=cost, funds=picture.funds)
    return jobs


def can_refit(picture: WarPicture, ship: Ship) -> bool:
    force = picture.force_of(ship)
    return bool(force and not force.destination and picture.has_a_yard(force.system) and not picture.is_fighting(force))


def unpaid(picture: WarPicture, ship: Ship, order: BuyRepairs) -> PaidRepair:
    paid, condition = picture.staff.repairs.get(ship.id) or PaidRepair(), ship.condition
    job = refit.Repairs(
        condition.hull_lost * (order.hull and not paid.hull_boxes),
        sum(condition.armour_lost) * (order.armour and not paid.armour_boxes),
        sum(refit.craft_lost(ship).values()) * (order.fighters and not paid.fighters),
    )
    return PaidRepair(*job, refit.price(ship, job))


def paid_repairs(picture: WarPicture, typed: str) -> Sequence[Ship]:
    ships = picture.ships.values() if fold(typed) == "all" else ships_named(picture, typed)
    if paid := [ship for ship in ships if ship.id in picture.staff.repairs]:
        return paid
    raise Illegal("no_repairs_are_paid")
