"""A campaign's past, which play does not read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.model.actions import Stored
from bot.model.campaign import Seat


@dataclass(frozen=True, slots=True)
class LogEntry:
    """One action that was carried out. A battle's entries, from its start, replay it."""

    at: float
    turn: int  # of the battle, before the action
    action: Stored
    seat: Seat = field(default_factory=Seat)
    user_id: int = 0  # 0 for the clock and the computer
    # In a war's log, how many entries each running battle had logged by then, so that a replay keeps their order.
    after: dict[int, int] = field(default_factory=dict)


class Logged(NamedTuple):
    """Entries of the log, as a line of JSON for each."""

    battle: int | None  # None for those of the campaign itself
    lines: bytes


class Packed(NamedTuple):
    """Gzipped history: a battle as one of its turns closed, or a batch of that turn's rolls."""

    battle: int
    turn: int
    data: bytes


class AuditRow(NamedTuple):
    at: int
    user_id: int | None  # None for a deadline
    command: str
    options: str
    battle: int | None
    turn: int | None


@dataclass(slots=True)
class History:
    battles: dict[int, bytes]
    turns: list[Packed]
    rolls: list[Packed]
    audit: list[AuditRow]
    log: list[Logged] = field(default_factory=list)
