"""Whether emissions, moves and written orders are legal, and where they lead."""

import re

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.design import SystemKind
from bot.model.events import MoveVoid
from bot.model.orders import Move, SetEmissions, WriteOrders
from bot.model.settings import Movement
from bot.model.ship import Ship
from bot.model.ship_parts import Emission, WrittenOrders
from bot.picture.picture import Picture
from bot.picture.places import DECIMAL, point_in
from bot.rules import autopilot, movement
from bot.rules.movement import Plot

_COURSE = re.compile(rf"(?:course\s*)?{DECIMAL}")
_SWITCHED: dict[Emission, SystemKind] = {
    "active": "sensors",
    "ecm_on": "ecm",
    "screens_on": "screens",
    "cloak_on": "cloak",
    "shroud": "shroud",
}


def check_emissions(picture: Picture, order: SetEmissions) -> Ship:
    ship = picture.one(order.ship)
    for emission, on in order.switches.items():
        picture.require_free(ship)
        if emission == "shroud":
            picture.board.require_rolled()
        if on and not ship.working(_SWITCHED[emission]):
            raise Illegal("nothing_to_switch_on", ship=ship.name, system=_SWITCHED[emission])
    return ship


def has_switches(ship: Ship, order: SetEmissions) -> bool:
    return all(ship.working(_SWITCHED[emission]) for emission in order.switches)


def check_move(picture: Picture, order: Move) -> tuple[Ship, Plot]:
    picture.board.require_running()
    ship, system = picture.require_free(picture.one(order.ship)), picture.board.settings.movement
    if ship.flight and picture.board.rolled:
        raise Illegal("groups_fly_missions", ship=ship.name)
    try:
        return ship, _plotted(ship, order.order or "", system)
    except Illegal as why:
        if why.reason in ("no_thrust_to_jump", "no_thrust_to_launch"):  # it was written well, so it needs no lesson
            raise Illegal("about_ship", ship=ship.name, why=why) from None
        raise Illegal("bad_move", ship=ship.name, why=why, system=system, standing=ship.orders.move) from None


def _plotted(ship: Ship, order: str, system: Movement) -> Plot:
    plot = movement.plot(ship, order, system)
    if plot.order and ship.orders.withdraw:
        raise Illegal("no_thrust_to_jump")
    if plot.order and ship.orders.launches:
        raise Illegal("no_thrust_to_launch")
    return plot


def coming_move(picture: Picture, ship: Ship) -> tuple[Plot, MoveVoid | None]:
    """The ship's next move, and why its order is void if it has become illegal since it was given."""
    system, orders = picture.board.settings.movement, ship.orders
    if orders.move is None and orders.written and not (orders.launches or orders.withdraw):
        return autopilot.fly(ship, orders.written, system), None
    try:
        return _plotted(ship, orders.move or "", system), None
    except Illegal as why:
        return movement.plot(ship, "", system), MoveVoid(ship, orders.move or "", why)


def check_written(picture: Picture, order: WriteOrders) -> tuple[Ship, WrittenOrders]:
    ship, board = picture.require_free(picture.commanded(order.ship)), picture.board
    if ship.flight and board.rolled:
        raise Illegal("groups_fly_missions", ship=ship.name)
    if order.sensors == "active":
        picture.require_sensors(ship)
    if order.until_turn is not None and order.until_turn <= board.turn:
        raise Illegal("until_turn_passed", turn=board.turn)
    written = WrittenOrders("", **order.model_dump(exclude={"ship", "toward"}))
    typed = fold(order.toward).replace("−", "-")
    if zone := board.zone_meant(order.toward):
        written.toward, written.goal = zone.name, (zone.x, zone.y)
    elif point := point_in(typed):
        written.goal = point.x, point.y
    elif (match := _COURSE.fullmatch(typed)) and 0 < float(match[1]) <= 12:
        written.course = float(match[1])
    else:
        raise Illegal("unknown_goal", typed=order.toward, names=[zone.name for zone in board.zones])
    if written.goal is None and written.until_within is not None:
        raise Illegal("within_needs_a_goal")
    return ship, written


def under_orders(picture: Picture, name: str | None) -> list[Ship]:
    """The ships whose written orders the seat may clear: those named, or all."""
    ships = filter(picture.commands, picture.force.afloat) if picture.means_all(name) else picture.several(name)
    if flying := [picture.require_free(ship) for ship in ships if ship.orders.written]:
        return flying
    raise Illegal("no_orders_to_clear")


def interrupted(picture: Picture) -> list[Ship]:
    picture.board.require_running()
    if ships := [ship for ship in picture.force.afloat if ship.orders.interrupted and picture.commands(ship)]:
        return ships
    raise Illegal("no_orders_to_resume")


def alarms(picture: Picture) -> set[str]:
    """The contacts that end written orders."""
    detected = {c.label for c in picture.force.contacts.values() if c.is_live and c.result != "blip"}
    return detected - set(picture.force.ignored)
