"""A ship's sheet in words, and what its picture shows."""

from bot.basics.names import fold
from bot.basics.text import counted, name_list, tally, unesc
from bot.model.design import System, SystemKind
from bot.model.ship import Ship
from bot.model.weapons import ARCS
from bot.render.sheet.contents import Row, Sheet, State, Symbol, Tile
from bot.rules.combat.damage import crew_boxes, parties, threshold

_MOST_NAMED = 200
_MOST_TILES = 12  # in a section; with more, identical systems in the same state share a tile
_STORES = ("magazine", "hangar")
_NAMES: dict[SystemKind, str] = {
    "ftl": "FTL",
    "ecm": "ECM",
    "adfc": "ADFC",
    "screens": "screen",
    "fire_control": "fire control",
}
# A weapon's symbol shows its initial. These weapons share theirs with another, so they get two letters.
_CODES = {
    "pds": "PD",
    "plasma": "PB",
    "scattergun": "SG",
    "submunition": "SU",
    "salvo": "SM",
    "mkp": "MK",
    "gatling": "GA",
    "twin": "TP",
}


def wear(ship: Ship) -> str:
    """One short line, which names the losses that change what the ship can do. It is empty if there are none."""
    design, condition = ship.design, ship.condition
    if not design.hull:
        return ""
    lost, controls, screens = len(_lost(ship)), len(ship.working("fire_control")), len(ship.working("screens"))
    harm = {
        f"armour {sum(ship.armour_left)}/{sum(design.armour)}": any(condition.armour_lost),
        f"thrust {ship.usable_thrust}/{design.thrust}": ship.usable_thrust < design.thrust,
        f"fire controls {controls}/{design.fire_controls}": controls < design.fire_controls,
        f"screens {screens}/{design.screens}": screens < design.screens,
        "no FTL": design.ftl and not ship.works("ftl"),
        "sensors damaged": condition.systems.get("sensors") == "damaged",
        f"{counted(lost, 'system')} lost": lost,
    }
    parts = [words for words, holds in harm.items() if holds]
    return " · ".join([f"hull {ship.hull_left}/{design.hull}", *parts]) if parts or condition.hull_lost else ""


def sheet_lines(ship: Ship) -> list[str]:
    """Markdown, or nothing if the ship has no hull."""
    design = ship.design
    if not design.hull:
        return []
    layers = [f"{left}/{boxes}" for left, boxes in zip(ship.armour_left, design.armour, strict=False) if boxes]
    stores = [one for one in design.mounts if one.kind in _STORES and ship.works(one.id)]
    damaged = [f"{one.id} ({_detail(ship, one)})" for one in design.systems if _state(ship, one) == "damaged"]
    facts = {
        "Hull": f"{ship.hull_left}/{design.hull}, in rows of {'/'.join(map(str, design.rows))}",
        "Armour, outermost first" if len(layers) > 1 else "Armour": ", ".join(reversed(layers)),
        "Damage control parties": f"{parties(ship)}/{len(crew_boxes(design))}",
        "Fire controls": f"{len(ship.working('fire_control'))}/{design.fire_controls}",
        "Weapons": tally((one.text for one in design.mounts), "; ") or "none",
        "Aboard": tally((f"{one.text} with {_stock(ship, one)}" for one in stores), "; "),
        "Lost": name_list(_lost(ship), _MOST_NAMED),
        "Damaged": ", ".join(damaged),
        "Spent": name_list(
            (one.id for one in design.mounts if one.type.one_shot and _state(ship, one) == "spent"), _MOST_NAMED
        ),
    }
    return [f"{label}: {fact}" for label, fact in facts.items() if fact]


def sheet_of(ship: Ship) -> Sheet | None:
    """None if the ship has no hull."""
    design = ship.design
    if not design.hull:
        return None
    layers = [Row(boxes, boxes - left) for boxes, left in zip(design.armour, ship.armour_left, strict=False) if boxes]
    weapons = [one for one in design.mounts if one.kind in ("weapon", *_STORES)]
    sections = {
        "Weapons": [one for one in weapons if one.type.method != "referee"],
        "Rolled by the referee": [one for one in weapons if one.type.method == "referee"],
        "Systems": [one for one in design.systems if one not in weapons],
    }
    out = {fold(name): name for name in ship.condition.equipment}
    carried = out | {fold(name): name for name in design.equipment}
    return Sheet(
        name=ship.name,
        ship_class=design.ship_class,
        figures=f"mass {design.mass} · {counted(design.value, 'point')}",
        destroyed=ship.destroyed,
        armour=layers[::-1],
        hull=_hull_rows(ship),
        crew=f"★ damage control {parties(ship)}/{len(crew_boxes(design))}",
        sections={title: _tiles(ship, systems) for title, systems in sections.items() if systems},
        equipment={name: key in out for key, name in carried.items()},
        description=". ".join([f"The sheet of {ship.name}", *map(unesc, sheet_lines(ship))]),
    )


def _hull_rows(ship: Ship) -> list[Row]:
    rows, start, crew = [], 0, crew_boxes(ship.design)
    for index, boxes in enumerate(filter(None, ship.design.rows)):
        end = start + boxes
        stars = tuple(box - start - 1 for box in crew if start < box <= end)
        check = f"{threshold(index, index + 1)}+" if end != ship.design.hull else ""
        rows.append(Row(boxes, min(boxes, max(0, ship.condition.hull_lost - start)), stars, check))
        start = end
    return rows


def _tiles(ship: Ship, systems: list[System]) -> list[Tile]:
    if len(systems) <= _MOST_TILES:
        return [_numbered(_tile(ship, system), system) for system in systems]
    twins: dict[Tile, list[System]] = {}
    for system in systems:
        twins.setdefault(_tile(ship, system), []).append(system)
    return [
        _numbered(tile, same[0]) if len(same) == 1 else tile._replace(tag=f"×{len(same)}")
        for tile, same in twins.items()
    ]


def _tile(ship: Ship, system: System) -> Tile:
    state, arcs = _state(ship, system), system.arcs if system.kind == "weapon" else ()
    symbol = Symbol(system.kind, state, _code(ship, system), arcs, system.type.kind)
    return Tile(symbol, _NAMES.get(system.kind) or system.type.name or system.kind, _detail(ship, system))


def _numbered(tile: Tile, system: System) -> Tile:
    if system.kind in ("screens", "fire_control"):
        return tile._replace(name=system.id)
    return tile._replace(tag=system.id.removeprefix(system.text).strip())


def _state(ship: Ship, system: System) -> State:
    if system.kind == "drive" and ship.usable_thrust < ship.design.thrust:
        return "damaged" if ship.usable_thrust or ship.works(system.id) else "lost"
    if not ship.works(system.id):
        return "lost"
    if (system.type.one_shot or system.kind == "magazine") and not ship.left_in(system):
        return "spent"
    return "damaged" if system.id in ship.condition.systems else "sound"


def _code(ship: Ship, system: System) -> str:
    if system.kind == "weapon":
        family, *rest = system.type.name.split("-")
        return _CODES.get(family, family[0].upper()) + "".join(filter(str.isdecimal, rest))
    if system.kind in _STORES:
        return str(ship.left_in(system))
    return str(ship.usable_thrust) if system.kind == "drive" else ""


def _detail(ship: Ship, system: System) -> str:
    design, state = ship.design, _state(ship, system)
    if state in ("lost", "spent"):
        return state
    if system.kind in _STORES:
        return _stock(ship, system)
    if system.kind == "weapon":
        count = len(system.arcs)
        return "/".join(system.arcs) if count <= 3 else f"{'all' if count == len(ARCS) else count} arcs"
    hurt = state == "damaged"
    details = {
        "drive": f"thrust {ship.usable_thrust} of {design.thrust}" if hurt else f"thrust {design.thrust}",
        "sensors": "now basic" if hurt else design.sensors,
        "ecm": design.ecm,
    }
    return details.get(system.kind, "")


def _lost(ship: Ship) -> list[str]:
    return [*(one.id for one in ship.design.systems if _state(ship, one) == "lost"), *ship.condition.equipment]


def _stock(ship: Ship, system: System) -> str:
    left = ship.left_in(system)
    return counted(left, "salvo") if system.kind == "magazine" else f"{left} craft"
