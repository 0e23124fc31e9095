"""Which of the computer's forces search with active sensors.

A search adds as much to the enemy's roll on the searchers as to their own rolls. So it pays for a small force beside a
large enemy, and for one that cannot hide anyway, and a large fleet leaves it to its scouts.
"""

from collections.abc import Mapping, Sequence

from bot.computer.war.chart import Chart
from bot.computer.war.detachments import strength
from bot.computer.war.intelligence import POINTS_A_MASS, Intelligence, together
from bot.model.ship import Ship
from bot.rules.sensors.tables import total_of
from bot.rules.war import sensors
from bot.rules.war.sensors import Listener, Noise

USUAL_SENSORS = 1  # what an enemy is supposed to add to its rolls
USUAL_STEALTH = 1
CURIOSITY = 1.4  # what it is worth to hear a point of the enemy's ships, against having a point of its own heard
LEAST_GAIN = 10  # A search that gains less is not worth an order.


def _clarity(modifier: int, is_counted: bool) -> float:
    """What the average roll counts for toward surprise. A system's owner has a count, whatever it rolls."""
    least = sensors.edge("count") * is_counted
    return sum(max(least, sensors.edge(sensors.result_of(die + modifier))) for die in range(1, 7)) / 6


class Listening:
    """It weighs the rolls of the coming close, which settle surprise in the battles of the one after."""

    def __init__(self, chart: Chart, intelligence: Intelligence) -> None:
        self._chart, self._intelligence = chart, intelligence

    def heard(self, steps: Sequence[str], ships: Sequence[Ship]) -> dict[str, dict[str, float]]:
        """From each of those systems, by each beside it: how much better a search hears the enemy, times its points."""
        chart, gains = self._chart, {}
        passive, active = (total_of(sensors.listening(Listener(ships, active))) for active in (False, True))
        for name in {name for step in steps for name in chart.systems[step].lanes}:
            chance, points = self._intelligence.next_turn(name)
            if chance:
                noise = Noise(int(points / POINTS_A_MASS), USUAL_STEALTH, True, False, chart.systems[name].nebula)
                loud, is_counted = total_of(sensors.loudness(noise)), name in chart.ours
                better = _clarity(loud + active, is_counted) - _clarity(loud + passive, is_counted)
                gains[name] = CURIOSITY * chance * points * better
        return {step: {name: gains[name] for name in chart.systems[step].lanes if name in gains} for step in steps}

    def _given_away(self, step: str, ships: Sequence[Ship], moved: bool) -> float:
        """The same, for what the enemy would hear of the searchers. No enemy can attack them at home."""
        chart, system = self._chart, self._chart.systems[step]
        if system.home:
            return 0
        mass, stealth = sum(map(sensors.apparent_mass, ships)), min(ship.design.stealth for ship in ships)
        is_counted = step in chart.picture.board.owners and step not in chart.ours
        noises = (Noise(mass, stealth, moved, active, system.nebula) for active in (False, True))
        silent, searching = (_clarity(USUAL_SENSORS + total_of(sensors.loudness(one)), is_counted) for one in noises)
        listeners = together(map(self._intelligence.next_turn, system.lanes))
        return listeners.chance * strength(ships) * (searching - silent)

    def searchers(self, ships: Mapping[str, Sequence[Ship]], entered: set[str]) -> set[str]:
        """Of the systems that the side's ships will be in. A system needs to be searched from only one side."""
        heard = {step: self.heard([step], there)[step] for step, there in ships.items()}
        costs = {step: self._given_away(step, there, step in entered) for step, there in ships.items()}
        chosen, searched = set[str](), set(ships)
        while costs:
            gains = {
                step: sum(gain for name, gain in heard[step].items() if name not in searched) - cost
                for step, cost in costs.items()
            }
            best = max(gains, key=lambda step: gains[step] + self._chart.luck(step))
            if gains[best] < LEAST_GAIN:
                break
            chosen.add(best)
            searched |= heard[best].keys()
            del costs[best]
        return chosen
