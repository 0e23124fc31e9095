"""Who each event of a war is for."""

from bot.delivery.addressing import PUBLIC, REFEREES, everyone, owe, sides_of
from bot.engine.campaign.events import OfAWar, WarDigest
from bot.model.campaign import Campaign
from bot.model.war.events import LobbyNotice, Relieved, WarNotice, WarReminder
from bot.model.war.truth import War
from bot.picture.war.news import BattleOver, WarReport
from bot.render.message import Message, lines
from bot.render.player.war import lobby, public, reports
from bot.render.referee.war import truth
from bot.store.records import Owed

# The notice is stored as a question, so that each one takes the buttons off the last. A lobby has no other question.
_NOTICE = 1


def settled_by(event: OfAWar) -> list[int]:
    is_start = isinstance(event, WarNotice) and event.kind == "started"
    return [_NOTICE] if isinstance(event, LobbyNotice) or is_start else []


def ended(war: War, campaign: Campaign, ending: list[Message]) -> list[Owed]:
    """A side that has a channel of its own reads its reports there, and so must hear there that the war is over."""
    owed = [owe(audience, message) for message in ending for audience in everyone(campaign)]
    for side, staff in war.staffs.items() if campaign.policy.has_channels else ():
        message = reports.war_over(war.board, side, campaign.channel_id, has_fought=bool(staff.results))
        owed += [owe(to, message) for to in sides_of(campaign, [side])]
    return owed


def address(event: OfAWar, campaign: Campaign) -> list[Owed]:
    match event:
        case LobbyNotice():
            return [owe(PUBLIC, lobby.notice(event, campaign), question=_NOTICE)]
        case WarDigest(war, pictures):
            return [owe(REFEREES, truth.digest(war, pictures), war.board)] if campaign.policy.has_referee else []
        case WarReport(picture):
            return [owe(to, _report(event, campaign), picture.board) for to in sides_of(campaign, [picture.side])]
        case BattleOver(picture):
            return [owe(to, reports.battle_over(event), picture.board) for to in sides_of(campaign, [picture.side])]
        case WarReminder(board, side):
            return [owe(to, reports.reminder(event), board) for to in sides_of(campaign, [side])]
        case Relieved(side):
            return [owe(to, reports.relieved(event)) for to in sides_of(campaign, [side])]
    turn_of = event.board if event.kind in ("opened", "given") else None
    return [owe(to, public.notice(event, campaign), turn_of) for to in _audiences(event, campaign)]


def _report(event: WarReport, campaign: Campaign) -> Message:
    """A war with no public channel has no notice of its start, so its first report publishes the seed's hash."""
    message, board = reports.report(event), event.picture.board
    if not board.turn and PUBLIC not in everyone(campaign):
        message.text = lines(message.text, public.dice(board))
    return message


def _audiences(notice: WarNotice, campaign: Campaign) -> list[str]:
    """Each side's report has the news of a new turn, so that goes only to the public channel, if the war has one."""
    if notice.kind in ("started", "opened"):
        return [PUBLIC] if PUBLIC in everyone(campaign) else []
    told = [notice.subject] if notice.kind == "away" else [] if notice.kind in ("back", "given") else notice.board.sides
    return list(dict.fromkeys([*everyone(campaign), *sides_of(campaign, told)]))
