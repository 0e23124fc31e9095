"""The JSON that the community's ship builder saves: one ship, a fleet, or a list of fleets."""

from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.formats.builder_words import words_for
from bot.formats.choosing import choose
from bot.formats.roster import SHIP_FORM, Roster, fold_tidied, titled, typed_name
from bot.formats.uploads import parse_json
from bot.formats.values import BadValue, is_on
from bot.text import bold, clip, name_list

MOST_FLEETS = 500
MOST_SCREENS = 2
_HULL_FIELDS = {"rows": "hull_rows", "stealth": "stealth", "streamlining": "streamlining"}
# Each list of systems, and the name of an entry that has none.
_GROUPS = {
    "systems": None,
    "weapons": None,
    "ordnance": None,
    "extras": None,
    "fighters": "fighters",
    "gunboatSquadrons": "gunboatSquadrons",
}
_REFERS_TO = {"fighters": "hangar", "salvoLauncher": "magazine", "boardingTorpedoLauncher": "magazine"}
_SETS_A_FIELD = frozenset({"drive", "screen", "sensors", "ecm", "cloakDevice", "cloakField", "decoy"})
# A design lists all that it carries, so what is absent is known to be absent.
_BARE_HULL = {
    "thrust": 0,
    "advanced_drive": False,
    "sensors": "basic",
    "screens": 0,
    "ecm": "none",
    "cloak": False,
}


def read_builder(data: bytes, wanted: str | None, roster: Roster) -> list[str]:
    """Add one fleet's ships to the roster, and return the notes."""
    fleets = _fleets_in(parse_json(data))
    names = _Numbering()
    titles = [names.unique(typed_name(fleet.get("name")) or "Unnamed fleet") for fleet in fleets]
    is_named = len(fleets) > 1 or bool(typed_name(fleets[0].get("name")))
    chosen = choose(titles, wanted if is_named else None, "fleet")
    designs = fleets[chosen]["ships"]
    if not isinstance(designs, list):
        raise Refusal("`ships` must be a list of ships. Save the fleet again from the ship builder.")
    if len(designs) > limits.OBJECTS_PER_SIDE:
        raise Refusal(f"The fleet has too many ships: the limit is {limits.OBJECTS_PER_SIDE} a side.")
    reader = _DesignReader(roster, designs)
    for position, design in enumerate(designs, 1):
        reader.add(f"Ship {position}", design)
    notes = [f"Read the fleet {bold(titles[chosen])}, one of {len(fleets)}."] if len(fleets) > 1 else []
    return notes + reader.notes()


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


class _Numbering:
    """Makes repeated names unique: "Huron", "Huron 2". A reserved name is never made up."""

    def __init__(self, reserved: frozenset[str] = frozenset()) -> None:
        self._reserved = reserved
        self._taken: set[str] = set()
        self._last_numbers: dict[str, int] = {}

    def unique(self, name: str) -> str:
        numbered = name
        key = folded = fold_tidied(name)
        while folded in self._taken or (numbered != name and folded in self._reserved):
            number = self._last_numbers[key] = self._last_numbers.get(key, 1) + 1
            numbered = f"{clip(name, limits.NAME - len(f' {number}'))} {number}"
            folded = fold_tidied(numbered)
        self._taken.add(folded)
        return numbered


class _DesignReader:
    def __init__(self, roster: Roster, designs: list[Any]) -> None:
        self._roster = roster
        names = [typed_name(design.get("name")) for design in designs if isinstance(design, dict)]
        self._numbering = _Numbering(frozenset(map(fold_tidied, names)))
        # Fleets repeat the same few systems and values, so each is worded or checked once.
        self._words: dict[object, str] = {}
        self._valid: dict[object, Any] = {}
        self._numbered: list[str] = []
        self._unnamed: list[str] = []
        self._weasels: list[str] = []

    def add(self, place: str, design: object) -> None:
        if not isinstance(design, dict):
            self._roster.findings.add(place, "is not a ship.")
            return
        faults: list[str] = []
        raw = {"name": design.get("name"), "mass": design.get("mass"), "ship_class": design.get("class")}
        if unnamed := raw["name"] in (None, ""):
            raw["name"] = raw["ship_class"] or "Ship"
        hull = design.get("hull", {})
        if isinstance(hull, dict):
            raw |= {name: hull.get(key) for key, name in _HULL_FIELDS.items()}
        else:
            faults.append("`hull` must hold `rows`, `stealth` and `streamlining`.")
        systems, special = self._list_systems(design, faults)
        raw["systems"] = systems
        fields: dict[str, Any] = dict(_BARE_HULL)
        for system in special:
            _fit(system, fields, raw, faults)
        invalid = self._check(raw, fields, faults)

        if name := fields.get("name"):
            fields["name"] = self._numbering.unique(name)
            if unnamed or fields["name"] != name:
                (self._unnamed if unnamed else self._numbered).append(fields["name"])
            if "decoy" in [system["name"] for system in special]:
                self._weasels.append(fields["name"])
        for fault in faults:
            self._roster.findings.add(titled(place, fields.get("name")), fault)
        self._roster.add(place, fields, invalid)

    def notes(self) -> list[str]:
        weasel = "The builder gives a weasel's class, not its mass. Ask the referee to set `apparent_mass` for"
        openings = (
            ("Ships of one name were numbered:", self._numbered),
            ("Ships with no name are called after their class:", self._unnamed),
            (weasel, self._weasels),
        )
        return [f"{opening} {name_list(names)}." for opening, names in openings if names]

    def _check(self, raw: dict[str, Any], fields: dict[str, Any], faults: list[str]) -> set[str]:
        invalid = set()
        for name, value in raw.items():
            if value is None:
                continue
            key = (name, value, type(value)) if type(value) in (str, int, bool) else None
            try:
                if key is None or key not in self._valid:
                    self._valid[key] = SHIP_FORM.fields[name].read(value)
                fields[name] = self._valid[key]
            except BadValue as error:
                invalid.add(name)
                faults.append(str(error))
        return invalid

    def _list_systems(self, design: dict[str, Any], faults: list[str]) -> tuple[list[str], list[Any]]:
        """All systems in words, and those that set a field."""
        counts: dict[str, int] = {}
        special = []
        known = self._words
        for group, default_name in _GROUPS.items():
            if not (systems := design.get(group)):
                continue
            if not isinstance(systems, list):
                systems = [systems]
            for system in systems:
                if type(system) is not dict or type(name := system.get("name", default_name)) is not str:
                    faults.append(f"`{group}` must be a list of systems, each with a `name`.")
                    break
                # Without its own id and those that it refers to, a system is like many others.
                system.pop("id", None)
                if name in _REFERS_TO:
                    system.pop(_REFERS_TO[name], None)
                    system["mods"] = tuple(mods) if isinstance(mods := system.get("mods"), list) else mods
                key = (name, *system, *system.values())
                try:
                    words = known.get(key) or known.setdefault(key, words_for(name, system))
                except TypeError:  # It holds a list, which cannot be part of a key.
                    words = words_for(name, system)
                counts[words] = counts.get(words, 0) + 1
                if name in _SETS_A_FIELD and group == "systems":
                    special.append(system)
        return [words if count == 1 else f"{count}× {words}" for words, count in counts.items()], special


def _fit(system: dict[str, Any], fields: dict[str, Any], raw: dict[str, Any], faults: list[str]) -> None:
    match system["name"]:
        case "drive":
            raw["thrust"] = system.get("thrust")
            raw["advanced_drive"] = system.get("advanced")
            if raw["thrust"] is None:
                faults.append("its drive has no `thrust`.")
        case "screen":
            level = system.get("level") or 1
            if level in (1, 2, "1", "2"):
                fields["screens"] = min(MOST_SCREENS, fields["screens"] + int(level))
            else:
                faults.append("a screen's `level` must be 1 or 2.")
        case "sensors" if fields["sensors"] != "superior":
            fields["sensors"] = "superior" if is_on(system.get("advanced")) else "enhanced"
        case "ecm" if fields["ecm"] != "area":
            fields["ecm"] = "area" if is_on(system.get("area")) else "individual"
        case "cloakDevice" | "cloakField":
            fields["cloak"] = True
