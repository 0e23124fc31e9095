"""Random fleets for the computer to fight with, and the meeting at which it is measured."""

import random

import tomli_w

from bot.formats.scenarios import read_scenario

FRONT, PORT, STARBOARD = "FP/F/FS", "AP/FP/F", "F/FS/AS"
# Each style's weapons, with the mass that one takes.
STYLES = {
    "beams": {f"beam-3 {FRONT}": 6, f"beam-2 {FRONT}": 2, f"beam-2 {PORT}": 2, f"beam-2 {STARBOARD}": 2, "beam-1": 1},
    "turrets": {"beam-2": 3, "beam-1": 1, "beam-3 F": 4, "pulser-medium": 4},
    "broadsides": {"beam-3 FP/AP": 5, "beam-3 FS/AS": 5, f"beam-2 {PORT}": 2, f"beam-2 {STARBOARD}": 2},
    "torpedoes": {"torpedo F": 4, f"torpedo {FRONT}": 6, f"beam-2 {FRONT}": 2, "beam-1": 1, "submunition F": 1},
    "guns": {"kgun-3 F": 5, "kgun-2 F/FS": 4, "kgun-1": 2, "mkp F": 1, "scattergun": 1},
    "missiles": {f"salvo-rack {FRONT}": 4, f"heavy-missile {FRONT}": 2, f"beam-2 {FRONT}": 2, "beam-1": 1},
    "plasma": {f"plasma-bolt-2 {FRONT}": 8, f"pulser-short {FRONT}": 3, "pulser-long": 4, f"graser-1 {FRONT}": 3},
}
# So that each order has a ship that can take it.
FLAGSHIP = {"mass": 200, "thrust": 4, "hull": 200, "fire_controls": 3, "sensors": "superior", "complexity": 10}
FLAGSHIP |= {"weapons": ["2x beam-3", "2x fighters", "2x pds", "salvo-launcher", "magazine-3"], "x": 0}


def design(chance, style):
    mass = chance.choice([16, 24, 32, 44, 60, 80, 110, 150])
    weapons, room = [f"{1 + mass // 45}x pds"], mass * 0.25
    if mass >= 110 and chance.random() < 0.35:
        weapons, room = [*weapons, "2x fighters"], room - 16
    if mass >= 60 and style == "missiles":
        weapons, room = [*weapons, f"salvo-launcher {FRONT}", "magazine-3"], room - 9
    while room > 0:
        weapon, takes = chance.choice(list(STYLES[style].items()))
        weapons, room = [*weapons, weapon], room - takes
    controls = 1 + (mass > 40) + (mass > 100)
    return {
        "mass": mass,
        "thrust": chance.choice([4, 6, 6] if mass < 50 else [2, 3, 4, 4, 4, 6]),
        "advanced_drive": style == "guns",
        "hull": round(mass * chance.uniform(0.2, 0.36)),
        "armour": [chance.choice([0, mass // 12])],
        "screens": chance.choice([0, 0, 1, 2]) if mass >= 60 else 0,
        "sensors": chance.choice(["basic", "basic", "enhanced", "superior"]),
        "fire_controls": controls,
        "complexity": 4 + 2 * controls,
        "weapons": weapons,
    }


def fleet(seed, size=None):
    chance = random.Random(seed)
    style = chance.choice(list(STYLES))
    return [design(chance, style) for _ in range(size or chance.randint(3, 6))]


def clouds(seed, each):
    """Red and Blue, each a flagship and a cloud of random designs, within range and closing."""
    chance, width = random.Random(seed), 4 * each**0.5
    return [
        design(chance, chance.choice(list(STYLES)))
        | {"side": side, "name": f"{side} {number}", "course": course, "velocity": 2}
        | {"x": round(chance.uniform(-width, width), 1), "y": round(sign * chance.uniform(10, 10 + width), 1)}
        | ({} if number else FLAGSHIP | {"y": sign * 8})
        for side, course, sign in (("Red", 12, -1), ("Blue", 6, 1))
        for number in range(each)
    ]


def meeting(designs, seed, rules, blue=None, **settings):
    """Two lines abreast, 90 MU apart and closing at velocity 8. Blue has Red's ships, unless it is given its own."""
    ships = [
        {**one, "side": side, "name": f"{side} {number}", "course": course, "velocity": 8}
        | {"x": sign * (4 * number - 2 * len(own) + 2), "y": -45 * sign}
        for side, course, sign, own in (("Red", 12, 1, designs), ("Blue", 6, -1, blue or designs))
        for number, one in enumerate(own)
    ]
    return tomli_w.dumps({"rules": rules, "seed": seed, "settings": settings, "ships": ships}).encode()


def scenario(designs, seed, rules, **settings):
    return read_scenario(meeting(designs, seed, rules, **settings))
