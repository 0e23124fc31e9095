"""Adding, changing, placing and removing ships. Fields are valid values of `ShipSpec`."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.basics.errors import Illegal
from bot.engine.battle.leaving import take_off
from bot.engine.battle.orders import submit
from bot.engine.battle.referee.objectives import is_about
from bot.engine.battle.reporting import tell_side
from bot.engine.battle.table import picture_of
from bot.engine.battle.turn import judge_again
from bot.engine.campaign import placing
from bot.engine.campaign.fleets import buy
from bot.engine.campaign.lookup import Located, find_ship, open_battle
from bot.engine.campaign.set_up import Faults, gathering
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.campaign import Seat
from bot.model.events import ShipsChanged
from bot.model.orders import WriteOrders
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.picture.deployment import require_sheets, without_hulls
from bot.picture.fleet import changed
from bot.picture.shipyard import Bill


def add(world: World, entry: ShipEntry) -> Located:
    """With a position it goes into its side's only battle, or the only one being set up; else into the reserve."""
    fleet = world.fleet(Seat(world.campaign.side(entry.fields["side"]).name))
    fleet.require_free_name(entry.fields["name"])
    [ship] = placing.commission(world, fleet.side, [entry])
    battles = [battle for battle in world.unfinished if battle.board.admits(ship.side)]
    battles = [battle for battle in battles if battle.board.status == "setup"] or battles
    if len(battles) != 1 or not entry.fields.keys() & {"x", "y"} or (battles[0].board.rolled and without_hulls([ship])):
        return Located(ship, None)
    battles[0].board.require_course(ship.motion.course)
    placing.place(world, battles[0], [ship])
    return Located(ship, battles[0])


def import_fleets(
    world: World, entries: Sequence[ShipEntry], default_side: str | None, *, replacing: bool
) -> list[Bill]:
    """A referee's file, whose rows may name their sides."""
    by_side: dict[str, list[ShipEntry]] = {}
    faults, bills = Faults(), []
    for entry in entries:
        if (name := entry.fields.get("side", default_side)) is None:
            raise Illegal("whose_ships")
        with gathering(faults, entry.where):
            by_side.setdefault(world.campaign.side(name).name, []).append(entry)
    for side, own in by_side.items():
        with gathering(faults):
            bills.append(buy(world, Seat(side), own, replacing=replacing))
    if faults:
        raise Illegal("bad_ships", faults=faults)
    return bills


def change(world: World, name: str, fields: Mapping[str, Any]) -> Located:
    ship, battle = find_ship(world, name)
    side, new = world.campaign.side(fields.get("side", ship.side)).name, changed(ship, fields)
    world.fleet(Seat(side)).require_free_name(new.name, ship)
    placing.redesign(world, ship, new)
    if side != ship.side:
        return _hand_over(world, ship, battle, side)
    if battle:
        require_sheets(picture_of(battle, ship.side), [ship])
    if battle and battle.board.status == "running":
        tell_side(world, battle, ship.side, ShipsChanged("changed", [ship]))
    return Located(ship, battle)


def _hand_over(world: World, ship: Ship, battle: Battle | None, side: str) -> Located:
    """It keeps its id, so that an undo in a battle that it has left cannot make two of it."""
    if battle and battle.board.status == "running":
        raise Illegal("changes_sides_in_battle", ship=ship.name, battle=battle.board.name)
    if battle and any(is_about(one, ship) for one in battle.board.objectives):
        raise Illegal("ship_is_an_objective", ship=ship.name)
    world.fleet(Seat(side)).require_room(not ship.destroyed)
    moved = placing.recall(world, battle, ship) if battle else ship
    placing.keep_prefix(world, ship.side)
    placing.strike_off(world, moved)
    moved.side = side
    placing.enlist(world, side, [moved])
    if battle is None or not battle.board.admits(side):
        return Located(moved, None)
    moved.motion, moved.emissions = ship.motion, ship.emissions
    placing.place(world, battle, [moved])
    return Located(moved, battle)


def rewrite_orders(world: World, order: WriteOrders) -> Located:
    """Even those that bind the ship."""
    ship, battle = find_ship(world, order.ship)
    if battle is None:
        raise Illegal("ship_in_reserve", ship=ship.name)
    ship.orders.written = None
    submit(world, Seat(ship.side, battle=battle.board.name), order.model_copy(update={"ship": ship.name}))
    tell_side(world, battle, ship.side, ShipsChanged("changed", [ship]))
    return Located(ship, battle)


def place(world: World, name: str, fields: Mapping[str, Any], battle_name: str | None) -> Located:
    ship, present = find_ship(world, name)
    battle = present if present and battle_name is None else open_battle(world, battle_name, "setup")
    if ship.destroyed:
        raise Illegal("wreck_needs_repair", ship=ship.name)
    if present and present is not battle:
        raise Illegal("in_another_battle", ship=ship.name, battle=present.board.name)
    ship.update({"facing": None, **fields} if "course" in fields else fields)
    battle.board.require_course(ship.motion.course)
    placing.place(world, battle, [ship])
    return Located(ship, battle)


def remove(world: World, name: str, to_reserve: bool) -> Located:
    """Returns the ship, and where it was."""
    ship, battle = find_ship(world, name)
    if battle:
        tell_side(world, battle, ship.side, ShipsChanged("removed", [ship]), *take_off(battle, ship))
    if not to_reserve:
        placing.strike_off(world, ship)
    elif battle:
        placing.to_reserve(world, battle, ship)
    else:
        raise Illegal("in_reserve_already", ship=ship.name)
    if battle:
        judge_again(world, battle)
    return Located(ship, battle)
