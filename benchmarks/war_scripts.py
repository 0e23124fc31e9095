"""Ways to play a war that the captain is measured against, other than the levels of `bogey simulate`."""

from dataclasses import replace

from bot.computer.war import admiral
from bot.computer.war.chart import Chart
from bot.computer.war.detachments import Detachment, joined, lots, stations
from bot.picture.deployment import worth


def always_active(picture):
    return [replace(one, active=True) for one in admiral.detachments(picture)]


def never_active(picture):
    return [replace(one, active=False) for one in admiral.detachments(picture)]


def _until_the_last_count(picture, waiting_at):
    """Every ship waits in one system, and then the fleet divides between the two nearest keys just in time."""
    chart, everyone = Chart(picture), stations(picture)
    keys = chart.nearest(chart.keys, [waiting_at])[:2]
    lanes = chart.lanes_from([waiting_at])
    if chart.turns_left >= max(lanes[key] for key in keys):
        return [Detachment(system, ships, waiting_at) for system, ships in everyone.items()]
    found, sent = [], dict.fromkeys(keys, 0)
    for system, ships in everyone.items():
        lanes = chart.lanes_from([system])
        in_time = [key for key in keys if lanes[key] <= chart.turns_left + 1] or keys[:1]
        for lot in lots(ships):
            key = min(in_time, key=sent.get)
            sent[key] += worth(lot)
            found.append(Detachment(system, lot, key, "hold"))
    return joined(found)


def sleeper(picture):
    """No one can enter a home, so the fleet is whole for the count that is worth most."""
    return _until_the_last_count(picture, picture.home)


def blockade(picture):
    """The fleet sits next to the nearest enemy's home, to destroy its new ships a few at a time."""
    chart = Chart(picture)
    homes = (system.name for system in chart.systems.values() if system.home not in (None, picture.side))
    door = chart.nearest(chart.systems[chart.nearest(homes, [picture.home])[0]].lanes, [picture.home])[0]
    return _until_the_last_count(picture, door)


def hunter(picture):
    """It plays as a captain, but between the counts its largest force goes for any enemy that it hears beside it."""
    chart, found = Chart(picture), admiral.detachments(picture)
    if found and chart.spare_moves:
        main = max(stations(picture).items(), key=lambda pair: worth(pair[1]))
        fresh = {name for name, one in picture.staff.sightings.items() if one.turn == picture.board.turn}
        if prey := chart.nearest(fresh & set(chart.steps(main[0])), [main[0]]):
            return [Detachment(*main, prey[0], active=True), *(one for one in found if one.system != main[0])]
    return found
