"""A random battle with rolled combat, and its twin. The referee grants most results, so that few pairs part."""

from dataclasses import replace

from tests.support.options import Offered, Vocabulary, plausible_options
from tests.support.twin_earnings import FIRM, reaches
from tests.support.twin_worlds import (
    ENEMY_NAMES,
    GUESSES,
    OWN_NAMES,
    LabelOf,
    NameOf,
    Step,
    World,
    closing,
    far_ships,
    is_far,
    red_step,
    with_secrets,
)

DEAF = Step("referee", "referee adjust", {"side": "Red", "modifier": -20, "reason": "a storm"})
DARK = {"stealth": 10, "tech_level": 30}
_GUNS = ["2x beam-2", "beam-3 FP/F/FS", "graser-2", "kgun-3", "torpedo-long", "pulser-medium", "2x beam-1"]
_MISSILES = [["salvo-launcher", "magazine-2"], ["2x salvo-rack"], ["heavy-missile"], ["plasma-bolt-2"]]
_EXTRAS = ["2x pds", "pds", "scattergun", "adfc", "shroud", "mkp", "submunition", "nova"]
_GRANTS = {
    "signature": ["bogey", "bogey", "bogey", "solution", "solution", "solution", "design", "everything"],
    "pool": ["bogey", "bogey", "soft_lock", "hard_lock", "hard_lock", "compensated"],
}
_AIMS = [(-16, 8), (15, 9)]
_LOOKS = ["/odds", "/fleet show", "/contacts", "/map", "/orders show", "/repair", "/emissions", "/launch", "/withdraw"]
_SUGGESTIONS = ["/fire target:", "/fire weapon:", "/fighters target:", "/fighters group:", "/repair first:"]


def warship(rng, side, id_, name, x, y):
    weapons = [*rng.sample(_GUNS, 2), *rng.choice(_MISSILES), *rng.sample(_EXTRAS, 2)]
    sheet = {"mass": rng.randint(30, 99), "hull": rng.choice([2, 4, 8, 16]), "armour": rng.choice([[], [2], [2, 1]])}
    sheet |= {"screens": rng.choice([0, 0, 1, 2]), "fire_controls": rng.randint(1, 2), "class": "Cruiser"}
    sheet |= {"points": 3 * sheet["mass"]}
    place = {"x": x, "y": y, "course": rng.choice([11, 12, 1] if side == "Red" else [5, 6, 7])}
    place |= {"velocity": rng.choice([0, 0, 2, 4]), "thrust": 4, "complexity": 8}
    return (
        {"side": side, "id": id_, "name": name, "weapons": weapons + ["fighters"] * (rng.random() < 0.5)}
        | sheet
        | place
    )


def _far_fleets(rng, ships):
    """They are sturdy, as a side's being out is public."""
    far = far_ships(rng, [ship["name"] for ship in ships])
    return [warship(rng, one["side"], one["id"], one["name"], one["x"], one["y"]) | {"hull": 200} for one in far]


def _lurkers(rng, places):
    """Ships that no sensor finds, where a salvo may. They defend no one else."""
    dark = DARK | {"sensors": "none", "velocity": 0, "weapons": ["beam-2", rng.choice(["pds", "3x pds", "scattergun"])]}
    return [
        warship(rng, "Blue", f"lurker{n}", f"Lurker {n}", x + rng.randint(-2, 2), y + rng.randint(-2, 2)) | dark
        for n, (x, y) in enumerate(places)
        if rng.random() < 0.5
    ]


def flankers(rng):
    """The enemy in a second battle."""
    return [one | {"id": f"flank-{one['id']}", "name": f"{one['name']} II"} for one in _far_fleets(rng, [])]


def random_fight(rng, focus, rules, **chosen):
    """With no secret steps yet."""
    settings = {"advance": rng.choice(["ready", "referee", "referee"]), "aft_fire": rng.random() < 0.3}
    settings |= {"combat": "rolled", "false_contacts": "noise"} | chosen
    world = World(rules, settings, [], dice=rng.randrange(1 << 30), by_dm=rng.random() < 0.1)
    for name in OWN_NAMES[: rng.randint(2, 3)]:
        own = warship(rng, "Red", name, name, rng.randint(-5, 5), rng.randint(-4, 0))
        world.ships.append(own | {"hull": 2 * own["hull"], "disabled": rng.choice([[], [], ["ftl"], ["screens"]])})
    for index, name in enumerate(rng.sample(ENEMY_NAMES, rng.randint(3, 4))):
        side = "Green" if index == 3 else "Blue"
        world.ships.append(warship(rng, side, f"near{index}", name, rng.randint(-12, 12), rng.randint(8, 18)))
    near = [ship for ship in world.ships if ship["side"] != "Red"]
    # What Red is granted on each, and up to which turn. The third is never granted.
    watch = {ship["id"]: (rng.choice(_GRANTS[rules]), rng.randint(1, 3)) for ship in near if ship["id"] != "near2"}
    if rng.random() < 0.4:  # one that can be hit and shows no sign of it, so that its screens and armour can differ
        near[0] |= {"hull": 120, "x": rng.randint(-4, 4), "y": 8}
        watch["near0"] = FIRM[rules], 3
    steps = [Step("referee", "battle start", how="confirm")]
    if rng.random() < 0.8:
        steps.append(DEAF)
        for ship in near:
            ship |= DARK  # for the first opening, which comes before any modifier
    for turn in range(1, rng.randint(2, 3) + 1):
        steps += [_grant("Red", id_, result) for id_, (result, last) in watch.items() if turn <= last]
        prey = rng.choice(OWN_NAMES[:2])
        steps.append(_grant("Blue", prey, FIRM[rules]))
        orders = [_enemy_order(rng, ship, prey) for ship in near[1:3] if rng.random() < 0.8]
        orders += [step for _ in range(4) for step in _red_orders(rng, world)]
        orders += [red_step(rng, world, use) for use in (rng.choice(_LOOKS), rng.choice(_SUGGESTIONS), None)]
        orders += [red_step(rng, world, use) for use in focus if turn == 1]
        steps += orders + closing(rng, world)
    steps += [red_step(rng, world, use) for use in ("/fleet show", "/contacts", "/odds", "/fire")]
    steps += [Step("Red", "concede", how="confirm"), *closing(rng, world)] if rng.random() < 0.1 else []
    world.ships += _lurkers(rng, _AIMS) + _far_fleets(rng, world.ships)
    world.steps = steps
    return world


def _grant(side, id_, result):
    return Step("referee", "referee grant", {"side": side, "target": NameOf(id_), "result": result, "when": "now"})


def _red_orders(rng, world):
    own = rng.choice([ship for ship in world.ships if ship["side"] == "Red"])
    name, target = own["name"], {"target": Offered(rng.randrange(3))}
    carrier = next((s["name"] for s in world.ships if s["side"] == "Red" and "fighters" in s["weapons"]), name)
    aim = "{},{}".format(*rng.choice(_AIMS))
    forms = [
        ("fire", {"ship": name} if rng.random() < 0.3 else {}),
        *[("fire", target)] * 2,
        ("fire", target | {"ship": name}),
        ("fire", target | {"ship": name, "weapon": Offered(rng.randrange(6))}),
        *[("fire", target | {"weapon": "missile"})] * 2,
        ("fire", target | {"aim": aim}),
        *[("fighters", {"group": carrier, "mission": "attack"} | target)] * 2,
        rng.choice(
            [
                ("fire", {"ship": name, "withdraw": True}),
                ("fighters", {"group": Offered(0), "mission": rng.choice(["escort", "land"])}),
                ("fighters", {"group": carrier, "mission": "go", "target": aim}),
                ("emissions", {"ship": name, "shroud": True}),
                ("repair", {"ship": name, "first": Offered(0)}),
                ("scan", {"mode": "active"}),
            ]
        ),
        ("odds", target | {"ship": name}),
    ]
    step = Step("Red", *rng.choice(forms))
    is_a_plan = step.command == "fire" and step.options.keys() <= {"ship"}
    return [step, Step("Red", "plan", how="press")] if is_a_plan else [step]


def _enemy_order(rng, ship, prey):
    name, target = NameOf(ship["id"]), {"target": LabelOf(f"Red/{prey}")}
    forms = [("fire", {"ship": name} | target)] * 4 + [("fire", {"ship": name, "weapon": "missile"} | target)] * 2
    forms += [("withdraw", {"ship": name})]
    if "fighters" in ship["weapons"]:
        forms += [("fighters", {"group": name, "mission": "attack"} | target)] * 3
        forms += [("fighters", {"group": name, "mission": "escort"})]
    return Step(ship["side"], *rng.choice(forms))


def twin_of_fight(rng, world, record):
    """It differs in whatever the first world's truth says that Red did not earn."""
    if world.blips or world.host != "referee" or "Blue" in world.computers:
        return _with_the_same_ships(rng, world, record)
    steps, spare = [step for step in world.steps if not step.secret], [f"Stranger {n}" for n in range(9)]
    rng.shuffle(spare)
    own, enemies, unlocked = [ship for ship in world.ships if ship["side"] == "Red"], [], []
    for ship in (ship for ship in world.ships if ship["id"].startswith("near")):
        id_ = f"{ship['side']}/{ship['id']}"
        twin = _disguised(rng, world, ship, record, spare.pop())
        naming = [index for index, step in enumerate(steps) if NameOf(ship["id"]) in step.options.values()]
        results = record.results.get(id_, {}).values()
        is_unlocked = results and not any(reaches(world.rules, result, FIRM[world.rules]) for result in results)
        if is_unlocked and id_ not in record.watch.felt and not _is_loud(ship):
            unlocked.append((ship["x"], ship["y"]))
            steps.insert(max(naming, default=len(steps) - 1) + 1, _secret_fate(rng, ship))
        enemies.append(twin)
    if record.has_earned("another count"):  # which takes in the ships that no sensor finds
        enemies += [ship for ship in world.ships if ship["id"].startswith("lurker")]
    else:
        enemies += _lurkers(rng, _AIMS + unlocked)
    enemies += _far_fleets(rng, enemies)
    twin = replace(world, ships=own + rng.sample(enemies, len(enemies)))
    twin.flank = world.flank and [ship for ship in world.flank if ship["side"] == "Red"] + flankers(rng)
    twin.steps = with_secrets(rng, twin, steps)
    return twin


def _with_the_same_ships(rng, world, record):
    """Blips show each ship; a start with no referee names the scenario's; the computer fights with all it has."""

    def disguised(ship):
        if ship["side"] == "Red" or world.host == "points":
            return ship
        name = f"{ship['name']} II" if world.host == "referee" else ship["name"]
        return _disguised(rng, world, ship, record, name)

    twin = replace(world, ships=list(map(disguised, world.ships)))
    twin.steps = with_secrets(rng, twin, [step for step in world.steps if not step.secret])
    return twin


def _is_loud(ship):
    """Red rolls results on it, which its screens, its damage and its death would change."""
    return "stealth" not in ship


def _secret_fate(rng, ship):
    name, side = NameOf(ship["id"]), ship["side"]
    order = rng.choice(["withdraw", "repair", "launch", "move"])
    return rng.choice(
        [
            Step("referee", "ship destroy", {"ship": name}, "confirm", secret=True),
            Step("referee", "ship remove", {"ship": name}, "confirm", secret=True),
            Step("referee", "ship damage", {"ship": name, "points": 3}, secret=True),
            Step(side, "emissions", {"ship": name, "shroud": True}, secret=True),
            Step(side, order, plausible_options(rng, order, Vocabulary([name], GUESSES)) | {"ship": name}, secret=True),
        ]
    )


def _disguised(rng, world, ship, record, name):
    """The ship, changed in each way that neither Red's sensors nor the course of the fight would show."""
    rules, grants = world.rules, sum(step.options.get("target") == NameOf(ship["id"]) for step in world.steps)
    id_, watch, twin = f"{ship['side']}/{ship['id']}", record.watch, dict(ship)
    results = record.results.get(id_, {})  # by turn

    # What it launches starts from where it is, and takes its name.
    with_launches = [
        got for key, all_ in record.results.items() if key.partition("+")[0] == id_ for got in all_.values()
    ]
    is_loud = _is_loud(ship) or world.blips

    def hidden(signature, pool, among=None):
        least = signature if rules == "signature" else pool
        return least is None or not any(reaches(rules, result, least) for result in among or results.values())

    if hidden("everything", None, with_launches):
        twin["name"] = name
    if not record.has_earned("the final score"):
        twin["points"] = 999
    if ship["side"] in world.computers and not is_far(ship):
        return twin  # it would fight Red otherwise in another design
    if hidden("systems", None):
        defence_shows = id_ in watch.felt or "adfc" in ship["weapons"] or (is_loud and id_ in watch.hurt)
        weapons = [*ship["weapons"], "magazine-1" if defence_shows else "3x pds"]
        twin["weapons"] = rng.sample(weapons, len(weapons))
    if not with_launches:
        twin["x"] += rng.choice([-0.1, 0.1]) * (90 if is_far(ship) else 1)
    if id_ in watch.hurt and (id_ in watch.felt or is_loud or grants > len(results)):
        return twin  # its damage or death showed, so it must be as easy to hurt
    twin |= {"hull": ship["hull"] + rng.randint(5, 30), "armour": [*ship["armour"], rng.randint(3, 6)]}
    if hidden("design", "compensated") and not is_loud:
        twin["screens"] = (ship["screens"] + rng.randint(1, 2)) % 3
    may_die = id_ not in watch.felt and not is_loud and max(results, default=0) <= watch.first_hit.get(id_, 9)
    if may_die and rng.random() < 0.6:
        twin |= {"hull": 1, "armour": [], "kind": rng.choice(["ship", "decoy"])}
    return twin
