"""Every part's mass and price, and the limits of a design. Prices, legality and /rules all read these."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from bot.model.weapons import ARCS


class Fixed(NamedTuple):
    """A part that is the same on every ship."""

    mass: int
    points: int


class Share(NamedTuple):
    """A part whose mass grows with the ship's."""

    percent: int
    points_per_mass: int
    least_mass: int = 1


class Mounting(NamedTuple):
    """A weapon whose mass depends on its arcs."""

    masses: Mapping[int, float]  # by each number of arcs that it is sold with
    points_per_mass: int
    broadside_mass: float | None = None  # if it is lighter with exactly the arcs of one of `BROADSIDES`

    @property
    def most_arcs(self) -> int:
        return max(self.masses)

    def mass_with(self, arcs: int) -> float:
        """A number of arcs that is not sold weighs as the next that is, and too many weigh as the most."""
        return self.masses[min((sold for sold in self.masses if sold >= arcs), default=self.most_arcs)]


LEAST_MASS, MOST_MASS = 5, 300
MASS_PER_HULL_BOX = 10  # at most
MASS_PER_BOLT_LAUNCHER = 50

HULL_BOX_POINTS = {3: 3, 4: 2, 5: 1.5, 6: 1}  # by the number of hull rows
ARMOUR_BOX_POINTS = 2  # times the number of its layer, where the innermost is 1
STEALTH_BOX_POINTS = {1: 2, 2: 4}  # by level, for each box of hull and armour
CLOAK_MASS, CLOAK_PERCENT = 1, 50  # Its points are a share of the ship's mass.
CRACK_CREW_PERCENT = 10  # of the price of all the rest
SMALL_WEASEL = 90  # the greatest apparent mass that the small weasel can show
SALVO_MASS, EXTENDED_SALVO_MASS, SALVO_POINTS_PER_MASS = 2, 3, 3  # in a magazine
BROADSIDES = (("AP", "FP"), ("FS", "AS"))

FIXED = {
    "fire control": Fixed(1, 4),
    "adfc": Fixed(2, 8),
    "pds": Fixed(1, 3),
    "scattergun": Fixed(1, 5),
    "fighters": Fixed(9, 45),
    "enhanced sensors": Fixed(2, 8),
    "superior sensors": Fixed(4, 16),
    "individual ECM": Fixed(1, 3),
    "area ECM": Fixed(2, 6),
    "small weasel": Fixed(2, 8),
    "large weasel": Fixed(4, 16),
}
# A drive takes its share once for each point of thrust.
SHARES = {
    "drive": Share(5, 2),
    "advanced drive": Share(5, 3),
    "FTL drive": Share(10, 2),
    "screen": Share(5, 3, least_mass=3),
    "shroud": Share(5, 3),
    "partial streamlining": Share(5, 0),
    "full streamlining": Share(10, 0),
}

# The book gives no price for the pool rules' fields, so they are capped instead.
MOST_TECH_LEVEL = 10
BASE_POOL, POOL_PER_FIRE_CONTROL = 4, 2
# Without this cap, a swarm of small ships has far more sensor points than any other fleet.
MASS_PER_POOL_POINT = 12
# It takes a pool of 2 to add to a datalink, so a ship too small for that may have it if it pays for two fire controls.
SMALL_SHIP_POOL = 2


def _rising(base: int, per_arc: int, most_arcs: int = len(ARCS)) -> dict[int, float]:
    return {arcs: base + per_arc * arcs for arcs in range(1, most_arcs + 1)}


def _kguns() -> dict[str, Mounting]:
    classes = {1: {6: 2}, 2: {1: 3, 2: 4}} | {rating: {1: 3 * rating - 4} for rating in range(3, 7)}
    rows = {}
    for rating, masses in classes.items():
        short = {arcs: 1.5 if rating == 1 else math.ceil(mass / 2) for arcs, mass in masses.items()}
        rows[f"kgun-{rating}"] = Mounting(masses, 4)
        rows[f"kgun-{rating}-short"] = Mounting(short, 4)
        rows[f"kgun-{rating}-long"] = Mounting({arcs: 2 * mass for arcs, mass in masses.items()}, 4)
    return rows


_PULSER_MASSES = {1: 2, 3: 3, 6: 4}
MOUNTINGS = {
    "beam-1": Mounting({6: 1}, 3),
    "beam-2": Mounting({3: 2, 6: 3}, 3, broadside_mass=1),
    "beam-3": Mounting(_rising(3, 1), 3),
    "beam-4": Mounting(_rising(6, 2), 3),
    "graser-1": Mounting({3: 1, 6: 2}, 3),
    "graser-2": Mounting({3: 4, 6: 6}, 3),
    "graser-3": Mounting(_rising(6, 2), 3),
    "graser-4": Mounting(_rising(12, 4), 3),
    "gatling": Mounting(_PULSER_MASSES, 4, broadside_mass=2.5),
    "twin-particle": Mounting(_PULSER_MASSES, 4, broadside_mass=2.5),
    "meson": Mounting(_PULSER_MASSES, 4),
    **{f"pulser-{reach}": Mounting(_PULSER_MASSES, 5) for reach in ("short", "medium", "long")},
    "torpedo": Mounting(_rising(3, 1, most_arcs=3), 3),
    "torpedo-short": Mounting({1: 2, 3: 3}, 3),
    "torpedo-long": Mounting(_rising(6, 2, most_arcs=3), 3),
    **_kguns(),
    **{f"plasma-bolt-{rating}": Mounting(_rising(2 * rating, rating, most_arcs=3), 3) for rating in range(1, 7)},
    "submunition": Mounting({3: 1}, 3),
    "mkp": Mounting({1: 1}, 4),
    "salvo-launcher": Mounting({3: 3}, 3),
    "salvo-launcher-er": Mounting({3: 3}, 3),
    "salvo-rack": Mounting({3: 4}, 3),
    "salvo-rack-er": Mounting({3: 5}, 3),
    "heavy-missile": Mounting({3: 2}, 3),
    "heavy-missile-er": Mounting({3: 3}, 3),
}
