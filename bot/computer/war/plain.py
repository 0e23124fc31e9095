"""Three plain strategies, by which `captain` is measured. Each has one idea, and pays no heed to the enemy."""

from bot.computer.war.chart import Chart
from bot.computer.war.detachments import Detachment, joined, lots, most_detachments, stations
from bot.picture.deployment import worth
from bot.picture.war.picture import WarPicture

TURTLE_KEYS = 2


def stack(picture: WarPicture) -> list[Detachment]:
    """One force takes the key systems in turn, and new ships make for the same place."""
    chart, everyone = Chart(picture), stations(picture)
    if not everyone:
        return []
    main = next(iter(everyone))
    goal = next(iter(chart.nearest((key for key in chart.keys if key not in chart.ours), [main])), main)
    return [Detachment(system, ships, goal) for system, ships in everyone.items()]


def spread(picture: WarPicture) -> list[Detachment]:
    """Small forces go for the nearest systems that the side lacks, each for another while there are enough."""
    chart, everyone = Chart(picture), stations(picture)
    lacking = [system.name for system in chart.systems.values() if not system.home and system.name not in chart.ours]
    found, taken, spare = [], set[str](), most_detachments(picture) - len(everyone)
    for system, ships in everyone.items():
        goals, parts = chart.nearest(lacking, [system]), lots(ships)
        forces = max(1, min(len(parts), 1 + spare))
        spare -= forces - 1
        for first in range(forces):
            goal = next((name for name in goals if name not in taken), goals[0] if goals else system)
            taken.add(goal)
            found.append(Detachment(system, [ship for part in parts[first::forces] for ship in part], goal))
    return joined(found)


def turtle(picture: WarPicture) -> list[Detachment]:
    """Its ships sit on the keys nearest its home. Those on their way make for the one with the weaker guard."""
    chart, everyone = Chart(picture), stations(picture)
    guards = {key: worth(everyone.get(key, ())) for key in chart.nearest(chart.keys, [picture.home])[:TURTLE_KEYS]}
    lanes = {key: chart.lanes_from([key]) for key in guards}
    found, spare = [], most_detachments(picture) - len(everyone)
    for system, ships in sorted(everyone.items(), key=lambda pair: pair[0] == picture.home):
        if system in guards:
            found.append(Detachment(system, ships, system, "hold"))
            continue
        # Only ships at home choose freely, or two forces would keep changing places on the way.
        nearest = min(lanes[key][system] for key in guards)
        choices = [key for key in guards if system == picture.home or lanes[key][system] == nearest]
        parts = lots(ships) if spare > 0 and choices[1:] else [ships]
        spare -= len(parts) > 1
        for part in parts:
            goal = min(choices, key=guards.__getitem__)
            guards[goal] += worth(part)
            found.append(Detachment(system, part, goal, "hold"))
    return joined(found)
