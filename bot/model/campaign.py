"""What is public about a campaign: its people, its channels and the names of its battles."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.board import Outcome, Status
from bot.model.policy import CLUB, POLICIES, REFEREED, Policy
from bot.model.settings import RuleSet

Level = Literal["drill", "charge", "captain"]


class Caller(NamedTuple):
    user_id: int
    channel_id: int | None = None


class Seat(NamedTuple):
    """Who gives an order: a person or a program."""

    side: str
    player: int | None = None  # None for a referee or a program, who commands every ship of the side
    battle: str | None = None  # else the one that the order's ship is in, or the side's only one


@dataclass(slots=True)
class Side:
    name: str
    channel_id: int | None = None
    players: list[int] = field(default_factory=list)
    computer: Level | None = None  # if the computer plays it


@dataclass(slots=True)
class BattleEntry:
    number: int
    name: str
    status: Status
    outcome: Outcome | None = None
    revealed: bool = False
    # With no referee: the ships that its scenario placed, and when each side was last ready.
    placed: list[str] = field(default_factory=list)
    last_ready: dict[str, float] = field(default_factory=dict)


@dataclass(slots=True)
class Proposal:
    """A referee's command that waits for the sides' consent."""

    number: int
    command: str
    options: str  # as they are shown
    values: dict[str, str | bool | int | float] | None  # to run it with; None if its proposer must type it again
    proposer: int
    at: float
    awaited: list[str]  # sides
    turns: dict[int, int] = field(default_factory=dict)  # by battle, the turn that it is about
    terms: str = ""  # for a start, a hash of the board


@dataclass(slots=True)
class Challenge:
    opponent: int
    example: str
    rules: RuleSet | None
    points: int | None


@dataclass(slots=True)
class Game:
    """What makes a campaign a practice or a duel: one battle, with no channels."""

    kind: Literal["practice", "duel"]
    founder: int
    played_at: float  # to the day
    challenge: Challenge | None = None  # until it is accepted
    lessons: list[str] | None = None  # those given so far, in a practice that teaches
    warned_at: float | None = None  # that it is idle


@dataclass(slots=True)
class Campaign:
    name: str
    guild_id: int
    channel_id: int
    referees: list[int]
    sides: list[Side] = field(default_factory=list)
    battles: list[BattleEntry] = field(default_factory=list)
    open_table: bool = False
    timezone: str = "UTC"
    # Discord's id of the command that created or restored it. Ids rise with time, so a message with a lower one
    # belongs to an earlier campaign of the same name.
    founding_id: int = 0
    unmentioned: list[int] = field(default_factory=list)  # players whom a new turn does not mention
    budget: int | None = None  # the points that each side starts with
    income: int = 0  # the points that each side of a battle gets after it
    organiser: int | None = None  # of a campaign founded with no referee; 0 once erased
    game: Game | None = None
    proposal: Proposal | None = None
    # By player, the id of the command or press with which they last made it the one that their typed commands are for.
    chosen_at: dict[int, int] = field(default_factory=dict)
    battles_made: int = 0  # so that no battle gets the number of one that was discarded

    @property
    def refereed(self) -> bool:
        """A campaign whose last referee has been erased still is, and waits for another."""
        return bool(self.referees) or (self.organiser is None and self.game is None)

    @property
    def policy(self) -> Policy:
        return REFEREED if self.refereed else POLICIES[self.game.kind] if self.game else CLUB

    def name_of(self, side: str) -> str:
        return side

    @property
    def is_over(self) -> bool:
        return self.game is not None and any(battle.status == "ended" for battle in self.battles)

    @property
    def invited(self) -> list[int]:
        """Whoever has been challenged to this duel, and has yet to answer."""
        return [self.game.challenge.opponent] if self.game and self.game.challenge else []

    @property
    def has_begun(self) -> bool:
        return any(battle.status != "setup" for battle in self.battles)

    def entry(self, number: int) -> BattleEntry:
        return next(battle for battle in self.battles if battle.number == number)

    def has_channel(self, channel_id: int | None) -> bool:
        return (
            channel_id is not None
            and not self.game
            and (channel_id == self.channel_id or bool(self.side_in(channel_id)))
        )

    def includes(self, user_id: int) -> bool:
        return user_id in (*self.referees, self.organiser) or self.side_of(user_id) is not None

    def side_in(self, channel_id: int | None) -> Side | None:
        return next((side for side in self.sides if channel_id and side.channel_id == channel_id), None)

    def side_of(self, user_id: int) -> Side | None:
        return next((side for side in self.sides if user_id in side.players), None)

    def find_side(self, name: str) -> Side | None:
        return next((side for side in self.sides if fold(side.name) == fold(name)), None)

    def side(self, name: str) -> Side:
        if side := self.find_side(name):
            return side
        raise Illegal("no_such_side", typed=name, names=[side.name for side in self.sides])

    def find_battle(self, name: str) -> BattleEntry | None:
        return next((battle for battle in self.battles if fold(battle.name) == fold(name)), None)

    def battle_meant(self, typed: str) -> str:
        """A pasted suggestion has the battle's status after its name."""
        return typed if self.find_battle(typed) else re.sub(r" \((setup|running|ended)\)$", "", typed.strip())

    def require_member(self, caller: Caller) -> None:
        if not self.includes(caller.user_id):
            raise Illegal("not_a_member", campaign=self.name)

    def require_referee(self, caller: Caller) -> None:
        if not self.refereed:
            raise Illegal("no_referee", campaign=self.name)
        if caller.user_id not in self.referees:
            raise Illegal("not_a_referee", campaign=self.name)

    def require_organiser(self, caller: Caller) -> None:
        """The first check on a set-up command. With no referee any member passes, and may then need consent."""
        (self.require_referee if self.refereed else self.require_member)(caller)

    def side_for(self, caller: Caller) -> Side | None:
        """The side that someone acts for. In a side's channel, a referee acts for that side."""
        here = self.side_in(caller.channel_id) if caller.user_id in self.referees else None
        return here or self.side_of(caller.user_id)

    def seat_of(self, caller: Caller, named: str | None = None) -> Seat:
        self.require_member(caller)
        is_referee = caller.user_id in self.referees
        side = self.side(named) if named is not None and is_referee else self.side_for(caller)
        if side is None:
            raise Illegal("no_seat") if self.refereed else Illegal("organiser_has_no_seat")
        if named is not None and fold(named) != fold(side.name):
            raise Illegal("not_your_side", side=side.name)
        return Seat(side.name, None if is_referee else caller.user_id)
