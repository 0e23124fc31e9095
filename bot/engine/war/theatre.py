"""All that a war's code is given: the war, and a way to each side's ships and funds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.model.force import Reserve
from bot.model.war.board import WarBoard
from bot.model.war.truth import War
from bot.picture.war.picture import WarPicture


@dataclass(frozen=True, slots=True)
class Theatre:
    war: War
    reserve: Callable[[str], Reserve]
    picture: Callable[[str], WarPicture]  # a new one, with the side's ships and funds as they are now

    @property
    def board(self) -> WarBoard:
        return self.war.board

    def pictures(self) -> Iterator[WarPicture]:
        return map(self.picture, self.board.sides)


def disband_empty(picture: WarPicture) -> list[str]:
    """Takes lost ships out of their forces. Returns the forces that are gone, and had a player aboard."""
    staff = picture.staff
    for force in staff.forces:
        force.ships = [id_ for id_ in force.ships if id_ in picture.ships or picture.is_fighting(force)]
    staff.forces = [force for force in staff.forces if force.ships]
    ashore = {player: name for player, name in picture.aboard.items() if all(f.name != name for f in staff.forces)}
    for player in ashore:
        del picture.aboard[player]
    return sorted(set(ashore.values()))
