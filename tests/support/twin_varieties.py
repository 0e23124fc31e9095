"""The settings in which a twin fight is played. Each is given `fight`, which makes a world with no secret steps."""

from dataclasses import replace
from itertools import count

from discord import AppCommandOptionType as Type

from tests.support.options import Offered, Vocabulary, plausible_options
from tests.support.tree import COMMANDS
from tests.support.twin_fights import DARK, flankers, warship
from tests.support.twin_worlds import ENEMIES, GUESSES, NameOf, Step, is_far, red_step

LEVELS = ["drill", "charge", "captain", "captain"]
_REFEREES_OWN = [
    name
    for name, command in COMMANDS.items()
    if command.extras["role"] == "referee"
    and not any(option.type in (Type.user, Type.channel, Type.attachment) for option in command.parameters)
    and name not in ("campaign create", "campaign delete")
]
_PROPOSALS = [
    ("turn next", {}),
    ("turn undo", {}),
    ("turn deadline", {"when": "24h"}),
    ("battle set", {"aft_fire": True}),
    ("battle set", {"combat": "referee"}),
    ("battle zone", {"name": "Rock", "x": 0, "y": 12, "radius": 9}),
    ("battle objective", {"side": "Red", "goal": "destroy", "ship": "Wraith"}),
    ("side computer", {"side": "Green", "level": "captain"}),
]
# Each is refused by its trial, before anyone is asked.
_DOOMED = [("side rename", {"side": "Blue", "name": "Red"}), ("campaign settings", {"income": 50})]


def _scatter(rng, world, *runs):
    """Puts each run of steps, unbroken, somewhere after the first orders."""
    first = next(index for index, step in enumerate(world.steps) if step.command == "fire")
    for at, run in sorted(((rng.randint(first, len(world.steps)), run) for run in runs), key=lambda pair: -pair[0]):
        world.steps[at:at] = run


def plain(_rng, fight):
    return fight()


def captains(rng, fight):
    world = fight()
    mixed = [
        replace(s, who="mate") if s.who == "Red" and s.how == "type" and rng.random() < 0.3 else s for s in world.steps
    ]
    captained = [("Lantern", "Red"), ("Anvil", "mate"), ("near1", "Blue")]
    world.steps = [Step("referee", "side captain", {"ship": NameOf(id_), "player": who}) for id_, who in captained]
    world.steps += mixed
    return world


def closed_dms(_rng, fight):
    return replace(fight(), by_dm=True, closed_dms=("Red",))


def two_battles(rng, fight):
    world, there = fight(), {"battle": "Flank"}
    world.flank = [warship(rng, "Red", "Picket", "Picket", 0, 0)] * (rng.random() < 0.7) + flankers(rng)
    world.steps.insert(rng.randrange(4), Step("referee", "battle start", there))
    looks = [[Step("Red", name, there)] for name in rng.sample(["contacts", "map", "scan", "ready", "turn status"], 3)]
    _scatter(rng, world, *looks, [Step("referee", "turn next", there)], [Step("Red", "fleet show")])
    return world


def _purchase(name, mass):
    return {"file": ("fleet.csv", f"name,mass,hull\n{name},{mass},9\n".encode())}


def _spending(rng, side):
    return [
        Step(side, "fleet import", _purchase(rng.choice(GUESSES[:5]), rng.randint(10, 200)), "confirm"),
        Step(side, "design import", _purchase(rng.choice(GUESSES[:5]), rng.randint(20, 90)), "confirm"),
        Step(side, "fleet buy", {"design": Offered(rng.randrange(9))}, "confirm"),
    ]


def budget(rng, fight):
    world = fight()
    bought = [
        Step("referee", "campaign settings", {"budget": rng.choice([400, 5000, 5000]), "income": 300}),
        Step("Red", "fleet import", _purchase("Spare", 30), "confirm"),
        Step("Red", "fleet set", {"ship": "Spare", "thrust": 6, "name": rng.choice(GUESSES[:5])}, "confirm"),
        Step("Red", "fleet copy", {"ship": "Lantern", "count": rng.randint(1, 2)}, "confirm"),
        Step("Red", "fleet remove", {"ship": Offered(-1)}, "confirm"),
    ]
    to_reserve = "ship remove", {"ship": NameOf("Lantern"), "to_reserve": True}
    repaired = [
        Step("referee", "ship damage", {"ship": NameOf("Lantern"), "points": 3}),
        # An end shows the score, which often parts the twins.
        Step("referee", "battle end", how="confirm")
        if rng.random() < 0.25
        else Step("referee", *to_reserve, "confirm"),
        Step("Red", "fleet repair", {"ship": "Lantern"}, "confirm"),
        *(red_step(rng, world, use) for use in ("/fleet show", "/standings", "/contacts", "/fleet set")),
        *(red_step(rng, world, use) for use in ("/design list", "/fleet buy design:", "/fleet buy")),
    ]
    world.steps = [*bought, *world.steps, *repaired]
    world.secret_set_up = lambda rng, _world: [step for side in ENEMIES for step in _spending(rng, side)]
    return world


def blips(_rng, fight):
    return fight(rules="pool", blips=True)


def false_contacts(rng, fight):
    world, steps = fight(), []
    for step in world.steps:
        if step.command == "referee grant" and step.options["side"] == "Blue":  # once a turn
            where = {"x": rng.randint(-8, 8), "y": rng.randint(4, 14)}
            steps.append(Step("referee", "referee plant", {"side": "Red", "when": "now"} | where))
        steps.append(step)
    return replace(world, steps=steps)


def _sensing(world):
    """With no grants, results come from the dice."""
    world.steps = [step for step in world.steps if not step.command.startswith("referee")]
    for ship in world.ships:
        if ship["id"] in ("near0", "near1", "near3"):
            for key in DARK:
                ship.pop(key, None)
        ship |= {"sensors": "superior", "active": True} if ship["side"] == "Red" or ship["id"] == "near1" else {}
        ship["hull"] *= 4 if ship["side"] == "Red" else 1
    return world


def _handed_over(rng, world, sides):
    world.computers = dict.fromkeys(sides, rng.choice(LEVELS))
    looks = ("contacts", "map", "fleet show", "orders show")
    world.steps = [step for step in world.steps if step.who not in sides or step.command in looks]
    return world


def against_the_computer(rng, fight):
    return _handed_over(rng, _sensing(fight()), rng.choice([["Green"], ENEMIES]))


def as_the_computer(rng, fight):
    return _handed_over(rng, _sensing(fight(advance="referee")), ["Red"])


def _unrefereed(fight, host):
    """With no start yet."""
    world = _sensing(fight(pace="sealed", advance="ready"))
    return replace(world, host=host, steps=world.steps[1:])


def _proposal(rng, people, command, options):
    """Typing a command that is proposed is agreeing to it."""
    typed = [Step(side, command, options, "confirm") for side in people]
    answer = Step("Red", rng.choice(["agree", "agree", "decline"]), how="press")
    if rng.random() < 0.6:
        return [*typed, answer]
    pressed = [Step(side, rng.choice(["agree", "agree", "decline"]), how="answer") for side in people]
    return [Step("Red", command, options), *rng.choice([typed, pressed])]


def _between_the_enemies(rng):
    """Proposals that need one enemy's consent alone. None is agreed to, as what came of it would be public."""
    runs = []
    for _ in range(rng.randint(1, 2)):
        proposer, other = rng.sample(ENEMIES, 2)
        proposed = rng.choice([("side computer", {"level": "captain"}), ("side rename", {"name": "Violet"})])
        declined = [Step(other, "decline", how="answer")] * (rng.random() < 0.4)
        runs.append([Step(proposer, proposed[0], {"side": other} | proposed[1]), *declined])
    return runs


def _pry(rng, name):
    options = plausible_options(rng, name, Vocabulary(GUESSES, GUESSES))
    return [Step("Red", name, options, "confirm")]


def _with_politics(rng, world, people):
    pries = [_pry(rng, name) for name in rng.sample(_REFEREES_OWN, 3)]
    asked = [Step(side, "battle set", {"last_turn": 30}) for side in people]
    longer = [
        *asked,
        Step("Red", "turn status"),
        Step("Red", "decline", how="press"),
        *asked,
        Step("Red", "agree", how="press"),
    ]
    pries.append([Step("Red", *rng.choice(_DOOMED))])
    _scatter(rng, world, longer, *pries, *(_proposal(rng, people, *proposed) for proposed in rng.sample(_PROPOSALS, 2)))
    if (luck := rng.random()) < 0.15:
        world.steps += _proposal(rng, people, "battle end", {})
    elif luck < 0.8:
        # No one is warned while everyone is away, so Red looks in between.
        silence = [Step("referee", "", {"seconds": 8 * 86_400}, "wait"), Step("Red", "turn status")] * 2
        world.steps += [*silence, Step("Red", "turn forfeit", {"side": "Blue"}, "confirm")]
    return world


def _reinforce(rng, _world):
    steps = [Step("Blue", "side captain", {"ship": NameOf("near1"), "player": "Blue"})] * rng.randrange(2)
    for side in rng.sample(ENEMIES, rng.randint(0, 2)):
        steps.append(Step(side, "fleet import", _purchase(rng.choice(GUESSES[:5]), rng.randint(10, 200)), "confirm"))
        steps.append(Step(side, "fleet deploy", {"x": -700, "y": rng.randint(-99, 99)}))
    return steps


def no_referee(rng, fight):
    world = replace(_unrefereed(fight, "organiser"), secret_set_up=_reinforce, secret_runs=_between_the_enemies)
    world.steps[:0] = [Step(side, "battle start") for side in ("Red", *ENEMIES)]
    _scatter(rng, world, [Step("Red", "side captain", {"ship": rng.choice(["Anvil", *GUESSES[:3]]), "player": "Red"})])
    renamed = rng.choice(ENEMIES)
    refused = [Step("Red", "side rename", {"side": renamed, "name": "Indigo"}), Step(renamed, "decline", how="answer")]
    _scatter(rng, world, refused)
    return _with_politics(rng, world, ENEMIES)


def no_referee_and_closed_dms(rng, fight):
    return replace(no_referee(rng, fight), by_dm=True, closed_dms=("Red", "Blue"))


def _game(rng, fight, host, computers):
    world = _handed_over(rng, _unrefereed(fight, host), computers)
    return replace(world, by_dm=False, closed_dms=("Red",) * (rng.random() < 0.4))


def practice(rng, fight):
    world = _game(rng, fight, "practice", ENEMIES)
    world.steps.insert(0, Step("Red", "practice", {"level": world.computers["Blue"]}))
    _scatter(rng, world, _pry(rng, rng.choice(_REFEREES_OWN)))
    return world


def duel(rng, fight):
    world = _game(rng, fight, "duel", ["Green"])
    world.ships.sort(key=lambda ship: ["Blue", "Red", "Green"].index(ship["side"]))  # the challenger's side is first
    world.steps[:0] = [Step("Blue", "duel", {"opponent": "Red"}), Step("Red", "accept", how="press")]
    return _with_politics(rng, world, ["Blue"])


def duel_with_closed_dms(rng, fight):
    return replace(duel(rng, fight), closed_dms=("Red", "Blue"))


def _pick_a_rearguard(rng, _world):
    names = rng.sample(["Shade", "Shadow", "Spectre"], rng.randint(1, 3))
    where = {"x": rng.randint(46, 52), "y": rng.randint(-5, 5), "course": 3, "velocity": rng.randint(0, 8)}
    return [
        Step("Blue", "fleet import", _purchase("Reserve", rng.randint(10, 200)), "confirm"),
        Step("Blue", "fleet deploy", {"ships": ", ".join(names)} | where),
        Step("Blue", "design import", _purchase(rng.choice(["Spare", "Wraith"]), rng.randint(20, 90))),
        Step("Blue", "fleet buy", {"design": Offered(rng.randrange(9))}),
    ]


def _shopping():
    """Red uses each control of the shipyard, and ends with one more ship at its base."""
    # The answer to a form takes the panel's place, so each run of presses opens a new one.
    runs = ("class", "buy", "scrap", "deploy", "shop", "draw"), ("navy", "class", "edit", "rework")
    presses = [[Step("Red", action, {"choice": 1}, "press") for action in run] for run in runs]
    return [
        Step("Red", "design import", _purchase("Spare", 30)),
        Step("Red", "design edit", {"from": Offered(0)}),
        Step("Red", "design remove", {"name": Offered(0)}),
        Step("Red", "fleet buy", {"design": Offered(1)}),
        *presses[0],
        Step("Red", "fleet buy"),
        *presses[1],
    ]


def duel_for_points(rng, fight):
    """Both pick from the same ships, so only the picks are secret. The vans start fast, and meet on turn 4."""
    world = _game(rng, fight, "points", ["Green"])
    world.ships = [ship for ship in world.ships if not is_far(ship) or ship["id"] == "far0"]
    world.ships += [warship(rng, "Blue", name, name, 0, 0) | DARK for name in ("Shade", "Shadow", "Spectre")]
    van = ", ".join(ship["name"] for ship in world.ships if ship["id"] in ("near0", "near1", "near2"))
    world.steps[:0] = [
        Step("Red", "duel", {"opponent": "Blue", "points": 99_999}),
        Step("Blue", "accept", how="press"),
        *_shopping(),
        Step("Red", "fleet deploy", {"ships": "Lantern, Anvil", "x": -34, "y": 0, "course": 3, "velocity": 12}),
        Step("Blue", "fleet deploy", {"ships": van, "x": 36, "y": 0, "course": 9, "velocity": 12}),
        Step("Red", "fleet buy"),  # its panel has Start
        *rng.sample([Step("Red", "start", how="press"), Step("Blue", "battle start")], 2),
        *(Step(side, "ready") for side in ("Red", "Blue") * 2),
    ]
    return replace(world, secret_set_up=_pick_a_rearguard)


# Their number shares no factor with that of the kinds of fight, so each is played in every kind.
VARIETIES = [
    *(plain, captains, closed_dms, two_battles, budget, blips, false_contacts),
    *(against_the_computer, as_the_computer, no_referee, practice, duel, duel_for_points),
    *(no_referee_and_closed_dms, duel_with_closed_dms),
]


def seeds_of(variety):
    return count(VARIETIES.index(variety), len(VARIETIES))
