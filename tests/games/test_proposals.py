"""A proposal is tried before anyone is asked, so whether it is refused must depend on no secret."""

import re

import pytest

from tests.support.club import Club, fleet_of
from tests.support.game import scenario, ship

SHIPS = [ship("Red", "Lantern", hull=9), ship("Blue", "Marten", y=400, hull=9), ship("Blue", "Lure", y=400, hull=9)]
NAMESAKE = scenario([ship("Blue", "Nightjar", hull=9, id="Blue/Nightjar")], seed=None)


def probes(game):
    return [
        ("battle create", {"name": "A", "scenario": NAMESAKE}),
        ("battle create", {"name": "A", "scenario": scenario([{"side": "Blue", "name": "Nightjar"}], seed=None)}),
        ("battle set", {"battle": "Test", "combat": "referee"}),
        ("battle set", {"battle": "Test", "movement": "vector"}),
        ("battle set", {"battle": "Next", "points": 1, "sides": "Red", "rules": "pool"}),
        ("battle zone", {"battle": "Next", "name": "Base", "x": 90, "y": 90, "radius": 1, "side": "Blue"}),
        ("battle objective", {"battle": "Test", "side": "Red", "goal": "destroy", "ship": "Lure"}),
        ("battle objective", {"battle": "Next", "side": "Red", "goal": "destroy", "ship": "Nightjar"}),
        ("battle objective", {"battle": "Next", "side": "Bleu", "goal": "hold"}),
        ("battle discard", {"battle": "Next"}),
        ("battle end", {"battle": "Test"}),
        ("campaign settings", {"budget": 1}),
        ("side funds", {"side": "Blue", "add": -450}),
        ("side remove", {"side": "Blue"}),
        ("side rename", {"side": "Blue", "name": "Navy"}),
        ("side leave", {"player": game.blue}),
        ("side computer", {"side": "Blue"}),
    ]


async def replies(game, has_secrets):
    game.public = game.server.guild.create_text_channel(f"table-{has_secrets}")
    await game.env.settle()
    await game.ref("campaign create", name=f"War {has_secrets}", referee=False)
    await game.ref("campaign settings", budget=500)
    await game.ref("battle create", name="Test", scenario=scenario(SHIPS, seed=None))
    await game.ref("battle create", name="Next")
    for side in ("Red", "Blue"):
        await Club(game).seat(side)
    if has_secrets:
        await game.do(game.blue, "fleet import", file=fleet_of("Nightjar"))
        await game.do(game.blue, "fleet deploy", x=45, y=0, battle="Next")
    for player in (game.referee, game.blue):
        await game.do(player, "battle start", battle="Test")
    if has_secrets:
        await game.do(game.blue, "move", ship="Marten", order="+1")
        await game.do(game.blue, "withdraw", ship="Lure")
    said = []
    for command, options in probes(game):
        said.append(re.sub("War (True|False)|<t:[0-9]+", "", (await game.ask(game.referee, command, **options)).text))
    return said


async def test_a_trial_tells_nothing_of_another_sides_ships_orders_or_funds(game, monkeypatch):
    monkeypatch.setattr("bot.basics.limits.PROPOSALS", 100)
    plain = await replies(game, False)
    assert plain == await replies(game, True)
    assert sum("waits for Blue" in text for text in plain) == 7


@pytest.mark.parametrize("blues_level", ["captain", "drill"])
async def test_a_proposal_ends_the_same_whether_or_not_another_side_made_one_like_it(game, blues_level):
    club = await Club(game).found("Red", "Blue", "Green")
    await club.do("Blue", "side computer", side="Green", level=blues_level)
    await club.do("Red", "side computer", side="Green", level="captain")
    await club.do("Green", "side computer", side="Green", level="captain")
    assert "It is agreed to hand **Green** to the computer." in game.posts("Red")[-1].text
