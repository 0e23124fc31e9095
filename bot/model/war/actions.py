"""Actions on a war, and a side's orders in one. Forces, ships and systems are named as a person would type them."""

from typing import Annotated, ClassVar

from pydantic import Field

from bot.basics import limits
from bot.model.actions import Action, Concern, Giver
from bot.model.board import Deadline
from bot.model.meeting import Stance
from bot.model.war.header import WarTerms
from bot.model.war.star_map import MapFile

ForceName = Annotated[str, Field(min_length=1, max_length=limits.FORCE_NAME)]


class OpenWar(Action):
    """Starts a war between a campaign's sides."""

    giver = "organiser"
    concerns = "campaign"
    in_games = False

    terms: WarTerms
    file: MapFile | None = None


class InTheLobby(Action):
    giver: ClassVar[Giver] = "anyone"
    concerns: ClassVar[Concern | None] = "own"


class PostWar(InTheLobby):
    """Gives notice of a war that anyone on the server may join."""

    terms: WarTerms
    file: MapFile | None = None


class JoinWar(InTheLobby):
    pass


class LeaveWar(InTheLobby):
    pass


class StartWar(InTheLobby):
    veterans: tuple[int, ...] = ()  # those who have been in another war, and need no lessons


class WarAction(Action):
    """For the war that is under way."""


class WarOrder(WarAction):
    giver: ClassVar[Giver] = "player"
    concerns: ClassVar[Concern | None] = "own"


class MoveForce(WarOrder):
    force: str
    to: str


class SetForce(WarOrder):
    force: str
    stance: Stance | None = None
    active: bool | None = None
    command: bool | None = None


class FormForce(WarOrder):
    name: ForceName
    ships: str  # ships and whole forces, separated by commas


class CancelRepairs(WarOrder):
    ship: str = "all"


class ReadyForWar(WarOrder):
    ready: bool = True


class FollowPlan(WarOrder):
    mark: str  # a checksum of the plan that the player was shown
    ready: bool = False


class HandOver(WarOrder):
    """Leaves the battle that the player commands to the computer."""


class SetWarDeadline(WarAction):
    giver = "organiser"
    concerns = "campaign"

    deadline: Deadline | None
    typed: str = ""  # the options that it was read from


class EndWar(WarAction):
    """Before its last turn."""

    giver = "organiser"
    concerns = "campaign"
    can_be_tried = False


class WarRuling(WarAction):
    giver: ClassVar[Giver] = "referee"


class CallWarTurn(WarRuling):
    """Closes the turn, whoever is ready."""


class UndoWarTurn(WarRuling):
    pass


class PlaceForce(WarRuling):
    side: str
    force: str
    system: str


class GiveSystem(WarRuling):
    system: str
    side: str | None = None


class RingWar(WarAction):
    """A deadline, its reminder or a commander's time has come."""

    outage_since: float | None = None


class CloseWarTurn(WarAction):
    """Carries out every side's orders, and lays out the battles that follow."""


class SettleBattle(WarAction):
    """Brings the result of a battle that has ended onto the star map."""

    number: int


class FinishWar(WarAction):
    """The last capture and the last count."""
