"""`play`: the one way to change a battle. It logs the action, so that the battle can be replayed from its start."""

from collections.abc import Callable
from typing import Any

from bot.engine.battle import deadlines, ending, orders, ships, turn
from bot.engine.battle.referee import damage, overrides, terms, turns
from bot.engine.battle.table import Table
from bot.model.actions import Action
from bot.model.actions import battles as on_battles
from bot.model.actions import ships as on_ships
from bot.model.campaign import Seat
from bot.model.history import LogEntry
from bot.model.orders import Order

# Raise this with any change that gives the same start, seed and actions another result. A record that was made under
# another version is then not replayed, and has only its dice checked.
RULES_VERSION = 2

HANDLERS: dict[type[Action], Callable[[Table, Any], object]] = {
    on_battles.ChangeBattle: terms.change,
    on_battles.SetZone: terms.set_zone,
    on_battles.SetObjective: terms.set_objective,
    on_battles.Reseat: terms.reseat,
    on_battles.OpenTurn: turns.next_turn,
    on_battles.UndoTurn: turns.undo,
    on_battles.ReopenTurn: turns.reopen,
    on_battles.CloseTurn: turn.close_if_ready,
    on_battles.RingDeadline: turn.ring_deadline,
    on_battles.SetDeadline: deadlines.set_deadline,
    on_battles.ResumeDeadline: deadlines.resume,
    on_battles.PauseBattle: deadlines.pause,
    on_battles.Forfeit: ending.forfeit,
    on_battles.EndBattle: ending.end_early,
    on_battles.FinishBattle: ending.finish,
    on_battles.GrantResult: overrides.grant,
    on_battles.HideTarget: overrides.hide,
    on_battles.PlantContact: overrides.plant,
    on_battles.WithdrawOverride: overrides.withdraw,
    on_battles.AdjustRolls: overrides.adjust,
    on_ships.DamageShip: damage.damage,
    on_ships.RepairShip: damage.repair,
    on_ships.DestroyShip: damage.destroy,
    on_ships.RewriteOrders: ships.rewrite_orders,
    on_ships.TakeIn: ships.take_in,
    on_ships.TakeOff: ships.hand_back,
    on_ships.Redesign: ships.redesign,
    on_ships.FollowRename: ships.follow_rename,
}


def play(table: Table, seat: Seat, action: Action, user_id: int = 0) -> object:
    """Returns the action's receipt."""
    board = table.battle.board
    entry = LogEntry(table.now, board.turn, action, seat, user_id)
    receipt = orders.submit(table, seat, action) if isinstance(action, Order) else HANDLERS[type(action)](table, action)
    table.recorder.keep_entry(board.number, entry)
    return receipt
