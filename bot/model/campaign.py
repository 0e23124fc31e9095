"""A campaign's people, its channels and the list of its battles. It holds no ship."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.actions import Action, Giver, Stored
from bot.model.actions.campaigns import SetComputer
from bot.model.board import Outcome, Status
from bot.model.policy import CLUB, POLICIES, REFEREED, Policy
from bot.model.settings import RuleSet
from bot.model.values import Level, Prices
from bot.model.war.header import THE_WAR, WarEntry


class Caller(NamedTuple):
    """Who gives an action or asks a question, where, and which side and battle they name."""

    user_id: int = 0  # 0 for the clock and the computer
    channel_id: int | None = None
    side: str | None = None
    battle: str | None = None
    command_id: int = 0  # Discord's, which rises with time


@dataclass(frozen=True, slots=True)
class Seat:
    """The side that an order is for, with all that its battle needs to know of the campaign to carry it out."""

    side: str = ""  # its id; empty for a referee or the clock
    player: int | None = None  # None for a referee or the computer, who commands every ship of the side
    captains: dict[str, int] = field(default_factory=dict)  # by ship id
    squadrons: dict[str, list[str]] = field(default_factory=dict)
    names_elsewhere: list[str] = field(default_factory=list)  # which a launch must not repeat


@dataclass(slots=True)
class Side:
    id: str  # the name that it was made with. It keys the side's dice, so it never changes.
    name: str
    channel_id: int | None = None
    players: list[int] = field(default_factory=list)  # in the order in which they joined
    computer: Level | None = None  # if the computer plays it
    former_players: list[int] = field(default_factory=list)
    # These two are on a clock that stops while the bot is offline. See `World.uptime`.
    seen_at: float | None = None  # when a player was last there
    gone_at: float | None = None  # once it has been warned, when it will be gone
    told_gone: bool = False  # everyone has been told that it is
    gifts: int = 0  # the points that it has gained from income, by consent or in a war, which a newcomer is told
    aboard: dict[int, str] = field(default_factory=dict)  # in a war, by player, the name of their force
    was_aboard: dict[int, str] = field(default_factory=dict)  # as the war's last turn closed, for an undo

    @property
    def has_been_played(self) -> bool:
        return bool(self.players or self.former_players)


@dataclass(slots=True)
class BattleEntry:
    """As much of a battle's board as it takes to choose among battles without loading them."""

    number: int
    name: str
    status: Status
    outcome: Outcome | None = None
    revealed: bool = False
    private: bool = False
    entrants: list[str] = field(default_factory=list)
    sides: list[str] = field(default_factory=list)
    out: list[str] = field(default_factory=list)  # the sides that have conceded, or have no ships left
    # These three are for a battle of a war, which is listed only until it ends.
    system: str | None = None
    commanders: dict[str, list[int]] = field(default_factory=dict)  # by side; the computer fights for the others
    played: int = 0  # the entries in its log
    # The rest is kept only where there is no referee.
    terms: str = ""  # a hash of the turn and the terms, so that a proposal about them can lapse
    paused: bool = False  # its deadline waits for a player to come back
    placed: list[str] = field(default_factory=list)  # the ships that its scenario made, each after its side's id
    drafted_by: str = ""  # a side's id; empty for an organiser who is on no side
    shaped_by: list[str] = field(default_factory=list)  # as above, each that has made the draft or changed its terms

    def admits(self, side: str) -> bool:
        return not self.entrants or side in self.entrants

    def exists_for(self, side: str) -> bool:
        return not self.private or side in self.entrants


@dataclass(slots=True)
class Proposal:
    """An action that waits for the consent of the sides that it concerns."""

    number: int
    action: Stored
    battle: int | None
    proposer: int
    lapses_at: float  # on the clock of `World.uptime`
    about: str  # a hash of the public facts that it rests on
    # The battle's name and turn when it was made, by which it is known even after they have changed.
    made_in: tuple[str, int] = ("", 0)
    told: list[str] = field(default_factory=list)  # the sides that hear of its outcome
    agreed: list[str] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)
    invited: int | None = None  # the person who has yet to accept a seat
    offer: int = 0  # the number on that person's buttons
    shown: str = ""  # a hash of the terms that they were shown


@dataclass(slots=True)
class Challenge:
    opponent: int
    example: str
    rules: RuleSet | None
    points: int | None


@dataclass(slots=True)
class Game:
    """What makes a campaign a practice, a duel or a war of its own: one contest, with no channels."""

    kind: Literal["practice", "duel", "war"]
    founder: int
    played_at: float  # to the day
    challenge: Challenge | None = None  # until it is accepted
    lessons: list[str] | None = None  # those given so far, in a practice that teaches
    warned_at: float | None = None  # that it is idle
    # What it was started with, for Play again.
    example: str | None = None
    rules: RuleSet | None = None
    points: int | None = None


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
    prices: Prices = "book"
    organiser: int | None = None  # of a campaign founded with no referee; 0 once erased
    game: Game | None = None
    proposals: list[Proposal] = field(default_factory=list)
    exported_at: int | None = None  # when a player last got every secret, which a newcomer is told
    # By player, the id of the command or press with which they last made it the one that their typed commands are for.
    chosen_at: dict[int, int] = field(default_factory=dict)
    battles_made: int = 0  # so that no battle gets the number of one that was discarded
    wars: list[WarEntry] = field(default_factory=list)
    meetings_made: int = 0  # the battles that its wars have caused

    @property
    def policy(self) -> Policy:
        """A campaign whose last referee has been erased is still refereed, and waits for another."""
        if self.game:
            return POLICIES[self.game.kind]
        return REFEREED if self.referees or self.organiser is None else CLUB

    @property
    def is_over(self) -> bool:
        contests: list[WarEntry] | list[BattleEntry] = self.wars or self.battles
        return self.game is not None and any(contest.status == "ended" for contest in contests)

    @property
    def war(self) -> WarEntry | None:
        """The latest, which may have ended."""
        return self.wars[-1] if self.wars else None

    def require_war(self) -> WarEntry:
        if not self.wars:
            raise Illegal("no_war")
        return self.wars[-1]

    @property
    def at_war(self) -> bool:
        return bool(self.wars) and self.wars[-1].is_under_way

    @property
    def is_a_lobby(self) -> bool:
        return bool(self.wars) and self.wars[-1].status == "lobby"

    def awaits_start(self, user_id: int) -> bool:
        return self.is_a_lobby and user_id in self.wars[-1].joined

    @property
    def is_public_war(self) -> bool:
        """Whether it is a war of its own whose news is posted where it was opened, for spectators too."""
        return self.policy.kind == "war" and sum(side.has_been_played for side in self.sides) > 1

    @property
    def meetings(self) -> list[BattleEntry]:
        """The war's battles that have not been settled."""
        return [entry for entry in self.battles if entry.system]

    @property
    def meetings_played(self) -> dict[int, int]:
        return {entry.number: entry.played for entry in self.meetings}

    @property
    def people_sides(self) -> int:
        return sum(bool(side.players) for side in self.sides)

    def is_fighting(self, side: Side) -> bool:
        return any(one.status == "running" and side.id in one.sides and side.id not in one.out for one in self.battles)

    def is_lent(self, side: Side) -> bool:
        """A side that the computer plays holds up no battle, so a long holiday must not let others change the fight."""
        return bool(side.computer and side.players) and (self.at_war or self.is_fighting(side))

    def means_war(self, caller: Caller) -> bool:
        """Whether a command that serves both is for the war. A commander's is for their battle, unless it says."""
        if caller.battle is not None:
            return bool(self.wars) and fold(caller.battle) == THE_WAR and not self.find_battle(THE_WAR, caller.user_id)
        return (self.at_war or self.policy.kind == "war") and not self.is_commanding(caller.user_id)

    def is_commanding(self, user_id: int) -> bool:
        return any(user_id in players for entry in self.meetings for players in entry.commanders.values())

    @property
    def invited(self) -> list[int]:
        """Whoever has been challenged to this duel, and has yet to answer."""
        return [self.game.challenge.opponent] if self.game and self.game.challenge else []

    @property
    def has_begun(self) -> bool:
        return any(battle.status != "setup" for battle in self.battles) or (bool(self.wars) and not self.is_a_lobby)

    def entry(self, number: int) -> BattleEntry:
        return next(battle for battle in self.battles if battle.number == number)

    @property
    def channel_ids(self) -> list[int]:
        return [self.channel_id, *(side.channel_id for side in self.sides if side.channel_id)]

    def has_channel(self, channel_id: int | None) -> bool:
        return self.policy.has_channels and channel_id in self.channel_ids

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

    def side_by_id(self, id_: str) -> Side:
        return next(side for side in self.sides if side.id == id_)

    def name_of(self, id_: str) -> str:
        return next((side.name for side in self.sides if side.id == id_), id_)

    def battles_for(self, user_id: int) -> list[BattleEntry]:
        """The battles that exist for a person. The clock and the referees know of them all."""
        if not user_id or user_id in self.referees:
            return self.battles
        side = self.side_of(user_id)
        return [entry for entry in self.battles if entry.exists_for(side.id if side else "")]

    def find_battle(self, name: str, user_id: int = 0) -> BattleEntry | None:
        """The latest, as a war's battle may have the name of an old private one."""
        return next((entry for entry in reversed(self.battles_for(user_id)) if fold(entry.name) == fold(name)), None)

    def battle_meant(self, typed: str, user_id: int) -> str:
        """A pasted suggestion has the battle's status after its name."""
        return typed if self.find_battle(typed, user_id) else re.sub(r" \((setup|running|ended)\)$", "", typed.strip())

    def giver_of(self, action: Action, caller: Caller) -> Giver:
        """In a war a side may hand itself to the computer, and take itself back, even where there is a referee."""
        own = self.side_of(caller.user_id) if self.at_war else None
        return (
            "member" if own and isinstance(action, SetComputer) and own is self.find_side(action.side) else action.giver
        )

    def require(self, giver: Giver, caller: Caller) -> None:
        """Refuses a caller who may not give actions of this kind. Consent is checked separately."""
        if not caller.user_id or giver == "anyone":
            return
        assert giver != "bogey"
        if giver == "referee" and not self.policy.has_referee:
            self.require_member(caller)
            raise Illegal("no_referee", campaign=self.name)
        if giver in ("referee", "organiser") and self.policy.has_referee and caller.user_id not in self.referees:
            raise Illegal("not_a_referee", campaign=self.name)
        self.require_member(caller)

    def require_member(self, caller: Caller) -> None:
        if not self.includes(caller.user_id):
            raise Illegal("not_a_member", campaign=self.name)

    def side_for(self, caller: Caller) -> Side | None:
        """The side that someone acts for. In a side's channel, a referee acts for that side."""
        here = self.side_in(caller.channel_id) if caller.user_id in self.referees else None
        return here or self.side_of(caller.user_id)

    def seat_of(self, caller: Caller) -> Seat:
        self.require("player", caller)
        commands_all = not caller.user_id or caller.user_id in self.referees
        side = self.side(caller.side) if caller.side is not None and commands_all else self.side_for(caller)
        if side is None:
            raise Illegal("no_seat") if self.policy.has_referee else Illegal("organiser_has_no_seat")
        if caller.side is not None and fold(caller.side) != fold(side.name):
            raise Illegal("not_your_side", side=side.name)
        return Seat(side.id, None if commands_all else caller.user_id)

    def war_seat_of(self, caller: Caller) -> Seat:
        """A referee who also plays is one of their own side's players in a war, and so can go aboard a force."""
        seat = self.seat_of(caller)
        return Seat(seat.side, caller.user_id if caller.user_id in self.side_by_id(seat.side).players else None)


class Neighbours(NamedTuple):
    """What the server's other campaigns have taken."""

    names: frozenset[str] = frozenset()  # folded
    channels: tuple[tuple[int, str], ...] = ()  # each with its campaign's name

    @classmethod
    def among(cls, others: Collection[Campaign]) -> "Neighbours":
        with_channels = [one for one in others if one.policy.has_channels]
        channels = [(id_, one.name) for one in with_channels for id_ in one.channel_ids]
        return cls(frozenset(fold(one.name) for one in others), tuple(channels))

    def require_free_name(self, name: str) -> None:
        if fold(name) in self.names:
            raise Illegal("campaign_name_taken", name=name)

    def require_free_channel(self, channel_id: int, *, is_founding: bool = False) -> None:
        if campaign := dict(self.channels).get(channel_id):
            raise Illegal("channel_in_use", channel_id=channel_id, campaign=campaign, is_founding=is_founding)
