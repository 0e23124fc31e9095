"""A side's purchases, corrections, repairs and deployment."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from bot.basics.errors import Illegal
from bot.engine.campaign import designs, reserves
from bot.engine.campaign.events import ShipsAdded
from bot.engine.campaign.lookup import battle_with
from bot.engine.campaign.world import World
from bot.model.campaign import Seat
from bot.model.fleet_orders import (
    BuyFleet,
    BuyRepairs,
    BuyShips,
    ChangeShip,
    RemoveDesign,
    RemoveShips,
    ReplaceShips,
    SaveDesigns,
)
from bot.model.orders import CopyShip, Deploy, ImportShips, Order
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.picture import deployment, pricing
from bot.picture.receipts import Receipt
from bot.picture.shipyard import Bill, Deployed, Shipyard
from bot.picture.shopping import Basket
from bot.rules import refit
from bot.rules.shipbuilding.navies import suggest_fleet


def _shipyard(world: World, seat: Seat) -> Shipyard:
    campaign, fleet = world.campaign, world.fleet(seat)
    how = pricing.strictness(campaign, (fleet.picture_of(entry.number).board for entry in fleet.drafts()))
    return Shipyard(fleet, campaign.budget, seat.player, world.captains.get(seat.side, {}), how)


def _charge(world: World, side: str, cost: int) -> int:
    """Returns what was paid."""
    if world.campaign.budget is None:
        return 0
    world.reserve(side).balance -= cost
    return cost


def _note_paid(world: World, ship: Ship, points: int) -> None:
    if world.campaign.budget is not None:
        paid = world.reserve(ship.side).paid
        paid[ship.id] = paid.get(ship.id, 0) + points


def _bill(world: World, seat: Seat, ships: list[Ship], cost: int) -> Bill:
    fleet, by_referee = world.fleet(seat), seat.player is None
    running = [entry for entry in fleet.battles if entry.status == "running" and entry.admits(seat.side)]
    pictures = (fleet.picture_of(entry.number) for entry in fleet.drafts() or running * by_referee)
    picture = None if fleet.war else next((one for one in pictures if seat.side not in one.board.given), None)
    bill = Bill(fleet.side_name, ships, cost, fleet.funds(world.campaign.budget), to_deploy_in=picture)
    bill.by_referee, bill.at_war = by_referee, fleet.war is not None
    return bill


def import_ships(world: World, seat: Seat, order: ImportShips) -> Bill:
    return buy(world, seat, order.file.ships, replacing=isinstance(order, ReplaceShips))


def copy(world: World, seat: Seat, order: CopyShip) -> Bill:
    return buy(world, seat, world.fleet(seat).copies(order.ship, order.count))


def buy_ships(world: World, seat: Seat, order: BuyShips) -> Bill:
    _require_a_battle_to_come(world)
    if order.name and order.count == 1:
        world.fleet(seat).require_free_name(order.name)
        return buy(world, seat, [ShipEntry("", {**order.fields, "name": order.name})])
    return buy(world, seat, world.fleet(seat).numbered(order.name or order.design, order.fields, order.count))


def buy_fleet(world: World, seat: Seat, order: BuyFleet) -> Bill:
    """If nothing more fits, the new fleet takes the place of the ships that the side can still give back."""
    _require_a_battle_to_come(world)

    def basket() -> Basket:
        return Basket.of(world.fleet(seat), world.campaign.budget, world.caller.battle)

    given_up, refund = [] if suggest_fleet(order.navy, basket().to_spend) else basket().returnable, 0
    if given_up:
        refund = -remove(world, seat, RemoveShips(ship=", ".join(ship.name for ship in given_up))).cost
    if not (picks := suggest_fleet(order.navy, points := basket().to_spend)):
        cheapest = min(one.price for one in order.navy.classes)
        raise Illegal("nothing_to_suggest", navy=order.navy.name, points=max(0, points), cheapest=cheapest)
    fleet, counts = world.fleet(seat), Counter(one.name for one in picks)
    fields = {one.name: {**one.fields, "points": None} for one in picks}
    bill = buy(
        world, seat, [one for name, count in counts.items() for one in fleet.numbered(name, fields[name], count)]
    )
    bill.given_up, bill.cost = given_up, bill.cost - refund
    return bill


def _require_a_battle_to_come(world: World) -> None:
    campaign = world.campaign
    if campaign.policy.is_one_battle and not campaign.at_war and all(one.status != "setup" for one in campaign.battles):
        raise Illegal("war_is_over") if campaign.wars else Illegal("game_takes_no_ships")


def buy(world: World, seat: Seat, entries: Sequence[ShipEntry], *, replacing: bool = False) -> Bill:
    if world.campaign.wars:
        _require_a_battle_to_come(world)
    shipyard = _shipyard(world, seat)
    added, pairs, findings = shipyard.purchase(entries, reserves.id_prefix(world, seat.side), replacing=replacing)
    reserves.enlist(world, seat.side, added)
    for ship in added:
        _note_paid(world, ship, ship.design.value)
    cost = _charge(world, seat.side, deployment.worth(added)) + sum(_rebuild(world, shipyard, *pair) for pair in pairs)
    if seat.player is not None and added:
        world.emit(ShipsAdded(seat.player, added))
    bill = _bill(world, seat, added, cost)
    bill.replaced, bill.findings = [ship for ship, _ in pairs], findings
    return bill


def _rebuild(world: World, shipyard: Shipyard, ship: Ship, new: Ship) -> int:
    cost = _charge(world, ship.side, shipyard.difference(ship, new))
    _note_paid(world, ship, new.design.value - ship.design.value)
    reserves.redesign(world, ship, new)
    return cost


def change(world: World, seat: Seat, order: ChangeShip) -> Bill:
    shipyard = _shipyard(world, seat)
    ship, new, findings = shipyard.change(order)
    bill = _bill(world, seat, [ship], _rebuild(world, shipyard, ship, new))
    bill.findings = findings
    return bill


def remove(world: World, seat: Seat, order: RemoveShips) -> Bill:
    ships, cost = _shipyard(world, seat).removal(order), 0
    for ship in ships:
        if battle := battle_with(world, ship):
            reserves.recall(world, battle, ship)
        if not order.to_reserve:
            # It is refunded even while there is no budget, as the side's balance counts again once there is one.
            refund = max(0, world.reserve(seat.side).paid.get(ship.id, 0))
            world.reserve(seat.side).balance += refund
            cost -= refund if world.campaign.budget else 0
            reserves.strike_off(world, ship)
    return _bill(world, seat, ships, cost)


def repair(world: World, seat: Seat, order: BuyRepairs) -> Bill:
    jobs = _shipyard(world, seat).repairs(order)
    cost = _charge(world, seat.side, sum(refit.price(*job) for job in jobs))
    for job in jobs:
        refit.repair(*job)
    bill = _bill(world, seat, [ship for ship, _ in jobs], cost)
    bill.repairs = [repairs for _, repairs in jobs]
    return bill


def deploy(world: World, seat: Seat, order: Deploy) -> Deployed:
    fleet, where = world.fleet(seat), order.where
    picture = fleet.to_deploy_in(world.caller.battle)
    ships, findings = deployment.chosen(fleet, picture, order, pricing.strictness(world.campaign, [picture.board]))
    plan = deployment.plan(picture, ships, where)
    if world.campaign.policy.needs_consent:
        deployment.require_paid_for(fleet, world.campaign.budget, ships)
    funds, cost = fleet.funds(world.campaign.budget), charge_for_repricing(world, seat.side, ships)
    if funds is not None and cost > max(0, funds):
        raise Illegal("repricing_too_dear", cost=cost, funds=funds)
    for ship, spot in plan:
        ship.motion.x, ship.motion.y = spot
        if where.course is not None:
            ship.motion.course, ship.motion.facing = where.course, None
        if where.velocity is not None:
            ship.motion.velocity = where.velocity
    reserves.place(world, world.battle(picture.board.number), ships, by_own_side=seat.player is not None)
    # The picture is taken again, as the side may have had no force until now.
    return Deployed(fleet.picture_of(picture.board.number), ships, findings=findings, cost=cost)


def charge_for_repricing(world: World, side: str, repriced: Sequence[Ship]) -> int:
    """A ship that was bought at a stated value owes the rest of its price once the price list applies to it."""
    fleet = world.fleet(Seat(side))
    was = {ship.id: ship.design.value for ship in fleet.ships if ship.id in fleet.reserve.paid}
    owed = [(ship, max(0, ship.design.value - was[ship.id])) for ship in repriced if ship.id in was]
    for ship, points in owed:
        _note_paid(world, ship, points)
    return _charge(world, side, sum(points for _, points in owed))


HANDLERS: dict[type[Order], Callable[[World, Seat, Any], Receipt]] = {
    Deploy: deploy,
    ImportShips: import_ships,
    ReplaceShips: import_ships,
    CopyShip: copy,
    ChangeShip: change,
    RemoveShips: remove,
    BuyRepairs: repair,
    BuyShips: buy_ships,
    BuyFleet: buy_fleet,
    SaveDesigns: designs.save,
    RemoveDesign: designs.remove,
}
