"""A random battle of three sides, with the commands that are played in it. Red is the side that is watched."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tests.support.options import Offered, Vocabulary, plausible_options
from tests.support.tree import BATTLE_SURFACE, COMMANDS, PLAYER_COMMANDS, WAR_COMMANDS

ENEMIES = ("Blue", "Green")
OWN_NAMES = ["Lantern", "Anvil", "Kestrel", "Moth"]
# Red types these too. Each is an enemy's name in some worlds and nonsense in others.
ENEMY_NAMES = ["Wraith", "Wrath", "Asp", "Corsair", "Dirge", "Ember", "Fang", "Gale", "Harrow", "Ibis", "Jay", "Orca"]
GUESSES = [*ENEMY_NAMES, "Blue/Wraith", "Blue", "K7", "Wraithe"]
FAR = (600, 600)  # beyond any roll, and beyond what any pool here can pay for
_RESUMING = ("/orders resume", "[resume]")
_POOL_COMMANDS = [name for name in PLAYER_COMMANDS if name.startswith(("pool", "datalink"))]


class NameOf(NamedTuple):
    """Stands for the name that a ship has in the world being played."""

    id: str


class LabelOf(NamedTuple):
    """Stands for the label that the side which types it has for a ship, which is given with its side."""

    id: str


@dataclass(frozen=True)
class Step:
    who: str  # a side, "mate" (who also plays for Red), "referee" or "neighbour"
    command: str
    options: dict = field(default_factory=dict)
    how: str = "type"  # or "suggest", "press", "confirm", "wait", or "answer" for an enemy's press on a proposal
    where: str = "public"  # or "own", "lobby"
    secret: bool = False  # played in one twin only


@dataclass
class World:
    rules: str
    settings: dict
    ships: list[dict]
    steps: list[Step] = field(default_factory=list)
    dice: int = 7
    tables: dict = field(default_factory=dict)  # the scenario's zones and datalinks
    by_dm: bool = False  # the server's owner plays for Green, so Red's results come by DM
    patrol: bool = False  # Red starts under written orders, even if they are optional
    neighbour: bool = False  # the server has a second campaign
    host: str = "referee"  # or "organiser", "practice", "duel", or "points" for a duel in which fleets are picked
    computers: dict = field(default_factory=dict)  # their levels, by side
    closed_dms: tuple = ()  # the sides whose players have them
    flank: list[dict] = field(default_factory=list)  # the ships of a second battle
    secret_runs: Callable = lambda _rng: []  # makes lists of the enemy's steps, each to be played unbroken
    secret_set_up: Callable = lambda _rng, _world: []  # makes the enemy's last steps before the start

    @property
    def is_game(self):
        return self.host not in ("referee", "organiser")

    @property
    def blips(self):
        return self.settings.get("blips", False)

    @property
    def bound(self):
        return self.settings.get("written_orders") == "required"


def is_far(ship):
    return ship["x"] > FAR[0] / 2


def random_world(rng, rules, pace, focus=()):
    """`focus` names parts of BATTLE_SURFACE that Red is to use once, on top of its random commands."""
    world = World(rules, _settings(rng, rules, pace), [], dice=rng.randrange(1 << 30), by_dm=rng.random() < 0.12)
    world.patrol = world.bound or rng.random() < 0.2 or any(use in _RESUMING for use in focus)
    own = OWN_NAMES[: rng.randint(2, 4)]
    world.ships = [_ship(rng, "Red", name, name, (0, 0), 6) for name in own]
    names, reach = rng.sample(ENEMY_NAMES, 4), 45 if rules == "signature" else 22
    for index in range(rng.randint(2, 4)):
        # Some fly in company, so that one bogey stands for several.
        leader = world.ships[-1] if index and rng.random() < 0.35 else None
        place = ((leader["x"], leader["y"]), 3) if leader else ((0, 0), reach if index else 14)
        side = leader["side"] if leader else rng.choice(ENEMIES)
        world.ships.append(_ship(rng, side, f"near{index}", names[index], *place))
    world.ships += far_ships(rng, names)
    world.tables["zones"] = [{"name": "Belt", "x": 20, "y": 20, "radius": 8, "penalty": rng.randint(0, 2)}]
    if rules == "pool" and rng.random() < 0.6:
        world.tables["datalinks"] = [{"side": "Red", "flagship": own[0], "members": own[:2]}]
    world.steps = with_secrets(rng, world, _shared_steps(rng, world, focus))
    return world


def _settings(rng, rules, pace):
    settings = {
        "pace": pace,
        "advance": "ready" if rng.random() < 0.25 else "referee",
        "movement": "vector" if rng.random() < 0.25 else "cinematic",
        "written_orders": "required" if rng.random() < 0.08 else "optional",
    }
    if rules == "pool":
        tracking = rng.choice(["cumulative", "flat"])
        settings["capped_nets"] = pace == "sealed"
        return settings | {"tracking": tracking, "reroll_sixes": rng.random() < 0.3, "blips": rng.random() < 0.2}
    false_contacts = rng.choice([*["noise"] * 7, "capped", "every", "off"])
    return settings | {"stealth_form": rng.choice(["modifier", "mass"]), "false_contacts": false_contacts}


def _ship(rng, side, id_, name, centre, spread):
    return {
        "side": side,
        "id": id_,
        "name": name,
        "class": rng.choice(["Frigate", "Cruiser"]),
        "mass": rng.randint(10, 220),
        "x": centre[0] + rng.randint(-spread, spread),
        "y": centre[1] + rng.randint(-spread, spread),
        "course": rng.randint(1, 12),
        "velocity": rng.choice([0, 0, 2, 6, 12]),
        "thrust": rng.randint(4, 6),
        "sensors": rng.choice(["basic", "enhanced", "superior"]),
        "stealth": rng.choice([0, 0, 0, 1, 2]),
        "screens": rng.choice([0, 0, 1]),
        "ecm": rng.choice(["none", "none", "none", "individual", "area"]),
        "ecm_on": rng.random() < 0.5,
        "cloak": rng.random() < 0.3,
        "active": rng.random() < 0.2,
        "complexity": rng.randint(5, 9),
    }


def far_ships(rng, taken):
    """Each enemy has one at least, as who takes part is public. They are close enough to fight each other."""
    sides = [*ENEMIES, *rng.choices(ENEMIES, k=rng.randint(0, 2))]
    names = rng.sample([name for name in (*ENEMY_NAMES, *OWN_NAMES) if name not in taken], len(sides))
    return [_ship(rng, side, f"far{index}", names[index], FAR, 12) for index, side in enumerate(sides)]


def _shared_steps(rng, world, focus):
    near = [ship for ship in world.ships if ship["side"] != "Red" and not is_far(ship)]
    steps = []
    if rng.random() < 0.25:
        preparing = ["/fleet import", "/fleet copy", "/fleet deploy"]
        steps += [red_step(rng, world, name) for name in (*preparing[rng.randint(0, 1) :], None)]
    steps.append(Step("referee", "battle start"))
    for turn in range(rng.choice([2, 2, 3]) + (rng.random() < 0.1) * 2):
        steps += closing(rng, world) if turn else []
        during = [red_step(rng, world) for _ in range(rng.randint(2, 4))]
        during += [red_step(rng, world, use) for use in focus if turn == 1]
        during += [red_step(rng, world, "/scan")] if rng.random() < (0.8 if world.rules == "pool" else 0.4) else []
        during += [red_step(rng, world, rng.choice(_RESUMING))] if world.patrol and rng.random() < 0.7 else []
        during += [_enemy_step(rng, rng.choice(near))] if rng.random() < 0.35 and not world.bound else []
        during += [_referee_step(rng, world, rng.choice(near))] if rng.random() < 0.35 else []
        steps += rng.sample(during, len(during))
    if rng.random() < 0.1:
        steps.append(Step("referee", "battle end", how="confirm"))
        steps += [red_step(rng, world, name) for name in (rng.choice(["/contacts", "/map"]), None)]
    return steps


def closing(rng, world):
    if world.settings["advance"] == "ready":
        return [Step(side, "ready") for side in rng.sample(["Red", *ENEMIES], 3)]
    luck = rng.random()
    if luck < 0.06:
        return [Step("referee", "turn deadline", {"when": "1h"}), Step("referee", "", {"seconds": 3660}, "wait")]
    if luck < 0.12:
        return [
            Step("referee", "turn next"),
            red_step(rng, world, "/scan"),
            Step("referee", "turn undo", how="confirm"),
        ]
    if world.patrol and luck < 0.4:
        run = [Step("referee", "turn next", {"until": "contact"})]
        return [*run, Step("referee", "turn undo", how="confirm")] if luck < 0.2 else run
    return [Step("referee", "turn next")]


def _any_use(rng, world):
    how = rng.choices(["type", "suggest", "press"], [65, 20, 15])[0]
    uses = [use for use, (kind, *_) in BATTLE_SURFACE.items() if kind == how]
    uses += ["/contacts", "/contacts", "/fire", "/map"] if how == "type" else []
    for_pools = 2 if world.rules == "pool" else 0.1
    return rng.choices(uses, [for_pools if BATTLE_SURFACE[use][1] in _POOL_COMMANDS else 1 for use in uses])[0]


def red_step(rng, world, use=None):
    how, name, option = BATTLE_SURFACE[use or _any_use(rng, world)]
    where = rng.choice(["public", "own", "own", "lobby"])
    if how == "press":
        return Step("Red", name, {"oldest": rng.random() < 0.15, "choice": rng.randrange(25)}, how)
    if how == "suggest":
        return Step("Red", name, {option: rng.choice(["", "", "", "a", rng.choice(GUESSES)[:3]])}, how, where)
    own = [ship["name"] for ship in world.ships if ship["side"] == "Red"]
    # The scenario's net holds the first two ships, so only the others can join it, and only the second can leave.
    able = {"datalink join": own[2:], "datalink leave": own[1:2], "datalink alternate": own[1:2]}.get(name, own)
    options = plausible_options(rng, name, Vocabulary(able, GUESSES))
    if name == "scan" and rng.random() < 0.6:
        options.pop("target", None)
    return Step("Red", name, options, where=where)


def _enemy_step(rng, ship):
    """Something that Red may notice, so it is done in both twins."""
    side, name = ship["side"], {"ship": NameOf(ship["id"])}
    launch = {"kind": rng.choice(["missile", "decoy", "fighters"]), "course": 3, "velocity": 4, "apparent_mass": 90}
    return rng.choice(
        [
            Step(side, "scan", name | {"mode": "active"}),
            Step(side, "emissions", name | {"active": rng.random() < 0.7}),
            Step(side, "move", name | {"order": rng.choice(["+2", "P1", "MD2"])}),
            Step(side, "launch", name | launch),
            Step(side, "ready"),
        ]
    )


def _referee_step(rng, world, ship):
    name, results = NameOf(ship["id"]), ["bogey", "soft_lock", "hard_lock"]
    if world.rules == "signature":
        results = ["bogey", "solution", "apparent_mass", "thrust", "true_mass", "design", "systems"]
    return Step(
        "referee",
        *rng.choice(
            [
                ("referee grant", {"side": "Red", "target": name, "result": rng.choice(results)}),
                ("referee hide", {"side": "Red", "target": name}),
                ("referee plant", {"side": "Red", "x": rng.randint(-30, 30), "y": rng.randint(-30, 30)}),
                ("ship damage", {"ship": name, "rows_lost": 1}),
                ("ship destroy", {"ship": name}),
                *[("ship place", {"ship": name, "x": -400, "y": 0})] * 2,
                ("ship damage", {"ship": NameOf("Lantern"), "rows_lost": 1, "disabled": "sensors"}),
                ("ship destroy", {"ship": NameOf("Lantern")}),
            ]
        ),
    )


def with_secrets(rng, world, shared):
    """The shared steps, among others of which Red must see nothing."""
    steps = list(shared)
    if set_up := world.secret_set_up(rng, world):
        start = next(index for index, step in enumerate(steps) if step.command == "battle start")
        steps[start:start] = [replace(step, secret=True) for step in set_up]
    for _ in range(rng.randint(2, 4)):
        steps.insert(rng.randrange(_before_the_silence(steps)), _secret_step(rng, world))
    for run in world.secret_runs(rng):
        at = rng.randrange(_before_the_silence(steps))
        steps[at:at] = [replace(step, secret=True) for step in run]
    return steps


def _before_the_silence(steps):
    """It is public that a side which has been warned of its absence is back, and any command shows that it is."""
    return next((at + 1 for at, step in enumerate(steps) if step.options.get("seconds", 0) > 86_400), len(steps))


def _secret_step(rng, world):
    ship = rng.choice([ship for ship in world.ships if is_far(ship)])
    side, name = ship["side"], NameOf(ship["id"])
    if rng.random() < 0.3 and world.host == "referee":
        return Step("referee", *_secret_ruling(rng, world, side, name), secret=True)
    # Readiness is public. So is fire where it stops a turn from opening by itself.
    barred = {"ready", "orders clear", "fleet template", "turn forfeit", *WAR_COMMANDS} | (
        {"fire"} if world.settings["advance"] == "ready" else set()
    )
    # With blips every position is public, and so is whatever changes a cost.
    barred |= {"move", "launch", "emissions", "orders write", "fleet deploy", "withdraw"} if world.blips else set()
    barred |= set(_POOL_COMMANDS) if world.rules == "signature" else set()
    command = rng.choice([c for c in (*PLAYER_COMMANDS, *["scan", "fire", "launch"] * 4) if c not in barred])
    options = plausible_options(rng, command, Vocabulary([name], GUESSES, FAR))
    options |= {"ships": name} if "ships" in options or command == "fleet deploy" else {}
    options |= {"ship": name} if any(option.name == "ship" for option in COMMANDS[command].parameters) else {}
    options |= {"target": Offered(0), "withdraw": False} if command == "fire" else {}
    if world.blips:
        options = {key: value for key, value in options.items() if key not in ("mode", "active")}
    return Step(side, command, options, where=rng.choice(["public", "own"]), secret=True)


def _secret_ruling(rng, world, side, name):
    rulings = [
        ("referee view", {}),
        ("turn preview", {}),
        ("battle export", {}),
        ("referee announce", {"side": side, "text": "The fleet is at Vega."}),
        ("referee plant", {"side": side, "x": 5, "y": 5}),
        ("referee grant", {"side": side, "target": NameOf("Anvil"), "result": "bogey"}),
        ("referee adjust", {"side": side, "modifier": 2, "reason": "a spy"}),
        ("ship damage", {"ship": name, "rows_lost": 2}),
        ("ship add", {"side": side, "name": "Latecomer", "mass": 40}),
    ]
    if not world.blips:
        rulings += [("ship place", {"ship": name, "x": -900, "y": 700})]
    return rng.choice(rulings)
