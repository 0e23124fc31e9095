"""What each kind of attack does with its dice."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.model.weapons import WeaponType

Faces = Iterator[int]
FACES = range(1, 7)
# By the level of screens, a beam die's damage for each face from 1 to 6.
BEAM_DAMAGE = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))
MKP_HITS = (0, 0, 0, 1, 1, 2)
MKP_DAMAGE = 4


class Hit(NamedTuple):
    damage: int
    kind: Literal["ordinary", "semi_piercing", "piercing"] = "ordinary"
    depth: int = 0  # layers that it passes first: one for each re-roll in its chain


class Attack(NamedTuple):
    faces: list[int]  # in the order used, each 6 of a beam die followed at once by its re-rolls
    hits: list[Hit]
    needs: int | None = None  # to hit

    @property
    def damage(self) -> int:
        return sum(hit.damage for hit in self.hits)


def beam_dice(faces: Faces, dice: int, screens: int) -> Attack:
    """Every 6 earns a re-roll, which ignores screens and goes one layer deeper."""
    thrown, hits = [], []
    for _ in range(dice):
        for depth, face in enumerate(faces):
            thrown.append(face)
            if damage := BEAM_DAMAGE[0 if depth else screens][face - 1]:
                hits.append(Hit(damage, "ordinary", depth))
            if face != 6:
                break
    return Attack(thrown, hits)


def direct_fire(weapon: WeaponType, distance: float, screens: int, faces: Faces) -> Attack:
    """The target must be within the weapon's reach."""
    value = weapon.at_range(distance)
    assert value is not None
    if weapon.method in ("beam", "graser"):
        attack = beam_dice(faces, value, screens if weapon.screened else 0)
        return attack if weapon.method == "beam" else _graser(attack, faces)
    first = next(faces)
    if weapon.method == "mkp":
        return Attack([first], [Hit(MKP_DAMAGE, "piercing")] * MKP_HITS[first - 1], value)
    if first < value:
        return Attack([first], [], value)
    second = next(faces)
    hit = (
        Hit(second, "semi_piercing")
        if weapon.method == "torpedo"
        else Hit(kgun_damage(weapon.rating, second), "piercing")
    )
    return Attack([first, second], [hit], value)


def kgun_damage(rating: int, face: int) -> int:
    return 2 * rating if face <= rating and face != 6 else rating


def graser_damage(face: int) -> int:
    return (face + 1) // 2


def bolt_damage(face: int, screens: int) -> int:
    return max(0, face - screens)


def _graser(beam: Attack, faces: Faces) -> Attack:
    """Each point of the beam dice is a hit of d3, rolled after them all."""
    rolled = [(next(faces), hit.depth) for hit in beam.hits for _ in range(hit.damage)]
    hits = [Hit(graser_damage(face), "semi_piercing", depth) for face, depth in rolled]
    return Attack([*beam.faces, *(face for face, _ in rolled)], hits)


def salvo(faces: Faces, kills: int) -> Attack:
    """One die for the missiles that lock on, and one of damage for each that the defence leaves."""
    locked = next(faces)
    return _warheads([locked], [next(faces) for _ in range(locked - kills)])


def heavy_missile(weapon: WeaponType, faces: Faces, kills: int) -> Attack:
    return _warheads([], [] if kills else [next(faces) for _ in range(weapon.bands[0][1])])


def _warheads(before: list[int], damage: list[int]) -> Attack:
    return Attack(before + damage, [Hit(sum(damage), "semi_piercing")] if damage else [])


def bolt(weapon: WeaponType, faces: Faces, kills: int, screens: int) -> Attack:
    thrown = [next(faces) for _ in range(weapon.rating - kills)]
    damage = sum(bolt_damage(face, screens) for face in thrown)
    return Attack(thrown, [Hit(damage)] if damage else [])


def craft_killed(attack: Attack) -> int:
    """By a ship's direct fire at a fighter group."""
    return int(attack.faces[0] == 6)
