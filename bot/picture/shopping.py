"""What a side has chosen for its next battle, what it has left to spend, and the orders that follow from that."""

from dataclasses import dataclass

from bot.basics.errors import Illegal
from bot.model.orders import Deploy, Placement
from bot.model.ship import Ship
from bot.picture.deployment import picked, worth
from bot.picture.fleet import Fleet
from bot.picture.objectives import landmark
from bot.picture.picture import Picture
from bot.rules.space import bearing

USUAL_POINTS = 600  # what is suggested where nothing limits a fleet
USUAL_VELOCITY = 8


@dataclass(frozen=True, slots=True)
class Basket:
    fleet: Fleet
    funds: int | None
    draft: Picture | None  # of the battle that the ships are for, if one is being set up

    @classmethod
    def of(cls, fleet: Fleet, budget: int | None, battle: str | None) -> "Basket":
        """With several battles being set up and none named, it is for the first."""
        drafts = [fleet.picture_of(entry.number) for entry in fleet.drafts()]
        drafts = [picture for picture in drafts if fleet.side not in picture.board.given]
        named = [picture for picture in drafts if picture.board.name == battle]
        return cls(fleet, fleet.funds(budget), next(iter(named or drafts), None))

    @property
    def deployed(self) -> list[Ship]:
        return self.draft.force.afloat if self.draft else []

    @property
    def waiting(self) -> list[Ship]:
        """In a war, those that are not on the map yet."""
        afloat = [s for s in self.fleet.reserve.ships if not s.destroyed and not (self.fleet.war and s.last_battle)]
        return picked(self.draft.board, afloat) if self.draft else afloat

    @property
    def ships(self) -> list[Ship]:
        return [*self.deployed, *self.waiting]

    @property
    def returnable(self) -> list[Ship]:
        """The ships that the side added itself, and that have not fought."""
        places = [*((ship, self.draft) for ship in self.deployed if ship.deployed), *((s, None) for s in self.waiting)]
        return [
            ship
            for ship, place in places
            if (ship.is_players_design or self.fleet.war) and not self.fleet.has_fought(ship, place)
        ]

    @property
    def limit(self) -> int | None:
        return self.draft.board.points if self.draft else None

    @property
    def to_spend(self) -> int:
        """The most that a suggested fleet may cost."""
        if self.limit is None and self.funds is not None:
            return self.funds
        room = (self.limit or USUAL_POINTS) - worth(self.ships)
        return room if self.funds is None else min(room, self.funds)

    @property
    def base(self) -> Placement | None:
        """The middle of the side's zone, heading for the battle's objective or else for the enemy."""
        if self.draft is None:
            return None
        zone = next((zone for zone in self.draft.board.zones if zone.side == self.fleet.side), None)
        if zone is None:
            return None
        goal = landmark(self.draft)
        return Placement(x=zone.x, y=zone.y, course=bearing(zone, goal) if goal else 12, velocity=USUAL_VELOCITY)

    def deployment(self) -> Deploy:
        """The order that puts every waiting ship at the side's base."""
        if self.base is None or not self.waiting:
            raise Illegal("nothing_for_the_base")
        return Deploy(where=self.base, ships=", ".join(ship.name for ship in self.waiting))
