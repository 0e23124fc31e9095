"""A battle for the soak, from a seed alone."""

import json
import math
import random
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from bot.formats.fleets.reading import read_fleet
from bot.formats.scenarios import write_scenario
from bot.model.board import Objective, Zone
from bot.model.orders import Fighters, Fire, Move, SetEmissions, Withdraw
from bot.model.scenario import Scenario, ShipEntry
from bot.model.settings import RuleSet, Settings

BUILDER_FLEETS = Path(__file__).parents[3] / "shared" / "data" / "builder-fleets.json"
SIDES = ("Red", "Blue", "Green", "Gold", "Grey", "Teal", "Pink", "Jade")
NEW_NAMES = dict(zip(SIDES, ("Ruby", "Azure", "Moss", "Amber", "Slate", "Cyan", "Rose", "Lime"), strict=True))
CLASSES = ("Cruiser", "Frigate", "Tender")
LARGE = range(6, 13)  # ships a side
SETTINGS = {
    "pace": ("live", "sealed"),
    "advance": ("referee", "ready"),
    "movement": ("cinematic", "vector"),
    "written_orders": ("optional", "optional", "required"),
    "stealth_form": ("modifier", "mass"),
    "false_contacts": ("noise", "capped", "every", "off"),
    "tracking": ("cumulative", "flat"),
    "reroll_sixes": (False, True),
    "blips": (False, True),
    "aft_fire": (False, True),
    "combat": ("rolled",) * 7 + ("referee",),
}
_WITH_NO_REFEREE = {"pace": "sealed", "advance": "ready", "written_orders": "optional", "combat": "rolled"}
_GUNS = ("2x beam-2", "beam-3 FP/F/FS", "3x beam-1", "graser-2", "torpedo FP/F/FS", "kgun-3 F", "2x pulser-medium")
_EXTRAS = (
    *("2x pds", "3x pds; adfc", "scattergun", "submunition", "mkp", "kgun-1", "shroud", "nova F", "fighters"),
    *("2x fighters", "salvo-launcher; magazine-2", "salvo-rack-er", "heavy-missile", "plasma-bolt-2"),
)


@dataclass
class Plan:
    seed: int
    scenario: bytes
    refereed: bool
    names: dict  # by the id of each side, which is the name that it is made with
    levels: dict  # by side
    typed: list  # sides whose orders are the computer's, but come as a player's do, and end with /ready
    is_large: bool
    kinds: list  # what it is an example of
    covered: set  # of `to_cover()`

    @property
    def dice_seed(self):
        return random.Random(f"dice {self.seed}").randbytes(32).hex()


@cache
def builder_fleets():
    data = BUILDER_FLEETS.read_bytes() if BUILDER_FLEETS.exists() else b"[]"
    fleets = [read_fleet("fleets.json", data, fleet["name"]).ships for fleet in json.loads(data)]
    return [
        [ShipEntry(f"design {index} of fleet {number}", ship.fields) for index, ship in enumerate(fleet, 1)]
        for number, fleet in enumerate(fleets, 1)
    ]


def to_cover():
    """Each value of each setting, by the model's own list, under each rule set; and each design of the builder's."""
    covered = set()
    for key, field in Settings.model_json_schema()["properties"].items():
        values = field.get("anyOf", [field])[0].get("enum", [False, True] * (field.get("type") == "boolean"))
        covered |= {f"{rules} {key} {value}" for rules in get_args(RuleSet) for value in values}
    return covered | {design.where for fleet in builder_fleets() for design in fleet}


def _design(rng):
    hull, extras = rng.randint(4, 20), rng.sample(_EXTRAS, rng.randint(0, 3))
    return {
        "mass": hull * rng.randint(3, 6),
        "hull": hull,
        "hull_rows": rng.choice((3, 4, 4)),
        "armour": rng.choice(([], [], [3], [3, 2])),
        "thrust": rng.choice((0, 2, 4, 4, 6, 6)),
        "advanced_drive": rng.random() < 0.2,
        "screens": rng.choice((0, 0, 1, 2)),
        "stealth": rng.choice((0, 0, 0, 1, 2)),
        "ecm": rng.choice(("none", "none", "none", "individual", "area")),
        "cloak": rng.random() < 0.05,
        "ftl": rng.random() < 0.85,
        "fire_controls": rng.randint(1, 3),
        "weapons": [*rng.sample(_GUNS, rng.choice((0, 1, 2, 2, 3))), *(w for one in extras for w in one.split("; "))],
    }


def _fleet(rng, side, angle, size, designs):
    """It starts on a ring, and heads for the middle."""
    radius, spread = (rng.uniform(24, 48), 10) if size >= min(LARGE) else (rng.uniform(8, 24), 4)
    course = round(angle * 6 / math.pi + 6) % 12 or 12
    for number in range(1, size + 1):
        design = rng.choice(designs) if designs else ShipEntry("", _design(rng))
        fields = design.fields | {
            "side": side,
            "name": f"{side}-{number}",
            "ship_class": rng.choice(CLASSES),
            "sensors": rng.choice(("basic", "enhanced", "enhanced", "superior")),
            "complexity": rng.choice((4, 6, 8, 12)),
            "active": rng.random() < 0.4,
            "x": round(radius * math.sin(angle) + rng.uniform(-spread, spread), 1),
            "y": round(radius * math.cos(angle) + rng.uniform(-spread, spread), 1),
            "course": course,
            "velocity": rng.randint(0, 8),
        }
        yield ShipEntry(design.where, fields)


def _objective(rng, sides):
    side, enemy = rng.sample(sides, 2)
    return rng.choice(
        [
            Objective(side=side, goal="hold", zone="Gate" if side > enemy else None),
            Objective(side=side, goal="destroy", ship=f"{enemy}-1"),
            Objective(side=side, goal="reach", zone="Gate", ship=rng.choice((None, f"{side}-1"))),
        ]
    )


def plan_of(seed, *, all_computers=False, large=False):
    """A large battle has two or three sides, rolled combat and twenty turns, and no objective ends it sooner."""
    rng = random.Random(f"plan {seed}")
    sides = SIDES[: 2 if rng.random() < 0.82 else rng.choice((3, 3, 3, 3, 4, 4, 5, 6, 7, 8))]
    rules, refereed = rng.choice(("signature", "pool")), rng.random() < 0.75
    settings = {key: rng.choice(values) for key, values in SETTINGS.items()} | ({} if refereed else _WITH_NO_REFEREE)
    settings["capped_nets"] = seed % 2 == 0
    last_turn = rng.choice((3, 4, 4, 5, 5, 6, 6, 8, 12) if len(sides) < 4 else (3, 4, 5))
    if large:
        sides, last_turn, settings["combat"] = sides[:3], 20, "rolled"
    scenario = Scenario(rules=rules, settings=Settings(**settings, last_turn=last_turn))
    scenario.zones = [Zone(name="Gate", x=rng.randint(-30, 30), y=rng.randint(-30, 30), radius=5)]
    scenario.zones += [Zone(name="Belt", x=0, y=0, radius=8, penalty=2)] * (rng.random() < 0.2)
    scenario.objectives = [_objective(rng, sides) for _ in range(rng.choice((0, 0, 0, 1, 2)))]
    scenario.objectives = [one for one in scenario.objectives if one.goal == "hold" or not large]
    fleets = builder_fleets() if rng.random() < 0.3 else []
    kinds = {f"{key} {value}".lower() for key, value in settings.items()}
    for index, side in enumerate(sides):
        size = rng.choice(LARGE if large else (1, 1, 1, 2, 2, 2, 3, 4) if len(sides) < 4 else (1, 1, 1, 2))
        which = rng.randrange(len(fleets)) if fleets else None
        scenario.ships += _fleet(rng, side, 2 * math.pi * index / len(sides), size, fleets and fleets[which])
        kinds.add(f"fleet {which + 1} of the builder" if fleets else "fleet generated")
    levels = {side: rng.choice(("captain", "captain", "captain", "charge", "drill")) for side in sides}
    typed = [] if all_computers else [side for side in sides if rng.random() < 0.5]
    kinds |= {f"rules {rules}", f"sides {len(sides)}", f"refereed {refereed}".lower()}
    kinds |= {f"objective {one.goal}{' a zone' * bool(one.zone)}" for one in scenario.objectives}
    kinds |= {"fleets of the builder"} if fleets else set()
    covered = {f"{rules} {key} {value}" for key, value in settings.items()} | {one.where for one in scenario.ships}
    names = {side: NEW_NAMES[side] if seed % 3 == 2 else side for side in sides}
    kinds |= {"sides renamed"} if names[sides[0]] != sides[0] else set()
    written = re.sub(f'(?<=")({"|".join(sides)})(?=")', lambda side: names[side[0]], write_scenario(scenario).decode())
    return Plan(seed, written.encode(), refereed, names, levels, typed, large, sorted(kinds), covered)


def whims(plan, force, turn):
    """Orders that a player might add, and the computer seldom gives. The game may refuse them."""
    rng = random.Random(f"whims {plan.seed} {force.side} {turn}")
    for ship in [ship for ship in force.afloat if turn and rng.random() < 0.5]:
        name, label = ship.name, rng.choice([*force.contacts] or [None])
        weapons = [one.type.name for one in ship.design.mounts if one.type.kind]
        orders = [Fire(ship=name, target=label, weapon=weapon) for weapon in dict.fromkeys(weapons)]
        orders += [SetEmissions(ship=name, switches={rng.choice(("shroud", "screens_on")): rng.random() < 0.5})]
        orders += [Withdraw(ship=name)] * (rng.random() < 0.4)
        place = rng.choice((label or "Gate", "Gate", f"{force.side}-1", f"{ship.x + 3:.0f},{ship.y - 4:.0f}"))
        goals = (f"toward {place}", f"toward {place}", f"away from {place}", "stop", f"course {rng.randint(1, 12)}")
        orders += [Move(ship=name, order=goal) for goal in rng.sample(goals, 2)]
        if ship.flight or any(one.kind == "hangar" for one in ship.design.mounts):
            missions = {"land": None, "escort": None, "go": "Gate", "attack": label}
            orders += [Fighters(ship=name, mission=mission, target=target) for mission, target in missions.items()]
        yield rng.choice(orders)
