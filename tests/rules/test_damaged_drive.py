"""A ship that has lost thrust flies as much of its order as it can, the turn first."""

import pytest

from bot.model.ship import Ship
from bot.rules import movement


@pytest.mark.parametrize(
    ("system", "order", "thrust", "flown"),
    [
        ("cinematic", "S2-2", 2, "S1-1"),
        ("cinematic", "P2+4", 4, "P2+2"),
        ("cinematic", "P3+3", 1, "P1"),
        ("cinematic", "-4", 3, "-3"),
        ("cinematic", "S2-2", 0, ""),
        ("vector", "TP2,MD6", 3, "TP2,MD3"),
        ("vector", "PS2,TP1,MD6", 2, "TP1,MD2"),
        ("vector", "MD2,TS3,MD4,PP2", 4, "MD2,TS3,MD2,PP1"),
        ("vector", "MD2,TS6,MD2", 1, "MD1"),
        ("vector", "TS6,MD2", 1, ""),
    ],
)
def test_the_turn_comes_first(system, order, thrust, flown):
    ship = Ship.from_fields(side="Red", name="Huron", mass=50, thrust=6, thrust_left=thrust, velocity=8)
    assert movement.as_far_as_able(ship, order, system) == movement.plot(ship, flown, system)
