"""When a turn closes, and the opening of the next."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from bot.engine.battle import deadlines, declared_fire
from bot.engine.battle.events import CallForReferee, Digest, MayClose, ShipsLeft, Stop
from bot.engine.battle.phases import close_turn
from bot.engine.battle.reporting import Reporter
from bot.engine.battle.table import Table, picture_of
from bot.engine.battle.verdict import judge
from bot.model.actions.battles import CloseTurn, RingDeadline
from bot.model.battle import Battle
from bot.model.events import BattleNotice, Note, OrdersEnded, Reminder
from bot.model.fight import Attacked, Fired, Flew, Passed
from bot.picture.moves import alarms


def open_turns(table: Table, most: int = 1, *, by_itself: bool = False) -> None:
    """Opens turns until a contact, a fight, a decision or the end of written orders, and reports them as one."""
    battle, board, reporter = table.battle, table.battle.board, Reporter(table.battle)
    first, unsettled, count = board.turn + 1, declared_fire.declared(battle), 0
    batches = []
    notes: dict[str, list[Note]] = {side: [] for side in battle.forces}
    stops: list[tuple[str, Stop]] = []
    while not stops and board.turn + 1 < first + most:
        known = {side: alarms(picture_of(battle, side)) for side in battle.forces} if most > 1 else {}
        table.recorder.keep_turn(battle)
        close = close_turn(battle)
        batches.append(table.recorder.keep_rolls(battle, close.rolls))
        count += sum(roll.source is not None and not roll.fight for roll in close.rolls)
        if close.left:
            table.emit(ShipsLeft(close.left))
        for side, own in close.notes.items():
            notes[side] += own
        stops = list(_stops(battle, close.notes, known)) if most > 1 else []
    board.opened_at, board.opened_itself = table.now, by_itself
    board.opened_at_once = turns = board.turn - first + 1
    deadlines.roll_over(board, table.now)
    table.emit(BattleNotice("started" if first == 1 else "opened", board, turns=turns))
    for side in board.sides:
        report = reporter.report(side)
        report.occasion, report.notes, report.turns = "opening", notes[side], turns
        table.emit(report)
        battle.forces[side].unmasked = report.unmasked  # older ones are forgotten
    unseen = [seen for seen in unsettled if not seen.shot.reported] + close.unsettled
    table.emit(Digest(battle, batches, close.rolls, None, count, turns, stops if most > 1 else None, unseen, notes))


def _stops(battle: Battle, notes: dict[str, list[Note]], known: dict[str, set[str]]) -> Iterator[tuple[str, Stop]]:
    """What ends a run of turns, and for which side. `known` are the contacts that each side had before."""
    for side, own in notes.items():
        if any(isinstance(note, OrdersEnded) for note in own):
            yield side, "orders"
        if any(isinstance(note, Attacked | Fired | Flew | Passed) for note in own):
            yield side, "fight"
    yield from ((side, "contact") for side in known if alarms(picture_of(battle, side)) - known[side])
    if battle.board.decided:
        yield "", "decided"


def _needs_referee(battle: Battle) -> bool:
    return battle.board.decided or bool(declared_fire.declared(battle))


def close_if_ready(table: Table, _action: CloseTurn) -> None:
    battle, board = table.battle, table.battle.board
    if not board.ready or board.not_ready or (board.decided and board.policy.ends_battles):
        return
    if board.settings.advance == "ready" and not _needs_referee(battle):
        open_turns(table, by_itself=True)
        return
    if not battle.told_all_ready or (board.sealed and not board.closed):
        _call_referees(table, "ready")
    board.closed |= board.sealed
    battle.told_all_ready = True


def close_soon(table: Table) -> None:
    """Closes the turn if no side is left to wait for. If one is, it is told so, once a turn."""
    battle, board = table.battle, table.battle.board
    match board.not_ready if board.ready else None:
        case []:
            table.emit(MayClose(board.number))
        case [last] if battle.told_last.get(last) != board.turn and not (board.closed or board.decided):
            battle.told_last[last] = board.turn
            table.emit(Reminder(board, last, is_last=True))


def tell_everyone(table: Table, notice: BattleNotice) -> None:
    """In the public channel, and in each side's own, where its players look for their reports."""
    for side in (None, *notice.board.sides):
        table.emit(replace(notice, side=side))


def judge_now(table: Table) -> None:
    """Judges the battle in mid-turn, and tells everyone if it was decided and no longer is."""
    board = table.battle.board
    was_decided = board.decided
    judge(table.battle)
    if was_decided and not board.decided:
        tell_everyone(table, BattleNotice("undecided", board))


def judge_again(table: Table) -> None:
    """After a change in mid-turn, which may have decided the battle or left no side to wait for."""
    battle, board = table.battle, table.battle.board
    was_out, was_decided = board.out, board.decided
    if board.status != "running":
        return
    judge_now(table)
    if board.decided and not was_decided:
        table.emit(BattleNotice("decided", board))
        table.emit(CallForReferee("decided", battle, []))
    elif board.out != was_out:
        # This deadline is not announced, as the battle ends at once if no person could come back to it.
        board.deadline = board.deadline or deadlines.usual_for(board, table.now)
        close_soon(table)


def give_up(table: Table, side: str) -> None:
    """A side that concedes a meeting must still get away, and its enemies are not told."""
    battle = table.battle
    if battle.board.system is not None:
        force = battle.forces[side]
        force.stances, force.has_yielded = dict.fromkeys(force.stances, "avoid"), True
        return
    battle.board.conceded.append(side)
    for ship in battle.forces[side].ships:
        ship.orders.fire, ship.orders.launches = {}, {}
    tell_everyone(table, BattleNotice("conceded", battle.board, name=battle.board.name_of(side)))
    judge_again(table)


def ring_deadline(table: Table, action: RingDeadline) -> None:
    """Acts on a battle's reminder or deadline, if it is still due. A turn with fire in it waits for a referee."""
    battle, board, deadline = table.battle, table.battle.board, table.battle.board.deadline
    if action.outage_since is not None:
        table.events += deadlines.allow_for_outage(board, action.outage_since, table.now)
    if deadline is None or deadline.at is None or deadline.paused:
        return
    if deadline.at <= table.now and board.decided:  # no turn is due, unless the referee takes the decision back
        deadline.paused = True
    elif deadline.at <= table.now and action.deserted and not board.ready:
        deadline.paused = True
        table.emit(BattleNotice("deserted", board))
    elif deadline.at <= table.now and not _needs_referee(battle):
        deadline.at = deadline.remind_at = None
        open_turns(table, by_itself=True)
    elif deadline.at <= table.now:
        deadline.at, deadline.remind_at, board.closed = None, None, True
        _call_referees(table, "deadline")
        table.emit(BattleNotice("deadline", board))
    elif deadline.remind_at is not None and deadline.remind_at <= table.now:
        deadline.remind_at = None
        for side in [] if board.closed or board.decided else board.not_ready:
            table.emit(Reminder(board, side))


def _call_referees(table: Table, cause: Literal["ready", "deadline"]) -> None:
    battle = table.battle
    declared_fire.report(battle)
    table.emit(CallForReferee(cause, battle, declared_fire.declared(battle)))
