"""A navy of the catalogue, and its classes of ship."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.model.design import Design
from bot.model.ship import Ship


@dataclass(frozen=True, slots=True)
class ShipClass:
    name: str
    role: str
    share: int  # the percentage of a large fleet's points that goes on this class
    fields: Mapping[str, Any]  # valid values of `ShipSpec` by Python name, with `points` but no side or name

    @property
    def price(self) -> int:
        return int(self.fields["points"])

    @property
    def design(self) -> Design:
        return Ship.from_fields(side="", name=self.name, **self.fields).design


@dataclass(frozen=True, slots=True)
class Navy:
    name: str
    doctrine: str  # its way of fighting, in a sentence or two
    classes: tuple[ShipClass, ...]
