"""Twins for what the generated ones never reach in a club: four refusals, and the notices of an absence."""

from unittest.mock import patch

import pytest

from bot.basics import limits
from bot.formats.scenarios import read_scenario
from bot.model import fleet_orders, orders
from bot.model.actions import battles, campaigns
from bot.model.campaign import Campaign, Side
from bot.model.policy import DAY, GONE_DAYS, WARNING_DAYS
from bot.rules.dice import fixed_seed
from tests.support.game import scenario, ship
from tests.support.lone_player import PLAYERS, fleet
from tests.support.twin_games import first_difference

RED, BLUE = PLAYERS["Red"], PLAYERS["Blue"]
DAWN = 1_800_000_000.0
SHIPS = [ship("Red", "Lantern", hull=9), ship("Red", "Anvil", y=4, hull=9), ship("Blue", "Marten", x=900, hull=9)]


@pytest.fixture(autouse=True)
def _no_chance():
    with (
        patch("bot.rules.dice.fresh_seed", lambda: fixed_seed(1)),
        patch("bot.engine.campaign.consent._new_number", lambda: 1),
    ):
        yield


def creation(name, ships=SHIPS):
    plan = read_scenario(scenario(ships, seed=None, settings={"combat": "rolled"})[1])
    return battles.CreateBattle(name=name, scenario=plan, sides="Red, Blue")


async def propose_a_start(desk):
    """Every side that is asked agrees."""
    await desk.act(RED, battles.StartBattle())
    [proposal] = desk.campaign.proposals
    for side in list(proposal.awaited):
        await desk.act(PLAYERS[side], campaigns.Answer(number=proposal.number, agrees=True))


async def start_a_battle(desk):
    await desk.act(RED, creation("Test"))
    await propose_a_start(desk)


async def stay_idle(desk):
    """Blue is there in both worlds, because presence is public."""
    await desk.act(BLUE, campaigns.Attend())


async def stock_up(desk):
    """Blue takes names that Red is about to use."""
    await desk.act(BLUE, orders.ImportShips(file=fleet("Pirates", "Anvil", "Nightjar")))
    await desk.act(BLUE, fleet_orders.SaveDesigns(file=fleet("Quillon")))


async def stock_up_and_give_orders(desk):
    await stock_up(desk)
    await desk.act(BLUE, orders.Launch(ship="Marten", kind="decoy"))
    await desk.act(BLUE, orders.Withdraw(ship="Marten"))


async def shown_to_red(desk, play, secretly):
    """`play` returns Red's replies. The result has those, and all that was sent where Red can read it."""
    desk.now, sides = DAWN, [Side(name, name, players=[player]) for name, player in PLAYERS.items()]
    await desk.found(Campaign("Club", 1, 1, [], sides, organiser=RED, prices="stated"), RED)
    replies = await play(desk, secretly)
    posts = [(owed.body.decode(), owed.file) for owed in desk.sent if owed.audience in ("public", "side:Red")]
    return [*replies, *posts]


async def same_in_both(desk, play, secretly):
    seen = await shown_to_red(desk, play, stay_idle)
    assert not (difference := first_difference(seen, await shown_to_red(desk, play, secretly))), difference
    return seen


async def test_the_refusal_of_a_scenario_that_is_being_played_tells_nothing(desk):
    async def play(desk, secretly):
        await start_a_battle(desk)
        await secretly(desk)
        await desk.act(RED, creation("Again"))
        return [await desk.try_to(RED, battles.StartBattle(), battle="Again")]

    refusal, *_ = await same_in_both(desk, play, stock_up_and_give_orders)
    assert "**Test** has ships of the same names" in refusal


async def test_the_refusal_of_a_scenario_that_needs_other_sides_tells_nothing(desk):
    async def play(desk, secretly):
        await start_a_battle(desk)
        await secretly(desk)
        return [await desk.try_to(RED, creation("Raid", [SHIPS[0], ship("Pirates", "Nightjar", x=900, hull=9)]))]

    refusal, *_ = await same_in_both(desk, play, stock_up_and_give_orders)
    assert "needs this campaign to have a side called Pirates" in refusal


async def test_the_refusal_of_a_computer_with_no_fleet_does_not_tell_whether_it_has_dearer_ships(desk):
    async def play(desk, secretly):
        await secretly(desk)
        await desk.act(BLUE, campaigns.SetComputer(side="Blue", level="captain"))
        await desk.act(RED, battles.CreateBattle(name="Test", sides="Red, Blue", points=100))
        await desk.act(RED, orders.ImportShips(file=fleet("Lantern", mass=14)))
        await desk.act(RED, orders.Deploy(where=orders.Placement(x=-45, y=0)))
        await propose_a_start(desk)
        return []

    assert "The computer has no ships of **Blue**" in str(await same_in_both(desk, play, stock_up))


async def test_the_refusal_of_a_launch_with_no_room_does_not_count_the_enemys(desk, monkeypatch):
    async def play(desk, secretly):
        await start_a_battle(desk)
        await secretly(desk)
        return [await desk.try_to(RED, orders.Launch(ship=name, kind="decoy")) for name in ("Lantern", "Anvil")]

    monkeypatch.setattr(limits, "LAUNCHED", 2)  # Blue's decoy and Red's first then fill the battle.
    launched, refusal, *_ = await same_in_both(desk, play, stock_up_and_give_orders)
    assert "Launched" in launched.text and "has room for 1 decoys" in refusal and "It has 1," in refusal


async def test_the_notices_of_an_absence_tell_nothing_of_what_the_side_did_before_or_on_its_return(desk):
    async def play(desk, secretly):
        await start_a_battle(desk)
        await secretly(desk)
        for days in (GONE_DAYS - WARNING_DAYS, WARNING_DAYS):
            desk.now += (days + 0.1) * DAY
            for side in ("Red", "Green"):
                await desk.act(PLAYERS[side], campaigns.Attend())
            await desk.act(0, campaigns.Tick())
        is_idle = secretly is stay_idle
        await desk.act(BLUE, campaigns.Attend() if is_idle else orders.ImportShips(file=fleet("Orca")))
        return []

    seen = str(await same_in_both(desk, play, stock_up_and_give_orders))
    for words in ("has been away", "is gone. The others may make it concede", "is back"):
        assert f"**Blue** {words}" in seen
