"""The chance of each amount of damage from a broadside, before point defence and armour.

A spread of damage is one long integer, with a field for each amount that holds its chance in fixed point. Multiplying
two such integers adds their damage, and is many times quicker than a loop over two lists.
"""

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from bot.model.weapons import WeaponType
from bot.rules.combat.attacks import BEAM_DAMAGE, FACES, MKP_DAMAGE, MKP_HITS, bolt_damage, graser_damage, kgun_damage

Spread = int
_PLACES = 48  # binary places
_CERTAIN = 1 << _PLACES
_FIELD = 13  # bytes: room for the product of two chances
_REROLLS = 12  # fewer than one die in 10,000,000,000 earns more


class DamageOdds(NamedTuple):
    chances: list[float]  # of exactly each amount, from 0

    @property
    def mean(self) -> float:
        return sum(damage * chance for damage, chance in enumerate(self.chances))

    @property
    def at_least(self) -> list[float]:
        return list(accumulate(reversed(self.chances)))[::-1]

    @property
    def median(self) -> int:
        return next(damage for damage, chance in enumerate(accumulate(self.chances)) if round(chance, 9) >= 0.5)


def _exactly(damage: int) -> Spread:
    return _CERTAIN << 8 * _FIELD * damage


def _fields(spread: Spread) -> int:
    return spread.bit_length() // (8 * _FIELD) + 1


def _plus(one: Spread, other: Spread) -> Spread:
    product = one * other >> _PLACES
    # The mask clears the places that each field has shifted into the one below.
    mask = (2 * _CERTAIN - 1).to_bytes(_FIELD, "little") * _fields(product)
    return product & int.from_bytes(mask, "little")


def _times(count: int, spread: Spread) -> Spread:
    if count <= 1:
        return spread if count else _exactly(0)
    half = _times(count // 2, spread)
    return _plus(_plus(half, half), spread) if count % 2 else _plus(half, half)


def _die(by_face: Iterable[Spread]) -> Spread:
    return _plus(sum(by_face), _CERTAIN // len(FACES))


def _beam_dice(point: Spread) -> list[Spread]:
    """One die, by the level of screens. `point` is the damage of each point that it scores."""

    def die(screens: int, reroll: Spread) -> Spread:
        *others, six = (_times(points, point) for points in BEAM_DAMAGE[screens])
        return _die([*others, _plus(six, reroll)])

    reroll = _exactly(0)
    for _ in range(_REROLLS):
        reroll = die(0, reroll)
    return [die(screens, reroll) for screens in range(len(BEAM_DAMAGE))]


_D6 = _die(map(_exactly, FACES))
_BEAM = _beam_dice(_exactly(1))
_GRASER = _beam_dice(_die(_exactly(graser_damage(face)) for face in FACES))
_MKP = _die(_exactly(MKP_DAMAGE * hits) for hits in MKP_HITS)
_SALVO = _die(_times(locked, _D6) for locked in FACES)


def _projectile(needs: int, hit: Spread) -> Spread:
    return _die(hit if face >= needs else _exactly(0) for face in FACES)


def _attack(weapon: WeaponType, value: int, screens: int) -> tuple[int, Spread]:
    """How many like rolls it makes, and the damage of each. `value` is from its band."""
    match weapon.method:
        case "beam":
            return value, _BEAM[screens]
        case "graser":
            return value, _GRASER[screens]
        case "torpedo":
            return 1, _projectile(value, _D6)
        case "kgun":
            return 1, _projectile(value, _die(_exactly(kgun_damage(weapon.rating, face)) for face in FACES))
        case "mkp":
            return 1, _MKP
        case "salvo":
            return 1, _SALVO
        case "heavy":
            return value, _D6
        case "bolt":
            return value, _die(_exactly(bolt_damage(face, screens)) for face in FACES)
    raise ValueError(f"{weapon.name} has no dice")


def damage_odds(broadside: Iterable[tuple[WeaponType, float]], screens: int) -> DamageOdds:
    """Each weapon comes with its range. One that is out of reach, or has no dice, adds nothing."""
    rolls = Counter[Spread]()
    for weapon, distance in broadside:
        if (value := weapon.at_range(distance)) is not None:
            count, spread = _attack(weapon, value, screens if weapon.screened else 0)
            rolls[spread] += count
    total = reduce(_plus, (_times(count, spread) for spread, count in rolls.items()), _exactly(0))
    packed = total.to_bytes(_FIELD * _fields(total), "little")
    starts = range(0, len(packed), _FIELD)
    return DamageOdds([int.from_bytes(packed[start : start + _FIELD], "little") / _CERTAIN for start in starts])
