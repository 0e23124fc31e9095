"""The JSON documents in which a campaign is stored."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.campaign import Campaign
from bot.model.force import Reserve
from bot.store.records import BattleRow


@dataclass(slots=True)
class Roster:
    """A campaign's public record, and who captains which ship, which only that side knows."""

    campaign: Campaign
    captains: dict[str, dict[str, int]] = field(default_factory=dict)  # by side, then ship id


ROSTER = TypeAdapter(Roster)
RESERVES = TypeAdapter(dict[str, Reserve])
BATTLE = TypeAdapter(Battle)


def battle_row(board: Board, state: bytes) -> BattleRow:
    deadline = board.deadline
    is_due = deadline and not deadline.paused and board.status == "running"
    wake_at = (deadline.remind_at or deadline.at) if deadline and is_due else None
    return BattleRow(board.number, state, board.status == "ended", wake_at)
