"""The bot stores and loads a battle between any two actions, and a replay does not. Their records must agree."""

from bot.formats import reveal
from bot.formats.verify import verify
from bot.model.actions.battles import EndBattle
from bot.model.orders import Fighters
from tests.support.game import ship
from tests.support.tabletop import Tabletop


def test_a_battle_that_ends_with_fighters_in_flight_verifies():
    carrier = ship("Red", "Ark", mass=100, hull=20, weapons=["fighters"])
    top = Tabletop("signature", 1, [carrier, ship("Blue", "Foe", y=900, hull=9)], combat="rolled")
    assert top.order("Red", Fighters(ship="Ark", mission="go", target="0,-20"))
    for _ in range(2):
        top.next()
    top.run(EndBattle())
    [record] = reveal.write(top.load().recording.past(top.battle))
    verdict = verify(record)
    assert verdict.actions and not verdict.faults
