"""Names ships in an order, as a person would type them."""

from collections.abc import Sequence

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.ship import Ship
from bot.model.war.staff import WarForce
from bot.picture.war.checks import ships_named
from bot.picture.war.picture import WarPicture


def typed(picture: WarPicture, ships: Sequence[Ship], whole: Sequence[WarForce] = ()) -> str | None:
    """`whole` are forces of those ships that may go by their own names.

    It is None if the list would be misread, as people may put commas in names, or call a ship "All".
    """
    forces = [force for force in whole if "," not in force.name]
    by_force = [force.name for force in forces]
    by_force += [ship.name for ship in ships if all(ship.id not in force.ships for force in forces)]
    lists = ", ".join(by_force), ", ".join(ship.name for ship in ships)
    return next((text for text in lists if fold(text) != "all" and _means(picture, text, ships)), None)


def _means(picture: WarPicture, text: str, ships: Sequence[Ship]) -> bool:
    try:
        return {ship.id for ship in ships_named(picture, text)} == {ship.id for ship in ships}
    except Illegal:
        return False
