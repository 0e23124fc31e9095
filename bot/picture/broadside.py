"""The weapons to work out odds of damage for: those that a player lists, or those of a ship that bear on a contact."""

from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.model.ship import MOST_SCREENS
from bot.model.weapon_text import read_mount, standard_weapons
from bot.model.weapons import WeaponType
from bot.picture.gunnery import shots_at
from bot.picture.odds import names_a_net
from bot.picture.picture import Picture


class Broadside(NamedTuple):
    shots: list[tuple[WeaponType, float]]  # each with its range
    screens: int | None  # the target's, if they are given or known

    @property
    def rolled(self) -> list[tuple[WeaponType, float]]:
        return [(weapon, distance) for weapon, distance in self.shots if weapon.at_range(distance) is not None]

    @property
    def screen_levels(self) -> list[int]:
        return list(range(MOST_SCREENS + 1)) if self.screens is None else [min(self.screens, MOST_SCREENS)]


def bearing(picture: Picture, name: str, label: str, screens: int | None) -> Broadside | None:
    """None where there is no damage to speak of: a fighter group loses craft, and a net has no weapons."""
    contact = picture.contact(label)
    if not picture.board.rolled or contact.facts.get("kind") == "fighters" or names_a_net(picture, name):
        return None
    return Broadside(
        [(shot.system.type, shot.range) for shot in shots_at(picture, picture.ship(name), contact)], screens
    )


def listed(text: str, distance: float | None, screens: int | None) -> Broadside:
    mounts = map(read_mount, standard_weapons([text]))
    weapons = [mount.type for mount in mounts for _ in range(mount.number)]
    reach = max((weapon.reach for weapon in weapons), default=0)
    if not reach:
        raise Illegal("odds_for_no_weapon")
    if distance is None:
        raise Illegal("odds_for_no_range")
    if round(distance, 2) > reach:
        raise Illegal("odds_out_of_reach", distance=distance, reach=reach)
    return Broadside([(weapon, round(distance, 2)) for weapon in weapons], screens)
