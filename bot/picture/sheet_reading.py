"""Reads an edited order sheet into steps.

A line is all of one ship's orders, and no other ship's. So the steps first take back what the ship had, and then give
what the line says: the orders that result depend on the text, and not on those that stood before.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.orders import Fighters, Fire, Move, Order, OrderSheet, Recall, Repair, SetEmissions, Steer, Withdraw
from bot.model.ship import Ship
from bot.picture import declared_fire, flights, order_sheet, order_words
from bot.picture.fire_orders import weapons_named
from bot.picture.picture import Picture
from bot.picture.several import Step

# A move comes before a launch or a withdrawal, which would refuse it; the reply then says that the ship holds its
# course. Fire comes last, as a bolt must know where the side's ships and fighters will be.
_SEQUENCE: list[type[Order]] = [Move, Withdraw, Fighters, SetEmissions, Repair, Steer, Fire]


def steps(picture: Picture, sheet: OrderSheet) -> list[Step]:
    """A ship whose line is missing or unchanged keeps its orders."""
    picture.board.require_running()
    if sheet.mark != order_sheet.mark(picture):
        raise Illegal("sheet_out_of_date")
    ships, seen = {fold(ship.name): ship for ship in picture.force.ships}, set[str]()
    first, given = list[Step](), list[Step]()
    for number, line in enumerate(sheet.text.splitlines(), 1):
        name = ""
        try:
            if line.strip():
                ship, parts = _split(picture, ships, line)
                name = ship.name
                if ship.id in seen:
                    raise Illegal("sheet_repeats_ship")
                seen.add(ship.id)
                if fold(line) != fold(order_sheet.line_of(picture, picture.require_command(ship))):
                    typed = [
                        Step(name, order, number, part) for part in parts for order in order_words.read(part, name)
                    ]
                    _check_line(picture, ship, _orders(typed))
                    first += [Step(name, order, number) for order in _taking_back(picture, ship, _orders(typed))]
                    given += _to_give(picture, ship, typed)
        except Illegal as why:
            first.append(Step(name, why, number))
    if firing := next((step for step in given if isinstance(step.order, Fire)), None):
        given.append(Step(firing.ship, Steer(), firing.line))
    return [*first, *sorted(given, key=lambda step: _place_in_sequence(picture, step))]


def _orders(typed: Sequence[Step]) -> list[Order]:
    return [step.order for step in typed if isinstance(step.order, Order)]


def _place_in_sequence(picture: Picture, step: Step) -> tuple[int, int, int]:
    """Named weapons are aimed first, `fire K7` takes those that are left, and `fire` alone plans the rest.

    One weapon is aimed after its whole type or kind, so that the more exact order is the one that holds.
    """
    order = step.order
    assert isinstance(order, Order)
    stage = _SEQUENCE.index(type(order))
    if isinstance(order, Fire) and order.weapon and picture.board.rolled:
        return stage, 0, -len(weapons_named(picture.ship(step.ship), order.weapon))
    if isinstance(order, Fire):
        return stage, 1 if order.aim else 2 if order.target else 3, 0
    return stage, 0, 0


def _split(picture: Picture, ships: Mapping[str, Ship], line: str) -> tuple[Ship, list[str]]:
    """The line's ship and its orders. A name or a move may hold a colon, so the longest name that fits is taken."""
    colons = [colon.start() for colon in re.finditer(":", line[:200])]
    at = next((at for at in [*reversed(colons), len(line)] if fold(line[:at]) in ships), None)
    if at is None and not colons:
        raise Illegal("sheet_line_unreadable", typed=line)
    if at is None and (picture.means_all(name := line[: colons[0]]) or picture.squadron(name)):
        raise Illegal("sheet_line_for_several", typed=name)
    ship = picture.ship(line[: colons[0]]) if at is None else ships[fold(line[:at])]
    return ship, _parts(picture, line[at:].removeprefix(":"))


def _parts(picture: Picture, text: str) -> list[str]:
    """Splits a line at its semicolons, except those in the name of a ship to escort or of a goal."""
    known = [ship.name for ship in picture.force.ships] + [zone.name for zone in picture.board.zones]
    # In reverse order, a name is tried before any shorter name that it starts with.
    names = sorted((name for name in known if ";" in name), reverse=True)
    named = "".join(rf"\b(?:escort|go|to|towards?|from) {re.escape(name)}|" for name in names)
    return [part.strip() for part in re.findall(f"(?:{named}[^;])+", text, re.IGNORECASE) if part.strip()]


def _taking_back(picture: Picture, ship: Ship, typed: Sequence[Order]) -> Iterator[Order]:
    """Clears the ship's orders. Switches and declared fire that the line keeps are left, as some cannot be undone."""
    name, orders = ship.name, ship.orders
    if orders.withdraw:
        yield Withdraw(ship=name, cancel=True)
    if orders.launches or (ship.flight and ship.flight.mission):
        yield Recall(ship=name, kind="fighters")
    if orders.goal or orders.move is not None:
        yield Move(ship=name, order=None)
    if orders.fire:
        yield Fire(ship=name, withdraw=True)
    if orders.repair_first:
        yield Repair(ship=name)
    named = {emission for order in typed if isinstance(order, SetEmissions) for emission in order.switches}
    for word, on in order_sheet.switches(ship).items():
        if on != order_sheet.is_on_by_default(word) and order_words.SWITCHES[word] not in named:
            yield SetEmissions(ship=name, switches={order_words.SWITCHES[word]: not on})
    if not picture.board.rolled:
        kept = [declared_fire.declared(picture, order) for order in typed if isinstance(order, Fire) and order.target]
        for shot in (shot for shot in picture.force.shots if shot.ship == ship.id and shot not in kept):
            yield Fire(ship=name, target=shot.target, weapon=shot.weapon, withdraw=True)


def _to_give(picture: Picture, ship: Ship, typed: Sequence[Step]) -> Iterator[Step]:
    counted = sum(order.count or 0 for order in _orders(typed) if isinstance(order, Fighters))
    switched_on = {order_words.SWITCHES[word] for word, on in order_sheet.switches(ship).items() if on}
    for step in typed:
        match step.order:
            case Fire(withdraw=True) | Withdraw(cancel=True):
                pass  # The line's old orders have been taken back, which is all that `hold fire` and `stay` ask.
            case Fighters(mission="land") if not ship.flight:
                pass  # On a carrier's line, `land` asks only that it launch nothing.
            case Fighters(count=None) as launch if not ship.flight:
                # With a count, the order is for the hangars alone, and leaves the groups in flight to their own lines.
                count = len(flights.ready_hangars(picture, ship)) - counted
                yield step._replace(order=launch.model_copy(update={"count": count}))
            case SetEmissions(switches=switches) if all(switches.values()) and switches.keys() <= switched_on:
                pass  # It is on already, and a ship that is bound by written orders would refuse the order.
            case Fire() as fire if not picture.board.rolled and declared_fire.declared(picture, fire):
                pass  # It has been declared already.
            case _:
                yield step


def _check_line(picture: Picture, ship: Ship, orders: Sequence[Order]) -> None:
    """Refuses a line whose orders cannot all hold."""
    moves = [order.order for order in orders if isinstance(order, Move)]
    if any(re.match(r"(launch|fighters)\b", fold(move or "")) for move in moves):
        raise Illegal("sheet_launch_needs_mission")
    if len(moves) > 1:
        raise Illegal("sheet_has_two_moves", first=moves[0], second=moves[1])
    switched = [emission for order in orders if isinstance(order, SetEmissions) for emission in order.switches]
    if len(switched) > len(set(switched)):
        raise Illegal("sheet_switches_twice")
    if len({order.cancel for order in orders if isinstance(order, Withdraw)}) > 1:
        raise Illegal("sheet_takes_back", order="withdraw", undo="stay")
    if sum(isinstance(order, Repair) for order in orders) > 1:
        raise Illegal("sheet_has_two_repairs")
    _check_fire(picture, ship, [order for order in orders if isinstance(order, Fire)])
    _check_missions(picture, ship, [order for order in orders if isinstance(order, Fighters)])


def _check_fire(picture: Picture, ship: Ship, orders: Sequence[Fire]) -> None:
    if len({order.withdraw for order in orders}) > 1:
        raise Illegal("sheet_takes_back", order="fire", undo="hold fire")
    if not picture.board.rolled:
        if any(not (order.weapon or order.withdraw) for order in orders):
            raise Illegal("sheet_fire_needs_a_kind")
        return
    aims: dict[tuple[str, ...], tuple[str, str | None]] = {}
    for order in orders:
        weapons = tuple(system.id for system in weapons_named(ship, order.weapon)) if order.weapon else ()
        aim = fold(order.target or ""), order.aim
        if weapons and aims.setdefault(weapons, aim) != aim:
            raise Illegal("sheet_weapon_twice", typed=order.weapon, names=weapons)


def _check_missions(picture: Picture, ship: Ship, orders: Sequence[Fighters]) -> None:
    if ship.flight:
        if len(orders) > 1:
            raise Illegal("sheet_has_two_missions")
        if any(order.count for order in orders):
            raise Illegal("sheet_group_cannot_launch")
        return
    launches = [order for order in orders if order.mission != "land"]
    lands, ready = len(launches) < len(orders), 0 if ship.jumping else len(flights.ready_hangars(picture, ship))
    flying = next((own for own in picture.force.afloat if own.flight and own.flight.carrier == ship.id), None)
    if flying and (lands or (launches and not ready)):
        raise Illegal("sheet_mission_for_a_group", group=flying.name, lands=lands)
    if lands and launches:
        raise Illegal("sheet_takes_back", order="launch", undo="land")
    if sum(order.count is None for order in launches) > 1:
        raise Illegal("sheet_launches_all_twice")
    if sum(order.count or 1 for order in launches) > ready:
        raise Illegal("sheet_launches_too_many", ready=ready)
