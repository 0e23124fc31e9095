"""When a turn closes, and the opening of the next."""

from typing import Literal

from bot.engine import deadlines, fire
from bot.engine.events import CallForReferee, Digest, Rolled, TurnClosing
from bot.engine.phases import PHASES
from bot.engine.reporting import Reporter
from bot.engine.world import World, picture_of
from bot.model.battle import Battle
from bot.model.events import BattleNotice, Note, OrdersEnded, Reminder, SideNotice
from bot.model.rolls import Roll
from bot.picture.moves import alarms


def open_turns(world: World, battle: Battle, most: int = 1, *, by_itself: bool = False) -> None:
    """Opens turns until a side gains a contact or some ship's written orders end, and reports them as one."""
    board, first, unsettled = battle.board, battle.board.turn + 1, fire.declared(battle)
    reporter, count = Reporter(battle), 0
    notes: dict[str, list[Note]] = {side: [] for side in battle.forces}
    stops: list[tuple[str, Literal["contact", "orders"]]] = []
    while not stops and board.turn + 1 < first + most:
        known = {side: alarms(picture_of(battle, side)) for side in battle.forces}
        world.emit(TurnClosing(battle))
        rolls = _run_phases(battle, notes)
        world.emit(Rolled(battle, rolls))
        count += sum(roll.source is not None for roll in rolls)
        stops += [(side, "orders") for side in notes if any(isinstance(note, OrdersEnded) for note in notes[side])]
        stops += [(side, "contact") for side in known if alarms(picture_of(battle, side)) - known[side]]
    board.opened_at, board.opened_itself, turns = world.now, by_itself, board.turn - first + 1
    deadlines.roll_over(board, world.now)
    for side in board.sides:
        report = reporter.report(side)
        report.occasion, report.notes, report.turns = "opening", notes[side], turns
        world.emit(report)
        battle.forces[side].unmasked = report.unmasked  # older ones are forgotten
    world.emit(BattleNotice("started" if first == 1 else "opened", board, turns=turns))
    unseen = [seen for seen in unsettled if not seen.shot.reported]
    world.emit(Digest(battle, rolls, None, count, turns, stops if most > 1 else None, unseen, notes))


def _run_phases(battle: Battle, notes: dict[str, list[Note]]) -> list[Roll]:
    rolls = []
    for phase in PHASES:
        for happening in phase(battle):
            if isinstance(happening, SideNotice):
                notes[happening.side] += happening.notes
            else:
                rolls.append(happening)
    return rolls


def close_if_ready(world: World, battle: Battle) -> None:
    board = battle.board
    if not board.ready or board.not_ready:
        return
    if board.settings.advance == "ready" and not fire.declared(battle):
        open_turns(world, battle, by_itself=True)
        return
    if not battle.told_all_ready or (board.sealed and not board.closed):
        _call_referees(world, battle, "ready")
    board.closed |= board.sealed
    battle.told_all_ready = True


def stop_waiting_for_the_lost(world: World, battle: Battle) -> None:
    was_out = battle.board.out
    battle.note_who_is_out()
    if battle.board.out != was_out:
        close_if_ready(world, battle)


def ring(world: World, battle: Battle) -> None:
    """Acts on a battle's reminder or deadline, if it is still due. A turn with fire in it waits for a referee."""
    board, deadline = battle.board, battle.board.deadline
    if deadline is None or deadline.at is None or deadline.paused:
        return
    if deadline.at <= world.now and not fire.declared(battle):
        deadline.at = deadline.remind_at = None
        open_turns(world, battle, by_itself=True)
    elif deadline.at <= world.now:
        deadline.at, deadline.remind_at, board.closed = None, None, True
        _call_referees(world, battle, "deadline")
        world.emit(BattleNotice("deadline", board))
    elif deadline.remind_at is not None and deadline.remind_at <= world.now:
        deadline.remind_at = None
        for side in [] if board.closed else board.not_ready:
            world.emit(Reminder(board, side))


def _call_referees(world: World, battle: Battle, cause: Literal["ready", "deadline"]) -> None:
    fire.report(battle)
    world.emit(CallForReferee(cause, battle, fire.declared(battle)))
