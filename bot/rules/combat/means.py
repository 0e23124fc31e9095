"""The average damage of an attack, before armour and point defence."""

from statistics import fmean

from bot.model.weapons import WEAPONS, WeaponType
from bot.rules.combat.attacks import BEAM_DAMAGE, FACES, MKP_DAMAGE, MKP_HITS, bolt_damage, graser_damage, kgun_damage

_DIE = fmean(FACES)
_GRASER_HIT = fmean(map(graser_damage, FACES))
_REROLL = fmean(BEAM_DAMAGE[0]) * 6 / 5  # with the re-rolls that it earns in turn
BEAM_DIE = [fmean(row) + _REROLL / 6 for row in BEAM_DAMAGE]  # by the level of screens
# These are the damage of all six faces together: by a K-gun's rating, and by the level of screens against a bolt.
_KGUN_FACES = {
    one.rating: sum(kgun_damage(one.rating, face) for face in FACES) for one in WEAPONS.values() if one.method == "kgun"
}
_BOLT_FACES = [sum(bolt_damage(face, level) for face in FACES) for level in range(len(BEAM_DAMAGE))]


def mean_damage(weapon: WeaponType, distance: float, screens: int) -> float:
    value, level = weapon.at_range(distance), screens if weapon.screened else 0
    if value is None:
        return 0
    match weapon.method:
        case "beam":
            return value * BEAM_DIE[level]
        case "graser":
            return _GRASER_HIT * value * BEAM_DIE[level]
        case "torpedo":
            return (7 - value) / 6 * _DIE
        case "kgun":
            return (7 - value) / 6 * _KGUN_FACES[weapon.rating] / 6
        case "mkp":
            return MKP_DAMAGE * sum(MKP_HITS) / 6
        case "salvo":
            return _DIE * _DIE
        case "heavy" | "bolt":
            return value * _BOLT_FACES[level] / 6
    return 0
