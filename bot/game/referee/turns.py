"""Next, preview and undo."""

from bot import limits
from bot.errors import Refusal
from bot.formats.zips import unpack
from bot.game.battle import Battle, Ledger
from bot.game.events import Digest
from bot.game.fire import full_name
from bot.game.opening import open_turns
from bot.game.placing import take_off
from bot.game.referee.lookup import all_ships, running_battle
from bot.game.table import BATTLE, Table
from bot.picture.force import Force
from bot.picture.nets import next_members
from bot.picture.notices import condition_of
from bot.picture.pools import spent_by
from bot.picture.public import BattleNotice
from bot.store.records import Packed
from bot.text import bold, fold, listing


def next_turn(table: Table, name: str | None, until_contact: bool, typed_at: float) -> Battle:
    """Closes the turn that was open when the command was typed, and no later one."""
    battle = running_battle(table, name)
    if table.is_late(battle, typed_at):
        raise Refusal(f"Turn {battle.board.turn} opened just as you typed that, so I have not opened another.")
    if until_contact and not any(ship.orders and not ship.destroyed for ship in battle.ships):
        raise Refusal("No ship has written orders, so nothing would end the run. See `/orders write`.")
    open_turns(table, battle, limits.TURNS_AT_ONCE if until_contact else 1)
    return battle


def reopen(table: Table, name: str | None) -> Battle:
    battle = running_battle(table, name)
    if not battle.board.closed:
        raise Refusal(f"Turn {battle.board.turn} has not closed: it still takes orders.")
    _take_orders_again(battle)
    table.events += [BattleNotice("reopened", battle.board, side=side) for side in (None, *battle.board.sides)]
    return battle


def _take_orders_again(battle: Battle) -> None:
    board = battle.board
    board.ready, board.closed, battle.told_all_ready = [], False, False
    if board.deadline and board.deadline.at is None:
        board.deadline.paused = True


def _linked(force: Force) -> set[str]:
    return {member for net in force.nets for member in next_members(net)}


def dropped_by_undo(battle: Battle, earlier: Battle) -> list[str]:
    """The orders and damage of this turn, which an undo erases."""
    before, dropped = earlier.by_id(), []
    for force in battle.forces.values():
        standing = earlier.picture(force.side).force.filed
        filing = {attempt.pool for attempt in force.filed if attempt not in standing}
        relinked = _linked(force) ^ _linked(earlier.picture(force.side).force)
        for ship in force.ships:
            was = before.get(ship.id, ship)
            things = {
                f"its move `{ship.next_move or 'hold'}`": ship.next_move is not None,
                "its fire": any(shot.ship == ship.id for shot in force.shots),
                "its launches": ship.launches,
                "its emissions": ship.next_emissions,
                "its filed scans": (battle.board.sealed and ship.ping_next_turn) or filing & spent_by(force, ship),
                "its written orders": ship.orders and ship.orders != was.orders,
                "the change to its datalink": ship.id in relinked,
                "the damage or repairs entered": (ship.destroyed, condition_of(ship))
                != (was.destroyed, condition_of(was)),
            }
            if lost := [thing for thing, given in things.items() if given]:
                dropped.append(f"- **{full_name(ship)}**: {listing(lost)}")
    return dropped


def preview(table: Table, name: str | None) -> Digest:
    scratch = Table(table.documents, table.caller, table.now)
    return open_turns(scratch, scratch.battle(running_battle(table, name).board.number))


def undo(table: Table, battle: Battle, kept: list[Packed]) -> tuple[Battle, list[str]]:
    """Goes back to `kept`, the battle just before its last opening. Also returns what that erases."""
    turn = battle.board.turn
    if not kept:
        raise Refusal("The turn before this one was not in the archive that the campaign was restored from.")
    earlier = BATTLE.validate_json(unpack(kept[0].data))
    board, dropped = earlier.board, dropped_by_undo(battle, earlier)
    board.deadline, earlier.opened_at, earlier.opened_itself_at = (
        battle.board.deadline or board.deadline,
        table.now,
        None,
    )
    _take_orders_again(earlier)
    if board.deadline:
        board.deadline.paused = True
    if board.status == "setup":
        board.sides = []
    for side, ledger in battle.ledgers.items():
        earlier.force(side)
        _remember_labels(earlier.ledgers[side], ledger)
    _reconcile_fleets(table, battle, earlier)
    earlier.note_who_is_out()
    table.put(earlier)
    table.history.undone = board.number, turn
    table.events += [BattleNotice("undone", board, str(turn), side) for side in (None, *battle.board.sides)]
    return earlier, dropped


def _remember_labels(earlier: Ledger, undone: Ledger) -> None:
    earlier.labels_dealt = undone.labels_dealt
    earlier.recent_labels |= undone.recent_labels


def _reconcile_fleets(table: Table, undone: Battle, earlier: Battle) -> None:
    """Keeps every ship in exactly one place, whatever came or went during the undone turn."""
    restored = earlier.by_id()
    # One that has gone on to another battle stays as that battle has left it.
    moved_on = {ship.id for ship, _ in all_ships(table) if ship.last_battle != undone.board.number}
    # Reversed, so that a ship that came in twice goes back as it first came.
    arrivals = {ship.id: ship for ship in reversed(undone.reinforcements) if ship.id not in moved_on}
    taken_back = (restored.keys() | arrivals.keys()) - moved_on
    for reserve in table.reserves.values():
        reserve.ships = [ship for ship in reserve.ships if ship.id not in taken_back]
    returning = [ship for ship in reversed(arrivals.values()) if ship.id not in restored]
    elsewhere = {ship.id: ship for ship, battle in all_ships(table) if battle is not undone}
    taken = {(ship.side, fold(ship.name)) for ship in elsewhere.values()}
    for ship in (*restored.values(), *returning):
        if ship.id in elsewhere:
            take_off(earlier, ship)
        elif (ship.side, fold(ship.name)) in taken:
            raise Refusal(
                f"The undo would bring back {bold(ship.name)}, and another ship has that name now. "
                "Rename that one with `/ship set`, then undo."
            )
    for ship in returning:
        table.reserve(ship.side).ships.append(ship)
