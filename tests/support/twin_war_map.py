"""The star map of twin wars. Red is watched, and the other three sides have room for their secrets behind its front.

Red listens from Rigel to Mira, Deneb and Veil. Beyond Deneb are the other homes, and beyond those Thule and Nadir,
where the other sides' scouts fight. They also lurk in Veil, whose nebula hides them as a rule.
"""

import tomli_w

WATCHED, OTHERS = "Red", ("Blue", "Green", "Gold")
SIDES = (WATCHED, *OTHERS)
HOMES = dict(zip(SIDES, ("Sol", "Altair", "Izar", "Mizar"), strict=True))
FRONT, FIELDS, HIDING_PLACE = ("Rigel", "Mira", "Deneb"), ("Thule", "Nadir"), "Veil"
_PLACES = {"Sol": (0, 0), "Rigel": (1, 1), "Mira": (1, -1), "Deneb": (2, 0), "Veil": (3, 3)}
_PLACES |= {"Altair": (4, 2), "Izar": (4, 0), "Mizar": (4, -2), "Thule": (6, 3), "Nadir": (6, -1)}
# Each place that a scout is sent to is one lane from every place where it may be.
_LANES = {HOMES[side]: ["Deneb", HIDING_PLACE, *FIELDS] for side in OTHERS}
_LANES |= {"Sol": ["Rigel", "Mira"], "Rigel": ["Mira", "Deneb", HIDING_PLACE], "Mira": ["Deneb"]}
_LANES |= {HIDING_PLACE: list(FIELDS), "Thule": ["Nadir"]}


def star_map(rng):
    """An upload that needs no referee."""
    systems = {name: {"name": name, "x": x, "y": y, "lanes": _LANES.get(name, [])} for name, (x, y) in _PLACES.items()}
    for side, home in HOMES.items():
        systems[home]["home"] = side
    for name in (*FRONT, *FIELDS):
        systems[name] |= {"key": name == "Rigel" or rng.random() < 0.3, "nebula": rng.random() < 0.2}
    systems[HIDING_PLACE]["nebula"] = True
    systems["Mira"] |= {"owner": WATCHED} if rng.random() < 0.5 else {}
    return "map.toml", tomli_w.dumps({"systems": list(systems.values())}).encode()
