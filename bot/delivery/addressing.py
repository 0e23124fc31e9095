"""Who each event is for. The truth is worded only for referees, until a battle is revealed."""

from collections.abc import Iterator, Sequence

from pydantic import TypeAdapter

from bot.engine.events import CallForReferee, Digest, ForPlayers, ForReferees, LaunchSeen, Reveal, ShipsAdded
from bot.model.board import Board
from bot.model.events import Announcement, BattleNotice, PeopleNotice, Reminder, SideNotice
from bot.picture.news import Report
from bot.render.message import Message, lines
from bot.render.player import notes, public, reports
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


def address(event: ForPlayers | ForReferees | Reveal, campaign: str, batches: Sequence[bytes]) -> Iterator[Owed]:
    """`batches` are the rolls that a digest is to have attached."""
    match event:
        case Report():
            yield owe(SIDE + event.picture.side, reports.post(event), event.picture.board)
        case SideNotice():
            yield owe(SIDE + event.side, Message(lines(notes.worded(event.notes))))
        case Reminder():
            yield owe(SIDE + event.side, public.reminder(event), event.board)
        case BattleNotice():
            turn_of = None if event.kind == "undone" else event.board
            yield owe(_side_or_public(event.side), public.battle_notice(event), turn_of)
        case Announcement():
            yield owe(_side_or_public(event.side), public.announcement(event))
        case PeopleNotice():
            yield owe(PUBLIC, public.people_notice(event))
        case Digest():
            yield from (owe(REFEREES, message, event.battle.board) for message in digests.digest(event, batches))
        case CallForReferee():
            yield owe(REFEREES, notices.call(event), event.battle.board)
        case LaunchSeen():
            yield owe(REFEREES, notices.launch(event), event.battle.board)
        case ShipsAdded():
            yield owe(REFEREES, notices.ships_added(event, campaign))
        case Reveal():
            yield from (owe(PUBLIC, message) for message in reveal(event))
