"""What the board's objectives ask of a side."""

from bot.basics.names import fold
from bot.model.board import Objective, Zone
from bot.model.contact import Contact
from bot.model.ship import Ship
from bot.picture.picture import Picture
from bot.rules.space import range_between

NAMED = 4  # the worth of damage to a ship that decides the battle, next to that of damage to any other
CLOSE_TO_WINNING = 48  # MU from the zone that an enemy must reach


def _own(picture: Picture, goal: str) -> list[Objective]:
    return [one for one in picture.board.objectives if one.goal == goal and one.side == picture.side]


def _enemy(picture: Picture, goal: str) -> list[Objective]:
    return [one for one in picture.board.objectives if one.goal == goal and one.side != picture.side]


def _names(picture: Picture, objective: Objective, side: str, name: str) -> bool:
    if objective.ship is None or not name:
        return False
    wanted = fold(picture.board.ship_called(objective.ship))
    return wanted == fold(name) or ("/" in wanted and wanted == fold(f"{side}/{name}"))


def destination(picture: Picture, ship: Ship) -> tuple[Zone, float] | None:
    """The nearest zone that this ship wins by reaching, and how near it must come."""
    if not (objectives := _own(picture, "reach")):
        return None
    ways = [
        (zone, zone.radius if objective.within is None else objective.within)
        for objective in objectives
        if (objective.ship is None or _names(picture, objective, picture.side_name, ship.name))
        and (zone := picture.board.zone(objective.zone or ""))
    ]
    return min(ways, key=lambda way: range_between(ship, way[0]) - way[1], default=None)


def is_hunted(picture: Picture, ship: Ship) -> bool:
    return any(_names(picture, objective, picture.side_name, ship.name) for objective in _enemy(picture, "destroy"))


def is_decisive(picture: Picture, ship: Ship) -> bool:
    return is_hunted(picture, ship) or destination(picture, ship) is not None


def wins_by_waiting(picture: Picture) -> bool:
    return any(objective.zone is None for objective in _own(picture, "hold"))


def zone_to_hold(picture: Picture) -> Zone | None:
    """The zone that the side must hold, or must stop an enemy from holding."""
    objectives = (*_own(picture, "hold"), *_enemy(picture, "hold"))
    return next((zone for objective in objectives if (zone := picture.board.zone(objective.zone or ""))), None)


def zones_to_guard(picture: Picture) -> list[Zone]:
    return [zone for objective in _enemy(picture, "reach") if (zone := picture.board.zone(objective.zone or ""))]


def enemy_home(picture: Picture) -> Zone | None:
    return next((zone for zone in picture.board.zones if zone.side not in (None, picture.side)), None)


def landmark(picture: Picture) -> Zone | None:
    """Where to make for with no contact: a zone that an objective names, or where an enemy deploys."""
    own = (picture.board.zone(objective.zone or "") for objective in _own(picture, "reach"))
    return next(filter(None, (*own, *zones_to_guard(picture), zone_to_hold(picture), enemy_home(picture))), None)


def worth(picture: Picture, contact: Contact) -> float:
    """How much the objectives make damage to a contact worth. One with no known name may be the ship they name."""
    facts, decisive = contact.facts, [*_own(picture, "destroy"), *_enemy(picture, "reach")]
    if not decisive:
        return 1
    if any(_names(picture, objective, facts.get("side", ""), facts.get("name", "")) for objective in decisive):
        return NAMED
    if "name" in facts and all(objective.ship for objective in decisive):
        return 1
    gap = min((range_between(contact, zone) for zone in zones_to_guard(picture)), default=CLOSE_TO_WINNING)
    return 1 + max(0, 1 - gap / CLOSE_TO_WINNING)
