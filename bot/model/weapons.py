"""Every weapon and combat system, as rows of data. The resolver, /rules and /odds all read these."""

from dataclasses import dataclass
from typing import Literal

Arc = Literal["F", "FS", "AS", "A", "AP", "FP"]
ARCS: tuple[Arc, ...] = ("F", "FS", "AS", "A", "AP", "FP")  # clockwise from the bow
WeaponKind = Literal["beam", "kinetic", "missile", "plasma", "nova"]
# How an attack is rolled. Fire from a `referee` weapon is passed to the referee.
Method = Literal["beam", "graser", "torpedo", "kgun", "mkp", "salvo", "heavy", "bolt", "referee"]
Defence = Literal["pds", "pulser", "beam", "kgun", "scattergun"]
MOST_CLASS = 9
MOST_SALVOS = 30
CRAFT = 6  # in a fighter group


@dataclass(frozen=True, slots=True)
class WeaponType:
    name: str
    system: Literal["weapon", "magazine", "hangar", "adfc", "shroud"] = "weapon"
    kind: WeaponKind | None = None  # None if it attacks no ship. Every `beam` is an energy weapon.
    method: Method | None = None
    bands: tuple[tuple[int, int], ...] = ()  # out to each range in MU: the beam dice, or the number to hit
    rating: int = 1  # its class; the salvos of a magazine, or the craft of a hangar
    one_shot: bool = False
    screened: bool = False  # screens count against it
    defence: Defence | None = None

    @property
    def reach(self) -> int:
        return self.bands[-1][0] if self.bands else 0

    @property
    def is_aimed_at_a_point(self) -> bool:
        return self.method in ("salvo", "heavy", "bolt")

    @property
    def is_direct(self) -> bool:
        """Bogey rolls it against a contact, at the range that the ship's lock gives."""
        return self.method in ("beam", "graser", "torpedo", "kgun", "mkp")

    @property
    def uses_a_magazine(self) -> bool:
        return self.method == "salvo" and not self.one_shot

    @property
    def is_reusable(self) -> bool:
        return self.method not in (None, "referee") and not (self.one_shot or self.uses_a_magazine)

    def at_range(self, distance: float) -> int | None:
        """A band includes its far edge."""
        for edge, value in self.bands:
            if distance <= edge:
                return value
        return None


_CLASSES = range(1, MOST_CLASS + 1)
_BAND_WIDTHS = {"-short": 4, "": 6, "-long": 9}
_SALVO_RANGES = {"": 24, "-er": 36}
_PULSERS = {
    **dict.fromkeys(["pulser-short", "gatling"], (12, 6)),
    **dict.fromkeys(["pulser-medium", "twin-particle"], (24, 2)),
    **dict.fromkeys(["pulser-long", "meson"], (48, 1)),
}
# Weapons that a sheet may carry and Bogey does not roll, with what firing each gives away.
_UNROLLED: dict[WeaponKind, str] = {
    "nova": "nova wave-gun",
    "beam": "needle emp phaser transporter gravitic plasma-cannon heavy-graser high-intensity-graser",
    "kinetic": "fusion boarding-torpedo",
    "missile": "antimatter-missile rocket-pod two-stage-heavy-missile two-stage-salvo-rack two-stage-salvo-launcher",
}
_UNROLLED_SPINAL: dict[str, WeaponKind] = {
    "spinal-beam": "beam",
    "spinal-plasma": "beam",
    "spinal-singularity": "kinetic",
}


def _beam_bands(rating: int) -> tuple[tuple[int, int], ...]:
    return tuple((12 * band, rating + 1 - band) for band in range(1, rating + 1))


def _projectile_bands(width: int) -> tuple[tuple[int, int], ...]:
    return tuple((width * band, band + 1) for band in range(1, 6))


def _every_type() -> list[WeaponType]:
    rows = [
        WeaponType("pds", defence="pds"),
        WeaponType("scattergun", one_shot=True, defence="scattergun"),
        WeaponType("submunition", "weapon", "kinetic", "beam", ((6, 3), (12, 2), (18, 1)), one_shot=True),
        WeaponType("mkp", "weapon", "kinetic", "mkp", ((12, 4),), one_shot=True),
        WeaponType("fighters", "hangar", rating=CRAFT),
        WeaponType("adfc", "adfc"),
        WeaponType("shroud", "shroud"),
    ]
    for n in _CLASSES:
        bands, small = _beam_bands(n), n == 1
        rows.append(WeaponType(f"beam-{n}", "weapon", "beam", "beam", bands, n, False, True, "beam" if small else None))
        rows.append(WeaponType(f"graser-{n}", "weapon", "beam", "graser", bands, n, screened=True))
        rows.append(WeaponType(f"plasma-bolt-{n}", "weapon", "plasma", "bolt", ((30, n),), n, screened=True))
    for name, band in _PULSERS.items():
        rows.append(WeaponType(name, "weapon", "beam", "beam", (band,), screened=True, defence="pulser"))
    for suffix, width in _BAND_WIDTHS.items():
        bands = _projectile_bands(width)
        rows.append(WeaponType(f"torpedo{suffix}", "weapon", "kinetic", "torpedo", bands))
        for n in _CLASSES:
            defence: Defence | None = "kgun" if n == 1 else None
            rows.append(WeaponType(f"kgun-{n}{suffix}", "weapon", "kinetic", "kgun", bands, n, defence=defence))
    for suffix, reach in _SALVO_RANGES.items():
        rows.append(WeaponType(f"salvo-launcher{suffix}", "weapon", "missile", "salvo", ((reach, 1),)))
        rows.append(WeaponType(f"salvo-rack{suffix}", "weapon", "missile", "salvo", ((reach, 1),), one_shot=True))
        rows.append(WeaponType(f"heavy-missile{suffix}", "weapon", "missile", "heavy", ((reach, 3),), one_shot=True))
    rows += [WeaponType(f"magazine-{n}", "magazine", rating=n) for n in range(1, MOST_SALVOS + 1)]
    for kind, names in _UNROLLED.items():
        for name in names.split():
            rows += [
                WeaponType(name + suffix, "weapon", kind, "referee") for suffix in ("", *(f"-{n}" for n in _CLASSES))
            ]
    for name, kind in _UNROLLED_SPINAL.items():
        rows += [WeaponType(name + suffix, "weapon", kind, "referee") for suffix in ("", "-short", "-medium", "-long")]
    return rows


WEAPONS = {row.name: row for row in _every_type()}
