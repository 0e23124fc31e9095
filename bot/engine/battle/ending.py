"""The end of a side's part in a battle, and of the battle itself."""

from bot.engine.battle.combat import fighters
from bot.engine.battle.events import BattleEnded
from bot.engine.battle.table import Table, picture_of
from bot.engine.battle.turn import give_up, tell_everyone
from bot.engine.battle.verdict import is_judged, outcome, scores
from bot.model.actions.battles import EndBattle, FinishBattle, Forfeit
from bot.model.board import Board, Outcome
from bot.model.events import BattleNotice


def forfeit(table: Table, action: Forfeit) -> Board:
    board = table.battle.board
    give_up(table, board.side_called(action.side))
    return board


def end_early(table: Table, _action: EndBattle) -> Board:
    """The score is secret until the end, so a draw is the only result that the sides can agree to knowingly."""
    board = table.battle.board
    finish(table, FinishBattle())
    if board.policy.early_end_is_drawn:
        board.outcome = Outcome(None, "agreement", scores(table.battle))
    return board


def finish(table: Table, _action: FinishBattle) -> None:
    battle, board = table.battle, table.battle.board
    board.outcome = outcome(battle) if board.turn and is_judged(board) else None
    board.status, board.deadline = "ended", None
    for side in battle.forces:
        fighters.recover(picture_of(battle, side))
    table.emit(BattleEnded(battle, [ship.out_of_battle() for ship in battle.ships if not ship.expendable]))
    tell_everyone(table, BattleNotice("ended", board))
