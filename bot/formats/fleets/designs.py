"""One of the ship builder's designs, as a ship's fields."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from bot.basics.text import esc, nearest, quote
from bot.formats.fields import as_text
from bot.formats.fleets.system_names import is_on, system_name
from bot.model.ship import MOST_SCREENS
from bot.model.weapons import ARCS, CRAFT

Table = dict[str, Any]

_HULL_FIELDS = {"points": "hull", "rows": "hull_rows", "stealth": "stealth", "streamlining": "streamlining"}
_SYSTEM_LISTS = ("systems", "weapons", "ordnance", "extras", "fighters", "gunboatSquadrons")
_UNNAMED_ENTRIES = ("fighters", "gunboatSquadrons")  # The entries of these lists are called after the list.
# A design lists all that it carries, so what is absent is known to be absent.
_BARE_HULL = {"thrust": 0, "advanced_drive": False, "sensors": "basic", "screens": 0, "ecm": "none", "cloak": False}
_SAME_NAMES = (
    "beam graser kgun pulser gatling meson submunition mkp pds adfc shroud magazine emp phaser transporter needle "
    "fusion gravitic"
)
_WEAPONS = {
    **{name: name for name in _SAME_NAMES.split()},
    "particle": "twin-particle",
    "torpedoPulse": "torpedo",
    "scatterGun": "scattergun",
    "pbl": "plasma-bolt",
    "salvo": "salvo-rack",
    "salvoLauncher": "salvo-launcher",
    "missile": "heavy-missile",
    "amt": "antimatter-missile",
    "rocketPod": "rocket-pod",
    "plasmaCannon": "plasma-cannon",
    "boardingTorpedoLauncher": "boarding-torpedo",
    "spinalNova": "nova",
    "spinalWave": "wave-gun",
    "spinalBeam": "spinal-beam",
    "spinalPlasma": "spinal-plasma",
    "spinalSingularity": "spinal-singularity",
}
_FIRE_AHEAD = ("salvo", "missile", "amt", "rocketPod")  # Older designs give these no arcs.
_IN_FIELDS = ("drive", "ftl", "fireControl", "screen", "sensors", "ecm", "cloakDevice", "cloakField")
_NOTHING_TO_ROLL = ("bay", "decoy")


@dataclass(slots=True)
class BuiltShip:
    fields: Table = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    unplayed: list[str] = field(default_factory=list)  # what it carries that no rule reads
    simplified: list[str] = field(default_factory=list)  # what is played as the ordinary kind
    has_weasel: bool = False
    has_empty_hangar: bool = False
    has_several_magazines: bool = False


def read_design(design: Table) -> BuiltShip:
    ship = BuiltShip({**_BARE_HULL, **{key: design.get(key) for key in ("mass", "class", "points", "civilian")}})
    systems = _systems_of(design, ship.faults)
    if isinstance(hull := design.get("hull", {}), dict):
        ship.fields |= {name: hull.get(key) for key, name in _HULL_FIELDS.items()}
    else:
        ship.faults.append("`hull` must hold `points`, `rows`, `stealth` and `streamlining`.")
    _read_fittings(systems, ship)
    _read_armour(design.get("armour") or [], ship)
    weapons, others = list[str](), list[str]()
    magazines = {str(one.get("id")): one for one in _named(systems, "magazine")}
    housings = (one for one in _named(systems, "turret") if isinstance(one.get("weapons"), list))
    turrets = {str(id_): turret for turret in housings for id_ in turret["weapons"]}
    for system in systems:
        name = system["name"]
        if entry := _weapon_entry(system, magazines, turrets, ship.faults):
            weapons.append(entry)
        elif name not in (*_IN_FIELDS, "hangar", "fighters", "turret"):
            (others if name in _NOTHING_TO_ROLL else ship.unplayed).append(system_name(system))
        if _is_special(system):
            ship.simplified.append(system_name(system))
    ship.unplayed += ["flawed design"] * is_on(design, "flawed")
    ship.unplayed += ["beta orientation"] * (design.get("orientation") == "beta")
    ship.has_weasel = bool(_named(systems, "decoy"))
    ship.has_several_magazines = len(_named(systems, "magazine")) > 1
    counts = Counter([*ship.simplified, *ship.unplayed, *others])
    ship.fields["systems"] = [name if count == 1 else f"{count}× {name}" for name, count in counts.items()]
    ship.fields["weapons"] = weapons + _read_hangars(systems, ship)
    ship.fields = {key: value for key, value in ship.fields.items() if value is not None}
    return ship


def _named(systems: list[Table], name: str) -> list[Table]:
    return [system for system in systems if system["name"] == name]


def _systems_of(design: Table, faults: list[str]) -> list[Table]:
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


def _read_fittings(systems: list[Table], ship: BuiltShip) -> None:
    fields, fire_controls = ship.fields, len(_named(systems, "fireControl"))
    fields |= {"fire_controls": fire_controls, "complexity": 4 + 2 * fire_controls, "ftl": bool(_named(systems, "ftl"))}
    for system in systems:
        match system["name"]:
            case "drive" if system.get("thrust") is None:
                ship.faults.append("its drive has no `thrust`.")
            case "drive":
                fields |= {"thrust": system["thrust"], "advanced_drive": system.get("advanced") or False}
            case "screen" if (level := system.get("level") or 1) in (1, 2, "1", "2"):
                fields["screens"] += int(level)
            case "screen":
                ship.faults.append("a screen's `level` must be 1 or 2.")
            case "sensors" if fields["sensors"] != "superior":
                fields["sensors"] = "superior" if is_on(system, "advanced") else "enhanced"
            case "ecm" if fields["ecm"] != "area":
                fields["ecm"] = "area" if is_on(system, "area") else "individual"
            case "cloakDevice" | "cloakField":
                fields["cloak"] = True
    if not fields.get("hull"):  # Only a ship with a sheet keeps spares.
        fields["screens"] = min(MOST_SCREENS, fields["screens"])


def _read_armour(layers: object, ship: BuiltShip) -> None:
    """The builder lists the innermost layer first, as a sheet does."""
    if not isinstance(layers, list) or not all(map(_is_layer, layers)):
        ship.faults.append("`armour` must be a list of layers, each `[ordinary, regenerative]`.")
        return
    ship.fields["armour"] = [sum(layer) for layer in layers if any(layer)]
    ship.simplified += ["regenerative armour"] * any(layer[1] for layer in layers)


def _is_layer(layer: object) -> bool:
    return isinstance(layer, list) and len(layer) == 2 and all(type(boxes) is int and boxes >= 0 for boxes in layer)


def _is_special(system: Table) -> bool:
    """Whether it is a better kind of something that has a place on the sheet."""
    if system["name"] in ("fighters", "turret"):
        return system_name(system) != "fighter group"
    has_kinds = system["name"] in ("screen", "fireControl", "adfc", "ftl", "hangar")
    return has_kinds and any(is_on(system, key) for key in ("advanced", "area", "isRack"))


def _read_hangars(systems: list[Table], ship: BuiltShip) -> list[str]:
    """Their entries of `weapons`. The craft that they lack are spent."""
    groups = [group.get("number", CRAFT) for group in _named(systems, "fighters")]
    if not all(type(craft) is int and craft >= 0 for craft in groups):
        ship.faults.append("a fighter group's `number` must be a whole number.")
        return []
    groups += [0] * (len(_named(systems, "hangar")) - len(groups))
    ids = [f"fighters #{n + 1}" for n in range(len(groups))] if len(groups) > 1 else ["fighters"] * len(groups)
    spent = [f"{id_}: {CRAFT - craft}" for id_, craft in zip(ids, groups, strict=True) if craft < CRAFT]
    ship.fields["spent"], ship.has_empty_hangar = spent or None, 0 in groups
    return ["fighters"] * len(groups)


def _weapon_entry(
    system: Table, magazines: dict[str, Table], turrets: dict[str, Table], faults: list[str]
) -> str | None:
    if (name := _WEAPONS.get(system["name"])) is None:
        return None
    # A launcher fires what its magazine holds.
    modifier = (magazines.get(str(system.get("magazine")), {}) if name == "salvo-launcher" else system).get("modifier")
    if name == "magazine":
        return None if modifier == "twostage" else f"magazine-{as_text(system.get('capacity', 2))}"
    if modifier == "twostage":
        name, modifier = f"two-stage-{name}", None
    elif name == "graser" and (is_on(system, "heavy") or is_on(system, "highIntensity")):
        name = "heavy-graser" if is_on(system, "heavy") else "high-intensity-graser"
    parts = (name, system.get("class"), modifier, system.get("range"))
    full_name = "-".join(str(as_text(part)) for part in parts if part not in (None, "undefined", "standard"))
    return f"{full_name} {_arcs(turrets.get(str(system.get('id')), system), faults)}"


def _arcs(system: Table, faults: list[str]) -> str:
    """They run clockwise from `leftArc`."""
    usual = ("FP", 3) if system["name"] in _FIRE_AHEAD else ("F", 1 if system["name"].startswith("spinal") else 6)
    left = system.get("leftArc", system.get("arc"))
    left, width = usual if left is None else (left, system.get("numArcs", 3 if usual[1] == 3 else 1))
    if left not in ARCS:
        faults.append(f"the {esc(system_name(system))} has the arc {quote(left)}.{nearest(str(left), ARCS)}")
    elif (width := str(as_text(width))) not in list("123456"):
        faults.append(f"the {esc(system_name(system))} must have a `numArcs` from 1 to 6; it is {quote(width)}.")
    else:
        return "/".join((ARCS * 2)[ARCS.index(left) :][: int(width)])
    return ""
