"""The record of a finished war."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.formats.reveal import Past
from bot.model.history import Logged
from bot.model.war.truth import War, WarState


@dataclass(slots=True)
class WarPast:
    """All that is stored of a war."""

    war: War
    state: Callable[[int], WarState | None]  # as that turn closed or, for the war's present turn, as it ended
    log: list[Logged]
    battle: Callable[[int], Past]  # by number
