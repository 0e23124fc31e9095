"""The buttons and menus of a war's turn, which its report and every reply carry."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from bot.basics.text import counted
from bot.model.fleet_orders import BuyRepairs
from bot.model.war.staff import WarForce
from bot.picture.war import checks
from bot.picture.war.picture import WarPicture
from bot.render.message import Action, Controls, Menu, Message, Option
from bot.render.player import shelves
from bot.render.player.buttons import MENU_SIZE, fits
from bot.render.player.war import forces
from bot.render.player.war.choices import Choice

MOST_MENUS = 3  # as the buttons fill the other two rows


def menu(placeholder: str, options: Sequence[Option]) -> Menu:
    return Menu("warorder", placeholder, list(filter(fits, options))[:MENU_SIZE])


def destinations(picture: WarPicture, force: WarForce, most: int = MENU_SIZE) -> list[Option]:
    """The nearest first. Staying is offered to a force that has a move."""
    options = [
        Choice("move", force.name, name).option(
            f"{force.name} → {name}" if way.lanes else f"{force.name}: stay at {name}",
            f"{counted(way.lanes, 'turn')} · " * bool(way.lanes) + forces.about(picture, picture.board.systems[name]),
        )
        for name, way in islice(picture.ways_from(force.system).items(), most + 1)
        if way.lanes or force.destination
    ]
    return options[:most]


def move_menus(picture: WarPicture) -> list[Menu]:
    """One for each force or, if there are more forces than rows, a share of one."""
    own = picture.forces
    cuts = [math.ceil(len(own) * row / MOST_MENUS) for row in range(MOST_MENUS + 1)]
    shares = [own[start:end] for start, end in pairwise(cuts) if start < end]
    return [
        menu(
            f"Move {', '.join(force.name for force in share)}…",
            [option for force in share for option in destinations(picture, force, max(1, MENU_SIZE // len(share)))],
        )
        for share in shares
    ]


def can_repair(picture: WarPicture) -> bool:
    ships = (ship for ship in picture.ships.values() if checks.can_refit(picture, ship))
    return any(checks.unpaid(picture, ship, BuyRepairs(ship="all")).paid for ship in ships)


def controls(picture: WarPicture, menus: Sequence[Menu] | None = None, first: Sequence[Action] = ()) -> Controls:
    """With no `menus`, it has those that move the forces. `first` are buttons that go before the turn's own."""
    board, is_ready = picture.board, picture.side in picture.board.ready
    ready: Action = "warunready" if is_ready else "warready"
    scope = Controls([], picture.side, board.number, board.turn)
    if board.status == "buying":
        catalogue = shelves.shelves(picture.fleet)[:-1]
        scope.actions, scope.mark = (
            ["suggest", "shop", *[ready] * bool(picture.ships), "warmap"],
            catalogue[picture.staff.lot % len(catalogue)].mark,
        )
        return scope
    takes_orders = board.takes_orders
    shown: dict[Action, object] = {
        **dict.fromkeys(first, True),
        ready: takes_orders and "warobey" not in first,
        "warplan": takes_orders and not first,
        "warforces": takes_orders and picture.forces,
        "waryard": takes_orders and "shop" not in first,
        "warmap": True,
        "warcontacts": True,
        "warrepair": takes_orders and can_repair(picture),
        "warreplay": any(result.is_over for result in picture.staff.results),
        "warhandover": any(picture.player in (None, *players) for players in picture.commanders.values() if players),
    }
    scope.actions = [action for action, is_shown in shown.items() if is_shown]
    usual = move_menus(picture) if takes_orders and menus is None else ()
    scope.menus = [one for one in menus or usual if one.options]
    return scope


def with_controls(message: Message, picture: WarPicture) -> Message:
    return message if message.controls else replace(message, controls=controls(picture))
