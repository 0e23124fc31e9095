"""Declared fire, with what it is really aimed at, for the referees."""

from bot.engine.battle.contacts import objects_behind
from bot.engine.battle.events import FireSeen
from bot.model.battle import Battle


def declared(battle: Battle) -> list[FireSeen]:
    ships = battle.by_id()
    return [
        FireSeen(ships[shot.ship], shot, objects_behind(battle, side, shot.target, ships))
        for side, force in battle.forces.items()
        for shot in force.shots
    ]


def report(battle: Battle) -> list[FireSeen]:
    """The fire that the referees do not have yet. From now on it cannot be withdrawn."""
    fire = [seen for seen in declared(battle) if not seen.shot.reported]
    for seen in fire:
        seen.shot.reported = True
    return fire
