"""The options of a war's menus, and the orders that they stand for."""

import json
from typing import Literal, NamedTuple, get_args

from bot.basics.errors import Refusal
from bot.model.actions import Action
from bot.model.fleet_orders import RemoveShips
from bot.model.war.actions import CancelRepairs, FormForce, MoveForce, SetForce
from bot.picture.war.picture import WarPicture
from bot.render.message import Option
from bot.render.player import shelves

Verb = Literal[
    "move", "stance", "active", "command", "halve", "split", "merge", "take",  # orders for a force
    "buy", "unbuy", "unrepair",  # orders for the yard
    "open", "replay",  # these only show something
]  # fmt: skip


class Choice(NamedTuple):
    verb: Verb
    subject: str = ""  # a force's name, as a rule
    detail: str = ""

    def option(self, label: str, description: str = "") -> Option:
        return Option(json.dumps(self, ensure_ascii=False, separators=(",", ":")), label, description)


def read(value: str) -> Choice:
    """Discord lets anyone send a value that was never offered."""
    try:
        choice = Choice(*json.loads(value))
    except (ValueError, TypeError):
        choice = None
    if choice is None or choice.verb not in get_args(Verb) or not all(isinstance(part, str) for part in choice):
        raise Refusal("That menu has changed. `/war status` shows the new one.")
    return choice


def order_of(choice: Choice, picture: WarPicture) -> Action:
    verb, subject, detail = choice
    match verb:
        case "buy":
            _, listing = shelves.marked(subject, picture.fleet)
            if listing is None:
                raise Refusal("That design is not on sale. `/fleet buy` shows those that are.")
            return listing.order()
        case "unbuy":
            return RemoveShips(ship=subject)
        case "unrepair":
            return CancelRepairs()
        case "move":
            return MoveForce(force=subject, to=detail)
        case "stance":
            return SetForce(
                force=subject, stance="hold" if detail == "hold" else "avoid" if detail == "avoid" else "fight"
            )
        case "active":
            return SetForce(force=subject, active=detail == "on")
        case "command":
            return SetForce(force=subject, command=detail == "on")
    force, new = picture.force(subject), next(picture.free_force_names())
    by_value = sorted(picture.ships_of(force), key=lambda ship: -ship.design.value)
    # Ships are dealt out in the order ABBA, which keeps the two halves close in points.
    half = [ship for rank, ship in enumerate(by_value) if rank % 4 in (1, 2)]
    match verb:
        case "halve":
            return FormForce(name=new, ships=", ".join(ship.name for ship in half))
        case "merge":
            return FormForce(name=picture.force(detail).name, ships=", ".join(ship.name for ship in by_value))
    return FormForce(name=new if verb == "split" else force.name, ships=detail)
