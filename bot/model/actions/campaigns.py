"""Actions on a campaign, its sides and its people. Sides and ships are named as a person would type them."""

from typing import ClassVar

from bot.model.actions import Action, Concern, Giver
from bot.model.scenario import Scenario
from bot.model.settings import Points
from bot.model.values import Level, Name, Prices, SideName


class Organising(Action):
    giver: ClassVar[Giver] = "organiser"
    concerns: ClassVar[Concern | None] = "campaign"
    in_games = False


class Personal(Action):
    giver: ClassVar[Giver] = "member"
    concerns: ClassVar[Concern | None] = "own"


class Found(Personal):
    """Announces a new campaign."""


class Restore(Action):
    """Makes the campaign of an archive at home on a server, with the caller as its referee."""

    giver = "anyone"
    concerns = "own"

    name: Name
    guild_id: int
    present: list[int]  # its players who are on that server


class ReportAgain(Action):
    """Gives each side the report of its open turn."""


class NameReferee(Organising):
    user: int
    remove: bool = False

    @property
    def opens_secrets(self) -> bool:
        return True


class TakeOver(Action):
    """Someone who manages the server names a referee, as all of `referees` have left it."""

    giver = "anyone"

    user: int
    remove: bool
    referees: list[int]


class ChangeCampaign(Organising):
    open_table: bool | None = None
    timezone: str | None = None
    channel_id: int | None = None
    name: Name | None = None
    budget: Points | None = None  # 0 for none
    income: Points | None = None
    prices: Prices | None = None

    @property
    def opens_secrets(self) -> bool:
        return self.open_table is True


class ExportCampaign(Organising):
    in_games = True

    @property
    def opens_secrets(self) -> bool:
        return True


class DeleteCampaign(Organising):
    in_games = True


class AddSide(Organising):
    """Adds a side, or gives one that exists another channel."""

    concerns = "side"

    side: SideName
    channel_id: int | None = None
    lost_channels: list[int] = []  # they have been deleted from the server

    @property
    def opens_secrets(self) -> bool:
        return self.channel_id is not None


class NoteChannels(Action):
    created: dict[str, int]  # by the id of the side


class RenameSide(Organising):
    concerns = "side"

    side: str
    name: SideName


class RemoveSide(Organising):
    side: str


class AddFunds(Organising):
    side: str
    points: int


class JoinSide(Organising):
    concerns = "seat"

    side: str
    player: int


class LeaveSide(Organising):
    concerns = "seat"

    player: int


class SetComputer(Organising):
    concerns = "side"
    in_games = True

    side: str
    level: Level | None


class NameCaptain(Organising):
    concerns = "own"

    ship: str
    player: int | None


class Announce(Action):
    giver = "referee"

    text: str
    side: str | None = None


class SetMentions(Personal):
    on: bool


class ChooseGame(Personal):
    """Makes this the campaign that the caller's typed commands are for."""


class Attend(Personal):
    """Changes nothing, but counts as being there."""


class Answer(Action):
    """To a proposal, or to the offer of a seat."""

    giver = "anyone"
    concerns = "own"

    number: int
    agrees: bool


class Tick(Action):
    """Time has passed: proposals lapse, absent sides are warned, and idle games end."""


class StartPractice(Action):
    giver = "anyone"
    concerns = "own"

    scenario: Scenario
    side: str | None
    level: Level


class NoteLessons(Action):
    """A practice has taught these, and will not again."""

    names: list[str]


class IssueChallenge(Action):
    giver = "anyone"
    concerns = "own"


class AnswerChallenge(Action):
    giver = "anyone"
    concerns = "own"

    scenario: Scenario | None  # the example that is accepted; None declines
    challenger_is_busy: bool = False  # they have another game under way, so their typed commands stay with that
