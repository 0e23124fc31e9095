"""The games that ftGameViewer saves, read for the ships as they were first placed."""

from typing import Any

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.formats.fleets.builder import add_designs, text_of
from bot.formats.ships import ShipList
from bot.formats.uploads import parse_json
from bot.model.settings import Settings

Table = dict[str, Any]


def read_save(data: bytes, ships: ShipList) -> tuple[Settings, list[str]]:
    """Adds the ships, and returns the settings and the notes."""
    save = parse_json(data)
    if not isinstance(save, dict) or not isinstance(save.get("commands"), list):
        raise Refusal(
            "This JSON is not a game saved by ftGameViewer. A scenario is that, or a TOML file. "
            "The ship builder's files go to `/fleet import`."
        )
    first = save.get("initialState")
    objects = _tables(first.get("objects") if isinstance(first, dict) else None)
    commands = _tables(save["commands"])
    placed = [one for one in objects if one.get("objType") == "ship"]
    placed += [one for one in commands if one.get("name") == "placeShip"]
    if not placed:
        raise Refusal("No ship has been placed in that game. Place them in ftGameViewer, and save it again.")
    if len(placed) > limits.OBJECTS_AT_START:
        raise Refusal(f"The file has too many ships: the limit is {limits.OBJECTS_AT_START} objects in all.")
    # Designs often share a name, but each counter has an id of its own.
    names = {(fold(text_of(one, "owner")), fold(text_of(one.get("object"), "name"))) for one in placed}
    by_id = len(names) < len(placed)
    designs = []
    for number, one in enumerate(placed, 1):
        design, position = one.get("object"), one.get("position")
        if not isinstance(position, dict) or None in (position.get("x"), position.get("y")):
            ships.faults.add(f"Ship {number}", "has no `position` on the table.")
        if isinstance(design, dict) and text_of(one, "id") and (by_id or not text_of(design, "name")):
            design = design | {"name": one["id"]}
        designs.append((design, _start(one)))
    notes = add_designs(designs, ships)
    if len(placed) < len(objects) + len(commands):
        notes.append("Only the ships and their starting places were read: no other object, move or fire.")
    vector = [_is_vector(one) for one in placed]
    if any(vector) and not all(vector):
        notes.append("Some of the ships use vector movement, so all do here.")
    return Settings(movement="vector") if any(vector) else Settings(), notes


def _tables(items: object) -> list[Table]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _is_vector(placed: Table) -> bool:
    return bool(placed.get("movementMode", "vector" if "course" in placed else "") == "vector")


def _start(placed: Table) -> Table:
    """A save's +y is down the table, and its courses are in degrees, anticlockwise from +x."""
    position = placed["position"] if isinstance(placed.get("position"), dict) else {}
    x, y, facing, degrees = position.get("x"), position.get("y"), placed.get("facing"), placed.get("course")
    fields = {"side": placed.get("owner"), "x": x, "velocity": placed.get("speed")}
    # Under cinematic movement the facing is the course. One that is no clock point keeps its name, for the fault.
    fields["course" if facing in range(1, 13) else "facing"] = facing
    fields["y"] = 0 - y if isinstance(y, int | float) else y
    if _is_vector(placed) and degrees is not None:
        is_angle = isinstance(degrees, int | float) and abs(degrees) <= 360
        fields |= {"facing": facing, "course": (3 - degrees / 30) % 12 or 12 if is_angle else degrees}
    return {key: value for key, value in fields.items() if value is not None}
