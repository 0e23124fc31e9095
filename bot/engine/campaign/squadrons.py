"""Forming and disbanding squadrons, which last from battle to battle."""

from bot.engine.campaign.world import World
from bot.model.campaign import Seat
from bot.model.orders import DisbandSquadron, FormSquadron
from bot.picture import squadrons
from bot.picture.receipts import Grouped


def form(world: World, seat: Seat, order: FormSquadron) -> Grouped:
    fleet = world.fleet(seat)
    ships, name = squadrons.check_form(fleet, order), squadrons.find(fleet, order.name) or order.name
    receipt = Grouped(name, ships, squadrons.members(fleet, name))
    world.reserve(seat.side).squadrons[name] = [ship.id for ship in ships]
    return receipt


def disband(world: World, seat: Seat, order: DisbandSquadron) -> Grouped:
    fleet = world.fleet(seat)
    name = squadrons.named(fleet, order.name)
    receipt = Grouped(name, [], squadrons.members(fleet, name))
    del world.reserve(seat.side).squadrons[name]
    return receipt
