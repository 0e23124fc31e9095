"""One command's private copy of a campaign, and all that the command would write if it is committed."""

import math

from bot.delivery import addressing, war_addressing
from bot.engine.campaign.door import apply
from bot.engine.campaign.events import Deleted, Event, Exported, OfAWar, Revealed, SideRemoved, WarEnded
from bot.engine.campaign.war.clocks import wake_at
from bot.engine.campaign.world import World
from bot.formats import archive
from bot.model.actions.campaigns import NoteLessons
from bot.model.board import Board
from bot.model.campaign import Caller, Campaign
from bot.model.documents import BATTLE, RESERVES, ROSTER, WAR, Roster
from bot.model.events import BattleNotice, ProposalNotice
from bot.model.war.header import is_war_number
from bot.picture.news import Report
from bot.render.message import Message
from bot.render.referee import campaigns
from bot.render.referee.battles import exported
from bot.render.referee.reveal import reveal
from bot.render.referee.war.ending import ending
from bot.service.recording import Recording
from bot.store.records import BattleRow, Changes, Documents


def documents_of(campaign: Campaign) -> Documents:
    """The documents of a new campaign, which has no ships or battles."""
    return Documents(ROSTER.dump_json(Roster(campaign)), b"{}", {})


class WorkingCopy:
    def __init__(self, recording: Recording, new: Documents | None = None) -> None:
        """`new` is a campaign that has not been stored yet."""
        self.recording, self.changes = recording, recording.changes
        self._stored = recording.shelf.header() if recording.shelf else (b"", b"")
        state, reserves = (new.campaign, new.reserves) if new else self._stored
        recording.weigh(len(state) + len(reserves))
        roster = ROSTER.validate_json(state)
        self.world = World(roster.campaign, recording, roster.captains, RESERVES.validate_json(reserves))
        for number, document in new.battles.items() if new else ():
            if is_war_number(number):
                self.world.wars[number] = WAR.validate_json(document)
            else:
                self.world.battles[number] = BATTLE.validate_json(document)
        self.deleted: Deleted | None = None

    def take(self, event: Event) -> None:
        """Puts an event into words for its audience, or notes what it means for the store."""
        campaign, changes = self.world.campaign, self.changes
        match event:
            case Deleted():
                self.deleted = event
            case SideRemoved(side):
                changes.dropped = addressing.SIDE + side
            case Revealed(battle):
                changes.messages += addressing.to_everyone(campaign, reveal(self.recording.past(battle), campaign))
            case Exported(user_id):
                changes.messages += addressing.to_person(campaign, user_id, self.files_of(event))
            case Report() if campaign.game and campaign.policy.teaches:
                owed, taught = addressing.with_lessons(event, campaign, campaign.game.lessons or ())
                changes.messages += owed
                if taught:
                    apply(self.world, Caller(), NoteLessons(names=taught))
            case BattleNotice("ended", board, None):
                changes.ended.append((board.number, board.turn))
                changes.messages += addressing.address(event, campaign)
            case WarEnded(war):
                past = self.recording.war_past(war, self.world.battle)
                changes.messages += war_addressing.ended(war, campaign, ending(past, campaign))
            case _ if isinstance(event, OfAWar):
                changes.settled += war_addressing.settled_by(event)
                changes.messages += war_addressing.address(event, campaign)
            case _:
                changes.settled += event.numbers if isinstance(event, ProposalNotice) else ()
                changes.messages += addressing.address(event, campaign)

    def files_of(self, export: Exported) -> list[Message]:
        if export.battle:
            return [exported(export.battle)]
        self.recording.weigh(math.inf)
        assert self.recording.shelf is not None
        present, history = self.as_documents(), self.recording.shelf.history()
        history.battles |= present.battles
        history.log += self.changes.log
        parts = archive.write(archive.Archive(present.campaign, present.reserves, history))
        return campaigns.exported(self.world.campaign.name, parts)

    def as_documents(self) -> Documents:
        """With the battles that have been loaded."""
        world = self.world
        world.index_ships()
        battles = {number: BATTLE.dump_json(battle) for number, battle in world.battles.items()}
        battles |= {number: WAR.dump_json(war) for number, war in world.wars.items()}
        roster = Roster(world.campaign, world.captains)
        return Documents(ROSTER.dump_json(roster), RESERVES.dump_json(world.reserves), battles)

    def finish(self) -> Changes:
        """Adds the documents that differ from those that are stored."""
        changes, (campaign, reserves), new = self.changes, self._stored, self.as_documents()
        changes.campaign = None if new.campaign == campaign else new.campaign
        changes.reserves = None if new.reserves == reserves else new.reserves
        changed = (number for number, state in new.battles.items() if state != self.recording.loaded.get(number))
        changes.battles = [self._row(number, new.battles[number]) for number in changed]
        return changes

    def _row(self, number: int, state: bytes) -> BattleRow:
        if war := self.world.wars.get(number):
            return BattleRow(number, state, war.board.status == "ended", wake_at(war))
        return _battle_row(self.world.battles[number].board, state)


def _battle_row(board: Board, state: bytes) -> BattleRow:
    deadline = board.deadline
    is_due = deadline and not deadline.paused and board.status == "running"
    wake_at = (deadline.remind_at or deadline.at) if deadline and is_due else None
    return BattleRow(board.number, state, board.status == "ended", wake_at)
