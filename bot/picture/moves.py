"""Whether emissions, moves and written orders are legal, and where they lead."""

import re
from contextlib import suppress

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.design import SystemKind
from bot.model.events import MoveVoid
from bot.model.orders import Move, SetEmissions, WriteOrders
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


def ship_to_move(picture: Picture, order: Move) -> Ship:
    picture.board.require_running()
    ship = picture.require_free(picture.one(order.ship))
    if ship.flight and picture.board.rolled:
        raise Illegal("groups_fly_missions", ship=ship.name)
    return ship


def check_move(picture: Picture, order: Move) -> tuple[Ship, Plot]:
    ship, system = ship_to_move(picture, order), picture.board.settings.movement
    try:
        plot = movement.plot(ship, order.order or "", system)
    except Illegal as why:
        raise Illegal("bad_move", ship=ship.name, why=why, system=system, standing=ship.orders.move) from None
    if plot.order and (held := why_no_thrust(ship)):
        raise Illegal("about_ship", ship=ship.name, why=held)
    return ship, plot


def why_no_thrust(ship: Ship) -> Illegal | None:
    """The other order, if any, that makes the ship hold its course in the coming move."""
    if ship.orders.withdraw:
        return Illegal("no_thrust_to_jump", ship=ship.name)
    return Illegal("no_thrust_to_launch", ship=ship.name) if ship.orders.launches else None


def coming_move(picture: Picture, ship: Ship) -> tuple[Plot, MoveVoid | None]:
    """The ship's next move and, if it can no longer fly all that it was ordered to, the reason."""
    system, order = picture.board.settings.movement, ship.orders.move or ""
    if held := why_no_thrust(ship):
        return movement.plot(ship, "", system), MoveVoid(ship, order, held) if order else None
    if ship.orders.move is None and ship.orders.written:
        return autopilot.fly(ship, ship.orders.written, system), None
    try:
        return movement.plot(ship, order, system), None
    except Illegal as why:
        plot = movement.plot(ship, "", system)
        with suppress(Illegal):  # An order in a restored archive may not be readable at all.
            plot = movement.as_far_as_able(ship, order, system)
        return plot, MoveVoid(ship, order, why, plot.order)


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
