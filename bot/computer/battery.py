"""The damage that a set of weapons can expect to do, by bearing and range."""

from cmath import phase
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from math import floor, tau

from bot.basics.errors import Illegal
from bot.model.design import System
from bot.model.ship import Ship
from bot.model.weapon_text import read_mount
from bot.model.weapons import ARCS, WEAPONS, Arc, WeaponType
from bot.picture import gunnery
from bot.picture.picture import Picture
from bot.rules.combat.means import mean_damage

Gun = tuple[WeaponType, tuple[Arc, ...]]
STEP = 2  # MU
FARTHEST = 120
_SECTORS = 4 * len(ARCS)
_PER_RADIAN = _SECTORS / tau
_SPARING = 0.4  # A weapon that runs out, or that may miss its point, counts for this share of its damage.
_EDGE = 0.3  # the chance that a target near the edge of an arc turns up across it


class Battery:
    """Edges of arcs and bands are blurred, as no target is quite where it was expected."""

    def __init__(self, names: tuple[str, ...]) -> None:
        guns = _guns_among(names)
        curves = [
            [sum(column) for column in zip(_NOTHING, *(_curve(w) for w, arcs in guns if arc in arcs), strict=True)]
            if arc != "A"
            else _NOTHING
            for arc in ARCS
        ]
        sectors = []
        for index, own in enumerate(curves):
            before, after = (
                [(1 - _EDGE) * here + _EDGE * there for here, there in zip(own, curves[other], strict=True)]
                for other in (index - 1, (index + 1) % len(ARCS))
            )
            sectors += [before, own, own, after]
        self._sectors = sectors[2:] + sectors[:2]  # clockwise from the bow
        self.peak = max(curve[0] for curve in curves)
        self.salvos = sum(mean_damage(weapon, 0, 0) for weapon, _ in guns if weapon.is_aimed_at_a_point)
        self.bolts = sum(mean_damage(weapon, 0, 0) for weapon, _ in guns if weapon.method == "bolt")
        self.reach = max((weapon.reach for weapon, _ in guns), default=0)
        self.beyond = min(FARTHEST, self.reach + STEP)

    def at(self, offset: complex, bow: complex, distance: float) -> float:
        """`distance` is the range to fire at, which a lock may shift."""
        if distance >= self.beyond:
            return 0
        sector = self._sectors[floor(phase(bow * offset.conjugate()) * _PER_RADIAN)]
        return sector[floor(distance) // STEP if distance > 0 else 0]


_NOTHING = [0.0] * (FARTHEST // STEP)


@lru_cache(maxsize=256)
def _curve(weapon: WeaponType) -> list[float]:
    share = 1 if weapon.is_reusable and not weapon.is_aimed_at_a_point else _SPARING
    return [
        share * sum(mean_damage(weapon, max(0, distance + error), 0) for error in (-1, 1, 3)) / 3
        for distance in range(0, FARTHEST, STEP)
    ]


# Batteries are cached, as building one costs as much as the search that uses it, and weapons seldom change.
battery = lru_cache(maxsize=512)(Battery)


def _guns_among(names: Iterable[str]) -> list[Gun]:
    """The names are of a ship's systems, in the standard spelling."""
    guns: list[Gun] = []
    for name in (name for name in names if WEAPONS.keys() & name.split()):
        with suppress(Illegal):
            mount = read_mount(name)
            guns += [(mount.type, mount.arcs)] * mount.number if mount.type.reach else []
    return guns


TYPICAL_MASS = 60
TYPICAL = "beam-3 FP/F/FS", "beam-2 AP/FP/F", "beam-2 F/FS/AS", "beam-2 FP/F/FS", "2x beam-1"


def has_no_sheet(ship: Ship) -> bool:
    """Whether the ship has no hull or weapons listed, as is usual where the referee settles fire."""
    return not (ship.design.hull or ship.design.weapons or ship.design.civilian)


def battery_of(picture: Picture, ship: Ship) -> Battery:
    if has_no_sheet(ship):
        return battery(TYPICAL)
    guns = gunnery.guns(ship) if gunnery.fire_controls(picture, ship) != 0 else []
    return battery(tuple(one.text for one in guns if is_loaded(ship, one)))


def is_loaded(ship: Ship, gun: System) -> bool:
    return bool(ship.left_in(gun) and (not gun.type.uses_a_magazine or gunnery.salvos_left(ship)))
