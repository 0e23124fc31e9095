"""Where the computer sends a side's forces."""

from bot.model.actions import Action
from bot.model.ship import Ship
from bot.model.war.actions import FormForce, MoveForce
from bot.model.war.star_map import StarSystem
from bot.picture.deployment import worth
from bot.picture.war.picture import WarPicture
from bot.rules.war.counts import last_move_for, next_count
from bot.rules.war.numbers import CAPTURE_POINTS, MOST_FORCES

FORCES = 3


def _value(picture: WarPicture, system: StarSystem) -> float:
    turns, turn = picture.board.terms.turns, picture.board.turn
    count, weight = next_count(turns, turn + 1)
    if system.key:
        return (
            100 * weight / (1 + max(0, last_move_for(turns, count) - turn)) * (0.4 if picture.owns(system.name) else 1)
        )
    return 0 if picture.owns(system.name) else system.income * (turns - turn) / 4


def orders(picture: WarPicture) -> tuple[list[Action], list[Ship]]:
    """The orders, and the ships that they leave where they are."""
    given: list[Action] = []
    free = [force for force in picture.forces if not picture.is_fighting(force)]
    groups = [(force.name, force.system, picture.ships_of(force), force.destination) for force in free]
    names, made = picture.free_force_names(), len(picture.forces)
    for name, system, ships, destination in list(groups):
        part = ships[1::2]
        if made < min(FORCES, MOST_FORCES) and min(worth(part), worth(ships[::2])) >= CAPTURE_POINTS:
            groups.remove((name, system, ships, destination))
            groups += [(name, system, ships[::2], destination), (new := next(names), system, part, destination)]
            given.append(FormForce(name=new, ships=", ".join(ship.name for ship in part)))
            made += 1
    claimed, staying = set[str](), list[Ship]()
    for name, system, ships, destination in groups:
        ways = picture.ways_from(system)
        wanted = (one for one in ways if one not in claimed and (one != system or picture.board.systems[one].key))
        goal = max(
            wanted, key=lambda one: _value(picture, picture.board.systems[one]) / (1 + ways[one].lanes), default=system
        )
        claimed.add(goal)
        staying += ships if goal == system else []
        if goal != (destination or system):
            given.append(MoveForce(force=name, to=goal))
    return given, staying
