"""Ships entering and leaving a reserve or a battle."""

from collections.abc import Sequence

from bot.engine import contacts
from bot.engine.reporting import reporting_changes, tell_side
from bot.engine.verdict import judge
from bot.engine.world import World, picture_of
from bot.model.battle import Battle
from bot.model.campaign import Seat
from bot.model.events import BattleNotice, ShipsChanged
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.picture.deployment import require_hulls


def commission(world: World, side: str, entries: Sequence[ShipEntry]) -> list[Ship]:
    """Adds new ships to the reserve: all of them, or none."""
    ships, reserve = world.fleet(Seat(side)).new_ships(entries), world.reserve(side)
    reserve.ships += ships
    reserve.used_ids += [ship.id for ship in ships]
    return ships


def place(world: World, battle: Battle, ships: Sequence[Ship], *, by_own_side: bool = False) -> None:
    """Puts one side's ships on the table where they say they are, from the reserve if need be."""
    side, board = ships[0].side, battle.board
    require_hulls(board, ships)
    force, reserve = battle.force(side), world.reserve(side)
    present, arriving = force.by_id(), {ship.id for ship in ships}
    reserve.ships = [ship for ship in reserve.ships if ship.id not in arriving]
    for ship in ships:
        ship.trail, ship.deployed = [], by_own_side
        battle.departed.pop(ship.id, None)
        battle.withdrawn.pop(ship.id, None)
        if ship.id not in present:
            ship.last_battle, ship.pool.points = board.number, ship.full_pool
            force.ships.append(ship)
            if board.status == "running":
                battle.reinforcements.append(ship.out_of_battle())
    if board.status == "running":
        if side not in board.sides:
            board.sides.append(side)
            world.emit(BattleNotice("entered", board, name=side))
        judge(battle)
        tell_side(world, battle, side, ShipsChanged("placed", ships))
        show_arrivals(world, battle, ships)


def show_arrivals(world: World, battle: Battle, ships: Sequence[Ship]) -> None:
    """With `blips`, a new object is on the table for all to see. In sealed pace that waits for the opening."""
    if picture_of(battle, ships[0].side).quote and not battle.board.sealed:
        with reporting_changes(world, battle):
            for side in (side for side in battle.board.sides if side != ships[0].side):
                results = contacts.no_results(battle)
                for ship in ships:
                    results.add(ship.id, ship, "blip")
                contacts.absorb(battle, side, results)
