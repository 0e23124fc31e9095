"""The moves that the captain weighs for a ship, as the rules of movement plot them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.computer.geometry import place, step
from bot.model.settings import Movement
from bot.model.ship import Ship
from bot.rules import movement

HARDEST = 8  # A ship with more thrust than this uses only this much, or there would be too many moves to weigh.


class Manoeuvre(NamedTuple):
    """One possible move, worked out for a ship whose bow is on course 12."""

    order: str
    shift: complex  # under vector movement, on top of the drift
    turn: int  # points to starboard
    velocity: complex  # after it, under cinematic movement


# The result is cached, as each search asks for the same few lists many times over.
@lru_cache(maxsize=1024)
def manoeuvres(system: Movement, thrust: int, advanced: bool, velocity: float, fine: bool) -> list[Manoeuvre]:
    """The moves to weigh, with drifting first. Without `fine` there are only a few, for looking further ahead."""
    ship = Ship.from_fields(side="", name="", mass=0, thrust=thrust, advanced_drive=advanced, velocity=velocity)
    found = []
    for order in dict.fromkeys((_vector if system == "vector" else _cinematic)(ship, fine)):
        with suppress(Illegal):
            spelt, end = movement.plot(ship, order, system)
            found.append(Manoeuvre(spelt, place(end), end.bow % 12, step(end.course, end.velocity)))
    return found


def _cinematic(ship: Ship, fine: bool) -> Iterator[str]:
    thrust, sharpest = min(HARDEST, ship.usable_thrust), min(6, movement.sharpest_turn(ship))
    for points in range(sharpest + 1) if fine else (0, sharpest):
        spare = thrust - points
        brake = min(spare, int(ship.motion.velocity))
        changes = [0, -brake, spare] if fine or not points else [-brake]
        changes += [-(brake // 2), spare // 2] if fine and not points else []
        yield from (f"{side}{points}{change:+d}" for side in ("PS" if points else "P") for change in changes)


def _vector(ship: Ship, fine: bool) -> Iterator[str]:
    thrust = min(HARDEST, ship.usable_thrust)
    for points in range(12) if fine else range(0, 12, 3):
        rotation = f"TS{points}" if points <= 6 else f"TP{12 - points}"
        yield from (rotation, f"{rotation},MD{thrust}", f"MD{thrust},{rotation}")
        if fine:
            yield f"{rotation},MD{thrust // 2}"
    # Thrusters let a ship brake or sidestep with its guns still bearing.
    yield from (f"{push}{thrust // 2}" for push in movement.PUSHES)
    yield from (f"{push}{thrust // 2},MD{thrust}" for push in ("PS", "PP"))
