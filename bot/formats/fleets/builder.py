"""The JSON that the community's ship builder saves: one ship, a fleet, or a list of fleets."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.formats.fleets.selection import choose
from bot.formats.fleets.system_names import is_on, system_name
from bot.formats.ships import ShipList
from bot.formats.uploads import parse_json
from bot.names import fold, tidy
from bot.text import bold, clip, name_list

MOST_FLEETS = 500
MOST_SCREENS = 2
_HULL_FIELDS = {"rows": "hull_rows", "stealth": "stealth", "streamlining": "streamlining"}
_SYSTEM_LISTS = ("systems", "weapons", "ordnance", "extras", "fighters", "gunboatSquadrons")
_UNNAMED_ENTRIES = ("fighters", "gunboatSquadrons")  # The entries of these lists are called after the list.
# A design lists all that it carries, so what is absent is known to be absent.
_BARE_HULL = {"thrust": 0, "advanced_drive": False, "sensors": "basic", "screens": 0, "ecm": "none", "cloak": False}
_WEASEL = "The builder gives a weasel's class, not its mass. Ask the referee to set `apparent_mass` for"


def read_builder(data: bytes, wanted: str | None, ships: ShipList) -> list[str]:
    """Adds one fleet's ships, and returns the notes."""
    fleets = _fleets_in(parse_json(data))
    titles = _numbered([_text(fleet, "name") or "Unnamed fleet" for fleet in fleets])
    chosen = choose(titles, wanted if len(fleets) > 1 or _text(fleets[0], "name") else None, "fleet")
    designs = fleets[chosen]["ships"]
    if not isinstance(designs, list):
        raise Refusal("`ships` must be a list of ships. Save the fleet again from the ship builder.")
    if len(designs) > limits.OBJECTS_PER_SIDE:
        raise Refusal(f"The fleet has too many ships: the limit is {limits.OBJECTS_PER_SIDE} a side.")
    names = _numbered([_text(design, "name") or _text(design, "class") or "Ship" for design in designs])
    repeated, unnamed, weasels = list[str](), list[str](), list[str]()
    for position, (design, name) in enumerate(zip(designs, names, strict=True), 1):
        if not isinstance(design, dict):
            ships.faults.add(f"Ship {position}", "is not a ship.")
            continue
        faults: list[str] = []
        systems = _systems_of(design, faults)
        where = ships.add(f"Ship {position}", {"name": name, **_fields_of(design, systems, faults)})
        ships.faults.add(where, *faults)
        if name != (typed := _text(design, "name")):
            (repeated if typed else unnamed).append(name)
        if any(system["name"] == "decoy" for system in systems):
            weasels.append(name)
    notes = [f"Read the fleet {bold(titles[chosen])}, one of {len(fleets)}."] if len(fleets) > 1 else []
    openings = ("Ships of one name were numbered:", "Ships with no name are called after their class:", _WEASEL)
    lists = zip(openings, (repeated, unnamed, weasels), strict=True)
    return notes + [f"{opening} {name_list(listed)}." for opening, listed in lists if listed]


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


def _text(table: object, key: str) -> str:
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


def _systems_of(design: dict[str, Any], faults: list[str]) -> list[dict[str, Any]]:
    systems = []
    for key in _SYSTEM_LISTS:
        entries = design.get(key) or []
        for entry in entries if isinstance(entries, list) else [entries]:
            if isinstance(entry, dict) and key in _UNNAMED_ENTRIES:
                entry.setdefault("name", key)
            if not isinstance(entry, dict) or not isinstance(entry.get("name"), str):
                faults.append(f"`{key}` must be a list of systems, each with a `name`.")
                break
            systems.append(entry)
    return systems


def _fields_of(design: dict[str, Any], systems: list[dict[str, Any]], faults: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {**_BARE_HULL, "mass": design.get("mass"), "class": design.get("class")}
    if isinstance(hull := design.get("hull", {}), dict):
        fields |= {name: hull.get(key) for key, name in _HULL_FIELDS.items()}
    else:
        faults.append("`hull` must hold `rows`, `stealth` and `streamlining`.")
    for system in systems:
        match system["name"]:
            case "drive" if system.get("thrust") is None:
                faults.append("its drive has no `thrust`.")
            case "drive":
                fields |= {"thrust": system["thrust"], "advanced_drive": system.get("advanced") or False}
            case "screen" if (level := system.get("level") or 1) in (1, 2, "1", "2"):
                fields["screens"] = min(MOST_SCREENS, fields["screens"] + int(level))
            case "screen":
                faults.append("a screen's `level` must be 1 or 2.")
            case "sensors" if fields["sensors"] != "superior":
                fields["sensors"] = "superior" if is_on(system, "advanced") else "enhanced"
            case "ecm" if fields["ecm"] != "area":
                fields["ecm"] = "area" if is_on(system, "area") else "individual"
            case "cloakDevice" | "cloakField":
                fields["cloak"] = True
    counts = Counter(map(system_name, systems))
    fields["systems"] = [name if count == 1 else f"{count}× {name}" for name, count in counts.items()]
    return {key: value for key, value in fields.items() if value is not None}
