"""A referee's actions on ships. Those on a ship that is in a battle are handed to that battle."""

from copy import deepcopy

from bot.basics.errors import Illegal
from bot.engine.battle.referee import damage
from bot.engine.battle.referee.damage import Ruled
from bot.engine.battle.referee.objectives import is_about
from bot.engine.campaign import reserves
from bot.engine.campaign.boundary import give
from bot.engine.campaign.fleets import buy
from bot.engine.campaign.lookup import Located, find_ship, open_battle
from bot.engine.campaign.set_up import Faults, gathering
from bot.engine.campaign.world import World
from bot.model.actions.ships import (
    AddShip,
    DamageShip,
    DestroyShip,
    ImportFleets,
    PlaceShip,
    RemoveShip,
    RepairShip,
    RewriteOrders,
    SetShip,
    TakeOff,
)
from bot.model.battle import Battle
from bot.model.campaign import Seat
from bot.model.events import SideNotice
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.picture.deployment import without_hulls
from bot.picture.fleet import changed
from bot.picture.shipyard import Bill
from bot.picture.war import fitness
from bot.rules.shipbuilding.appraisal import is_redesigned


def add(world: World, action: AddShip) -> Located:
    """With a position it goes into its side's only battle, or the only one being set up; else into the reserve."""
    fields = action.entry.fields
    fleet = world.fleet(Seat(world.campaign.side(fields["side"]).id))
    fleet.require_free_name(fields["name"])
    [ship] = reserves.commission(world, fleet.side, [action.entry])
    entries = fleet.drafts() or [one for one in fleet.battles if one.status == "running" and one.admits(ship.side)]
    if len(entries) != 1 or not fields.keys() & {"x", "y"}:
        return Located(ship, None)
    battle = world.battle(entries[0].number)
    if battle.board.rolled and without_hulls([ship]):
        return Located(ship, None)
    battle.board.require_course(ship.motion.course)
    reserves.place(world, battle, [ship])
    return Located(ship, battle)


def import_fleets(world: World, action: ImportFleets) -> list[Bill]:
    by_side: dict[str, list[ShipEntry]] = {}
    faults, bills, here = Faults(), [], world.campaign.side_for(world.caller)
    for entry in action.file.ships:
        if (name := entry.fields.get("side", here and here.name)) is None:
            raise Illegal("whose_ships")
        with gathering(faults, entry.where):
            by_side.setdefault(world.campaign.side(name).id, []).append(entry)
    for side, own in by_side.items():
        with gathering(faults):
            bills.append(buy(world, Seat(side), own, replacing=action.replace))
    if faults:
        raise Illegal("bad_ships", faults=faults)
    return bills


def change(world: World, action: SetShip) -> Located:
    ship, battle = find_ship(world, action.ship)
    side = world.campaign.side(action.fields["side"]).id if "side" in action.fields else ship.side
    new = changed(ship, action.fields)
    new.is_players_design &= not is_redesigned(ship, new)  # what a referee designs may be anything
    world.fleet(Seat(side)).require_free_name(new.name, ship)
    if world.campaign.at_war:
        fitness.require_fit([new], world.fleet(Seat(side)).ships)
    reserves.redesign(world, ship, new)
    return Located(ship, battle) if side == ship.side else _hand_over(world, ship, battle, side)


def _hand_over(world: World, ship: Ship, battle: Battle | None, side: str) -> Located:
    """It keeps its id, so that an undo in a battle that it has left cannot make two of it."""
    if battle and battle.board.status == "running":
        if battle.board.system:
            raise Illegal("changes_sides_in_a_meeting", ship=ship.name, battle=battle.board.name)
        raise Illegal("changes_sides_in_battle", ship=ship.name, battle=battle.board.name)
    if battle and any(is_about(one, ship) for one in battle.board.objectives):
        raise Illegal("ship_is_an_objective", ship=ship.name)
    world.fleet(Seat(side)).require_room(not ship.destroyed)
    moved = reserves.recall(world, battle, ship) if battle else ship
    reserves.keep_prefix(world, ship.side)
    reserves.strike_off(world, moved)
    moved.side = side
    reserves.enlist(world, side, [moved])
    if battle is None or not battle.board.admits(side):
        return Located(moved, None)
    moved.motion, moved.emissions = ship.motion, ship.emissions
    reserves.place(world, battle, [moved])
    return Located(moved, battle)


def rewrite_orders(world: World, action: RewriteOrders) -> Located:
    ship, battle = find_ship(world, action.ship)
    if battle is None:
        if world.campaign.at_war:
            raise Illegal("no_orders_on_the_star_map", ship=ship.name)
        raise Illegal("ship_in_reserve", ship=ship.name)
    give(world, battle, action.model_copy(update={"ship": ship.id}))
    return Located(ship, battle)


def place(world: World, action: PlaceShip) -> Located:
    found, present = find_ship(world, action.ship)
    battle = present if present and world.caller.battle is None else open_battle(world, "setup")
    if found.destroyed:
        raise Illegal("wreck_needs_repair", ship=found.name)
    if present and present is not battle:
        raise Illegal("in_another_battle", ship=found.name, battle=present.board.name)
    ship = deepcopy(found)
    ship.update({"facing": None, **action.fields} if "course" in action.fields else action.fields)
    battle.board.require_course(ship.motion.course)
    reserves.place(world, battle, [ship])
    return Located(ship, battle)


def remove(world: World, action: RemoveShip) -> Located:
    """Returns the ship, and where it was."""
    ship, battle = find_ship(world, action.ship)
    if battle:
        give(world, battle, TakeOff(ship=ship.id, keep=action.to_reserve, by_referee=True))
    elif action.to_reserve:
        raise Illegal("in_reserve_already", ship=ship.name)
    if not action.to_reserve:
        reserves.strike_off(world, ship)
    return Located(ship, battle)


def rule_on(world: World, action: DamageShip | RepairShip | DestroyShip) -> object:
    ship, battle = find_ship(world, action.ship)
    if isinstance(action, RepairShip) and ship.destroyed:
        world.fleet(Seat(ship.side)).require_room(1)
    if battle:
        return give(world, battle, action.model_copy(update={"ship": ship.id}))
    was = ship.out_of_battle()
    match action:
        case DamageShip():
            notes = damage.enter(ship, action)
            if action.points is not None:
                raise Illegal("points_need_a_sheet", ship=ship.name)
        case RepairShip():
            notes = damage.restore(ship, action)
        case DestroyShip():
            notes = [damage.wreck(ship)]
    if notes:
        world.emit(SideNotice(ship.side, notes))
    return Ruled(ship, was)
