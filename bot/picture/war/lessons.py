"""Which lesson a side in its first war is ready for. Each is given once, when it first matters."""

from collections.abc import Callable

from bot.picture.war.picture import WarPicture
from bot.rules.war.counts import last_move_for, next_count

MOST_AT_ONCE = 2


def _is_count_near(picture: WarPicture) -> bool:
    turns = picture.board.terms.turns
    return picture.board.turn >= last_move_for(turns, next_count(turns, picture.board.turn)[0]) - 1


_WHEN: dict[str, Callable[[WarPicture], object]] = {
    "moving": lambda picture: picture.forces,
    "commanding": lambda picture: picture.board.turn == 2 and not picture.aboard,
    "battles": lambda picture: picture.staff.results,
    "counts": _is_count_near,
    "capturing": lambda picture: any(not picture.owns(force.system) for force in picture.forces),
    "sightings": lambda picture: picture.staff.sightings,
    "repairs": lambda picture: any(ship.condition.hull_lost for ship in picture.ships.values()),
}


def due(picture: WarPicture) -> list[str]:
    taught = picture.staff.taught
    if taught is None or not picture.board.turn or not picture.board.takes_orders:
        return []
    return [name for name, holds in _WHEN.items() if name not in taught and holds(picture)][:MOST_AT_ONCE]
