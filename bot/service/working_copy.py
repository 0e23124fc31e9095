"""One command's private copy of a campaign, and all that the command would write if it is committed."""

from bot.delivery.addressing import SIDE, address
from bot.engine.campaign.world import World
from bot.engine.events import Digest, Event, Rolled, SideRenamed, TurnClosing, TurnUndone
from bot.formats.rolls import write_batch
from bot.formats.zips import pack
from bot.model.board import Board
from bot.model.campaign import Caller, Campaign
from bot.model.documents import BATTLE, RESERVES, ROSTER, Roster
from bot.model.history import Packed
from bot.store.records import BattleRow, Changes, Documents


class WorkingCopy:
    def __init__(self, documents: Documents, caller: Caller, now: float) -> None:
        self.documents, self.changes = documents, Changes()
        self._batches: list[bytes] = []  # of rolls, for the next digest
        roster, reserves = ROSTER.validate_json(documents.campaign), RESERVES.validate_json(documents.reserves)
        battles = {number: BATTLE.validate_json(state) for number, state in sorted(documents.battles.items())}
        self.world = World(roster.campaign, self._record, roster.captains, reserves, battles, caller, now)

    @classmethod
    def founding(cls, campaign: Campaign, caller: Caller, now: float) -> "WorkingCopy":
        return cls(Documents(ROSTER.dump_json(Roster(campaign)), b"{}", {}), caller, now)

    def _record(self, event: Event) -> None:
        match event:
            case TurnClosing(battle):
                self.changes.turns.append(
                    Packed(battle.board.number, battle.board.turn, pack(BATTLE.dump_json(battle)))
                )
            case TurnUndone(number, turn):
                self.changes.undone = number, turn
            case SideRenamed(old, new):
                self.changes.readdressed = SIDE + old, new and SIDE + new
            case Rolled(battle, rolls, is_new):
                self._batches.append(write_batch(battle.board.turn, rolls))
                if rolls and is_new:
                    self.changes.rolls.append(Packed(battle.board.number, battle.board.turn, self._batches[-1]))
            case _:
                self.changes.messages += address(event, self.world.campaign, self._batches)
                self._batches = [] if isinstance(event, Digest) else self._batches

    def as_documents(self) -> Documents:
        world = self.world
        for entry in world.campaign.battles:
            if battle := world.battles.get(entry.number):
                board = battle.board
                entry.status, entry.outcome, entry.revealed = board.status, board.outcome, board.revealed
        battles = {number: BATTLE.dump_json(battle) for number, battle in world.battles.items()}
        roster = Roster(world.campaign, world.captains)
        return Documents(ROSTER.dump_json(roster), RESERVES.dump_json(world.reserves), battles)

    def finish(self) -> Changes:
        """Adds the documents that differ from those that it began with."""
        changes, old, new = self.changes, self.documents, self.as_documents()
        changes.campaign = None if new.campaign == old.campaign else new.campaign
        changes.reserves = None if new.reserves == old.reserves else new.reserves
        changed = (number for number, state in new.battles.items() if state != old.battles.get(number))
        changes.battles = [battle_row(self.world.battles[number].board, new.battles[number]) for number in changed]
        return changes


def battle_row(board: Board, state: bytes) -> BattleRow:
    deadline = board.deadline
    is_due = deadline and not deadline.paused and board.status == "running"
    wake_at = (deadline.remind_at or deadline.at) if deadline and is_due else None
    return BattleRow(board.number, state, board.status == "ended", wake_at)
