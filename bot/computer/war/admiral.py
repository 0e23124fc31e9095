"""The strategy of `captain`: it weighs what each system offers against the enemy that it expects there."""

from collections import defaultdict
from collections.abc import Sequence

from bot.computer.war import listening
from bot.computer.war.allotment import Lot, allot
from bot.computer.war.chart import Chart
from bot.computer.war.detachments import Detachment, stations
from bot.computer.war.intelligence import Intelligence
from bot.computer.war.prospects import Prospects
from bot.picture.war.picture import WarPicture
from bot.rules.war.numbers import CAPTURE_POINTS
from bot.rules.war.routes import route


def detachments(picture: WarPicture) -> list[Detachment]:
    if not (everyone := stations(picture)):
        return []
    chart = Chart(picture)
    intelligence, scout = Intelligence(chart), listening.scout_of(chart, everyone)
    fighters = {
        system: [one for one in ships if not scout or one is not scout[1]] for system, ships in everyone.items()
    }
    fighters = {system: ships for system, ships in fighters.items() if ships}
    prospects = Prospects(chart, intelligence, list(fighters))
    legs, friends, points = defaultdict(list), defaultdict[str, float](float), defaultdict[str, int](int)
    for lot in allot(prospects, fighters, kept=scout is not None):
        legs[lot.system, lot.step].append(lot)
        friends[lot.step] += lot.strength
        points[lot.step] += lot.points
    found = {leg: _detachment(prospects, lots, points[leg[1]]) for leg, lots in legs.items()}
    if scout:
        system, ship = scout
        step = listening.post(chart, intelligence, system, friends)
        alone = Detachment(system, [], step, "fight" if step in friends else "avoid")
        found.setdefault((system, step), alone).ships.append(ship)
    for (_, step), one in found.items():
        there = [other for (_, place), other in found.items() if place == step]
        one.active = listening.should_search(chart, step, there, friends)
    return list(found.values())


def _detachment(prospects: Prospects, lots: Sequence[Lot], points_there: int) -> Detachment:
    chart, (system, step) = prospects.chart, (lots[0].system, lots[0].step)
    one = Detachment(system, [ship for lot in lots for ship in lot.ships], step)
    if points_there < CAPTURE_POINTS:
        one.stance = "avoid"
    elif chart.systems[step].key and not chart.turns_left:
        one.stance = "hold"
    # A force that has no time for anything on the way is sent to its key, which says more than its next step would.
    key = lots[0].key
    is_hurrying = (
        key and all(lot.key == key for lot in lots) and prospects.lanes_to_keys[key][step] == chart.spare_moves
    )
    if key and is_hurrying and route(chart.systems, chart.picture.side, system, key)[:1] == [step]:
        one.destination = key
    return one
