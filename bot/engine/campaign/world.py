"""A campaign in memory, and the one view through which it reaches a side."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial

from bot.basics.names import fold
from bot.engine.battle.table import picture_from
from bot.engine.campaign.events import Event
from bot.engine.campaign.records import Records
from bot.model.battle import Battle
from bot.model.campaign import Caller, Campaign, Neighbours, Proposal, Seat
from bot.model.force import Reserve
from bot.model.war.truth import War
from bot.picture.fleet import Fleet, places_kept
from bot.picture.picture import Picture
from bot.picture.war.picture import WarPicture


@dataclass(slots=True)
class World:
    """A refusal may leave it half changed, unless it is the refusal of an order. The bot loads one for each command."""

    campaign: Campaign
    recorder: Records = field(default_factory=Records)
    captains: dict[str, dict[str, int]] = field(default_factory=dict)  # by side, then ship id
    reserves: dict[str, Reserve] = field(default_factory=dict)
    battles: dict[int, Battle] = field(default_factory=dict)  # by number, those that have been loaded
    caller: Caller = field(default_factory=Caller)
    now: float = 0
    offline: float = 0  # the seconds for which the bot has ever been offline
    neighbours: Neighbours = field(default_factory=Neighbours)
    wars: dict[int, War] = field(default_factory=dict)  # by number, those that have been loaded
    # These hold the results of the action that is being carried out.
    events: list[Event] = field(default_factory=list)
    acted_on: set[int] = field(default_factory=set)  # battles
    may_close: set[int] = field(default_factory=set)  # battles whose turn may have no side left to wait for
    agreed: Proposal | None = None  # to be carried out next

    @property
    def uptime(self) -> float:
        """A clock that stops while the bot is offline, as no one is absent who could not have come."""
        return self.now - self.offline

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def battle(self, number: int) -> Battle:
        if number not in self.battles:
            battle = self.battles[number] = self.recorder.battle(number)
            if battle.board.status == "ended":  # the others are told of such changes as they happen
                battle.board.names |= {side.id: side.name for side in self.campaign.sides}
                battle.board.kind = "war" if battle.board.system else self.campaign.policy.kind
        return self.battles[number]

    @property
    def war(self) -> War:
        """The campaign's latest."""
        number = self.campaign.require_war().number
        if number not in self.wars:
            self.wars[number] = self.recorder.war(number)
        return self.wars[number]

    @property
    def unfinished(self) -> list[Battle]:
        """Loads them all."""
        return [self.battle(entry.number) for entry in self.campaign.battles if entry.status != "ended"]

    def reserve(self, side: str) -> Reserve:
        return self.reserves.setdefault(side, Reserve())

    def objects_in(self, side: str, number: int) -> Mapping[str, str]:
        """The names of a side's objects in an unfinished battle, by id, without loading the battle."""
        if battle := self.battles.get(number):
            return {ship.id: ship.name for ship in battle.forces[side].ships} if side in battle.forces else {}
        return self.reserves[side].deployed.get(number, {}) if side in self.reserves else {}

    def index_ships(self) -> None:
        """Notes which ships are in the battles that have been loaded. Call it before the world is stored."""
        for side in self.campaign.sides:
            for number, battle in self.battles.items():
                if battle.board.status != "ended" and (objects := self.objects_in(side.id, number)):
                    self.reserve(side.id).deployed[number] = dict(objects)
                elif side.id in self.reserves:
                    self.reserves[side.id].deployed.pop(number, None)

    def fleet(self, seat: Seat, *, look_back: bool = False) -> Fleet:
        """A battle that has ended is included only if it is named, or asked for, or the side has no other."""
        campaign, side = self.campaign, seat.side
        is_referee = not side and self.caller.user_id in campaign.referees
        known = [entry for entry in campaign.battles if is_referee or entry.exists_for(side)]
        named = fold(self.caller.battle or "")
        wanted = next((entry for entry in reversed(known) if named and fold(entry.name) == named), None)
        if wanted not in known and (look_back or all(entry.status == "ended" for entry in known)):
            wanted = next((entry for entry in reversed(known) if entry.status == "ended"), None)
        entries = [entry for entry in known if entry.status != "ended" or entry is wanted]
        reserve = self.reserves.get(side) or Reserve()
        seat = replace(seat, captains=self.captains.get(side, {}), squadrons=reserve.squadrons)

        def picture_of(number: int) -> Picture:
            battle = self.battle(number)
            if not battle.board.system:
                return picture_from(battle, seat)
            picture = picture_from(battle, replace(seat, captains={}))
            picture.is_onlooker = seat.player not in (None, *campaign.entry(number).commanders.get(side, ()))
            return picture

        objects_in, kept = partial(self.objects_in, side), places_kept(campaign, side)
        war = campaign.war if campaign.at_war or campaign.policy.kind == "war" else None
        return Fleet(side, campaign.name_of(side), entries, objects_in, picture_of, reserve, kept, war, seat.player)

    def war_picture(self, seat: Seat) -> WarPicture:
        war, fleet, campaign = self.war, self.fleet(Seat(seat.side)), self.campaign
        ships = {ship.id: ship for ship in fleet.ships if not ship.destroyed and not ship.expendable}
        commanders = {
            one.number: one.commanders.get(seat.side, []) for one in campaign.meetings if one.admits(seat.side)
        }
        aboard, funds = campaign.side_by_id(seat.side).aboard, fleet.funds(campaign.budget) or 0
        return WarPicture(
            war.board,
            war.staffs[seat.side],
            fleet,
            ships,
            funds,
            aboard,
            commanders,
            war.clocks.started_at,
            seat.player,
        )

    def trial(self) -> "World":
        """A copy on which an action can be tried, and which records nothing."""
        campaign, captains, reserves, battles = deepcopy((self.campaign, self.captains, self.reserves, self.battles))
        return World(
            campaign,
            Records(self.recorder),
            captains,
            reserves,
            battles,
            self.caller,
            self.now,
            self.offline,
            self.neighbours,
            deepcopy(self.wars),
        )
