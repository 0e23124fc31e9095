"""A campaign's whole state in memory, and the one door through which it reaches a side."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.engine.battle.table import Table, picture_of
from bot.engine.events import Event
from bot.model.battle import Battle
from bot.model.campaign import Caller, Campaign, Seat
from bot.model.force import Reserve
from bot.picture.fleet import Fleet, places_kept
from bot.picture.picture import Picture


@dataclass(slots=True)
class World(Table):
    """A refusal may leave it half changed, unless it comes from `submit`. The bot loads one for each command."""

    campaign: Campaign
    emit: Callable[[Event], None]  # it must read an event at once, as events refer to the live state
    captains: dict[str, dict[str, int]] = field(default_factory=dict)  # by side, then ship id
    reserves: dict[str, Reserve] = field(default_factory=dict)
    # By number: those that are unfinished, and one that has ended if the command may mean it.
    battles: dict[int, Battle] = field(default_factory=dict)
    caller: Caller = field(default_factory=lambda: Caller(0))
    now: float = 0

    @property
    def unfinished(self) -> list[Battle]:
        return [battle for battle in self.battles.values() if battle.board.status != "ended"]

    def reserve(self, side: str) -> Reserve:
        return self.reserves.setdefault(side, Reserve())

    def fleet(self, seat: Seat) -> Fleet:
        captains, reserve = self.captains.get(seat.side, {}), self.reserves.get(seat.side) or Reserve()
        pictures = [picture_of(battle, seat.side) for battle in self.battles.values()]
        every = [*(one for battle in self.unfinished for one in battle.ships if one.side == seat.side), *reserve.ships]
        seen = [
            replace(
                picture,
                captains=captains,
                squadrons=reserve.squadrons,
                player=seat.player,
                names_elsewhere=[
                    one.name
                    for one in every
                    if one.last_battle != picture.board.number and one not in picture.force.ships
                ],
            )
            for picture in pictures
        ]
        return Fleet(seat.side, seen, reserve, places_kept(self.campaign, seat.side))

    def battle_of(self, picture: Picture) -> Battle:
        return self.battles[picture.board.number]
