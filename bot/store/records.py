"""What goes into the database and comes out of it. The store does not look inside a document."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.model.history import AuditRow, History, Logged, Packed


@dataclass(frozen=True, slots=True)
class Documents:
    """A campaign's present state, as JSON."""

    campaign: bytes
    reserves: bytes
    battles: dict[int, bytes]  # by number

    @property
    def size(self) -> int:
        return len(self.campaign) + len(self.reserves) + sum(map(len, self.battles.values()))


class BattleRow(NamedTuple):
    """A war is stored like a battle, under a number of its own."""

    number: int
    state: bytes
    finished: bool
    wake_at: int | None


class Owed(NamedTuple):
    """A message to send. Who the audience is, is looked up when it is sent."""

    audience: str
    body: bytes
    file: bytes | None = None
    battle: int | None = None
    turn: int | None = None  # set if undoing that turn voids it
    question: int | None = None  # the number of the one that it asks


class Receipt(NamedTuple):
    recipient: int  # a person or a channel
    channel_id: int
    message_id: int


class Waiting(NamedTuple):
    id: int
    nonce: str
    body: bytes
    file_size: int  # the file is read only when it is about to be sent
    receipts: list[Receipt]
    question: int | None = None


@dataclass(slots=True)
class Changes:
    """All that one command writes."""

    campaign: bytes | None = None
    reserves: bytes | None = None
    battles: list[BattleRow] = field(default_factory=list)
    turns: list[Packed] = field(default_factory=list)
    rolls: list[Packed] = field(default_factory=list)
    undone: list[tuple[int, int]] = field(default_factory=list)  # battles and turns
    ended: list[tuple[int, int]] = field(default_factory=list)  # battles and their last turns, whose buttons are to go
    log: list[Logged] = field(default_factory=list)
    dropped: str | None = None  # an audience that is no more
    settled: list[int] = field(default_factory=list)  # questions whose buttons are to go
    audit: list[AuditRow] = field(default_factory=list)
    messages: list[Owed] = field(default_factory=list)

    def follow(self, history: History) -> None:
        """Puts the past of a restored campaign before what its restoring has added."""
        self.turns[:0], self.rolls[:0] = history.turns, history.rolls
        self.audit[:0], self.log[:0] = history.audit, history.log
