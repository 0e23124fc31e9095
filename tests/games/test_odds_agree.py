"""`/odds` agrees with the roll that follows, given the true values of what the side has not earned."""

import random
import re

import pytest

from tests.games.helpers import HUGE, one, unarmed
from tests.support.game import ship

GAMES = [(pace, seed) for pace in ("live", "sealed") for seed in (1, 2)]
EYES = ["Flag", "Second", "Picket"]
PLACES = {"North": (0, 30), "East": (38, 20), "West": (-30, 45)}


def own_ships(rng, **choices):
    return [
        ship("Red", name, rng.randint(-25, 25), 15 * index - 20, **{key: rng.choice(v) for key, v in choices.items()})
        for index, name in enumerate(EYES)
    ]


def enemies(rng, **choices):
    return {name: {key: rng.choice(values) for key, values in choices.items()} for name in PLACES}


async def labels_by_name(game):
    truth = (await game.ref("referee view")).text
    return {name: label for label, name in re.findall(r"\*\*([A-Z]\d+)\*\* is Blue/(\w+)", truth)}


def modifiers(said):
    return {mode.lower(): int(amount) for mode, amount in re.findall(r"([A-Za-z]+): d6([-+]\d+)", said.text)}


def cost(said):
    return int(re.search(r"first die costs \*\*(\d+)", said.text)[1])


async def test_a_contact_stays_located_when_another_ship_gets_a_solution(game):
    await game.start([ship("Red", "Lantern"), ship("Red", "Wick", 5, 0), unarmed("Blue", "T", 0, 40, mass=HUGE)])
    label = one((await game.do(game.red, "scan", mode="active", ship="Wick")).labels)
    assert "located by passive sensors +2" in await game.do(game.red, "odds", ship="Lantern", target=label)


async def test_the_cost_allows_for_tracking(game):
    await game.start([ship("Red", "Eye", pool=100), unarmed("Blue", "T", 0, 40)], rules="pool")
    label = one((await game.do(game.red, "scan")).labels)
    await game.ref("turn next")
    assert "tracked -1" in await game.do(game.red, "odds", ship="Eye", target=label)


@pytest.mark.parametrize(("pace", "seed"), GAMES)
async def test_the_modifier_is_that_of_the_next_signature_roll(game, pace, seed):
    rng = random.Random(seed)
    truth = enemies(
        rng,
        mass=[200, 250, 320],
        stealth=[0, 1],
        screens=[0, 0, 2],
        streamlining=["none", "partial", "full"],
        rows_lost=[0, 1],
        active=[False, False, True],
    )
    await game.start(
        own_ships(rng, sensors=["basic", "enhanced", "superior"], crack_crew=[False, True])
        + [ship("Blue", name, *PLACES[name], **fields) for name, fields in truth.items()],
        seed=seed,
        settings={"pace": pace, "stealth_form": "modifier"},
        zones=[{"name": "Belt", "x": -20, "y": 30, "radius": 10, "penalty": 2}],
    )

    async def odds(eye, name, label, **more):
        secrets = truth[name] | {"quiet": not (truth[name]["active"] or truth[name]["screens"])}
        secrets["target_active"] = secrets.pop("active")
        if "mass" in await game.do(game.red, "contacts", contact=label):
            del secrets["mass"]
        return modifiers(await game.do(game.red, "odds", ship=eye, target=label, **secrets, **more))

    workings = []
    for eye in ("Second", "Second", "Picket", "Flag"):  # twice with one ship, so that it has a fix to maintain
        labels = await labels_by_name(game)
        # In sealed pace the passive roll that may locate the target is yet to be made, so both cases are asked for.
        cases = {located: {"located": located} for located in (False, True)} if pace == "sealed" else {None: {}}
        quoted = {(n, case): await odds(eye, n, labels[n], **more) for n in labels for case, more in cases.items()}
        rows = []
        for mode in ("passive", "active"):
            await game.do(game.red, "scan", ship=eye, mode=mode)
            rows += game.rolls(observer=eye, mode=mode) if pace == "live" else []
        await game.ref("turn next")
        rows += game.rolls(observer=eye) if pace == "sealed" else []
        for row in (row for row in rows if row["target"] in labels):
            passive = game.rolls(side="Red", target=row["target"], mode="passive")
            case = any(int(roll["total"]) >= 6 for roll in passive) if pace == "sealed" else None
            assert quoted[row["target"], case][row["mode"]] == int(row["modifier"]), row
            workings.append(row["working"])
    assert all(term in str(workings) for term in ("located", "maintaining a fix"))


@pytest.mark.parametrize(("pace", "seed"), GAMES)
async def test_the_cost_is_that_of_the_next_pool_attempt(game, pace, seed):
    rng = random.Random(seed)
    truth = enemies(rng, stealth=[1, 2], tech_level=[12, 13], cloak=[False, True])
    await game.start(
        own_ships(rng, pool=[100], tech_level=[10])
        + [unarmed("Blue", name, *PLACES[name], cloak_on=fields["cloak"], **fields) for name, fields in truth.items()],
        rules="pool",
        seed=seed,
        settings={"pace": pace},
        datalinks=[{"side": "Red", "flagship": "Flag", "members": EYES[:2]}],
    )
    if pace == "live":
        await game.do(game.red, "pool allocate", ship="Picket", points=100)
        await game.ref("turn next")

    async def odds(eye, net, name, **more):
        secrets = truth[name] | {"tech_gap": truth[name]["tech_level"] - 10}
        del secrets["tech_level"]
        return cost(await game.do(game.red, "odds", ship="Net of " * net + eye, target=labels[name], **secrets, **more))

    def paid(eye, net, name):
        row = one(game.rolls(source=f"net:{eye}" if net else eye, target=name, aim="aimed"))
        workings.append(row["working"])
        return int(row["cost"])

    workings, pools = [], [("Flag", True), *((eye, False) for eye in EYES)]
    changes = [
        ("join", {"ship": "Picket", "flagship": "Flag"}),
        ("leave", {"ship": "Picket"}),
        ("leave", {"ship": "Second"}),
    ]
    for change, options in changes:
        await game.do(game.red, f"datalink {change}", **options)
        labels = await labels_by_name(game)
        attempts = [(*pool, name) for pool in pools for name in rng.sample(sorted(labels), 2)]
        for eye, net, name in attempts:
            going_active = {"active": True} if rng.random() < 0.2 else {}
            quoted = await odds(eye, net, name, **going_active) if pace == "live" else None
            await game.do(game.red, "pool allocate", ship=eye, net=net, target=labels[name], points=22, **going_active)
            assert pace == "sealed" or quoted == paid(eye, net, name), (eye, net, name)
        quotes = {attempt: await odds(*attempt) for attempt in attempts if pace == "sealed"}
        await game.ref("turn next")
        assert quotes == {attempt: paid(*attempt) for attempt in quotes}
    assert all(term in str(workings) for term in ("tracked", "observer active"))
