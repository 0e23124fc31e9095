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
    surprises: str | None = None  # the side whose first group it held the better contact on
