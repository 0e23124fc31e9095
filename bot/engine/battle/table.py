"""One battle while an action is carried out on it, and a side's view of it."""

from dataclasses import dataclass, field

from bot.engine.battle.events import BattleEvent
from bot.engine.battle.recorder import Recorder
from bot.engine.battle.sensors import rules_of
from bot.model.battle import Battle
from bot.model.campaign import Seat
from bot.model.force import Force
from bot.picture.picture import Picture


@dataclass(slots=True)
class Table:
    """A refusal may leave the battle half changed, unless it is the refusal of a side's order."""

    battle: Battle
    recorder: Recorder = field(default_factory=Recorder)
    now: float = 0
    events: list[BattleEvent] = field(default_factory=list)

    def emit(self, event: BattleEvent) -> None:
        self.events.append(event)


def picture_of(battle: Battle, side: str) -> Picture:
    rules, force = rules_of(battle.board), battle.forces.get(side) or Force(side)
    return Picture(battle.board, force, rules.TABLE, rules.public_costs(battle, side))


def picture_from(battle: Battle, seat: Seat) -> Picture:
    picture = picture_of(battle, seat.side)
    picture.captains, picture.squadrons = seat.captains, seat.squadrons
    picture.player, picture.names_elsewhere = seat.player, seat.names_elsewhere
    return picture
