"""A war's terms, and as much of the war as its campaign keeps in memory."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.basics import limits
from bot.model.policy import DAY, WEEK
from bot.model.settings import RuleSet

WarStatus = Literal["lobby", "buying", "running", "ended"]
# Wars and their battles are stored beside a campaign's other battles, under numbers that none of those can have.
FIRST_WAR_NUMBER, FIRST_MEETING_NUMBER = 990_001, 1_000_001
THE_WAR = "war"  # what the option `battle` calls it
USUAL_INTERVAL = 2 * DAY
SHORTEST_INTERVAL, LONGEST_INTERVAL = 600, WEEK


def is_war_number(number: int) -> bool:
    return FIRST_WAR_NUMBER <= number < FIRST_MEETING_NUMBER


class WarTerms(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    sides: Annotated[int, Field(ge=2, le=limits.WAR_SIDES)]
    turns: Annotated[int, Field(ge=3, le=limits.WAR_TURNS)]
    points: Annotated[int, Field(ge=100, le=limits.WAR_POINTS)]
    rules: RuleSet = "signature"
    every: Annotated[int, Field(ge=SHORTEST_INTERVAL, le=LONGEST_INTERVAL)] | None = None  # seconds for each turn


@dataclass(slots=True)
class WarEntry:
    number: int
    terms: WarTerms
    status: WarStatus = "lobby"
    turn: int = 0
    winners: list[str] = field(default_factory=list)
    sides: list[str] = field(default_factory=list)
    joined: list[int] = field(default_factory=list)  # the people in its lobby, and then those who began it
    left: list[int] = field(default_factory=list)  # once for each time that a person has left its lobby
    present: list[str] = field(default_factory=list)  # the sides that have been there during this turn
    commanders: list[int] = field(default_factory=list)  # the players who began this turn in command of a battle

    @property
    def is_under_way(self) -> bool:
        return self.status in ("buying", "running")
