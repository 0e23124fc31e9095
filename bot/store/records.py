"""What goes into the database and comes out of it. The store does not look inside a document."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.model.history import AuditRow, Packed


@dataclass(frozen=True, slots=True)
class Documents:
    """A campaign's present state, as JSON."""

    campaign: bytes
    reserves: bytes
    battles: dict[int, bytes]  # the unfinished ones, by number

    @property
    def size(self) -> int:
        return len(self.campaign) + len(self.reserves) + sum(map(len, self.battles.values()))


class BattleRow(NamedTuple):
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


@dataclass(slots=True)
class Changes:
    """All that one command writes."""

    campaign: bytes | None = None
    reserves: bytes | None = None
    battles: list[BattleRow] = field(default_factory=list)
    turns: list[Packed] = field(default_factory=list)
    rolls: list[Packed] = field(default_factory=list)
    undone: tuple[int, int] | None = None  # battle and turn
    readdressed: tuple[str, str | None] | None = None  # an audience, and who gets its messages, if anyone
    audit: list[AuditRow] = field(default_factory=list)
    messages: list[Owed] = field(default_factory=list)


@dataclass(slots=True)
class History:
    battles: dict[int, bytes]
    turns: list[Packed]
    rolls: list[Packed]
    audit: list[AuditRow]
