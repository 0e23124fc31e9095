"""Actions on one battle. Whoever gives one names the battle, or leaves it to be understood."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from bot.model.actions import Action, Concern, Giver
from bot.model.board import Deadline, Objective, Status
from bot.model.orders import Placement
from bot.model.policy import Kind
from bot.model.results import Mode
from bot.model.scenario import Scenario
from bot.model.settings import Points, RuleSet, Terms
from bot.model.values import Name

When = Literal["now", "next_turn"]
Turns = Annotated[int, Field(ge=1, le=10_000)]


class CreateBattle(Action):
    giver = "organiser"
    concerns = "own"
    in_games = False

    name: Name
    scenario: Scenario = Field(default_factory=Scenario)
    rules: RuleSet | None = None
    is_example: bool = False
    sides: str | None = None  # separated by commas
    points: Points | None = None
    private: bool = False


class BattleAction(Action):
    giver: ClassVar[Giver] = "organiser"
    concerns: ClassVar[Concern | None] = "battle"
    # If there are several battles and none is named, the action is for the one with this status.
    prefers: ClassVar[Status] = "running"


class ChangeBattle(BattleAction):
    prefers = "setup"

    terms: Terms = Field(default_factory=Terms)
    settings: dict[str, Any] = {}  # valid values of `Settings`


class SetZone(BattleAction):
    """Adds or replaces the zone of that name or, with no fields, removes it."""

    prefers = "setup"
    in_games = False

    name: str
    fields: dict[str, Any] | None  # all of a valid `Zone`, with its side as it was typed


class SetObjective(BattleAction):
    prefers = "setup"
    in_games = False

    remove: int | None = None  # its number
    add: Objective | None = None


class StartBattle(BattleAction):
    can_be_tried = False
    concerns = "start"
    prefers = "setup"


class DiscardBattle(BattleAction):
    prefers = "setup"
    in_games = False


class EndBattle(BattleAction):
    can_be_tried = False


class ExportBattle(BattleAction):
    can_be_tried = False

    @property
    def opens_secrets(self) -> bool:
        return True


class RevealBattle(BattleAction):
    can_be_tried = False
    prefers = "ended"

    @property
    def opens_secrets(self) -> bool:
        return True


class OpenTurn(BattleAction):
    can_be_tried = False

    until_contact: bool = False


class UndoTurn(BattleAction):
    can_be_tried = False


class SetDeadline(BattleAction):
    deadline: Deadline | None
    typed: str = ""  # the options that it was read from


class Forfeit(BattleAction):
    """Makes a side that is gone concede."""

    giver = "member"
    concerns = "own"

    side: str


class Ruling(BattleAction):
    giver = "referee"


class ReopenTurn(Ruling):
    pass


class Overruling(Ruling):
    side: str
    when: When | None = None


class GrantResult(Overruling):
    target: str
    result: str
    ship: str | None = None


class HideTarget(Overruling):
    target: str
    turns: Turns = 1


class PlantContact(Overruling):
    where: Placement


class WithdrawOverride(Ruling):
    number: int


class AdjustRolls(Ruling):
    modifier: Annotated[int, Field(ge=-100, le=100)]
    reason: Annotated[str, Field(min_length=1, max_length=100)]
    side: str | None = None
    ship: str | None = None
    target: str | None = None
    mode: Mode | None = None
    turns: Turns | None = None


class Upkeep(BattleAction):
    giver = "bogey"


class CloseTurn(Upkeep):
    """If every side is ready, opens the next turn or calls the referee."""


class FinishBattle(Upkeep):
    """Ends a battle that is decided, where there is no referee to do so."""


class RingDeadline(Upkeep):
    outage_since: float | None = None
    deserted: bool = False  # no player has been there for a week


class ResumeDeadline(Upkeep):
    pass


class PauseBattle(Upkeep):
    """For a battle that has been restored from an archive."""


class Reseat(Upkeep):
    """Tells a battle what has changed about the campaign's sides."""

    names: dict[str, str]  # by id
    computers: list[str]
    policy: Kind
