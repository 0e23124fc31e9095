"""One command's private copy of a campaign. Nothing is changed until its changes are committed."""

from dataclasses import dataclass, field
from functools import cached_property, partial

from pydantic import TypeAdapter

from bot.formats.zips import pack
from bot.game.battle import Battle
from bot.game.events import Event, Rolls
from bot.picture.campaign import BattleEntry, Caller, Campaign
from bot.picture.fleet import Reserve
from bot.picture.holdings import Holdings
from bot.picture.picture import Picture
from bot.rules.unit import Ship
from bot.store.records import BattleRow, Changes, Documents, Packed


@dataclass(slots=True)
class Roster:
    """A campaign's public record, and who captains which ship, which only that side knows."""

    campaign: Campaign
    captains: dict[str, dict[str, int]] = field(default_factory=dict)  # by side, then ship id


LONGEST_JOURNEY = 4  # seconds. Discord gives up on a command after three.
ROSTER = TypeAdapter(Roster)
RESERVES = TypeAdapter(dict[str, Reserve])
BATTLE = TypeAdapter(Battle)


def dump_battle(battle: Battle) -> bytes:
    return BATTLE.dump_json(battle, by_alias=True)


def battle_row(battle: Battle) -> BattleRow:
    board, deadline = battle.board, battle.board.deadline
    wake_at = None
    if deadline and not deadline.paused and board.status == "running":
        wake_at = deadline.remind_at or deadline.at
    return BattleRow(board.number, dump_battle(battle), board.status == "ended", wake_at)


class Table:
    def __init__(self, documents: Documents, caller: Caller, now: float) -> None:
        self.caller = caller
        self.now = now
        self.documents = documents
        self.roster = ROSTER.validate_json(documents.campaign)
        self.campaign = self.roster.campaign
        self.events: list[Event] = []
        self.history = Changes()
        self.overtaken: set[int] = set()  # battles whose turn changed while this command waited
        self.spare: dict[int, Battle] = {}  # stored battles that are parsed already, and are no one else's
        self._stored = dict(documents.battles)
        self._battles: dict[int, Battle] = {}

    @classmethod
    def founding(cls, campaign: Campaign, caller: Caller, now: float) -> "Table":
        return cls(Documents(ROSTER.dump_json(Roster(campaign)), b"{}", {}), caller, now)

    def recall(self, number: int, state: bytes) -> None:
        """Puts a finished battle within reach."""
        self._stored[number] = state

    def battle(self, number: int) -> Battle:
        if number not in self._battles:
            self._battles[number] = self.spare.get(number) or BATTLE.validate_json(self._stored[number])
        return self._battles[number]

    @property
    def parsed(self) -> dict[int, Battle]:
        """The battles that this command has had in hand."""
        return self._battles

    def put(self, battle: Battle) -> None:
        self._battles[battle.board.number] = battle

    @property
    def battles(self) -> list[Battle]:
        return [self.battle(number) for number in sorted(self._stored.keys() | self._battles.keys())]

    @property
    def unfinished(self) -> list[Battle]:
        return [battle for battle in self.battles if battle.board.status != "ended"]

    @cached_property
    def reserves(self) -> dict[str, Reserve]:
        return RESERVES.validate_json(self.documents.reserves)

    def reserve(self, side: str) -> Reserve:
        return self.reserves.setdefault(side, Reserve())

    def _reserve_ships(self, side: str) -> list[Ship]:
        return self.reserves[side].ships if side in self.reserves else []

    def holdings(self, side: str) -> Holdings:
        """The one door through which state reaches a player."""
        player = None if self.caller.user_id in self.campaign.referees else self.caller.user_id
        captains = self.roster.captains.get(side, {})
        pictures = [Picture(b.board, b.picture(side).force, captains, player) for b in self.battles]
        return Holdings(side, pictures, partial(self._reserve_ships, side))

    def is_late(self, battle: Battle, typed_at: float) -> bool:
        """Whether a command was typed before the battle's turn began, and so was meant for another."""
        # A gap longer than a command can take to arrive only shows that the host's clock differs from Discord's.
        return battle.board.number in self.overtaken or 0.001 < (battle.opened_at or 0) - typed_at < LONGEST_JOURNEY

    def keep_turn(self, battle: Battle) -> None:
        self.history.turns.append(Packed(battle.board.number, battle.board.turn, pack(dump_battle(battle))))

    def keep_rolls(self, battle: Battle, rolls: Rolls) -> None:
        if rolls.count or rolls.sheet.chances:
            self.history.rolls.append(Packed(battle.board.number, battle.board.turn, rolls.sheet.batch()))

    def changes(self) -> Changes:
        changes = self.history
        rows = [battle_row(battle) for battle in self._battles.values()]
        changes.battles = [row for row in rows if row.state != self._stored.get(row.number)]
        entries = {entry.number: entry for entry in self.campaign.battles}
        for number, battle in self._battles.items():
            entries[number] = BattleEntry(number, battle.board.name, battle.board.status)
        self.campaign.battles = list(entries.values())
        if (roster := ROSTER.dump_json(self.roster)) != self.documents.campaign:
            changes.campaign = roster
        if "reserves" in vars(self):
            reserves = RESERVES.dump_json(self.reserves, by_alias=True)
            changes.reserves = None if reserves == self.documents.reserves else reserves
        return changes
