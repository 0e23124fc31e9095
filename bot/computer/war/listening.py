"""The computer's scouts, and which of its forces search with active sensors."""

from collections.abc import Sequence

from bot.computer.war.chart import Chart
from bot.computer.war.detachments import Detachment, Stations, most_detachments, strength
from bot.computer.war.intelligence import Intelligence
from bot.model.ship import Ship
from bot.picture.deployment import worth
from bot.rules.war.numbers import CAPTURE_POINTS
from bot.rules.war.sensors import apparent_mass

FLEET_FOR_A_SCOUT = 500  # A smaller one needs every gun.
RISK = 3  # how much more a scout minds meeting an enemy than it cares to hear one
SMALL = 0.5  # A force with less than this share of a nearby friend's strength does the searching for it.
LOUD = 350  # the apparent mass at which a force has nothing left to hide


def is_picket(ship: Ship) -> bool:
    return ship.design.sensors == "superior" and ship.design.thrust >= 6 and ship.design.value < CAPTURE_POINTS


def scout_of(chart: Chart, stations: Stations) -> tuple[str, Ship] | None:
    """A picket that can be spared, and where it is. In the last turn there is nothing left to find out."""
    has_room = len(stations) < most_detachments(chart.picture)
    if not chart.turns_left or not has_room or sum(map(worth, stations.values())) < FLEET_FOR_A_SCOUT:
        return None
    spare = [
        (system, ship)
        for system, ships in stations.items()
        for ship in filter(is_picket, ships)
        if not ships[1:] or worth(ships) - ship.design.value >= CAPTURE_POINTS
    ]
    return min(spare, key=lambda pair: len(stations[pair[0]]), default=None)


def post(chart: Chart, intelligence: Intelligence, system: str, friends: dict[str, float]) -> str:
    """Where a scout hears most of the enemies that its friends may fight next. `friends` are by where they will be."""
    front = chart.lanes_from(friends)

    def use(step: str) -> float:
        beside = (intelligence.next_turn(name) for name in chart.systems[step].lanes if front.get(name, 3) <= 2)
        heard = sum(threat.chance * threat.points for threat in beside)
        danger = RISK * CAPTURE_POINTS * intelligence.next_turn(step).chance
        # Its search would give away a friend in the same system.
        return heard * (step not in friends) - danger - 10 * front.get(step, 0) + chart.luck(step)

    return max(chart.steps(system), key=use)


def should_search(chart: Chart, step: str, there: Sequence[Detachment], friends: dict[str, float]) -> bool:
    """A search helps the enemy's roll on the searchers as much as their own, so the small do it for the large."""
    ships = [ship for one in there for ship in one.ships]
    if chart.systems[step].home or sum(map(apparent_mass, ships)) >= LOUD:
        return True
    near = {far for name in chart.systems[step].lanes for far in (name, *chart.systems[name].lanes)}
    return any(strength(ships) < SMALL * friends.get(name, 0) for name in near)
