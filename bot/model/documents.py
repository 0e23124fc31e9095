"""The JSON documents in which a campaign is stored."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from bot.model import fleet_orders  # noqa: F401
from bot.model.actions import battles, campaigns, ships  # noqa: F401 (a stored action is read by its class's name)
from bot.model.battle import Battle
from bot.model.campaign import Campaign
from bot.model.force import Reserve
from bot.model.history import LogEntry
from bot.model.war import actions  # noqa: F401
from bot.model.war.truth import War, WarState


@dataclass(slots=True)
class Roster:
    """A campaign's public record, and who captains which ship, which only that side knows."""

    campaign: Campaign
    captains: dict[str, dict[str, int]] = field(default_factory=dict)  # by side, then ship id


ROSTER = TypeAdapter(Roster)
RESERVES = TypeAdapter(dict[str, Reserve])
BATTLE = TypeAdapter(Battle)
LOG_ENTRY = TypeAdapter(LogEntry)
WAR = TypeAdapter(War)
WAR_STATE = TypeAdapter(WarState)
