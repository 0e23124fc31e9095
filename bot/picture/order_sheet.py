"""The order sheet: a line for each ship with its present orders, and the steps that an edited sheet asks for."""

import re
import zlib
from collections.abc import Iterator, Mapping

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.model.orders import Fighters, Fire, Move, Order, OrderSheet, Recall, Repair, SetEmissions, Withdraw
from bot.model.ship import Ship
from bot.model.ship_parts import Aim, Mission
from bot.model.values import Point
from bot.picture import goals, order_words
from bot.picture.gunnery import LineOfFire, guns
from bot.picture.picture import Picture
from bot.picture.several import Step

# Withdrawing and launching rule out thrust, and a bolt must know where friends will be.
_SEQUENCE: list[type[Order]] = [Withdraw, Fighters, SetEmissions, Repair, Move, Fire]


def lines(picture: Picture) -> list[str]:
    return [line_of(picture, ship) for ship in picture.force.afloat if picture.commands(ship)]


def mark(picture: Picture) -> str:
    return f"{zlib.crc32(chr(10).join(lines(picture)).encode()):x}"


def line_of(picture: Picture, ship: Ship) -> str:
    return f"{ship.name}: {'; '.join(standing(picture, ship))}"


def standing(picture: Picture, ship: Ship) -> dict[str, Order]:
    """Its orders in words, each with the order that withdraws it."""
    name, orders = ship.name, ship.orders
    parts: dict[str, Order] = {} if orders.move is None else {orders.move or "hold": Move(ship=name, order=None)}
    for aim in dict.fromkeys(orders.fire.values()):
        parts[_fire(picture, ship, aim)] = Fire(ship=name, target=aim.label, withdraw=True)
    for shot in (shot for shot in picture.force.shots if shot.ship == ship.id and not picture.board.rolled):
        held = Fire(ship=name, target=shot.target, weapon=shot.weapon, withdraw=True)
        parts[f"fire {shot.target} with {shot.weapon}"] = held
    missions = list(orders.launches.values())
    for mission in missions:
        parts[f"launch {missions.count(mission)} {_mission(picture, mission)}"] = Recall(ship=name, kind="fighters")
    if ship.flight and ship.flight.mission:
        parts[_mission(picture, ship.flight.mission)] = Recall(ship=name)
    for word, on in switches(ship).items():
        if on != (word == "screens"):  # screens are up unless the sheet says otherwise
            parts[word if on else f"{word} off"] = SetEmissions(
                ship=name, switches={order_words.SWITCHES[word]: not on}
            )
    if orders.repair_first:
        parts[f"repair {orders.repair_first}"] = Repair(ship=name)
    if orders.withdraw:
        parts["withdraw"] = Withdraw(ship=name, cancel=True)
    return parts


def switches(ship: Ship) -> dict[str, bool]:
    """How each one that it has will stand next turn."""
    now, written = ship.emissions, ship.orders.written
    present = {
        "active": (ship.can_look, written.sensors == "active" if written else now.active),
        "ecm": (ship.working("ecm"), now.ecm_on),
        "screens": (ship.working("screens"), now.screens_on),
        "cloak": (ship.working("cloak"), now.cloak_on),
        "shroud": (ship.working("shroud"), False),
    }
    return {
        word: ship.orders.emissions.get(order_words.SWITCHES[word], on) for word, (has, on) in present.items() if has
    }


def point_text(point: Point) -> str:
    return f"{round(point[0], 1):.10g},{round(point[1], 1):.10g}"


def _fire(picture: Picture, ship: Ship, aim: Aim) -> str:
    """The weapons are listed unless they are just those that `fire` would choose."""
    ordered, contact = ship.orders.fire, picture.force.contacts.get(aim.label)
    given = [system for system in guns(ship) if ordered.get(system.id) == aim]
    free = (one for one in guns(ship) if one.type.is_reusable and ordered.get(one.id, aim) == aim)
    if (
        contact
        and not aim.point
        and given == [firing.system for firing in LineOfFire(picture, ship, contact).firings(free)]
    ):
        return f"fire {aim.label}"
    where = f" at {point_text(aim.point)}" if aim.point else ""
    return f"fire {aim.label} with {', '.join(system.id for system in given)}{where}"


def _mission(picture: Picture, mission: Mission) -> str:
    ward = picture.force.by_id().get(mission.target) if mission.kind == "escort" else None
    target = point_text(mission.point) if mission.point else mission.target if mission.kind == "attack" else ""
    return f"{mission.kind} {ward.name if ward else target}".strip()


def steps(picture: Picture, sheet: OrderSheet) -> list[Step]:
    """Only what differs from the present orders. A ship with no line keeps its own."""
    picture.board.require_running()
    if sheet.mark != mark(picture):
        raise Illegal("sheet_out_of_date")
    ships, seen = {fold(ship.name): ship for ship in picture.force.ships}, set[str]()
    found: list[Step] = []
    for number, line in enumerate(sheet.text.splitlines(), 1):
        name = ""
        try:
            if line.strip():
                ship, parts = _split(picture, ships, line)
                name = ship.name
                if ship.id in seen:
                    raise Illegal("sheet_repeats_ship")
                seen.add(ship.id)
                if fold(line) != fold(line_of(picture, picture.require_command(ship))):
                    found += [Step(name, order, number) for order in _changes(picture, ship, parts)]
        except Illegal as why:
            found.append(Step(name, why, number))
    return list(_steered(picture, found))


def _split(picture: Picture, ships: Mapping[str, Ship], line: str) -> tuple[Ship, list[str]]:
    """A name may hold a colon, and so may a move."""
    colons = [colon.start() for colon in re.finditer(":", line[:200])]
    at = next((at for at in [*reversed(colons), len(line)] if fold(line[:at]) in ships), None)
    if at is None and not colons:
        raise Illegal("sheet_line_unreadable", typed=line)
    if at is None and (picture.means_all(name := line[: colons[0]]) or picture.squadron(name)):
        raise Illegal("sheet_line_for_several", typed=name)
    ship = picture.ship(line[: colons[0]]) if at is None else ships[fold(line[:at])]
    return ship, _parts(picture, line[at:].removeprefix(":"))


def _parts(picture: Picture, text: str) -> list[str]:
    """The name of a ship to escort, or of a goal, may hold a semicolon."""
    known = [ship.name for ship in picture.force.ships] + [zone.name for zone in picture.board.zones]
    names = sorted((name for name in known if ";" in name), reverse=True)  # each before those that it starts with
    named = "".join(rf"\b(?:escort|go|to|towards?|from) {re.escape(name)}|" for name in names)
    return [part.strip() for part in re.findall(f"(?:{named}[^;])+", text, re.IGNORECASE) if part.strip()]


def _changes(picture: Picture, ship: Ship, parts: list[str]) -> list[Order]:
    before = {fold(words): undo for words, undo in standing(picture, ship).items()}
    typed = {fold(part): order_words.read(part, ship.name) for part in parts}
    _check_line(picture, [order for orders in typed.values() for order in orders])
    undone = [undo for words, undo in before.items() if words not in typed]
    given = [
        order for words, orders in typed.items() if words not in before or before[words] in undone for order in orders
    ]
    given.sort(key=lambda order: _SEQUENCE.index(type(order)))
    given = [order for order in given if not _only_takes_back(picture, ship, order)]
    return [*(undo for at, undo in enumerate(undone) if undo not in undone[:at]), *given]


def _only_takes_back(picture: Picture, ship: Ship, order: Order) -> bool:
    """Deleting an order has taken it back already, so `hold fire`, `stay` or `land` in its place has no more to do."""
    match order:
        case Fire(withdraw=True) | Withdraw(cancel=True):
            return True
        case Fighters(mission="land") if ship.orders.launches:
            return not any(own.flight and own.flight.carrier == ship.id for own in picture.force.afloat)
    return False


def _check_line(picture: Picture, orders: list[Order]) -> None:
    moves = [order.order for order in orders if isinstance(order, Move)]
    if len(moves) > 1:
        raise Illegal("sheet_has_two_moves", first=moves[0], second=moves[1])
    switched = [emission for order in orders if isinstance(order, SetEmissions) for emission in order.switches]
    if len(switched) > len(set(switched)):
        raise Illegal("sheet_switches_twice")
    if len({order.withdraw for order in orders if isinstance(order, Fire)}) > 1:
        raise Illegal("sheet_takes_back", order="fire", undo="hold fire")
    if len({order.cancel for order in orders if isinstance(order, Withdraw)}) > 1:
        raise Illegal("sheet_takes_back", order="withdraw", undo="stay")
    if not picture.board.rolled and any(isinstance(o, Fire) and not (o.weapon or o.withdraw) for o in orders):
        raise Illegal("sheet_fire_needs_a_kind")


def _steered(picture: Picture, found: list[Step]) -> Iterator[Step]:
    """Ships that have the same goal are ordered together."""
    together: dict[str, list[Step]] = {}
    for step in found:
        if isinstance(step.order, Move) and step.order.order and goals.is_goal(step.order.order):
            together.setdefault(fold(step.order.order), []).append(step)
    plotted: dict[int, Order | Illegal] = {}
    for goal, sharing in together.items():
        ships = [picture.ship(step.ship) for step in sharing]
        try:
            orders = goals.orders_for(picture, ships, goal)
            plotted |= {id(s): Move(ship=s.ship, order=orders[ship.id]) for s, ship in zip(sharing, ships, strict=True)}
        except Illegal as why:
            plotted |= dict.fromkeys(map(id, sharing), why)
    return (step._replace(order=plotted.get(id(step), step.order)) for step in found)
