"""Who each event is for. The truth is worded only for referees, until a battle is revealed."""

from collections.abc import Iterator, Sequence

from pydantic import TypeAdapter

from bot.engine.events import CallForReferee, Digest, ForPlayers, ForReferees, LaunchSeen, Reveal, ShipsAdded
from bot.model.board import Board
from bot.model.campaign import Campaign
from bot.model.events import Announcement, BattleNotice, GameNotice, PeopleNotice, ProposalNotice, Reminder, SideNotice
from bot.picture.news import Report
from bot.render.message import Message, lines
from bot.render.player import games, lessons, notes, proposals, public, reports
from bot.render.referee import digests, notices
from bot.render.referee.reveal import reveal
from bot.store.records import Owed

PUBLIC = "public"
REFEREES = "referees"
SIDE = "side:"
MESSAGE = TypeAdapter(Message)


def owe(audience: str, message: Message, turn_of: Board | None = None) -> Owed:
    """With `turn_of`, undoing the battle's present turn voids the message."""
    when = (turn_of.number, turn_of.turn) if turn_of else (None, None)
    return Owed(audience, MESSAGE.dump_json(message), message.file, *when)


def _side_or_public(side: str | None) -> str:
    return PUBLIC if side is None else SIDE + side


def _audiences(campaign: Campaign, audience: str) -> list[str]:
    """Nothing is kept for a referee who might be named later, nor for a side that only the computer plays."""
    if audience == REFEREES:
        return [audience] if campaign.refereed else []
    if audience == PUBLIC:
        has_no_channel = campaign.game and not campaign.game.challenge
        return [SIDE + side.name for side in campaign.sides if side.players] if has_no_channel else [audience]
    side = campaign.side(audience.removeprefix(SIDE))
    return [] if side.computer and not side.players else [audience]


def address(event: ForPlayers | ForReferees | Reveal, campaign: Campaign, batches: Sequence[bytes]) -> list[Owed]:
    """`batches` are the rolls that a digest is to have attached."""
    if isinstance(event, ForReferees) and not campaign.refereed:
        return []
    if isinstance(event, Report) and not _audiences(campaign, SIDE + event.picture.side):
        return []
    if campaign.game and isinstance(event, BattleNotice) and not games.is_worth_a_dm(event):
        return []
    owed = _worded(event, campaign, batches)
    return [one._replace(audience=audience) for one in owed for audience in _audiences(campaign, one.audience)]


def _worded(event: ForPlayers | ForReferees | Reveal, campaign: Campaign, batches: Sequence[bytes]) -> Iterator[Owed]:
    match event:
        case Report():
            report = reports.post(event)
            if campaign.game and campaign.game.lessons is not None:
                taught = lessons.to_teach(event, report.text, campaign.game.lessons)
                campaign.game.lessons.extend(taught)
                report.text = lines(report.text, "", taught.values())
            yield owe(SIDE + event.picture.side, report, event.picture.board)
        case SideNotice():
            yield owe(SIDE + event.side, Message(lines(notes.worded(event.notes))))
        case Reminder():
            yield owe(SIDE + event.side, public.reminder(event), event.board)
        case BattleNotice():
            notice, turn_of = public.battle_notice(event), None if event.kind == "undone" else event.board
            notice.text = lines(notice.text, games.more_on(event, campaign))
            yield owe(_side_or_public(event.side), notice, turn_of)
        case Announcement():
            yield owe(_side_or_public(event.side), public.announcement(event))
        case PeopleNotice():
            yield owe(PUBLIC, public.people_notice(event, refereed=campaign.refereed))
        case ProposalNotice():
            yield owe(_side_or_public(event.side), proposals.notice(event))
        case GameNotice():
            yield owe(PUBLIC, games.game_notice(event, campaign))
        case Digest():
            yield from (owe(REFEREES, message, event.battle.board) for message in digests.digest(event, batches))
        case CallForReferee():
            yield owe(REFEREES, notices.call(event), event.battle.board)
        case LaunchSeen():
            yield owe(REFEREES, notices.launch(event), event.battle.board)
        case ShipsAdded():
            yield owe(REFEREES, notices.ships_added(event, campaign.name))
        case Reveal():
            yield from (owe(PUBLIC, message) for message in reveal(event))
            if campaign.game:
                yield owe(PUBLIC, games.what_next(campaign.game))
