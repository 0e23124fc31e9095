"""Kinds of value that several models share, with their bounds."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from bot.basics import limits

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
SideName = Annotated[str, Field(min_length=1, max_length=limits.SIDE_NAME, pattern=r"^[^/]*$")]
Coordinate = Annotated[float, Field(ge=-1_000_000, le=1_000_000, allow_inf_nan=False)]
Distance = Annotated[float, Field(ge=0, le=1_000_000, allow_inf_nan=False)]
Course = Annotated[float, Field(gt=0, le=12, allow_inf_nan=False)]
Velocity = Annotated[float, Field(ge=0, le=1000, allow_inf_nan=False)]
Level = Literal["drill", "charge", "captain"]  # how well the computer plays
WarLevel = Literal["captain", "stack", "spread", "turtle"]  # All but the first are only for a simulation.
Prices = Literal["book", "stated"]  # whether a ship is worth its price, or whatever its `points` say
NameOf = Callable[[str], str]  # gives a side's name for its id
Point = tuple[float, float]
