"""Ships entering and leaving a reserve or a battle."""

from collections.abc import Sequence

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import free_id
from bot.engine.battle import contacts
from bot.engine.battle.leaving import take_off
from bot.engine.battle.referee.objectives import follow_rename
from bot.engine.battle.reporting import reporting_changes, tell_side
from bot.engine.battle.sensors.pool import nets
from bot.engine.battle.table import picture_of
from bot.engine.battle.verdict import judge
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.campaign import Seat
from bot.model.events import BattleNotice, ShipsChanged
from bot.model.force import Reserve
from bot.model.scenario import ShipEntry
from bot.model.ship import Ship
from bot.picture.deployment import require_entrant, require_sheets


def id_prefix(world: World, side: str) -> str:
    """The side's name, unless ships of another side have it in their ids."""
    if own := world.reserves.get(side, Reserve()).id_prefix:
        return own
    others = [reserve for name, reserve in world.reserves.items() if name != side]
    taken = {id_.partition("/")[0] for reserve in others for id_ in (reserve.id_prefix, *reserve.used_ids)}
    return free_id(side, taken)


def keep_prefix(world: World, side: str) -> None:
    world.reserve(side).id_prefix = id_prefix(world, side)


def commission(world: World, side: str, entries: Sequence[ShipEntry]) -> list[Ship]:
    """Adds new ships to the reserve, for nothing: all of them, or none."""
    ships = world.fleet(Seat(side)).new_ships(entries, id_prefix(world, side))
    enlist(world, side, ships)
    return ships


def enlist(world: World, side: str, ships: Sequence[Ship]) -> None:
    keep_prefix(world, side)
    reserve = world.reserve(side)
    reserve.ships += ships
    reserve.used_ids += [ship.id for ship in ships]


def strike_off(world: World, ship: Ship) -> None:
    """Takes a ship out of the reserve, and out of its side's other lists."""
    reserve = world.reserve(ship.side)
    reserve.ships = [other for other in reserve.ships if other.id != ship.id]
    reserve.paid.pop(ship.id, None)
    world.captains.get(ship.side, {}).pop(ship.id, None)
    squadrons = {name: [id_ for id_ in ids if id_ != ship.id] for name, ids in reserve.squadrons.items()}
    reserve.squadrons = {name: ids for name, ids in squadrons.items() if ids}


def battle_with(world: World, ship: Ship) -> Battle | None:
    return next((battle for battle in world.unfinished if any(other is ship for other in battle.ships)), None)


def redesign(world: World, ship: Ship, new: Ship) -> None:
    """It keeps its id and its place."""
    if new.name != ship.name:
        _rename(world, ship, new.name)
    ship.name, ship.kind, ship.design, ship.condition = new.name, new.kind, new.design, new.condition
    ship.flight, ship.orders, ship.ready_on = new.flight, new.orders, new.ready_on
    if (battle := battle_with(world, ship)) and battle.board.status == "setup":
        nets.refill(battle.forces[ship.side])


def _rename(world: World, ship: Ship, name: str) -> None:
    """In the records that hold its name rather than its id."""
    for battle in world.unfinished:
        if follow_rename(battle, ship, name) and battle.board.turn:
            world.emit(BattleNotice("objectives", battle.board))
        if ship.id in battle.withdrawn:
            battle.withdrawn[ship.id].name = name
        if ship.id in picture_of(battle, ship.side).force.from_scenario:
            entry, old = world.campaign.entry(battle.board.number), f"{ship.side}/{ship.name}"
            entry.placed = [f"{ship.side}/{name}" if placed == old else placed for placed in entry.placed]


def to_reserve(world: World, battle: Battle, ship: Ship) -> Ship:
    """The reserve's copy of a ship that leaves a battle. One that never started does not count as fought."""
    reserve, copy = world.reserve(ship.side), ship.out_of_battle()
    if not battle.board.turn and ship.id not in reserve.veterans:
        copy.last_battle = 0
    reserve.ships.append(copy)
    return copy


def recall(world: World, battle: Battle, ship: Ship) -> Ship:
    """From a battle that has not started."""
    take_off(battle, ship)
    return to_reserve(world, battle, ship)


def place(world: World, battle: Battle, ships: Sequence[Ship], *, by_own_side: bool = False) -> None:
    """Puts one side's ships on the table where they say they are, from the reserve if need be."""
    side, board = ships[0].side, battle.board
    require_entrant(board, side)
    require_sheets(picture_of(battle, side), ships)
    if board.status == "running":
        _require_room(battle, ships)
    force, reserve = battle.force(side), world.reserve(side)
    present, arriving = force.by_id(), {ship.id for ship in ships}
    reserve.ships = [ship for ship in reserve.ships if ship.id not in arriving]
    force.outposts = [id_ for id_ in force.outposts if id_ not in arriving]
    for ship in ships:
        ship.trail, ship.deployed = [], by_own_side
        battle.departed.pop(ship.id, None)
        battle.withdrawn.pop(ship.id, None)
        if ship.id not in present:
            reserve.veterans += [ship.id] if ship.last_battle and ship.id not in reserve.veterans else []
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


def _require_room(battle: Battle, ships: Sequence[Ship]) -> None:
    """The work of a turn grows with the square of the ships. Only a referee brings any in, so this tells no secret."""
    present = {ship.id for ship in battle.ships if not ship.destroyed and not ship.expendable}
    arriving = {ship.id for ship in ships if not ship.expendable} - present
    if arriving and len(present | arriving) > limits.OBJECTS_WITH_REINFORCEMENTS:
        raise Illegal("too_many_reinforcements", count=len(present | arriving))


def show_arrivals(world: World, battle: Battle, ships: Sequence[Ship]) -> None:
    """With `blips`, a new object is on the table for all to see. In sealed pace that waits for the opening."""
    if picture_of(battle, ships[0].side).quote and not battle.board.sealed:
        with reporting_changes(world, battle):
            for side in (side for side in battle.board.sides if side != ships[0].side):
                results = contacts.no_results(battle)
                for ship in ships:
                    results.add(ship.id, ship, "blip")
                contacts.absorb(battle, side, results)
