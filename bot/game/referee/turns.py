"""Next, preview and undo."""

from bot import limits
from bot.errors import Refusal
from bot.formats.zips import unpack
from bot.game.battle import Battle, Ledger
from bot.game.events import Digest
from bot.game.opening import open_turns
from bot.game.placing import take_off
from bot.game.referee.lookup import all_ships, running_battle
from bot.game.table import BATTLE, Table
from bot.picture.public import BattleNotice
from bot.store.records import Packed
from bot.text import bold, fold


def next_turn(table: Table, name: str | None, until_contact: bool, typed_at: float) -> Battle:
    """Closes the turn that was open when the command was typed, and no later one."""
    battle = running_battle(table, name)
    board = battle.board
    if board.number in table.overtaken or (battle.opened_itself_at or 0) > typed_at + 0.001:
        raise Refusal(f"Turn {board.turn} opened just as you typed that, so I have not opened another.")
    if until_contact and not any(ship.orders for ship in battle.ships):
        raise Refusal("No ship has written orders, so nothing would end the run. See `/orders write`.")
    open_turns(table, battle, limits.TURNS_AT_ONCE if until_contact else 1)
    return battle


def preview(table: Table, name: str | None) -> Digest:
    scratch = Table(table.documents, table.caller, table.now)
    return open_turns(scratch, scratch.battle(running_battle(table, name).board.number))


def undo(table: Table, battle: Battle, kept: list[Packed]) -> Battle:
    """Goes back to `kept`, the battle just before its last opening."""
    turn = battle.board.turn
    if not kept:
        raise Refusal("The turn before this one was not in the archive that the campaign was restored from.")
    earlier = BATTLE.validate_json(unpack(kept[0].data))
    board = earlier.board
    board.ready, board.deadline = [], battle.board.deadline
    board.closed = board.closed and bool(earlier.shots)  # fire that has reached the referees stays with them
    if board.deadline:
        board.deadline.paused = True
    if board.status == "setup":
        board.sides = []
    for side, ledger in battle.ledgers.items():
        earlier.force(side)
        _remember_labels(earlier.ledgers[side], ledger)
    _reconcile_fleets(table, battle, earlier)
    table.put(earlier)
    table.history.undone = board.number, turn
    table.events += [BattleNotice("undone", board, str(turn), side) for side in (None, *battle.board.sides)]
    return earlier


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
