"""A refereed war on the twins' stage, in which Red has a use for every button."""

from tests.support.twin_worlds import World
from tests.support.war import FREIGHTER, SYSTEMS, THIRD_HOME, star_map, warship

SHIPS = [
    warship("Red", "Lantern", "Vega", "Alpha", FREIGHTER, **{"class": "Quillon"}),
    warship("Red", "Nightjar", "Sol", "Rearguard", hull_lost=4),
    warship("Red", "Moth", "Vega", "Outriders", FREIGHTER),
    warship("Green", "Zephyrine", "Mira", "Alpha", FREIGHTER),
    warship("Green", "Hulk", "Rigel", "Bravo", FREIGHTER),
    warship("Blue", "Depot", "Altair", "Alpha"),
]


async def war_under_way(stage):
    """It is turn 2. Red has fought Green at Mira, and is commanding against it at Rigel. Blue has met no one."""
    game, world = stage.game, World("signature", {}, SHIPS)
    await stage.reset(world)
    await game.confirm("war open", map=star_map(SHIPS, [*SYSTEMS, THIRD_HOME]), points=100, turns=30)
    await game.ref("turn next")
    await game.do(game.red, "force move", force="Outriders", to="Mira")
    await game.do(game.red, "force move", force="Alpha", to="Rigel")
    await game.do(game.red, "force set", force="Alpha", command=True)
    await game.ref("turn next")
    return world
