"""Converts the documents of format 1, from a database or an archive. No other code knows that format.

It works on plain JSON and imports no model, so that later changes to the models do not change what it does.
"""

import json
import math
import re
from typing import Any

Json = dict[str, Any]
Slots = dict[int, tuple[int, str]]  # by its bit, the place in its list and the id of a ship or net
# What a document that is damaged, or of another shape, makes the converters raise.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)

_DESIGN = (
    "mass apparent_mass thrust advanced_drive sensors crack_crew cloak stealth screens streamlining ecm hull_rows "
    "tech_level complexity pool"
)
# Format 1 took any name with these words in it for the system. A ship must not get its sensors back by an upgrade.
_SYSTEM_WORDS = {
    "sensors": r"\bsensors?\b",
    "ecm": r"\becm\b",
    "screens": r"\bscreens?\b",
    "cloak": r"\bcloak|\bblack globe\b",
    "drive": r"^(main )?drive\b|\bthrust\b.*\bdrive\b",
}
# These name the system itself. Any other name, such as "sensor jammer", is also kept as it was typed.
_SYSTEM_ITSELF = (
    r"(main |advanced |thrust-\d+ )*drive|(basic |enhanced |superior )?sensors?|(individual |area )?ecm"
    r"|(\d+× |advanced |area |level-\d+ )*screens?( \d+)?|cloak(ing (device|field))?|black globe"
)
_LOCKS = ("bogey", "soft_lock", "hard_lock", "compensated", "solution")  # the better ones later


def reserves(document: bytes) -> bytes:
    converted = {side: old | {"ships": [_ship(s) for s in old["ships"]]} for side, old in json.loads(document).items()}
    return json.dumps(converted).encode()


def battle(document: bytes) -> bytes:
    old = json.loads(document)
    board, forces = old["board"], old["forces"]
    sealed, was_closed = board["settings"]["pace"] == "sealed", board["closed"]
    # In live pace format 1 called a turn closed once every side was ready, and still took orders.
    board["closed"] = was_closed and (sealed or bool(board["deadline"] and board["deadline"]["at"] is None))
    board["settings"]["combat"] = "referee"
    board["out"] = [side for side in board["sides"] if not any(map(_fights_on, forces[side]["ships"]))]
    places = {ship["id"]: ship for force in forces.values() for ship in force["ships"]} | old["departed"]
    new = {
        "board": board,
        "seed": old["seed"],
        "forces": {side: _force(forces[side], old["ledgers"][side], was_closed or not sealed) for side in forces},
        "tracks": {side: _tracks(old["ledgers"][side], forces[side], places) for side in forces},
        "adjustments": old["adjustments"],
        "told_all_ready": was_closed,
        "departed": {id_: _ship(ship) for id_, ship in old["departed"].items()},
        "reinforcements": [_ship(ship) for ship in old["reinforcements"]],
    }
    return json.dumps(new).encode()


def _only(old: Json, keys: str) -> Json:
    return {key: old[key] for key in keys.split()}


def _fights_on(ship: Json) -> bool:
    return not ship["destroyed"] and (not ship["expendable"] or ship["kind"] == "fighters")


def _ship(old: Json, nets: Slots | None = None) -> Json:
    return _only(old, "id side name kind trail pinging launches expendable deployed last_battle") | {
        "design": _only(old, _DESIGN) | {"ship_class": old["class"], "equipment": old["systems"]},
        "condition": _only(old, "rows_lost thrust_left destroyed") | _disabled(old),
        "motion": _only(old, "x y course velocity facing"),
        "emissions": _only(old, "active ecm_on cloak_on screens_on"),
        "orders": {
            "move": old["next_move"],
            "emissions": old["next_emissions"],
            "ping": old["ping_next_turn"],
            "written": old["orders"],
        },
        "flight": {} if old["kind"] == "fighters" else None,
        "signature": {
            "spent_thrust": old["spent_thrust"],
            "fired": old["fired_last_turn"],
            "launched": old["launched_last_turn"],
        },
        "pool": {
            "points": old["points"],
            "has_spent": old["spent_points"],
            "lost_flagship": old["lost_flagship"],
            "net": next(iter(_holders(old["net_bit"], nets or {})), None),
        },
    }


def _disabled(old: Json) -> Json:
    carried = {
        "sensors": ["sensors"] * (old["sensors"] != "none"),
        "ecm": ["ecm"] * (old["ecm"] != "none"),
        "screens": [f"screen {number}" for number in range(1, min(old["screens"], 10) + 1)],
        "cloak": ["cloak"] * bool(old["cloak"]),
        "drive": ["drive"] * bool(old["thrust"]),
    }
    systems, equipment = dict[str, str](), []
    for name in old["disabled"]:
        kind = next((kind for kind, words in _SYSTEM_WORDS.items() if re.search(words, name.casefold())), "")
        systems |= dict.fromkeys(carried.get(kind, ()), "disabled")
        if not (carried.get(kind) and re.fullmatch(_SYSTEM_ITSELF, name.casefold())):
            equipment.append(name)
    return {"systems": systems, "equipment": equipment}


def _slots(*groups: list[Json]) -> Slots:
    return {one["slot"]: (order, one["id"]) for order, one in enumerate(one for group in groups for one in group)}


def _holders(mask: int, slots: Slots) -> list[str]:
    """Format 1 gave each ship and net a bit."""
    bits = (found.start() for found in re.finditer("1", f"{mask:b}"[::-1]))
    return [id_ for _, id_ in sorted(slots[bit] for bit in bits if bit in slots)]


def _locks(masks: Json, slots: Slots) -> Json:
    return {id_: lock for lock in _LOCKS for id_ in _holders(masks.get(lock, 0), slots)}


def _force(old: Json, ledger: Json, fire_is_reported: bool) -> Json:
    ships, nets, holders = _slots(old["ships"]), _slots(old["nets"]), _slots(old["ships"], old["nets"])
    hit_by, runs, located = dict[str, Json](), dict[str, Json](), set(ledger["located"])
    for pool, targets in ledger["hits"].items():
        for target in targets:
            hit_by.setdefault(target, {})[pool] = None
    for pool, lengths in ledger["runs"].items():
        for target, length in lengths.items():
            runs.setdefault(target, {})[pool] = length
    contacts = {}
    for label, contact in old["contacts"].items():
        target = ledger["tracks"][label]
        contacts[label] = contact | {
            "locks": _locks(contact["locks"], holders),
            "fixes": _holders(ledger["fixes"].get(target, 0), ships),
            "located": contact["fresh"] and target in located,
            "hit_by": list(hit_by.get(target, ())) if contact["fresh"] else [],
            "runs": runs.get(target, {}),
        }
    return old | {
        "ships": [_ship(ship, nets) for ship in old["ships"]],
        "contacts": contacts,
        "nets": [{key: value for key, value in net.items() if key != "slot"} for net in old["nets"]],
        "shots": [shot | {"reported": fire_is_reported} for shot in old["shots"]],
    }


def _tracks(old: Json, force: Json, places: Json) -> Json:
    ships, holders = _slots(force["ships"]), _slots(force["ships"], force["nets"])
    misreads: dict[str, list[str]] = {}
    for attempt, mask in old["misreads"].items():
        mode, _, target = attempt.partition(" ")
        for observer in _holders(mask, ships):
            misreads.setdefault(f"{mode} {observer}", []).append(target)
    places = places | old["sightings"]
    counts = (
        old["tracks"][label] for label, contact in force["contacts"].items() if contact["fresh"] and contact["count"]
    )
    counted = [id_ for starter in counts for id_ in (starter, *old["covers"].get(starter, ())) if id_ in places]
    return _only(old, "labels_dealt recent_labels hidden misread_in_a_scan located hits") | {
        "objects": old["tracks"],
        "false_contacts": {id_: _false_contact(ghost, force) for id_, ghost in old["ghosts"].items()},
        "detections": {id_: seen | {"locks": _locks(seen["locks"], holders)} for id_, seen in old["sightings"].items()},
        "counted": {id_: (places[id_]["x"], places[id_]["y"]) for id_ in counted},
        "misreads": misreads,
        "queued_grants": old["promised"],
        "bogey_members": old["covers"],
        "false_contacts_added": old["ghosts_raised"],
    }


def _false_contact(ghost: Json, force: Json) -> Json:
    """Format 1 found one again on a 4 or more, so it gets the mass that the nearest ship hears about as often."""
    nearest = min((math.hypot(ship["x"] - ghost["x"], ship["y"] - ghost["y"]) for ship in force["ships"]), default=0)
    return ghost | {"formation": [(0, 0, max(10, min(500, 50 * (math.ceil(nearest / 12) - 2))))]}
