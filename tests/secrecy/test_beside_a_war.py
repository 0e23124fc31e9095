"""A war tells nothing of what its campaign keeps apart from it, even as it ends and gives everyone its own truth."""

import io
import zipfile
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import pytest

from bot.formats.scenarios import read_scenario
from bot.formats.star_map import read_map
from bot.model import fleet_orders, orders
from bot.model.actions import battles, campaigns
from bot.model.campaign import Campaign, Side
from bot.model.war import actions as wars
from bot.model.war.header import WarTerms
from bot.render.message import Message
from bot.rules.dice import fixed_seed
from bot.service import war_views, working_copy
from tests.support.game import scenario, ship
from tests.support.lone_player import PLAYERS, fleet
from tests.support.twin_games import first_difference
from tests.support.war import FREIGHTER, SYSTEMS, THIRD_HOME, War, star_map, warship

REFEREE = 99
SHIPS = [
    warship("Red", "Lantern", "Vega", "Alpha", FREIGHTER),
    warship("Blue", "Depot", "Deneb", "Alpha", FREIGHTER),
    warship("Green", "Hulk", "Izar", "Alpha", FREIGHTER),
]


async def nothing(_desk):
    pass


async def ships_designs_and_funds(desk):
    """The ship is too dear for the war, so it is set aside."""
    await desk.act(PLAYERS["Blue"], orders.ImportShips(file=fleet("Nightjar", mass=210)))
    await desk.act(PLAYERS["Blue"], orders.FormSquadron(name="Wing", ships="Nightjar"))
    await desk.act(PLAYERS["Blue"], fleet_orders.SaveDesigns(file=fleet("Quillon")))
    await desk.act(REFEREE, campaigns.AddFunds(side="Green", points=137))


async def a_private_battle_of_the_same_name(desk):
    plan = read_scenario(scenario([ship("Blue", "Asp"), ship("Green", "Dirge", x=400)])[1])
    await desk.act(
        REFEREE, battles.CreateBattle(name="Battle of Rigel", scenario=plan, sides="Blue, Green", private=True)
    )
    await desk.act(REFEREE, battles.StartBattle())
    await desk.act(REFEREE, battles.EndBattle())


def unpacked(file):
    if not file or not zipfile.is_zipfile(io.BytesIO(file)):
        return file
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        return [(name, unpacked(archive.read(name))) for name in archive.namelist()]


async def shown_to_red(desk, secretly):
    """All three fight at Rigel, the referee ends the war, and Red replays its battle."""
    sides = [Side(name, name, players=[player]) for name, player in PLAYERS.items()]
    await desk.found(Campaign("Rim War", 1, 1, [REFEREE], sides, budget=3000), REFEREE)
    await secretly(desk)
    file = read_map(star_map(SHIPS, [*SYSTEMS, THIRD_HOME])[1])
    await desk.act(REFEREE, wars.OpenWar(terms=WarTerms(sides=3, turns=3, points=100), file=file))
    await desk.act(REFEREE, wars.CallWarTurn())
    for player in PLAYERS.values():
        await desk.act(player, wars.MoveForce(force="Alpha", to="Rigel"))
    await desk.act(REFEREE, wars.CallWarTurn())
    assert desk.look(lambda world: [one.is_over for one in world.war.meetings]) == [True]
    await desk.act(REFEREE, wars.EndWar())
    replay = desk.look(partial(war_views.replay, None), PLAYERS["Red"])
    sent = [(owed.body, unpacked(owed.file)) for owed in desk.sent if owed.audience in ("public", "side:Red")]
    assert replay.file and any(b"map and history are in" in body for body, _ in sent)
    return [*sent, (repr(replace(replay, file=None)), replay.file)]


async def can_tell(desk, secretly):
    with patch("bot.rules.dice.fresh_seed", lambda: fixed_seed(1)):
        return first_difference(await shown_to_red(desk, nothing), await shown_to_red(desk, secretly))


@pytest.mark.parametrize("secretly", [ships_designs_and_funds, a_private_battle_of_the_same_name])
async def test_a_war_tells_nothing_of(desk, secretly):
    assert not (difference := await can_tell(desk, secretly)), difference


async def test_that_catches_an_ending_that_shows_what_was_set_aside(desk, monkeypatch):
    ending = working_copy.ending

    def leaky(past, *more):
        kept = repr(past.state(past.war.board.turn).war.aside).encode()
        return [*ending(past, *more), Message("The record.", filename="aside.txt", file=kept)]

    monkeypatch.setattr(working_copy, "ending", leaky)
    assert await can_tell(desk, ships_designs_and_funds)


async def standings_in_a_second_war(desk, secretly, blues_goal):
    """Red owns the only key system, and so wins the first war."""
    sides = [Side(name, name, players=[player]) for name, player in PLAYERS.items()]
    await desk.found(Campaign("Rim War", 1, 1, [REFEREE], sides, budget=3000), REFEREE)
    await secretly(desk)
    file = read_map(star_map(SHIPS, [*SYSTEMS, THIRD_HOME], owners={"Rigel": "Red"})[1])
    opening = wars.OpenWar(terms=WarTerms(sides=3, turns=3, points=100), file=file)
    for action in (opening, *[wars.CallWarTurn()] * 4, opening, wars.CallWarTurn()):
        await desk.act(REFEREE, action)
    await desk.act(PLAYERS["Blue"], wars.MoveForce(force="Alpha", to=blues_goal))
    await desk.act(REFEREE, wars.CallWarTurn())
    return desk.look(war_views.standings, PLAYERS["Red"])


async def test_standings_that_list_an_earlier_war_tell_nothing_of_this_one_or_of_what_is_set_aside(desk, monkeypatch):
    monkeypatch.setattr("bot.render.referee.war.ending.draw_war", lambda frames: b"GIF")
    plain = await standings_in_a_second_war(desk, nothing, "Altair")
    assert plain == await standings_in_a_second_war(desk, ships_designs_and_funds, "Mira")
    assert "War 1 was won by Red." in plain.text


async def test_a_battle_with_the_name_of_an_old_private_one_can_be_commanded_and_restored(game):
    war, old = War(game), {"battle": "Battle of Rigel"}
    war.players, war.has_channels = {"Red": game.red, "Blue": game.blue}, True
    await game.ref("campaign create", name="Rim War")
    for side, player in war.players.items():
        await game.ref("side add", name=side)
        await game.ref("side join", side=side, player=player)
    plan = scenario([ship("Red", "Asp"), ship("Blue", "Dirge", x=400)])
    await game.ref("battle create", name=old["battle"], scenario=plan, sides="Red, Blue", private=True)
    await game.ref("battle start")
    await game.confirm("battle end")
    await game.confirm("war open", map=star_map(SHIPS[:2]))
    await game.ref("turn next")
    for side in war.players:
        await war.move(side, "Alpha", "Rigel")
    await war.do("Red", "force set", force="Alpha", command=True)
    await game.ref("turn next")
    await war.fight_a_turn("Red")
    assert "turn 2 of 12" in await war.do("Red", "contacts", **old)
    [file] = (await game.ref("campaign export")).files.items()
    await game.confirm("campaign delete")
    await game.ref("campaign restore", file=file, name="Again")
    assert "turn 2 of 12" in await war.do("Red", "contacts", **old)
