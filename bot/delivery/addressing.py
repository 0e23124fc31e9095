"""Who each event is for. The truth is worded only for referees, until a battle is revealed."""

from collections.abc import Container, Iterable, Iterator

from pydantic import TypeAdapter

from bot.engine.battle.events import CallForReferee, Digest, LaunchSeen
from bot.engine.campaign.events import ForPlayers, ForReferees, ShipsAdded
from bot.model.board import Board
from bot.model.campaign import Campaign
from bot.model.events import (
    AbsenceNotice,
    Announcement,
    BattleNotice,
    GameNotice,
    PeopleNotice,
    ProposalNotice,
    Reminder,
    SideNotice,
)
from bot.model.war.board import WarBoard
from bot.picture.news import Report
from bot.render.message import Message, lines
from bot.render.player import absence, battle_news, games, lessons, notes, proposals, public, reports
from bot.render.referee import digests, notices
from bot.store.records import Owed

PUBLIC = "public"
REFEREES = "referees"
SIDE = "side:"  # before a side's id
PERSON = "person:"  # before the id of an organiser who is on no side
MESSAGE = TypeAdapter(Message)


def owe(audience: str, message: Message, turn_of: Board | WarBoard | None = None, question: int | None = None) -> Owed:
    """With `turn_of`, undoing the battle's present turn voids the message."""
    battle, turn = (turn_of.number, turn_of.turn) if turn_of else (None, None)
    return Owed(audience, MESSAGE.dump_json(message), message.file, battle, turn, question)


def sides_of(campaign: Campaign, ids: Iterable[str]) -> list[str]:
    """Nothing is kept for a side that only the computer plays."""
    return [SIDE + side.id for side in campaign.sides if side.id in ids and (side.players or not side.computer)]


def everyone(campaign: Campaign, board: Board | None = None) -> list[str]:
    """All who may know of this battle or, with none, of the campaign."""
    if board and board.private:
        return sides_of(campaign, board.entrants)
    if campaign.policy.has_channels or campaign.invited:
        return [PUBLIC]
    return [*(SIDE + side.id for side in campaign.sides if side.players), *[PUBLIC] * campaign.is_public_war]


def _own_or_everyone(campaign: Campaign, side: str | None, board: Board | None) -> list[str]:
    return everyone(campaign, board) if side is None else sides_of(campaign, [side])


def _person(campaign: Campaign, user_id: int) -> str:
    return SIDE + side.id if (side := campaign.side_of(user_id)) else f"{PERSON}{user_id}"


def to_everyone(campaign: Campaign, messages: Iterable[Message]) -> list[Owed]:
    return [owe(audience, message) for message in messages for audience in everyone(campaign)]


def to_person(campaign: Campaign, user_id: int, messages: Iterable[Message]) -> list[Owed]:
    return [owe(_person(campaign, user_id), message) for message in messages]


def address(event: ForPlayers | ForReferees, campaign: Campaign) -> list[Owed]:
    if isinstance(event, ForReferees):  # nothing is kept for a referee who might be named later
        return list(_for_referees(event, campaign)) if campaign.policy.has_referee else []
    if isinstance(event, ProposalNotice):
        return _of_a_proposal(event, campaign)
    if not (audiences := _audiences(event, campaign)):
        return []
    owed = owe("", *_worded(event, campaign))
    return [owed._replace(audience=audience) for audience in audiences]


def with_lessons(report: Report, campaign: Campaign, given: Container[str]) -> tuple[list[Owed], list[str]]:
    """A practice's report, and the names of what it teaches."""
    if not (audiences := _audiences(report, campaign)):
        return [], []
    message = reports.post(report)
    taught = lessons.to_teach(report, message.text, given)
    message.text = lines(message.text, "", taught.values())
    return [owe(audience, message, report.picture.board) for audience in audiences], list(taught)


def _audiences(event: ForPlayers, campaign: Campaign) -> list[str]:
    match event:
        case Report():
            return sides_of(campaign, [event.picture.side])
        case SideNotice() | Reminder():
            return sides_of(campaign, [event.side])
        case BattleNotice() if (event.board.private or not campaign.policy.has_channels) and games.is_repeated(event):
            return []
        case BattleNotice() | Announcement():
            return _own_or_everyone(campaign, event.side, event.board)
        case GameNotice("accepted"):  # where the challenge was made, as the challenger's DMs may be closed
            return [PUBLIC]
        case AbsenceNotice():
            return list(dict.fromkeys([*sides_of(campaign, [event.side]), *everyone(campaign)]))
    return everyone(campaign)


def _worded(event: ForPlayers, campaign: Campaign) -> tuple[Message, Board | None]:
    match event:
        case Report():
            return reports.post(event), event.picture.board
        case SideNotice():
            return Message(lines(notes.worded(event.notes))), None
        case Reminder():
            return public.reminder(event), event.board
        case BattleNotice():
            return battle_news.notice(event, campaign), None if event.kind == "undone" else event.board
        case Announcement():
            return public.announcement(event), None
        case PeopleNotice():
            return public.people_notice(event, refereed=campaign.policy.has_referee, at_war=campaign.at_war), None
        case AbsenceNotice():
            return absence.notice(event, campaign), None
    assert isinstance(event, GameNotice)
    return games.game_notice(event, campaign), None


def _of_a_proposal(event: ProposalNotice, campaign: Campaign) -> list[Owed]:
    proposal = event.question.proposal
    if event.kind == "superseded":
        return []
    if event.kind == "offered":
        return [owe(PUBLIC, proposals.offer(event.question, campaign), question=proposal.offer)]
    audiences = sides_of(campaign, event.sides)
    if event.kind == "made":
        return [owe(to, proposals.question(event.question, campaign), question=proposal.number) for to in audiences]
    if proposal.offer or campaign.side_of(proposal.proposer) is None:  # that person has no reports of their own
        audiences = list(dict.fromkeys([*audiences, *everyone(campaign)]))
    return [owe(audience, proposals.outcome(event, campaign)) for audience in audiences]


def _for_referees(event: ForReferees, campaign: Campaign) -> Iterator[Owed]:
    match event:
        case Digest():
            yield from (owe(REFEREES, message, event.battle.board) for message in digests.digest(event))
        case CallForReferee():
            yield owe(REFEREES, notices.call(event), event.battle.board)
        case LaunchSeen():
            yield owe(REFEREES, notices.launch(event), event.battle.board)
        case ShipsAdded():
            yield owe(REFEREES, notices.ships_added(event, campaign))
