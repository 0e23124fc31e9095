"""Nothing that a side does to its fleet raises its funds plus the price of its ships."""

import random
from collections import Counter

import pytest

from bot.catalogue import navies
from bot.model import fleet_orders, orders
from bot.model.actions import battles, campaigns, ships
from bot.model.campaign import Campaign, Seat
from bot.model.scenario import FleetFile, ShipEntry
from bot.picture import pricing
from bot.rules.shipbuilding.prices import price
from tests.support.desk import desk_at

REFEREE, RED, BUDGET = 1, 2, 1500
NAVIES = navies()
HERE = orders.Placement(x=0, y=0)


def sheet(rng):
    """Legal about half the time, and seldom honest about its points."""
    weapons = rng.choice([[], ["2x beam-2"], ["fighters"], ["30x beam-3"]])
    fields = {"mass": rng.choice([30, 60]), "hull": rng.choice([2, 8, 12]), "weapons": weapons}
    return fields | {"points": rng.choice([None, 0, 1, 900]), "stealth": rng.choice([0, 2])}


def players_step(rng, names):
    if rng.random() < 0.03:  # seldom, as it spends all that the side has
        return fleet_orders.BuyFleet(navy=rng.choice(NAVIES))
    name = rng.choice(names or ["Huron"])
    file = FleetFile("CSV", [ShipEntry("", sheet(rng) | {"name": rng.choice([name, f"New {rng.randrange(99)}"])})])
    return rng.choice(
        [
            orders.ImportShips(file=file),
            fleet_orders.ReplaceShips(file=file),
            fleet_orders.BuyShips(design="Bought", fields=sheet(rng), count=rng.choice([1, 3])),
            orders.CopyShip(ship=name, count=rng.choice([1, 2])),
            fleet_orders.ChangeShip(ship=name, fields=dict(rng.sample(list(sheet(rng).items()), 2))),
            fleet_orders.RemoveShips(ship=rng.choice([name, "all"]), to_reserve=rng.random() < 0.2),
            fleet_orders.BuyRepairs(ship="all"),
            orders.Deploy(where=HERE, ships=name),
        ]
    )


def steps(rng, names):
    """Who gives each action. The referee only runs the battles, and gives the side nothing."""
    for number in range(3):
        script = [battles.CreateBattle(name=f"Battle {number}"), battles.StartBattle(), battles.OpenTurn()]
        script += rng.choice([[battles.UndoTurn()], [battles.UndoTurn(), battles.UndoTurn(), battles.StartBattle()]])
        for action in (*script, battles.EndBattle()):
            for _ in range(5):
                yield RED, players_step(rng, names)
            if isinstance(action, battles.StartBattle):
                yield RED, orders.Deploy(where=HERE)
            if isinstance(action, battles.OpenTurn):
                yield REFEREE, ships.DamageShip(ship=rng.choice(names or ["Huron"]), rows_lost=1)
            yield REFEREE, action


def accounts(world):
    fleet = world.fleet(Seat("Red"))
    return fleet.funds(BUDGET) + sum(price(ship.design) for ship in fleet.ships), [ship.name for ship in fleet.ships]


async def play(desk, seed):
    """Returns how often each kind of action was accepted."""
    await desk.found(Campaign("Rim War", 1, 1, [REFEREE], budget=BUDGET), REFEREE)
    await desk.act(REFEREE, campaigns.AddSide(side="Red"))
    await desk.act(REFEREE, campaigns.JoinSide(side="Red", player=RED))
    rng, accepted, wealth, names = random.Random(seed), Counter(), BUDGET, []
    for giver, action in steps(rng, names):
        reply = await desk.try_to(giver, action)
        accepted[type(action).__name__] += not isinstance(reply, str)
        now, names[:] = desk.look(accounts)
        assert now <= wealth, f"{action!r} made the side richer"
        wealth = now
    return accepted


async def test_no_sequence_of_orders_makes_a_side_richer(tmp_path):
    async with desk_at(tmp_path / "bogey.db") as desk:
        accepted = sum([await play(desk, seed) for seed in range(3)], Counter())
    wanted = "ImportShips ReplaceShips BuyShips BuyFleet CopyShip ChangeShip RemoveShips BuyRepairs Deploy UndoTurn"
    assert set(wanted.split()) <= set(accepted)


async def test_it_fails_if_prices_are_taken_on_trust(tmp_path, monkeypatch):
    monkeypatch.setattr(pricing, "strictness", lambda *_: "unchecked")
    async with desk_at(tmp_path / "bogey.db") as desk:
        with pytest.raises(AssertionError, match="richer"):
            await play(desk, 0)
