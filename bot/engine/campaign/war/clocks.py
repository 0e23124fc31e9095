"""Time in a war: the deadline, each commander's allowance, and sides that stay away."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from bot.basics.errors import Illegal
from bot.engine.battle import deadlines
from bot.engine.campaign.war import seats
from bot.engine.campaign.world import World
from bot.model.board import Board, Deadline
from bot.model.war.actions import RingWar, SetWarDeadline
from bot.model.war.board import WarBoard
from bot.model.war.events import Relieved, WarNotice, WarReminder
from bot.model.war.header import USUAL_INTERVAL
from bot.model.war.truth import War, Watch
from bot.rules.war.numbers import MISSED_TURNS, SHARE_FOR_A_BATTLE, SHARE_FOR_A_COMMANDER


def _usual(world: World) -> Deadline | None:
    length = world.war.board.terms.every or (USUAL_INTERVAL if world.campaign.people_sides > 1 else None)
    return deadlines.whole_interval(length, world.now) if length and not world.war.clocks.has_no_deadline else None


def _roll_over(world: World) -> None:
    war, deadline = world.war, world.war.board.deadline
    if deadline and deadline.every and not deadline.usual:
        deadlines.keep_to_schedule(deadline, world.now)
    else:
        war.board.deadline = _usual(world)
    war.clocks.started_at, war.clocks.is_deserted = world.now, False


def start_turn(world: World) -> None:
    war, entry = world.war, world.campaign.require_war()
    war.clocks.missed = {side: turns for side, turns in war.clocks.missed.items() if side not in entry.present}
    war.board.opened_at, war.clocks.is_due, war.clocks.planned, entry.present = world.now, False, [], []
    _roll_over(world)


def keep_running(world: World) -> None:
    """Restarts a war that paused when a player is back, and gives a deadline to one that has gained a second person."""
    war, present = world.war, world.campaign.require_war().present
    if war.clocks.is_deserted and any(side not in war.board.computers for side in present):
        _roll_over(world)
        world.emit(WarNotice("resumed", war.board))
    elif war.board.deadline is None and _usual(world):
        _roll_over(world)
        world.emit(WarNotice("deadline", war.board))


def pause(war: War) -> None:
    if war.board.deadline:
        war.board.deadline.paused = True


def set_deadline(world: World, action: SetWarDeadline) -> WarBoard:
    """Only a referee can do without one, as one side could otherwise hold up the rest for good."""
    war, wanted = world.war, action.deadline
    if wanted and (wanted.at or 0) <= world.now:
        raise Illegal("deadline_has_passed")
    war.clocks.has_no_deadline = wanted is None and war.board.has_referee
    war.board.deadline = replace(wanted) if wanted else _usual(world)
    war.clocks.started_at, war.clocks.is_deserted, war.clocks.watches = world.now, False, {}
    world.emit(WarNotice("deadline", war.board))
    return war.board


def watch(war: War, board: Board, now: float) -> None:
    """Runs the clock of each commander for whom the battle is waiting, and stops the others'."""
    old = war.clocks.watches.get(board.number, {})
    watches = {side: old.get(side) or Watch() for side in board.sides if side not in (*board.computers, *board.out)}
    for side, one in watches.items():
        if side in board.not_ready:
            one.since = now if one.since is None else one.since
        elif one.since is not None:
            one.waited, one.since = one.waited + now - one.since, None
    war.clocks.watches[board.number] = watches


def expiries(war: War) -> Iterator[tuple[int, str, int, Literal["waited", "late"]]]:
    """The battle, the side, and when and why the computer will replace its commander as things stand."""
    if (due_at := war.board.due_at) is None:
        return
    started_at = war.clocks.started_at
    end = math.ceil(started_at + (due_at - started_at) * SHARE_FOR_A_BATTLE)
    for number, watches in war.clocks.watches.items():
        for side, one in watches.items():
            left = (due_at - started_at) * SHARE_FOR_A_COMMANDER - one.waited
            own = end if one.since is None else math.ceil(one.since + left)
            yield (number, side, own, "waited") if own < end else (number, side, end, "late")


def wake_at(war: War) -> int | None:
    deadline = war.board.deadline
    if deadline is None or war.board.due_at is None:
        return None
    return min([deadline.remind_at or war.board.due_at, *(at for _, _, at, _ in expiries(war))])


def relieve(world: World, number: int, side: str, cause: Literal["waited", "late", "called"]) -> None:
    entry = world.campaign.entry(number)
    if entry.commanders.pop(side, None):
        world.emit(Relieved(side, entry.name, cause))


def ring(world: World, action: RingWar) -> None:
    war, deadline = world.war, world.war.board.deadline
    if deadline is None or war.board.due_at is None:
        return
    if action.outage_since is not None and _allow_for_outage(war, deadline, action.outage_since, world.now):
        world.emit(WarNotice("outage", war.board))
    for number, side, at, cause in list(expiries(war)):
        if at <= world.now:
            relieve(world, number, side, cause)
    if war.board.due_at <= world.now:
        _at_the_deadline(world)
    elif deadline.remind_at is not None and deadline.remind_at <= world.now:
        deadline.remind_at = None
        for side in war.board.not_ready if war.board.takes_orders else ():
            world.emit(WarReminder(war.board, side))


def _allow_for_outage(war: War, deadline: Deadline, since: float, now: float) -> bool:
    """While a battle is being commanded, every clock is put back by the whole of the outage."""
    if not any(war.clocks.watches.values()):
        return deadlines.extend_for_outage(deadline, since, now)
    war.clocks.started_at += now - since
    deadlines.arm(deadline, math.ceil((deadline.at or 0) + now - since), now)
    for one in (one for watches in war.clocks.watches.values() for one in watches.values()):
        one.since = one.since and min(now, one.since + now - since)
    return True


def _at_the_deadline(world: World) -> None:
    war, board, entry = world.war, world.war.board, world.campaign.require_war()
    people = [side for side in board.sides if side not in board.computers]
    missed = {side: war.clocks.missed.get(side, 0) + 1 for side in people if side not in entry.present}
    away = [side for side in people if missed.get(side, 0) >= MISSED_TURNS]
    if board.takes_orders and away == people:
        pause(war)
        war.clocks.is_deserted, entry.present = True, []
        world.emit(WarNotice("paused", board))
        return
    war.clocks.is_due = True
    if board.takes_orders:
        war.clocks.missed, board.absent = missed, [*board.absent, *away]
        seats.reseat(world)
        world.events += [WarNotice("away", board, side) for side in away]
