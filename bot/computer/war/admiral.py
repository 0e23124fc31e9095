"""The strategy of `captain`: it weighs what each system offers against the enemy that it expects there."""

from collections import defaultdict
from collections.abc import Sequence

from bot.computer.war import scouting
from bot.computer.war.allotment import Lot, allot
from bot.computer.war.chart import Chart
from bot.computer.war.detachments import Detachment, stations
from bot.computer.war.intelligence import Intelligence
from bot.computer.war.listening import Listening
from bot.computer.war.prospects import Prospects
from bot.model.meeting import Stance
from bot.model.ship import Ship
from bot.picture.deployment import worth
from bot.picture.war.picture import WarPicture
from bot.rules.war.numbers import CAPTURE_POINTS
from bot.rules.war.routes import route


def detachments(picture: WarPicture) -> list[Detachment]:
    if not (everyone := stations(picture)):
        return []
    chart = Chart(picture)
    intelligence = Intelligence(chart)
    listening = Listening(chart, intelligence)
    scout = scouting.scout_of(chart, listening, everyone)
    if scout:
        everyone[scout.system].remove(scout.ship)
    fighters = {system: ships for system, ships in everyone.items() if ships}
    prospects = Prospects(chart, intelligence, list(fighters))
    legs, arriving = defaultdict[tuple[str, str], list[Lot]](list), defaultdict[str, list[Ship]](list)
    for lot in allot(prospects, fighters, kept=scout is not None):
        legs[lot.system, lot.step].append(lot)
        arriving[lot.step] += lot.ships
    found = {leg: _detachment(prospects, lots) for leg, lots in legs.items()}
    if scout:
        step = scouting.post(chart, intelligence, listening, scout, arriving)
        found.setdefault((scout.system, step), Detachment(scout.system, [], step)).ships.append(scout.ship)
        arriving[step].append(scout.ship)
    searchers = listening.searchers(arriving, {step for system, step in found if step != system})
    for (_, step), one in found.items():
        one.stance, one.active = _stance(chart, step, arriving[step]), step in searchers and chart.turns_left > 0
    return list(found.values())


def _stance(chart: Chart, step: str, ships: Sequence[Ship]) -> Stance:
    """Too few to take a system have nothing to fight for. In the last battle, no ship is worth saving."""
    if worth(ships) < CAPTURE_POINTS:
        return "avoid"
    return "hold" if chart.systems[step].key and not chart.turns_left else "fight"


def _detachment(prospects: Prospects, lots: Sequence[Lot]) -> Detachment:
    chart, (system, step) = prospects.chart, (lots[0].system, lots[0].step)
    one = Detachment(system, [ship for lot in lots for ship in lot.ships], step)
    # A force that has no time for anything on the way is sent to its key, which says more than its next step would.
    key = lots[0].key
    is_hurrying = (
        key and all(lot.key == key for lot in lots) and prospects.lanes_to_keys[key][step] == chart.spare_moves
    )
    if key and is_hurrying and route(chart.systems, chart.picture.side, system, key)[:1] == [step]:
        one.destination = key
    return one
