"""The weapons as `icepool` dice, written from the rules and not from Bogey's tables."""

import math

from icepool import Die, d3, d6

_SCREENED = [{4: 1, 5: 1, 6: 2}, {5: 1, 6: 2}, {5: 1, 6: 1}]
_PULSERS = {
    "pulser-short": (6, 12),
    "pulser-medium": (2, 24),
    "pulser-long": (1, 48),
    "gatling": (6, 12),
    "twin-particle": (2, 24),
    "meson": (1, 48),
}


def _beam_die(screens, reroll):
    return d6.map(lambda face: _SCREENED[screens].get(face, 0) + (reroll if face == 6 else 0))


_REROLL = Die([0])
for _ in range(12):
    _REROLL = _beam_die(0, _REROLL)
BEAM = [_beam_die(screens, _REROLL) for screens in range(3)]
GRASER = [die @ d3 for die in BEAM]


def rolls(name, distance, screens):
    """The weapon's damage as a number of like dice, and that die. It has none when it is out of range."""
    family, *parts = name.split("-")
    rating = next((int(part) for part in parts if part.isdigit()), 1)

    def band(width):
        return max(1, math.ceil(distance / width))

    if name in _PULSERS:
        dice, reach = _PULSERS[name]
        return dice * (distance <= reach), BEAM[screens]
    if family in ("beam", "graser"):
        return max(0, rating + 1 - band(12)), (BEAM if family == "beam" else GRASER)[screens]
    if family == "submunition":
        return max(0, 4 - band(6)), BEAM[0]
    if family in ("torpedo", "kgun"):
        needs = 1 + band(4 if "short" in parts else 9 if "long" in parts else 6)
        hit = d6 if family == "torpedo" else d6.map(lambda face: rating * (2 if face <= min(rating, 5) else 1))
        return int(needs <= 6), (d6 >= needs).if_else(hit, 0)
    if family == "mkp":
        return int(distance <= 12), Die([0, 0, 0, 4, 4, 8])
    if family == "plasma":
        return rating * (distance <= 30), (d6 - screens).clip(0)
    return int(distance <= (36 if "er" in parts else 24)), {"salvo": d6 @ d6, "heavy": 3 @ d6}[family]


def total(dice):
    """Of pairs from `rolls`. Each die is copied, as one remembers its sums."""
    return sum((count @ Die(dict(die.items())) for count, die in dice), Die([0]))
