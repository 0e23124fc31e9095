"""The picket that the computer sends out alone, and where it goes."""

from collections.abc import Collection
from typing import NamedTuple

from bot.computer.war.chart import Chart
from bot.computer.war.detachments import Stations, most_detachments
from bot.computer.war.intelligence import Intelligence
from bot.computer.war.listening import Listening
from bot.model.ship import Ship
from bot.picture.deployment import worth
from bot.rules.war.numbers import CAPTURE_POINTS

FLEET_FOR_A_SCOUT = 500  # A smaller one needs every gun.
PICKET_THRUST = 6
PICKETS_WEIGHED = 3  # A large fleet has many.
# These are in the measure of `Listening.heard`.
WORTH_HEARING = 550  # With less than this to be heard, a picket stays with the fleet.
DANGER = 300  # of meeting an enemy alone
GUNS = 300  # of being with friends who meet one
STRAYING = 10  # for each lane from the nearest friend


class Scout(NamedTuple):
    system: str
    ship: Ship


def _is_picket(ship: Ship) -> bool:
    design = ship.design
    return design.sensors == "superior" and design.thrust >= PICKET_THRUST and design.value < CAPTURE_POINTS


def scout_of(chart: Chart, listening: Listening, stations: Stations) -> Scout | None:
    """A picket that can be spared. On the last move before a count, none can."""
    has_room = len(stations) < most_detachments(chart.picture)
    if not chart.spare_moves or not has_room or sum(map(worth, stations.values())) < FLEET_FOR_A_SCOUT:
        return None
    spare = (
        Scout(system, ship)
        for system, ships in stations.items()
        for ship in filter(_is_picket, ships)
        if not ships[1:] or worth(ships) - ship.design.value >= CAPTURE_POINTS
    )

    def most_heard(scout: Scout) -> float:
        return max(sum(gains.values()) for gains in listening.heard(chart.steps(scout.system), [scout.ship]).values())

    loneliest = sorted(spare, key=lambda scout: len(stations[scout.system]))[:PICKETS_WEIGHED]
    return next((scout for scout in loneliest if most_heard(scout) >= WORTH_HEARING), None)


def post(chart: Chart, intelligence: Intelligence, listening: Listening, scout: Scout, friends: Collection[str]) -> str:
    """Where it hears most of the enemies that the fleet may fight next. `friends` are where the fleet will be."""
    front, gains = chart.lanes_from(friends), listening.heard(chart.steps(scout.system), [scout.ship])

    def use(step: str) -> float:
        meets = intelligence.next_turn(step).chance
        if step in friends:
            return GUNS * meets
        heard = sum(gain for name, gain in gains[step].items() if 0 < front.get(name, 0) <= 2)
        return heard - DANGER * meets - STRAYING * front.get(step, 0)

    return max(gains, key=lambda step: use(step) + chart.luck(step))
