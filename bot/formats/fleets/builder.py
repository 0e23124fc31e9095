"""The JSON that the community's ship builder saves: one ship, a fleet, or a list of fleets."""

from collections.abc import Sequence
from typing import Any

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.names import fold, tidy
from bot.basics.text import bold, clip, name_list
from bot.formats.fleets.designs import BuiltShip, read_design
from bot.formats.fleets.selection import choose
from bot.formats.ships import ShipList
from bot.formats.uploads import parse_json

MOST_FLEETS = 500
MOST_NAMED = 100


def read_builder(data: bytes, wanted: str | None, ships: ShipList) -> list[str]:
    """Adds one fleet's ships, and returns the notes."""
    fleets = _fleets_in(parse_json(data))
    titles = _numbered([text_of(fleet, "name") or "Unnamed fleet" for fleet in fleets])
    chosen = choose(titles, wanted if len(fleets) > 1 or text_of(fleets[0], "name") else None, "fleet")
    designs = fleets[chosen]["ships"]
    if not isinstance(designs, list):
        raise Refusal("`ships` must be a list of ships. Save the fleet again from the ship builder.")
    if len(designs) > limits.OBJECTS_PER_SIDE:
        raise Refusal(f"The fleet has too many ships: the limit is {limits.OBJECTS_PER_SIDE} a side.")
    notes = [f"Read the fleet {bold(titles[chosen])}, one of {len(fleets)}."] if len(fleets) > 1 else []
    return notes + add_designs([(design, {}) for design in designs], ships)


def add_designs(designs: Sequence[tuple[object, dict[str, object]]], ships: ShipList) -> list[str]:
    """Adds each design, with further fields of its own, and returns the notes."""
    typed_names: dict[str, list[str]] = {}  # by side, as a name need be unique only there
    for design, more in designs:
        typed = text_of(design, "name") or text_of(design, "class") or "Ship"
        typed_names.setdefault(text_of(more, "side"), []).append(typed)
    names = {side: iter(_numbered(own)) for side, own in typed_names.items()}
    repeated, unnamed, built = list[str](), list[str](), list[tuple[str, BuiltShip]]()
    for position, (design, more) in enumerate(designs, 1):
        name = next(names[text_of(more, "side")])
        if not isinstance(design, dict):
            ships.faults.add(f"Ship {position}", "is not a ship.")
            continue
        built.append((name, ship := read_design(design)))
        ships.faults.add(ships.add(f"Ship {position}", {"name": name, **ship.fields, **more}), *ship.faults)
        if name != (typed := text_of(design, "name")):
            (repeated if typed else unnamed).append(name)
    if ships.only:
        picked = ships.pick()
        repeated, unnamed = ([name for name in listed if name in picked] for listed in (repeated, unnamed))
        built = [(name, ship) for name, ship in built if name in picked]
    lists = {
        "Ships of one name were numbered:": repeated,
        "Ships with no name are called after their class:": unnamed,
        "The builder gives a weasel's class, not its mass. With `/fleet set`, give `apparent_mass` for": [
            name for name, ship in built if ship.has_weasel
        ],
        "A hangar with no fighters in the design starts empty, on": [
            name for name, ship in built if ship.has_empty_hangar
        ],
        "Any launcher draws on any magazine of its ship, on": [
            name for name, ship in built if ship.has_several_magazines
        ],
    }
    notes = [f"{opening} {name_list(listed)}." for opening, listed in lists.items() if listed]
    kept = {
        "Kept on the sheet, with no effect in play:": [name for _, ship in built for name in ship.unplayed],
        "Played as the ordinary kind:": [name for _, ship in built for name in ship.simplified],
    }
    notes += [
        f"{opening} {name_list(dict.fromkeys(listed), MOST_NAMED)}." for opening, listed in kept.items() if listed
    ]
    return [*notes, "Core systems are not played."]


def _fleets_in(document: object) -> list[dict[str, Any]]:
    items = document if isinstance(document, list) else [document]
    tables = [item for item in items if isinstance(item, dict)]
    fleets = [table for table in tables if "ships" in table]
    if not fleets and any(table.keys() & {"mass", "hull", "systems"} for table in tables):
        return [{"ships": items}]
    if not fleets or len(fleets) < len(items):
        raise Refusal(
            "This JSON is not from the ship builder. It must hold one ship (with `mass` and `hull`), "
            "a fleet (with `name` and `ships`), or a list of fleets."
        )
    if len(fleets) > MOST_FLEETS:
        raise Refusal(f"The file has too many fleets: the limit is {MOST_FLEETS}.")
    return fleets


def text_of(table: object, key: str) -> str:
    value = table.get(key) if isinstance(table, dict) else None
    return tidy(str(value)[:200]) if isinstance(value, str | int | float) else ""


def _numbered(names: Sequence[str]) -> list[str]:
    """Repeated names become "Huron", "Huron 2", skipping any number that another name in the list has."""
    taken, unique = {fold(name) for name in names}, []
    last_numbers: dict[str, int] = {}
    for name in names:
        key, numbered = fold(name), name
        while key in last_numbers and fold(numbered) in taken:
            last_numbers[key] += 1
            suffix = f" {last_numbers[key]}"
            numbered = clip(name, limits.NAME - len(suffix)) + suffix
        last_numbers.setdefault(key, 1)
        taken.add(fold(numbered))
        unique.append(numbered)
    return unique
