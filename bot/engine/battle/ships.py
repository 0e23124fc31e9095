"""Ships that the campaign hands to a battle, changes there, or takes back."""

from collections.abc import Sequence

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.engine.battle.events import ShipsLeft
from bot.engine.battle.leaving import take_off
from bot.engine.battle.orders import submit
from bot.engine.battle.referee import objectives
from bot.engine.battle.reporting import show_arrivals, tell_side
from bot.engine.battle.sensors.pool import nets
from bot.engine.battle.table import Table, picture_of
from bot.engine.battle.turn import judge_again, judge_now
from bot.model.actions.ships import FollowRename, Redesign, RewriteOrders, TakeIn, TakeOff
from bot.model.battle import Battle
from bot.model.campaign import Seat
from bot.model.events import BattleNotice, ShipsChanged
from bot.model.ship import Ship
from bot.picture.deployment import require_entrant, require_sheets


def take_in(table: Table, action: TakeIn) -> None:
    """A ship that is on the table already gives way to the one with its id."""
    battle, board, ships = table.battle, table.battle.board, action.ships
    side, is_running = ships[0].side, board.status == "running"
    require_entrant(board, side)
    require_sheets(picture_of(battle, side), ships)
    if is_running:
        _require_room(battle, ships)
    force, arriving = battle.force(side), {ship.id: ship for ship in ships}
    present = force.by_id()
    force.ships = list((present | arriving).values())
    force.outposts = [id_ for id_ in force.outposts if id_ not in arriving]
    for ship in ships:
        ship.trail, ship.deployed = [], action.by_own_side
        battle.departed.pop(ship.id, None)
        battle.withdrawn.pop(ship.id, None)
        if ship.id not in present:
            ship.last_battle, ship.pool.points = board.number, ship.full_pool
            battle.reinforcements += [ship.out_of_battle()] if is_running else []
    if is_running:
        if side not in board.sides:
            board.sides.append(side)
            table.emit(BattleNotice("entered", board, name=board.name_of(side)))
        judge_now(table)
        tell_side(table, side, ShipsChanged("placed", ships))
        show_arrivals(table, ships)


def _require_room(battle: Battle, ships: Sequence[Ship]) -> None:
    """The work of a turn grows with the square of the ships. Only a referee brings any in, so this tells no secret."""
    present = {ship.id for ship in battle.ships if not ship.destroyed and not ship.expendable}
    arriving = {ship.id for ship in ships if not ship.expendable} - present
    if arriving and len(present | arriving) > limits.OBJECTS_WITH_REINFORCEMENTS:
        raise Illegal("too_many_reinforcements", count=len(present | arriving))


def hand_back(table: Table, action: TakeOff) -> None:
    battle = table.battle
    ship = battle.by_id()[action.ship]
    hits = take_off(battle, ship)
    if action.withdrawn:
        battle.withdrawn[ship.id] = ship.out_of_battle()
    if action.keep:
        table.emit(ShipsLeft([ship.out_of_battle()], fought=bool(battle.board.turn)))
    if action.by_referee:
        tell_side(table, ship.side, ShipsChanged("removed", [ship]), *hits)
        judge_again(table)
    else:
        battle.note_who_is_out()


def redesign(table: Table, action: Redesign) -> None:
    battle = table.battle
    ship = battle.by_id()[action.ship.id]
    ship.rebuild(action.ship)
    require_sheets(picture_of(battle, ship.side), [ship])
    if battle.board.status == "setup":
        nets.refill(battle.board, battle.forces[ship.side])
    elif battle.board.policy.has_referee:  # Otherwise a scenario has taken the ship's name, and its side has been told.
        tell_side(table, ship.side, ShipsChanged("changed", [ship]))


def knows_by_name(battle: Battle, action: FollowRename) -> bool:
    return action.id in battle.withdrawn or bool(objectives.naming(battle, action))


def follow_rename(table: Table, action: FollowRename) -> None:
    battle = table.battle
    named = objectives.naming(battle, action)
    for objective in named:
        objective.ship = objectives.as_typed(objective.ship or "", action, action.new_name)
    if named and battle.board.turn:
        table.emit(BattleNotice("objectives", battle.board))
    if action.id in battle.withdrawn:
        battle.withdrawn[action.id].name = action.new_name


def rewrite_orders(table: Table, action: RewriteOrders) -> None:
    """Even those that bind the ship."""
    ship = table.battle.by_id()[action.ship]
    ship.orders.written = None
    submit(table, Seat(ship.side), action.orders.model_copy(update={"ship": ship.name}))
    tell_side(table, ship.side, ShipsChanged("changed", [ship]))
