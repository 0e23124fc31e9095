"""What a war tells a battle about the meeting that caused it."""

from dataclasses import dataclass
from typing import Literal

from bot.model.ship import Ship

Stance = Literal["fight", "hold", "avoid"]


@dataclass(slots=True)
class Group:
    """One force, as it comes to a meeting."""

    ships: list[Ship]
    stance: Stance
    bearing: float | None  # in clock points from the planet, of the lane that it came by; None if it was there already


@dataclass(slots=True)
class Party:
    """One side at a meeting."""

    side: str
    groups: list[Group]  # the one with the most points first
    surprises: str | None = None  # the side whose main body it held the better contact on

    @property
    def main_body(self) -> list[Group]:
        """The groups on the bearing that has the most points, so that splitting a fleet does not weaken a surprise."""
        columns: dict[float | None, list[Group]] = {}
        for group in sorted(self.groups, key=lambda group: group.bearing or 0):
            columns.setdefault(group.bearing, []).append(group)
        return max(columns.values(), key=lambda groups: sum(ship.design.value for one in groups for ship in one.ships))
