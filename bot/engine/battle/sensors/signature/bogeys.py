"""One bogey may stand for several objects, or a total of 6 would give away the number that an 8 earns."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence, Set
from operator import attrgetter
from typing import NamedTuple

from bot.model.battle import Battle, Tracks
from bot.model.results import FIRM, RANK
from bot.model.ship import Ship
from bot.rules.sensors.signature import GROUP_RANGE
from bot.rules.space import range_between


class _Spot(NamedTuple):
    x: float
    y: float
    id: str


def group(battle: Battle, side: str, counting: Set[str]) -> None:
    """Works out what each bogey covers. Those that hold an object in `counting` are counted as they now stand."""
    tracks = battle.tracks[side]
    fleets = [
        [*enemy.ships, *(gone for gone in battle.departed.values() if gone.side == enemy.side)]
        for enemy in battle.enemies_of(side)
    ]
    fleets += [one.ships(id_) for id_, one in tracks.false_contacts.items()]
    tracks.bogey_members = {}
    for fleet in fleets:
        spots = sorted(_spots(tracks, fleet, battle.board.turn))
        for bogey in _bogeys(spots, tracks):
            if bogey[1:]:
                tracks.bogey_members[bogey[0].id] = [spot.id for spot in bogey[1:]]
            # The neighbours of a counted object are noted too, as it may yet start a bogey of its own this turn.
            for counted in (spot for spot in bogey if spot.id in counting):
                tracks.counted |= {spot.id: (spot.x, spot.y) for spot in (*bogey, *_near(counted, spots))}


def _spots(tracks: Tracks, fleet: Iterable[Ship], turn: int) -> Iterator[_Spot]:
    """The objects on which the side has no solution."""
    for ship in fleet:
        if detection := tracks.detections.get(ship.id):
            if RANK[detection.result] < FIRM:
                yield _Spot(detection.x, detection.y, ship.id)
        elif tracks.is_hidden(ship.id, turn):
            continue
        elif ship.id in tracks.counted:  # even if it has died or been moved since, which the side did not see
            yield _Spot(*tracks.counted[ship.id], ship.id)
        elif not ship.destroyed:
            yield _Spot(ship.x, ship.y, ship.id)


def _bogeys(spots: Sequence[_Spot], tracks: Tracks) -> Iterator[list[_Spot]]:
    """Each bogey's objects, with the one that starts it first. `spots` are in order of x."""
    covered: set[str] = set()
    for starter in spots:
        if starter.id in covered or starter.id not in tracks.detections:
            continue
        covered.add(starter.id)
        others = [spot for spot in _near(starter, spots) if spot.id not in covered]
        covered.update(spot.id for spot in others)
        yield [starter, *others]


def _near(centre: _Spot, spots: Sequence[_Spot]) -> list[_Spot]:
    first = bisect_left(spots, centre.x - GROUP_RANGE - 1, key=attrgetter("x"))
    last = bisect_right(spots, centre.x + GROUP_RANGE + 1, key=attrgetter("x"))
    return [spot for spot in spots[first:last] if range_between(centre, spot) <= GROUP_RANGE]
