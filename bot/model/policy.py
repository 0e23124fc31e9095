"""How each kind of campaign is run: who may do what, and where its reports go."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

DAY = 86_400
WEEK = 7 * DAY
GONE_DAYS = 14  # of absence, after which a side is gone
WARNING_DAYS = 3  # before a side is gone, or an idle game is deleted
CHALLENGE_DAYS, IDLE_DAYS = 3, 30
Kind = Literal["refereed", "club", "duel", "practice", "war"]


@dataclass(frozen=True, slots=True)
class Policy:
    kind: Kind
    # Who runs it.
    has_referee: bool = True  # someone sees the truth, and settles what the rules leave open
    needs_consent: bool = False  # an action waits for the sides that it concerns, and absence has an end
    runner: str = "the referee"  # who sets up battles, in words
    # How its battles are fought.
    fixed_settings: Mapping[str, str] = field(default_factory=dict)
    last_turn: int | None = None  # for a battle that names none
    turn_length: int | None = None  # seconds, for a battle between people that has no other deadline
    top_velocity: float | None = None  # at which a side may deploy
    ends_battles: bool = False  # as soon as they are decided
    early_end_is_drawn: bool = False
    # Where its news goes, and how long it lasts.
    has_channels: bool = True  # otherwise every player gets the public news by DM
    is_one_battle: bool = False  # its sides are fixed, it is revealed as it ends, and it is deleted when idle
    teaches: bool = False


REFEREED = Policy("refereed")
CLUB = Policy(
    "club",
    has_referee=False,
    needs_consent=True,
    runner="any side",
    fixed_settings={"combat": "rolled", "pace": "sealed", "advance": "ready", "written_orders": "optional"},
    last_turn=20,
    turn_length=WEEK,
    top_velocity=12,
    ends_battles=True,
    early_end_is_drawn=True,
)
DUEL = replace(CLUB, kind="duel", has_channels=False, is_one_battle=True)
PRACTICE = replace(DUEL, kind="practice", early_end_is_drawn=False, teaches=True)
# For a war that is a game of its own, and for the battles of any war. The war keeps their time.
WAR = replace(DUEL, kind="war", turn_length=None)
POLICIES = {policy.kind: policy for policy in (REFEREED, CLUB, DUEL, PRACTICE, WAR)}
