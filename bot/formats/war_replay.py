"""Plays a war again from its start and its log, and each of its battles from theirs. It never asks the computer."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.engine.campaign.boundary import hand_to
from bot.engine.campaign.door import apply
from bot.engine.campaign.records import Records
from bot.engine.campaign.war import seats
from bot.engine.campaign.war.orders import is_for_the_war
from bot.formats.replay import hash_of
from bot.formats.rolls import write_batch
from bot.formats.war_record import LOG, SOMEONE, folder_of
from bot.formats.war_rolls import RollRow, roll_rows
from bot.formats.war_states import Standing, Start, standing_of, world_of
from bot.formats.zips import pack, unpack
from bot.model.battle import Battle
from bot.model.campaign import BattleEntry, Caller
from bot.model.documents import LOG_ENTRY, WAR_STATE
from bot.model.history import LogEntry, Packed
from bot.model.rolls import Roll
from bot.model.war import actions
from bot.model.war.header import is_war_number
from bot.model.war.truth import Meeting, WarState

_REFEREE = -1  # Each side's player and channel are numbered from 1.


class Stuck(Exception):
    """Its text says where in the record."""


class Settled(NamedTuple):
    meeting: Meeting
    battle: Battle
    rolls: list[Packed]


class _Evidence(Records):
    """Keeps what the record is compared with, and what an undo goes back to."""

    def __init__(self, names: dict[str, str]) -> None:
        super().__init__()
        self.standings: dict[int, Standing] = {}
        self.rows: dict[int, list[RollRow]] = {}
        self.rolls: dict[int, list[Packed]] = {}  # by running battle
        self.played: dict[int, list[LogEntry]] = {}  # by running battle, what it has carried out
        self._states: dict[int, bytes] = {}
        self._names = names

    def keep_war(self, state: WarState) -> None:
        board = state.war.board
        self._states[board.turn], self.standings[board.turn] = pack(WAR_STATE.dump_json(state)), standing_of(state)
        self.rows[board.turn] = list(roll_rows(state.war, self._names))

    def earlier_war(self, number: int, turn: int) -> WarState | None:
        return WAR_STATE.validate_json(unpack(self._states[turn]))

    def void(self, number: int, turn: int) -> None:
        if is_war_number(number):
            self.standings = {kept: one for kept, one in self.standings.items() if kept < turn - 1}

    def keep_rolls(self, battle: Battle, rolls: list[Roll], *, is_new: bool = True) -> bytes:
        board = battle.board
        if rolls and is_new:
            self.rolls.setdefault(board.number, []).append(Packed(board.number, board.turn, write_batch(board, rolls)))
        return b""

    def keep_entry(self, number: int | None, entry: LogEntry) -> None:
        if number and not is_war_number(number):
            self.played.setdefault(number, []).append(entry)


class WarReplay:
    """The war is played in a refereed campaign of stand-ins, through the same door as any action."""

    def __init__(self, start: Start, names: dict[str, str], read: Callable[[str], bytes]) -> None:
        """`names` are the sides' last, and `read` gives a file of the record."""
        self.evidence, self.actions, self._read = _Evidence(names), 0, read
        self._logs: dict[int, list[bytes]] = {}  # by running battle
        self.world = world_of(start.state, self.evidence)
        campaign = self.world.campaign
        campaign.referees, campaign.prices, campaign.meetings_made = [_REFEREE], start.prices, start.meetings_made
        for number, side in enumerate(campaign.sides, 1):
            side.players, side.channel_id = [number], number
        self.evidence.keep_war(start.state)

    def play(self) -> Iterator[Settled]:
        """Yields each battle as it is settled, and then forgets it."""
        for number, line in enumerate(self._read(LOG).splitlines(), 1):
            try:
                settled = self._carry_out(LOG_ENTRY.validate_json(line))
            except Stuck:
                raise
            except Exception:  # A record that has been altered can fail in any way.
                raise Stuck(f"{LOG}, line {number}") from None
            self.actions += 1
            yield from settled

    def _carry_out(self, entry: LogEntry) -> list[Settled]:
        world, action, running = self.world, entry.action, self.world.campaign.meetings
        for battle in running:
            self._catch_up(battle, entry.after[battle.number])
        if entry.turn != world.war.board.turn or not self._may_come(entry):
            raise ValueError("The action is out of place.")
        world.now = entry.at
        apply(world, self._caller(entry), action)
        for side in world.campaign.sides:
            side.aboard = {}  # Who commands a battle depends on people, so only the battle's own log can say.
        seats.reseat(world)
        for battle in running:
            self._check_handed_on(battle)
        over = [self._forget(battle) for battle in running if battle not in world.campaign.battles]
        if isinstance(action, actions.UndoWarTurn):
            return []
        return [Settled(world.war.meeting(battle.board.number), battle, rolls) for battle, rolls in over]

    def _may_come(self, entry: LogEntry) -> bool:
        """The clock's actions check nothing for themselves, as the clock gives them only when they are due."""
        world = self.world
        match entry.action:
            case actions.CloseWarTurn() | actions.FinishWar() as action:
                is_last = isinstance(action, actions.FinishWar)
                return not world.campaign.meetings and world.war.board.out_of_time == is_last
            case actions.SettleBattle(number=number):
                return world.campaign.entry(number).status == "ended"
            case actions.FollowPlan():
                return False
        return is_for_the_war(world, entry.action)

    def _caller(self, entry: LogEntry) -> Caller:
        seat, giver = entry.seat, entry.action.giver
        side = self.world.campaign.side_by_id(seat.side) if seat.side else None
        if giver == "player":
            assert side is not None
            return Caller(side.players[0] if seat.player == SOMEONE else 0, side=side.name)
        return Caller() if giver == "bogey" else Caller(_REFEREE, side.channel_id if side else None)

    def _catch_up(self, listed: BattleEntry, count: int) -> None:
        """Plays a battle until it has logged that many entries."""
        world, number = self.world, listed.number
        if number not in self._logs:
            self._logs[number] = self._read(folder_of(number) + LOG).splitlines()
        while listed.played < count:
            place = _place(listed.number, listed.played)
            try:
                entry, battle = LOG_ENTRY.validate_json(self._logs[number][listed.played]), world.battle(number)
                if entry.turn != battle.board.turn:
                    raise ValueError("The action is of another turn.")
                world.now = entry.at
                hand_to(world, battle, entry.action, entry.seat)
            except Exception:
                raise Stuck(place) from None
            # The campaign would otherwise tell the battle that the computer plays all its sides.
            people = (side for side in battle.board.sides if side not in battle.board.computers)
            listed.commanders = {side: world.campaign.side_by_id(side).players for side in people}
            world.events.clear()
            self.actions += 1
        self.evidence.played.pop(number, None)

    def _check_handed_on(self, listed: BattleEntry) -> None:
        """What the war's action has made a battle do, such as a ruling on one of its ships, is in both logs."""
        handed_on, log = self.evidence.played.pop(listed.number, []), self._logs[listed.number]
        for index, entry in enumerate(handed_on, listed.played - len(handed_on)):
            if _written(entry) != _written(LOG_ENTRY.validate_json(log[index])):
                raise Stuck(_place(listed.number, index))

    def _forget(self, listed: BattleEntry) -> tuple[Battle, list[Packed]]:
        number = listed.number
        if len(self._logs.pop(number)) != listed.played:
            raise Stuck(_place(number, listed.played))
        return self.world.battles.pop(number), self.evidence.rolls.pop(number, [])


def _place(battle: int, index: int) -> str:
    return f"{folder_of(battle)}{LOG}, line {index + 1}"


def _written(entry: LogEntry) -> str:
    return hash_of(LOG_ENTRY.dump_json(entry, include={"turn", "action"}))
