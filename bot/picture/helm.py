"""A side's orders for the next opening: emissions, moves and written orders."""

import re
from collections.abc import Mapping

from bot.errors import Refusal
from bot.formats.entries import OrdersEntry
from bot.picture.picture import Picture
from bot.picture.pools import spent_by
from bot.rules import autopilot, movement
from bot.rules.movement import Move
from bot.rules.order_text import EXAMPLES
from bot.rules.unit import Emission, Ship, WrittenOrders
from bot.text import bold, fold, name_list, nearest, number, point, quote

_DECIMAL = r"([-+]?[0-9]{1,6}(?:\.[0-9]{1,9})?)"
_POINT = re.compile(rf"\(?\s*(?:x\s*[=:]?\s*)?{_DECIMAL}\s*[,; ]\s*(?:y\s*[=:]?\s*)?{_DECIMAL}\s*\)?")
_CONTACT = "your side has a contact"
_COURSE = re.compile(rf"(?:course\s*)?{_DECIMAL}")


def set_emissions(picture: Picture, name: str, switches: Mapping[Emission, bool | None]) -> Ship:
    ship = picture.commanded(name)
    wanted = {emission: on for emission, on in switches.items() if on is not None}
    fitted: dict[Emission, tuple[str, object]] = {
        "active": ("sensors", ship.sensors != "none"),
        "ecm_on": ("ecm", ship.ecm != "none"),
        "screens_on": ("screens", ship.screens),
        "cloak_on": ("cloak", ship.cloak),
    }
    for emission, on in wanted.items():
        picture.require_free(ship)
        system, carried = fitted[emission]
        if on and (not carried or not ship.works(system)):
            shown = "ECM" if system == "ecm" else system
            raise Refusal(f"{bold(ship.name)} has no working {shown} to switch on. Nothing was changed.")
    ship.next_emissions.update(wanted)
    if ship.orders and "active" in wanted:
        ship.orders.sensors = "active" if wanted["active"] else "passive"
    if wanted.get("active") is False and picture.board.rules == "signature":
        ship.ping_next_turn = False
    elif wanted.get("active") is False:
        spent_by_ship = spent_by(picture.force, ship)
        for attempt in picture.force.filed:
            attempt.active &= attempt.pool not in spent_by_ship
    return ship


def order_move(picture: Picture, name: str, order: str) -> tuple[Ship, Move]:
    picture.board.require_running()
    ship = picture.require_free(picture.commanded(name))
    system = picture.board.settings.movement
    try:
        move = movement.plot(ship, order, system)
    except Refusal as reason:
        stands = f"Its earlier order, `{ship.next_move or 'hold'}`, stands." if ship.next_move is not None else ""
        raise Refusal(f"{bold(ship.name)}: {reason}\n{EXAMPLES[system]} {stands}".rstrip()) from None
    ship.next_move = move.order
    return ship, move


def coming_move(picture: Picture, ship: Ship) -> tuple[Move, str | None]:
    """The ship's next move, and why its order is void if it has become illegal since it was typed."""
    system = picture.board.settings.movement
    if ship.next_move is None and ship.orders:
        return autopilot.fly(ship, ship.orders, system), None
    try:
        return movement.plot(ship, ship.next_move or "", system), None
    except Refusal as reason:
        note = f"{bold(ship.name)} could not carry out `{ship.next_move}`, and held its course. {reason}"
        return movement.plot(ship, "", system), note


def write_orders(picture: Picture, entry: OrdersEntry) -> Ship:
    ship = picture.require_free(picture.commanded(entry.ship))
    if entry.sensors == "active":
        picture.require_sensors(ship)
    if entry.until_turn is not None and entry.until_turn <= picture.board.turn:
        raise Refusal(f"`until_turn` must be later than this turn, which is {picture.board.turn}.")
    orders = WrittenOrders(**entry.model_dump(exclude={"side", "ship"}))
    _aim(picture, orders)
    if orders.goal is None and orders.until_within is not None:
        raise Refusal("`until_within` needs a zone or a point in `toward`, not a course.")
    ship.orders, ship.interrupted_orders, ship.next_move = orders, None, None
    ship.next_emissions.pop("active", None)
    return ship


def _aim(picture: Picture, orders: WrittenOrders) -> None:
    typed = fold(orders.toward).replace("−", "-")
    zones = {fold(zone.name): zone for zone in picture.board.zones}
    if zone := zones.get(fold(orders.toward)) or zones.get(f"the {typed}") or zones.get(typed.removeprefix("the ")):
        orders.toward, orders.goal = zone.name, (zone.x, zone.y)
    elif match := _POINT.fullmatch(typed):
        orders.goal = float(match[1]), float(match[2])
        orders.toward = point(*orders.goal)
    elif (match := _COURSE.fullmatch(typed)) and 0 < float(match[1]) <= 12:
        orders.course = float(match[1])
        orders.toward = f"course {number(orders.course, 2)}"
    else:
        names = [zone.name for zone in picture.board.zones]
        hint = nearest(typed, names) or (f" Zones: {name_list(names)}." if names else "")
        raise Refusal(
            f"I cannot head toward {quote(orders.toward)}. Give a zone's name, a point such as `30, -12`, "
            f"or a course from 1 to 12.{hint}"
        )


def clear_orders(picture: Picture, name: str | None) -> list[Ship]:
    picture.board.require_open()
    if name is None:
        ships = [ship for ship in picture.force.afloat if ship.orders and picture.commands(ship)]
    else:
        ships = [ship for ship in [picture.commanded(name)] if ship.orders]
    if not ships:
        raise Refusal("There are no written orders to clear. `/orders show` lists them.")
    for ship in ships:
        picture.require_free(ship).orders = None
    return ships


def has_contact(picture: Picture) -> bool:
    """Whether the side has a contact that ends written orders."""
    return bool(detected(picture) - set(picture.force.ignored))


def detected(picture: Picture) -> set[str]:
    contacts = picture.force.contacts.values()
    return {c.label for c in contacts if c.fresh and c.result != "blip" and not c.destroyed}


def resume_orders(picture: Picture) -> list[Ship]:
    """Takes up the orders that a contact ended. The side's present contacts do not end them again."""
    picture.board.require_running()
    ships = [ship for ship in picture.force.afloat if ship.interrupted_orders and picture.commands(ship)]
    if not ships:
        raise Refusal("None of your ships has written orders that a contact ended. `/orders write` gives new ones.")
    for ship in ships:
        ship.orders, ship.interrupted_orders = ship.interrupted_orders, None
    picture.force.ignored = sorted(picture.force.contacts)
    return ships


def end_orders(picture: Picture) -> list[str]:
    """Ends the written orders whose trigger is met, and says why."""
    flying = [(ship, ship.orders) for ship in picture.force.afloat if ship.orders]
    sighted = bool(flying) and has_contact(picture)
    ended: dict[str, list[str]] = {}
    for ship, orders in flying:
        if autopilot.has_reached(ship, orders):
            reason = f"within {number(autopilot.reach(orders))} MU of {bold(orders.toward)}"
        elif orders.until_turn is not None and picture.board.turn >= orders.until_turn:
            reason = f"it is turn {picture.board.turn}"
        elif sighted:
            reason, ship.interrupted_orders = _CONTACT, orders
        else:
            continue
        ship.orders = None
        ended.setdefault(reason, []).append(ship.name)
    return [
        f"Written orders have ended for {name_list(names)}: {reason}. Take over with `/move`"
        + (", or fly on with `/orders resume`." if reason == _CONTACT else ".")
        for reason, names in ended.items()
    ]
