"""Declared fire, with what it is really aimed at, for the referees."""

from bot.game.battle import Battle
from bot.game.events import Fire
from bot.rules.unit import Ship
from bot.text import bold, esc, listing, number


def full_name(ship: Ship) -> str:
    return esc(f"{ship.side}/{ship.name}" if ship.side else ship.name)


def truth_of(battle: Battle, side: str, label: str, ships: dict[str, Ship]) -> str:
    ledger = battle.ledgers[side]
    starter = ledger.tracks.get(label)
    if starter is None or ledger.ghost_of(starter):
        return "a false contact"
    objects = [ships[id_] for id_ in (starter, *ledger.covers.get(starter, ())) if id_ in ships]
    if not objects:
        return "a removed object"
    return listing([full_name(ship) + (" (destroyed)" if ship.destroyed else "") for ship in objects])


def describe(battle: Battle, fire: Fire) -> list[str]:
    ships = battle.by_id() if fire else {}
    return [
        f"🔥 **{full_name(ships[shot.ship])}** fires {shot.weapon} at {bold(shot.target)}, which is "
        f"{truth_of(battle, side, shot.target, ships)}: range {number(shot.range, 2)} MU, fire at band {shot.band}."
        for side, shot in fire
    ]


def report(battle: Battle, fire: Fire) -> list[str]:
    """Describes fire as it reaches the referees, after which it cannot be withdrawn."""
    for _, shot in fire:
        shot.reported = True
    return describe(battle, fire)


def unreported(battle: Battle) -> Fire:
    return [(side, shot) for side, shot in battle.shots if not shot.reported]
