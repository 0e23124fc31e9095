"""The work of one command. It writes nothing, so it can run in any process, and run again."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from bot.basics import limits
from bot.basics.errors import Illegal, Refusal, Unconfirmed
from bot.basics.logs import report_error
from bot.engine.campaign.consent import Proposed
from bot.engine.campaign.door import Step
from bot.engine.campaign.events import Deleted, Exported
from bot.engine.campaign.upkeep import run
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.model.campaign import Caller, Campaign, Neighbours
from bot.model.history import AuditRow
from bot.render import refusals
from bot.render.message import Reply
from bot.render.referee import answers, questions
from bot.render.referee.war import side_effects
from bot.service.lateness import Timing
from bot.service.recording import Recording
from bot.service.working_copy import WorkingCopy
from bot.store.database import consistently, read_only
from bot.store.records import Changes, Documents
from bot.store.shelf import Shelf

log = logging.getLogger(__name__)
Outcome = TypeVar("Outcome")


@dataclass(slots=True)
class Command:
    caller: Caller
    name: str = ""  # for the audit log, which leaves out a command with none
    options: str = ""
    confirmed: tuple[str, str] | None = None  # the question that has been answered, and what it was about
    timing: Timing | None = None
    word: Callable[[Any, Any], Reply] | None = None  # from the action and its receipt, in place of the usual reply
    neighbours: Neighbours = field(default_factory=Neighbours)
    may_propose: bool = True


@dataclass(slots=True)
class Job:
    database: Path
    campaign_id: int
    command: Command
    now: float
    offline: float
    new: Documents | None = None  # a campaign that has not been stored yet


@dataclass(slots=True)
class Result:
    reply: Reply
    changes: Changes
    campaign: Campaign
    deleted: Deleted | None
    proposed: bool  # it has put a new question to others


@contextmanager
def _opened(job: Job, connection: sqlite3.Connection | None, *, is_locked: bool) -> Iterator[WorkingCopy]:
    """With a connection, it is at work in the event loop, and raises `TooHeavy` if it should not be."""
    with ExitStack() as stack:
        is_light = connection is not None
        if connection is None and job.new is None:
            connection = stack.enter_context(read_only(job.database))
            if not is_locked:
                stack.enter_context(consistently(connection))
        try:
            shelf = Shelf(connection, job.campaign_id) if connection else None
            copy = WorkingCopy(Recording(shelf, light=is_light), job.new)
            world = copy.world
            world.caller, world.neighbours = job.command.caller, job.command.neighbours
            world.now, world.offline = job.now, job.offline
            yield copy
        except Illegal as why:
            raise Refusal(refusals.worded(why), why.reason) from None


def look(job: Job, view: Callable[[World], Outcome], connection: sqlite3.Connection | None = None) -> Outcome:
    with _opened(job, connection, is_locked=False) as copy:
        return view(copy.world)


def act(job: Job, action: Action, connection: sqlite3.Connection | None = None) -> Result:
    command = job.command
    with _opened(job, connection, is_locked=True) as copy:
        world = copy.world
        if command.timing:
            command.timing.check(world, action)
        before = side_effects.watch(world.campaign, command.caller, action)
        steps = run(world, command.caller, action)
        first = next(steps)
        question = questions.question(world, action, first.receipt, is_confirmed=command.confirmed is not None)
        if before is None:
            _require_confirmed(command, question)
        is_new = isinstance(first.receipt, Proposed) and first.receipt.state == "made"
        if is_new and not command.may_propose:
            raise Refusal(
                f"You have made {limits.PROPOSALS} proposals in an hour, which is the limit. Try again later."
            )
        _audit(copy, job)
        _take(copy, first, job)
        for step in steps:
            _take(copy, step, job)
        if before is not None:
            _require_confirmed(command, side_effects.question(before, world, question))
        return Result(_reply(copy, command, action, first.receipt), copy.finish(), world.campaign, copy.deleted, is_new)


def _require_confirmed(command: Command, question: tuple[str, str] | None) -> None:
    """A Confirm does only what its question described, so a question that has changed is put again."""
    if question and question != command.confirmed:
        raise Unconfirmed(*question)


def _audit(copy: WorkingCopy, job: Job) -> None:
    world, command = copy.world, job.command
    board = world.battles[min(world.acted_on)].board if len(world.acted_on) == 1 else None
    where = (board.number, board.turn) if board else (None, None)
    if command.name:
        user_id = command.caller.user_id or None
        copy.changes.audit.append(AuditRow(int(job.now), user_id, command.name, command.options, *where))


def _take(copy: WorkingCopy, step: Step, job: Job) -> None:
    if step.fault:
        report_error(log, f"the computer's orders in campaign {job.campaign_id}", step.fault)
    for event in step.events:
        copy.take(event)


def _reply(copy: WorkingCopy, command: Command, action: Action, receipt: object) -> Reply:
    if isinstance(receipt, Exported):
        return copy.files_of(receipt)
    return command.word(action, receipt) if command.word else answers.reply(copy.world, action, receipt)
