"""A side's own fleet: new ships, copies and deployment."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any

from pydantic import BaseModel

from bot import limits
from bot.errors import Faults, Refusal
from bot.formats.entries import ShipEntry
from bot.picture.holdings import Holdings, split_names
from bot.picture.naming import free_id, free_names
from bot.picture.picture import Picture
from bot.rules.space import Point, Zone, heading
from bot.rules.unit import Ship
from bot.text import bold, fold, name_list, number, point, quote
from bot.validation import Coordinate, Course, Velocity

SPACING = 2  # MU between ships in a formation
LONGEST_ID = 250  # leaves room for what copies and launches add, so that an export loads again
NOTHING_IMPORTED = "Nothing was imported."


@dataclass(slots=True)
class Reserve:
    """A side's ships that are in no unfinished battle, its losses included."""

    ships: list[Ship] = field(default_factory=list)
    used_ids: list[str] = field(default_factory=list)


class Deployment(BaseModel):
    x: Coordinate
    y: Coordinate
    course: Course | None = None  # a ship keeps its own
    velocity: Velocity | None = None


def full_id(side: str, text: str) -> str:
    """Ids start with the side, as a clash with another side's would give that ship away."""
    whole = text if text.startswith(f"{side}/") else f"{side}/{text}"
    return whole[:LONGEST_ID]


def hull_fault(ship: Ship) -> str | None:
    if ship.rows_lost > ship.hull_rows:
        return f"`rows_lost` is {ship.rows_lost}, but the hull has {ship.hull_rows} rows."
    return None


def commission(holdings: Holdings, reserve: Reserve, entries: Sequence[ShipEntry], outcome: str) -> list[Ship]:
    """Adds new ships to the reserve: all of them, or none. `outcome` heads the list of faults."""
    holdings.require_room(len(entries))
    names, used = {fold(ship.name) for ship in holdings.ships}, set(reserve.used_ids)
    ships, faults = [], []
    for entry in entries:
        sensors = "basic" if entry.fields.get("kind", "ship") == "ship" else "none"
        ship = Ship(**{"sensors": sensors, **entry.fields, "side": holdings.side})
        if fold(ship.name) in names:
            faults.append(f"{entry.where}: {bold(holdings.side)} already has a ship of that name. Rename one.")
        if fault := hull_fault(ship):
            faults.append(f"{entry.where}: {fault}")
        # A plus sign is kept for the ids of what ships launch.
        stem = full_id(holdings.side, ship.id or ship.name.replace("+", " "))
        ship.id = free_id(stem, used)
        names.add(fold(ship.name))
        used.add(ship.id)
        ships.append(ship)
    if faults:
        raise Faults(outcome, faults)
    reserve.ships += ships
    reserve.used_ids += [ship.id for ship in ships]
    return ships


def require_own_rows(side: str, entries: Sequence[ShipEntry]) -> None:
    strays = [entry for entry in entries if fold(entry.fields.get("side", side)) != fold(side)]
    if strays:
        fix = f"Take it out, or write {bold(side)} as its side."
        raise Faults(NOTHING_IMPORTED, [f"{entry.where} belongs to another side. {fix}" for entry in strays])


def copies(holdings: Holdings, name: str, wanted: int) -> list[ShipEntry]:
    """Undamaged ships of one design, numbered after it."""
    if not 1 <= wanted <= limits.OBJECTS_PER_SIDE:
        raise Refusal(f"`count` must be from 1 to {limits.OBJECTS_PER_SIDE}.")
    original, _ = holdings.locate(name)
    worn = {"id", "rows_lost", "thrust_left", "disabled", "destroyed"}
    design: dict[str, Any] = original.out_of_battle().model_dump(by_alias=False, exclude=worn)
    taken = {fold(ship.name) for ship in holdings.ships}
    names = islice(free_names(original.name[: limits.NAME - 4], taken), wanted)
    return [ShipEntry(bold(name), {**design, "name": name}) for name in names]


def plan_deployment(
    holdings: Holdings, picture: Picture, names: str | None, where: Deployment
) -> list[tuple[Ship, Point]]:
    """Which ships go where. Before the start, a side may deploy again the ships that it has deployed."""
    picture.board.require_open()
    if picture.board.status != "setup" and picture.player is not None:
        raise Refusal("The battle has started, so only the referee can bring in reinforcements.")
    if names is None:
        ships = [ship for ship in holdings.load_reserve() if not ship.destroyed and picture.commands(ship)]
    else:
        ships = [_deployable(holdings, picture, name) for name in split_names(names, holdings.ships)]
    if not ships:
        raise Refusal(
            "Your reserve has no ships to deploy. Add some with `/fleet import`, or name those that you "
            "want to move in `ships`."
        )
    for ship in ships:
        picture.board.require_course(where.course or ship.course)
    moving = {ship.id for ship in ships}
    taken = {(ship.x, ship.y) for ship in picture.force.afloat if ship.id not in moving}
    spots = (spot for spot in _formation(where, where.course or ships[0].course) if spot not in taken)
    zones = [zone for zone in picture.board.zones if zone.side == picture.side]
    if not zones or picture.player is None:
        return list(zip(ships, spots, strict=False))
    if not _inside(zones, (where.x, where.y)):
        areas = name_list(f"{zone.name}, within {number(zone.radius)} MU of {point(zone.x, zone.y)}" for zone in zones)
        raise Refusal(f"{point(where.x, where.y)} is outside your deployment zone: {areas}.")
    inside = [spot for spot in islice(spots, 8 * len(ships)) if _inside(zones, spot)] or [(where.x, where.y)]
    # A zone too small for the formation has its ships share spots.
    return [(ship, inside[index % len(inside)]) for index, ship in enumerate(ships)]


def _deployable(holdings: Holdings, picture: Picture, name: str) -> Ship:
    ship, now_in = holdings.locate(name)
    if now_in and (now_in.board is not picture.board or picture.board.status != "setup"):
        raise Refusal(f"{quote(ship.name)} is in {bold(now_in.board.name)} already, and cannot be deployed again.")
    if now_in and not ship.deployed and picture.player is not None:
        raise Refusal(f"The referee has placed {bold(ship.name)}, so only the referee can move it.")
    return picture.require_command(ship)


def _inside(zones: Sequence[Zone], spot: Point) -> bool:
    return any(round(math.dist(spot, (zone.x, zone.y)), 2) <= zone.radius for zone in zones)


def _formation(where: Deployment, course: float) -> Iterator[Point]:
    """The point itself, then square rings around it, abreast before ahead."""
    ahead_x, ahead_y = heading(course)
    for ring in count():
        span = range(-ring, ring + 1)
        cells = [(across, ahead) for across in span for ahead in span if ring in (abs(across), abs(ahead))]
        for across, ahead in sorted(cells, key=lambda cell: (math.hypot(*cell), abs(cell[1]), cell)):
            dx, dy = across * ahead_y + ahead * ahead_x, ahead * ahead_y - across * ahead_x
            yield where.x + round(SPACING * dx), where.y + round(SPACING * dy)
