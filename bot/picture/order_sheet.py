"""Writes the order sheet: a line for each ship, in words that read back as exactly the orders that it has."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.model.design import System
from bot.model.ship import Ship
from bot.model.ship_parts import Aim, Mission
from bot.picture import goals, order_words
from bot.picture.flights import leader_of
from bot.picture.gunnery import LineOfFire, guns
from bot.picture.picture import Picture
from bot.picture.places import point_text


def lines(picture: Picture) -> list[str]:
    own = (ship for ship in picture.force.afloat if picture.commands(ship))
    return [line_of(picture, ship) for ship in own if picture.commands(leader_of(picture, ship))]


def mark(picture: Picture) -> str:
    """A checksum of the sheet, which shows whether the orders changed while it was open."""
    return f"{zlib.crc32(chr(10).join(lines(picture)).encode()):x}"


def line_of(picture: Picture, ship: Ship) -> str:
    return f"{ship.name}: {'; '.join(standing(picture, ship))}"


def standing(picture: Picture, ship: Ship) -> Iterator[str]:
    """Each of the ship's orders, in words."""
    orders = ship.orders
    if orders.goal:
        yield goals.words(picture, orders.goal)
    elif orders.move is not None:
        yield orders.move or "hold"
    for aim in dict.fromkeys(orders.fire[gun.id] for gun in guns(ship) if gun.id in orders.fire):
        yield _fire(picture, ship, aim)
    if not picture.board.rolled:
        declared = (shot for shot in picture.force.shots if shot.ship == ship.id)
        yield from sorted(f"fire {shot.target} with {shot.weapon}" for shot in declared)
    # Launches are written in the order of the hangars, as that is how they are dealt out when the line is read.
    for mission, alike in groupby(orders.launches[one.id] for one in ship.design.mounts if one.id in orders.launches):
        yield f"launch {len(list(alike))} {_mission(picture, mission)}"
    if ship.flight and ship.flight.mission:
        yield _mission(picture, ship.flight.mission)
    for word, on in switches(ship).items():
        if on != is_on_by_default(word):
            yield word if on else f"{word} off"
    if orders.repair_first:
        yield f"repair {orders.repair_first}"
    if orders.withdraw:
        yield "withdraw"


def is_on_by_default(switch: str) -> bool:
    """How a switch stands when a line does not mention it."""
    return switch == "screens"


def switches(ship: Ship) -> dict[str, bool]:
    """For each switch that the ship has, whether it will be on next turn."""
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


def _fire(picture: Picture, ship: Ship, aim: Aim) -> str:
    """The weapons are left out only if they are all the reusable ones that bear, whatever else the line says.

    A bolt is always named, because a plain `fire K7` holds it back or not by where the side's ships will be.
    """
    given = [gun for gun in guns(ship) if ship.orders.fire.get(gun.id) == aim]
    contact = picture.force.contacts.get(aim.label)
    if contact and not any(gun.type.is_aimed_at_a_point for gun in given):
        bearing = LineOfFire(picture, ship, contact).firings(gun for gun in guns(ship) if gun.type.is_reusable)
        if given == [firing.system for firing in bearing]:
            return f"fire {aim.label}"
    where = f" at {point_text(aim.point)}" if aim.point else ""
    return f"fire {aim.label} with {', '.join(_weapon_names(ship, given))}{where}"


def _weapon_names(ship: Ship, given: Sequence[System]) -> list[str]:
    """The name of a type stands for all the ship's weapons of that type."""
    split_types = {gun.type.name for gun in guns(ship) if gun not in given}
    return list(dict.fromkeys(gun.id if gun.type.name in split_types else gun.type.name for gun in given))


def _mission(picture: Picture, mission: Mission) -> str:
    ward = picture.force.by_id().get(mission.target) if mission.kind == "escort" else None
    target = point_text(mission.point) if mission.point else mission.target if mission.kind == "attack" else ""
    return f"{mission.kind} {ward.name if ward else target}".strip()
