from tests.games.helpers import grant, one, points
from tests.support.game import ship

SHIPS = [ship("Red", "Eye"), ship("Blue", "A", 0, 10), ship("Blue", "B", 0, 20)]
SEALED = {"pace": "sealed"}


async def test_an_active_scan_waits_for_the_opening_and_lasts_that_turn(game):
    await game.start(SHIPS, settings=SEALED)
    sent = len(game.server.visible_to(game.referee))
    await game.do(game.red, "scan")
    assert "turn 2" in await game.do(game.red, "scan", mode="active")
    await game.do(game.blue, "scan", mode="active")
    await game.do(game.blue, "emissions", ship="B", active=False)
    assert len(game.server.visible_to(game.referee)) == sent
    await game.ref("turn next")
    assert {row["observer"] for row in game.rolls(mode="active")} == {"Eye", "A"}
    assert "target active" in one(game.rolls(observer="B"))["working"]
    await game.ref("turn next")
    assert game.rolls(mode="active") == []


async def test_filing_spends_next_turns_points_and_what_is_left_joins_the_sweep(game):
    await game.start(SHIPS, rules="pool", settings=SEALED)
    label = await grant(game, "B", "bogey", when="now")
    await game.do(game.red, "pool allocate", ship="Eye", points=1)
    await game.do(game.red, "pool allocate", ship="Eye", points=5, target=label)
    await game.do(game.red, "pool allocate", ship="Eye", points=2, target=label, active=True)
    assert await points(game) == {"Eye": 3}
    assert "4 points left" in await game.refuse(game.red, "pool allocate", ship="Eye", points=5)
    await game.ref("turn next")
    made = [(row["target"], row["aim"], row["points"]) for row in game.rolls(side="Red")]
    assert made == [("B", "aimed", "2"), ("A", "sweep", "4")]
    assert "target active" in one(game.rolls(observer="A"))["working"]
    await game.ref("turn next")
    assert {row["aim"] for row in game.rolls()} == {"sweep"}
    assert not any("active" in row["working"] for row in game.rolls())


async def test_a_player_who_has_filed_every_point_is_told_how_to_free_them(game):
    await game.start(SHIPS, rules="pool", settings=SEALED)
    label = await grant(game, "B", "bogey", when="now")
    await game.do(game.red, "scan")
    assert "/pool clear" in await game.refuse(game.red, "pool allocate", ship="Eye", points=2, target=label)
    await game.do(game.red, "pool clear", ship="Eye")
    await game.do(game.red, "pool allocate", ship="Eye", points=2, target=label)
    assert await points(game) == {"Eye": 4}
