"""The twin of a world with no rolled combat. It differs in whatever the referee's rolls say that Red did not earn."""

from dataclasses import replace

from tests.support.twin_earnings import reaches
from tests.support.twin_worlds import ENEMY_NAMES, OWN_NAMES, NameOf, Step, far_ships, is_far, with_secrets

# The rules' tables, written out here so that a mistake in the bot's own is not repeated.
_SHOWN_BY = {
    "signature": {
        "kind": "solution",
        "course": "solution",
        "apparent_mass": "apparent_mass",
        "thrust": "thrust",
        "mass": "true_mass",
        "decoy": "true_mass",
        "advanced_drive": "design",
        "screens": "design",
        "systems": "systems",
        "sensors": "systems",
        "class": "systems",
        "name": "everything",
        "hull_rows": "everything",
    },
    "pool": {"kind": "soft_lock", "course": "hard_lock", "class": "hard_lock"},
}
_LAST_TOTAL_OF_A_RESULT = {"passive": {0, 5, 7, 11}, "active": {0, 5, 6, 7, 8, 9, 10, 12}}


def tells_red(world, row):
    """Whether a roll of Red's has any effect on its picture."""
    if row["result"] == "false_contact":
        return world.settings.get("false_contacts") in ("capped", "every")
    return row["result"] != "nothing"


def twin_of(rng, world, rolls):
    """`rolls` are Red's rows of rolls.csv, each with the number of shared steps played by then."""
    steps = [step for step in world.steps if not step.secret]
    spare = [name for name in (*ENEMY_NAMES, *OWN_NAMES) if all(s["name"] != name for s in _enemies(world))]
    rng.shuffle(spare)
    ships, vanishings = [ship for ship in world.ships if ship["side"] == "Red"], []
    for ship in _enemies(world):
        if is_far(ship) and not world.blips:
            continue
        rows = [row for row in rolls if row["target"] == ship["id"]]
        orders = [step for step in steps if NameOf(ship["id"]) in step.options.values()]
        unseen_from = _unseen_from(rng, world, ship, rolls, steps)
        if unseen_from == 0:
            continue
        ships.append(_disguised(rng, world, ship, rows, orders, spare))
        if unseen_from is not None:
            vanishings.append((unseen_from, _vanishing(rng, world, ship, rows, orders)))
    for unseen_from, vanishing in sorted(vanishings, key=lambda pair: -pair[0]):
        openings = [index for index, step in enumerate(steps) if step.command == "turn next" and index >= unseen_from]
        if openings:
            steps.insert(openings[0], vanishing)
    if not world.blips:
        ships += far_ships(rng, [ship["name"] for ship in ships if ship["side"] != "Red"])
    twin = replace(world, ships=ships, neighbour=rng.random() < 0.15)
    twin.steps = with_secrets(rng, twin, steps)
    if twin.neighbour:
        twin.steps.insert(rng.randrange(len(twin.steps)), Step("neighbour", "battle start", secret=True))
    return twin


def _enemies(world):
    return [ship for ship in world.ships if ship["side"] != "Red"]


def _unseen_from(rng, world, ship, rolls, steps):
    """The step after which the ship could be gone without Red's results changing, if there is one."""
    # An area ECM covers its neighbours.
    if world.blips or ship["ecm"] == "area" or rng.random() < 0.2:
        return None
    # A grant may wait for the opening, and is a result that no roll shows.
    if any(step.command == "referee grant" and NameOf(ship["id"]) in step.options.values() for step in steps):
        return None
    telling = [
        row["step"]
        for row in rolls
        # A sweep would spend elsewhere the points that this ship drew.
        if (row["target"] == ship["id"] and (tells_red(world, row) or row.get("aim") == "sweep"))
        or (row["result"] == "count" and row["target_side"] == ship["side"])
    ]
    telling += [index + 1 for index, step in enumerate(steps) if NameOf(ship["id"]) in step.options.values()]
    return max(telling, default=0)


def _vanishing(rng, world, ship, rows, orders):
    name = {"ship": NameOf(ship["id"])}
    ways = [("ship remove", name), ("ship place", name | {"x": -900, "y": -900})]
    if not _earned(world, rows, orders, "hard_lock" if world.rules == "pool" else "solution"):
        ways.append(("ship destroy", name))
    return Step("referee", *rng.choice(ways), "confirm", secret=True)


def _earned(world, rows, orders, result):
    results = [row["result"] for row in rows] + [step.options.get("result") for step in orders]
    return result is not None and any(reaches(world.rules, got, result) for got in results)


def _disguised(rng, world, ship, rows, orders, spare_names):
    """The same ship to Red's dice, with another value in every field that Red has not been shown."""

    def hidden(field):
        return not _earned(world, rows, orders, _SHOWN_BY[world.rules].get(field))

    looks = ship["mass"]
    grades = [grade for grade in ("basic", "enhanced", "superior") if grade != ship["sensors"]]
    changes = {
        "name": spare_names.pop(),
        "class": "Carrier",
        "mass": rng.randint(221, 400),
        "thrust": ship["thrust"] + 2,
        "advanced_drive": True,
        "sensors": rng.choice(grades if orders or world.bound else [*grades, "none"]),
        "systems": ["Needle beam"],
        "hull_rows": 6,
        "crack_crew": True,
        "complexity": 12,
    }
    if not orders and not ship["velocity"]:
        changes["course"] = ship["course"] % 12 + 1
    twin = ship | {field: value for field, value in changes.items() if hidden(field)}
    if not ship["screens"] and hidden("screens"):
        twin |= {"screens": 2, "screens_on": False}
    if not orders and not world.bound and hidden("decoy"):
        twin["kind"] = rng.choice(["decoy", "fighters", "missile"] if hidden("kind") else ["decoy", "ship"])
    if world.rules == "signature" and hidden("apparent_mass"):
        # One more on every total, where that changes no result: players never see a total.
        room = all(int(row["total"]) not in _LAST_TOTAL_OF_A_RESULT[row["mode"]] for row in rows)
        looks = looks // 50 * 50 + rng.randrange(50) + 50 * room
    if world.rules == "pool" and not world.blips and rng.random() < 0.15:
        twin["tech_level"] = 12  # a stealthy ship now costs more, which is a secret too
    return twin | {"apparent_mass": looks}
