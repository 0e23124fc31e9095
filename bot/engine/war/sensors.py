"""The sensor phase of a war: what each side hears across the lanes, and counts in its own systems."""

from typing import NamedTuple

from bot.engine.war.theatre import Theatre
from bot.model.rolls import Term
from bot.model.ship import Ship
from bot.model.war.staff import Sight, Sighting, WarForce
from bot.model.war.truth import War, WarRoll
from bot.picture.war.picture import WarPicture
from bot.rules.dice import Dice
from bot.rules.sensors.tables import total_of
from bot.rules.war import sensors
from bot.rules.war.numbers import SIGHTING_TURNS


class Present(NamedTuple):
    side: str
    force: WarForce
    ships: list[Ship]


def by_system(theatre: Theatre) -> dict[str, list[Present]]:
    found: dict[str, list[Present]] = {}
    for picture in theatre.pictures():
        for force in picture.forces:
            found.setdefault(force.system, []).append(Present(picture.side, force, picture.ships_of(force)))
    return dict(sorted(found.items()))


def listen(theatre: Theatre) -> None:
    war, everyone = theatre.war, by_system(theatre)
    war.rolls, war.held, war.fooled = [], {}, {}
    for picture in theatre.pictures():
        enemies = {name: [one for one in there if one.side != picture.side] for name, there in everyone.items()}
        _listen_for(war, picture, enemies)


def best_listening(picture: WarPicture) -> dict[str, tuple[Term, ...]]:
    """By each system that is one lane from any of the side's forces."""
    best: dict[str, tuple[Term, ...]] = {}
    for force in picture.forces:
        working = sensors.listening(sensors.Listener(picture.ships_of(force), force.active))
        for name in picture.board.systems[force.system].lanes:
            best[name] = max(best.get(name, ()), working, key=total_of)
    return best


def _listen_for(war: War, picture: WarPicture, enemies: dict[str, list[Present]]) -> None:
    side, turn, listening = picture.side, war.board.turn, best_listening(picture)
    seen = {name: old for name, old in picture.staff.sightings.items() if turn - old.turn <= SIGHTING_TURNS}
    occupied, held = {force.system for force in picture.forces}, dict[str, Sight]()
    for name in war.board.systems:
        there = enemies.get(name, [])
        ships = [ship for one in there for ship in one.ships]
        sight = _roll(war, side, name, there, listening[name]) if ships and name in listening else "nothing"
        sight = sensors.better(sight, "count") if ships and picture.owns(name) else sight
        if sight != "nothing":
            seen[name] = sensors.sighting_of(ships, sight, turn)
            held |= dict.fromkeys((ship.id for ship in ships), sight)
        elif picture.owns(name) or name in occupied:
            seen.pop(name, None)
        elif name in listening and (false := _false_contact(war, side, name, listening[name])):
            seen[name] = false
            war.fooled.setdefault(side, []).append(name)
    picture.staff.sightings, war.held[side] = dict(sorted(seen.items())), held


def listening_die(seed: str, turn: int, side: str, system: str) -> int:
    return next(Dice(seed).faces(turn, "listen", side, system))


def _roll(war: War, side: str, system: str, there: list[Present], listening: tuple[Term, ...]) -> Sight:
    ships = [ship for one in there for ship in one.ships]
    noise = sensors.Noise(
        sum(map(sensors.apparent_mass, ships)),
        min(ship.design.stealth for ship in ships),
        any(one.force.moved for one in there),
        any(one.force.active for one in there),
        war.board.systems[system].nebula,
    )
    working, die = listening + sensors.loudness(noise), listening_die(war.seed, war.board.turn, side, system)
    war.rolls.append(WarRoll(side, system, die, working, sensors.result_of(die + total_of(working))))
    return war.rolls[-1].result


def _false_contact(war: War, side: str, system: str, listening: tuple[Term, ...]) -> Sighting | None:
    """It depends on the dice and the listener alone, so its coming tells the side nothing."""
    dice, turn = Dice(war.seed), war.board.turn
    if dice.below(sensors.FALSE_CONTACT_ODDS, turn, "false", side, system):
        return None
    ships = 1 + dice.below(sensors.FALSE_SHIPS, turn, "false ships", side, system)
    noise = sensors.Noise(ships * sensors.FALSE_MASS, 0, True, False, war.board.systems[system].nebula)
    total = next(dice.faces(turn, "false", side, system)) + total_of(listening + sensors.loudness(noise))
    match sensors.result_of(total):
        case "nothing":
            return None
        case "bogey":
            return Sighting(turn, "bogey")
    return Sighting(turn, "count", ships)
