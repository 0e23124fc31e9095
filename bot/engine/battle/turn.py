"""When a turn closes, and the opening of the next."""

from collections.abc import Iterator
from typing import Literal

from bot.engine.battle import deadlines, declared_fire
from bot.engine.battle.phases import close_turn
from bot.engine.battle.reporting import Reporter
from bot.engine.battle.table import picture_of
from bot.engine.battle.verdict import judge
from bot.engine.campaign.world import World
from bot.engine.events import CallForReferee, Digest, Rolled, Stop, TurnClosing
from bot.model.battle import Battle
from bot.model.events import BattleNotice, Note, OrdersEnded, Reminder
from bot.model.fight import Attacked, Fired, Flew, Passed
from bot.picture.moves import alarms


def open_turns(world: World, battle: Battle, most: int = 1, *, by_itself: bool = False) -> None:
    """Opens turns until a contact, a fight, a decision or the end of written orders, and reports them as one."""
    board, reporter = battle.board, Reporter(battle)
    first, unsettled, count = board.turn + 1, declared_fire.declared(battle), 0
    if not board.refereed:
        ready = board.ready if board.turn else board.sides
        world.campaign.entry(board.number).last_ready |= dict.fromkeys(ready, world.now)
    notes: dict[str, list[Note]] = {side: [] for side in battle.forces}
    stops: list[tuple[str, Stop]] = []
    while not stops and board.turn + 1 < first + most:
        known = {side: alarms(picture_of(battle, side)) for side in battle.forces}
        world.emit(TurnClosing(battle))
        close = close_turn(battle)
        world.emit(Rolled(battle, close.rolls))
        count += sum(roll.source is not None and not roll.fight for roll in close.rolls)
        for ship in close.left:
            world.reserve(ship.side).ships.append(ship)
        for side, own in close.notes.items():
            notes[side] += own
        stops = list(_stops(battle, close.notes, known))
    board.opened_at, board.opened_itself = world.now, by_itself
    board.opened_at_once = turns = board.turn - first + 1
    deadlines.roll_over(board, world.now)
    world.emit(BattleNotice("started" if first == 1 else "opened", board, turns=turns))
    for side in board.sides:
        report = reporter.report(side)
        report.occasion, report.notes, report.turns = "opening", notes[side], turns
        world.emit(report)
        battle.forces[side].unmasked = report.unmasked  # older ones are forgotten
    unseen = [seen for seen in unsettled if not seen.shot.reported] + close.unsettled
    world.emit(Digest(battle, close.rolls, None, count, turns, stops if most > 1 else None, unseen, notes))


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


def close_if_ready(world: World, battle: Battle) -> None:
    board = battle.board
    if not board.ready or board.not_ready or (board.decided and not board.refereed):
        return
    if board.settings.advance == "ready" and not _needs_referee(battle):
        open_turns(world, battle, by_itself=True)
        return
    if not battle.told_all_ready or (board.sealed and not board.closed):
        _call_referees(world, battle, "ready")
    board.closed |= board.sealed
    battle.told_all_ready = True


def judge_again(world: World, battle: Battle) -> None:
    """After a change in mid-turn, which may have decided the battle or left no side to wait for."""
    board, was_out, was_decided = battle.board, battle.board.out, battle.board.decided
    if board.status != "running":
        return
    judge(battle)
    if board.decided and not was_decided:
        world.emit(BattleNotice("decided", board))
        world.emit(CallForReferee("decided", battle, []))
    elif board.out != was_out:
        close_if_ready(world, battle)


def give_up(world: World, battle: Battle, side: str) -> None:
    battle.board.conceded.append(side)
    for ship in battle.forces[side].ships:
        ship.orders.fire, ship.orders.launches = {}, {}
    world.emit(BattleNotice("conceded", battle.board, name=side))
    judge_again(world, battle)


def act_on_deadline(world: World, battle: Battle) -> None:
    """Acts on a battle's reminder or deadline, if it is still due. A turn with fire in it waits for a referee."""
    board, deadline = battle.board, battle.board.deadline
    if deadline is None or deadline.at is None or deadline.paused:
        return
    if deadline.at <= world.now and not _needs_referee(battle):
        deadline.at = deadline.remind_at = None
        open_turns(world, battle, by_itself=True)
    elif deadline.at <= world.now:
        deadline.at, deadline.remind_at, board.closed = None, None, True
        _call_referees(world, battle, "deadline")
        world.emit(BattleNotice("deadline", board))
    elif deadline.remind_at is not None and deadline.remind_at <= world.now:
        deadline.remind_at = None
        for side in [] if board.closed or board.decided else board.not_ready:
            world.emit(Reminder(board, side))


def _call_referees(world: World, battle: Battle, cause: Literal["ready", "deadline"]) -> None:
    declared_fire.report(battle)
    world.emit(CallForReferee(cause, battle, declared_fire.declared(battle)))
