"""Decoys, and the salvos and fighters that a referee flies: launching them, and taking that back."""

from bot.basics.errors import Illegal
from bot.basics.names import fold, free_names
from bot.model.orders import Launch, Launched, Recall
from bot.model.ship import Ship
from bot.picture.flights import leader_of
from bot.picture.picture import Picture
from bot.rules.combat.flight import GROUP_MASS

_LAUNCHED: dict[Launched, tuple[str, int]] = {  # the name and the mass
    "missile": ("Salvo", 2),
    "fighters": ("Fighters", GROUP_MASS),
    "decoy": ("Decoy", 1),
}


def _launch_stem(picture: Picture, ship: Ship) -> str:
    """The start of the id of everything that the ship launches this turn."""
    return f"{ship.id}+{picture.board.turn}."


def check_launch(picture: Picture, order: Launch) -> tuple[Ship, Ship]:
    """The launcher, and what it would launch."""
    picture.board.require_running()
    ship = picture.commanded(order.ship)
    if ship.kind != "ship":
        raise Illegal("only_ships_launch", ship=ship.name)
    if picture.board.rolled and order.kind != "decoy":
        raise Illegal("launch_is_for_decoys")
    if picture.board.rolled and ship.has_launched_decoy:
        raise Illegal("one_decoy", ship=ship.name)
    picture.require_room(1)
    if order.course is not None:
        picture.board.require_course(order.course)
    names = [*(other.name for other in picture.force.ships), *picture.names_elsewhere]
    taken, (stem, mass) = set(map(fold, names)), _LAUNCHED[order.kind]
    name = order.name or next(free_names(stem, taken, first=1))
    if fold(name) in taken:
        raise Illegal("own_name_taken", name=name)
    shown_mass = ship.design.mass if order.kind == "decoy" and order.apparent_mass is None else order.apparent_mass
    # The id comes from the launcher and the turn, so that launching again after an undo rolls the same dice.
    id_ = picture.force.free_id(f"{_launch_stem(picture, ship)}{ship.launches + 1}")
    design = {"mass": mass, "apparent_mass": shown_mass, "sensors": "none", "tech_level": ship.design.tech_level}
    motion = {"x": ship.x, "y": ship.y, "course": order.course or ship.motion.course}
    motion["velocity"] = ship.motion.velocity if order.velocity is None else order.velocity
    launched = Ship.from_fields(id=id_, side=ship.side, name=name, kind=order.kind, **design, **motion)
    launched.expendable = True
    return ship, launched


def check_recall(picture: Picture, order: Recall) -> tuple[Ship, list[Ship], list[str]]:
    """The ship, what it has put on the table this turn, and the hangars from which it is to launch."""
    picture.board.require_running()
    ship = picture.one(order.ship)
    if ship.flight and ship.flight.mission:
        picture.require_command(leader_of(picture, ship))
        return ship, [], []
    stem, fired = _launch_stem(picture, ship), {shot.ship for shot in picture.force.shots}
    launched = [one for one in picture.force.afloat if one.id.startswith(stem) and order.kind in (None, one.kind)]
    launched = [one for one in launched if order.name is None or fold(order.name) == fold(one.name)]
    launched = [one for one in launched if one.kind == "decoy" or not picture.board.rolled]
    hangars = list(ship.orders.launches) if order.kind in (None, "fighters") and order.name is None else []
    if not launched and not hangars:
        raise Illegal("nothing_to_recall", ship=ship.name)
    if shooter := next((one for one in launched if one.id in fired), None):
        raise Illegal("recalled_has_fired", ship=shooter.name)
    return ship, launched, hangars
