"""The weapons to work out odds of damage for: those that a player lists, or those of a ship that bear on a contact."""

from dataclasses import replace
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.model.ship import MOST_SCREENS
from bot.model.weapon_text import read_mount, standard_weapons
from bot.model.weapons import WeaponType
from bot.picture.gunnery import lock_shift, shots_at
from bot.picture.odds import names_a_net, observer
from bot.picture.picture import Picture
from bot.rules.space import advance, course_of


class Broadside(NamedTuple):
    shots: list[tuple[WeaponType, float]]  # each with its range
    screens: int | None  # the target's, if they are given or known
    shift: int = 0  # the MU that a lock has added to the ranges of direct fire
    is_supposed: bool = False  # The player gave a range, in place of the contact's own.

    @property
    def rolled(self) -> list[tuple[WeaponType, float]]:
        return [(weapon, distance) for weapon, distance in self.shots if weapon.at_range(distance) is not None]

    @property
    def screen_levels(self) -> list[int]:
        return list(range(MOST_SCREENS + 1)) if self.screens is None else [min(self.screens, MOST_SCREENS)]


def bearing(picture: Picture, name: str, label: str, screens: int | None, distance: float | None) -> Broadside | None:
    """None where there is no damage to speak of: a fighter group loses craft, and a net has no weapons.

    With a `distance`, the contact is supposed to lie at that range, on the bearing that it has now.
    """
    contact = picture.contact(label)
    if not picture.board.rolled or contact.facts.get("kind") == "fighters" or names_a_net(picture, name):
        return None
    ship = picture.ship(name)
    if distance is not None:
        x, y = advance((ship.x, ship.y), course_of(contact.x - ship.x, contact.y - ship.y), distance)
        contact = replace(contact, x=x, y=y)
    shots = [(shot.system.type, shot.range) for shot in shots_at(picture, ship, contact)]
    return Broadside(shots, screens, lock_shift(picture, ship, contact), is_supposed=distance is not None)


def shift_at(picture: Picture, name: str | None, label: str) -> int:
    """What the lock of the ship that the odds are for adds to the range of its direct fire at a contact."""
    contact = picture.contact(label)
    ship = observer(picture, name, contact)
    return lock_shift(picture, ship, contact) if ship else 0


def listed(text: str, distance: float | None, screens: int | None, shift: int = 0) -> Broadside:
    """A lock's `shift` counts for direct fire, and not for salvos and bolts."""
    mounts = map(read_mount, standard_weapons([text]))
    weapons = [mount.type for mount in mounts for _ in range(mount.number)]
    reach = max((weapon.reach for weapon in weapons), default=0)
    if not reach:
        raise Illegal("odds_for_no_weapon")
    if distance is None:
        raise Illegal("odds_for_no_range")
    shots = [(one, round(distance if one.is_aimed_at_a_point else max(0, distance + shift), 2)) for one in weapons]
    broadside = Broadside(shots, screens, shift)
    if not broadside.rolled:
        raise Illegal("odds_out_of_reach", distance=distance, reach=reach, shift=shift)
    return broadside
