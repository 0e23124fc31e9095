import pytest

from tests.games.helpers import label_of, last_post, one, points
from tests.support.game import ship

RED = [ship("Red", "Flag", pool=9), ship("Red", "Second", 0, 10, pool=7), ship("Red", "Picket", 0, 40, pool=6)]
TARGET = ship("Blue", "T", 0, 70)
LINK = {"side": "Red", "flagship": "Flag", "alternate": "Second", "members": ["Flag", "Second", "Picket"]}
FULL = {"Flag": 9, "Second": 7, "Picket": 6}
LINKED = {"net": 10, "Flag": 5, "Second": 4, "Picket": 3}


async def start(game, links=(LINK,), ships=RED, **settings):
    await game.start([*ships, TARGET], rules="pool", datalinks=list(links), settings=settings)


async def test_a_net_looks_from_its_closest_member_and_only_the_flagship_goes_active(game):
    await start(game)
    assert await points(game) == LINKED
    await game.do(game.red, "pool allocate", ship="Flag", points=10, net=True, active=True)
    row = one(game.rolls())
    assert [row[key] for key in ("source", "observer", "range", "cost")] == ["net:Flag", "Picket", "30.0", "1"]
    assert await points(game) == LINKED | {"net": 0}
    assert "not the flagship" in await game.refuse(game.red, "pool allocate", ship="Second", points=1, net=True)


async def test_members_share_the_nets_locks_but_not_their_own(game):
    ships = [own | {"pool": 100} for own in RED] + [ship("Red", "Loner")]
    await start(game, ships=ships)
    label = one((await game.do(game.red, "scan", ship="Picket")).labels)
    assert "no lock" in await game.refuse(game.red, "fire", ship="Flag", target=label, weapon="beam")
    await game.do(game.red, "pool allocate", ship="Flag", points=50, net=True, target=label)
    assert "band 5" in await game.do(game.red, "fire", ship="Flag", target=label, weapon="beam")
    assert "no lock" in await game.refuse(game.red, "fire", ship="Loner", target=label, weapon="beam")

    await game.ref("ship destroy", ship="Second")
    await game.ref("ship destroy", ship="Flag")
    assert "collapsed" in last_post(game, "Red")
    assert "Picket (band 2)" in await game.do(game.red, "contacts")


async def test_a_ship_joins_at_once_unless_it_has_spent_and_leaves_at_the_opening(game):
    await start(game, links=())
    await game.do(game.red, "pool allocate", ship="Picket", points=1)
    await game.do(game.red, "datalink form", flagship="flag")
    assert await points(game) == {"net": 7, "Flag": 5, "Second": 4, "Picket": 5}
    assert "one net" in await game.refuse(game.red, "datalink form", flagship="Second")
    await game.do(game.red, "datalink leave", ship="Second")
    assert "is the flagship" in await game.refuse(game.red, "datalink leave", ship="Flag")
    assert (await points(game))["net"] == 7
    await game.ref("turn next")
    assert await points(game) == {"net": 7, "Flag": 5, "Second": 7, "Picket": 3}
    await game.do(game.red, "datalink join", ship="Second", flagship="Flag")
    await game.do(game.red, "datalink disband", flagship="Flag")
    assert await points(game) == LINKED
    await game.ref("turn next")
    assert await points(game) == FULL


async def test_the_alternate_takes_over_half_the_pool_and_then_the_net_ends(game):
    await start(game, ships=[*RED, ship("Red", "Late", pool=2)])
    await game.do(game.red, "pool allocate", ship="Flag", points=3, net=True, repeat=True)
    await game.ref("ship destroy", ship="Flag")
    assert "**Second** takes over" in last_post(game, "Red")
    assert await points(game) == {"net": 3, "Second": 4, "Picket": 3, "Late": 2}
    assert "no new members" in await game.refuse(game.red, "datalink join", ship="Late", flagship="Second")
    assert "lost its flagship" in await game.refuse(game.red, "datalink alternate", ship="Picket")
    await game.ref("turn next")
    assert (one(game.rolls())["source"], one(game.rolls())["points"]) == ("net:Second", "3")
    assert await points(game) == {"net": 0, "Second": 4, "Picket": 3, "Late": 2}

    await game.ref("ship destroy", ship="Second")
    assert await points(game) == {"Picket": 3, "Late": 2}
    await game.ref("turn next")
    assert await points(game) == {"Picket": 6, "Late": 2}
    assert "cannot link again" in await game.refuse(game.red, "datalink form", flagship="Picket")


async def test_a_lost_members_share_goes_at_the_opening_and_a_lost_alternate_is_replaced(game):
    await start(game)
    await game.ref("ship destroy", ship="Second")
    assert (await points(game))["net"] == 10
    await game.do(game.red, "datalink alternate", ship="Picket")
    await game.ref("turn next")
    assert (await points(game))["net"] == 7
    await game.ref("ship destroy", ship="Flag")
    assert await points(game) == {"net": 3, "Picket": 3}


async def test_a_flagship_that_returns_does_not_share_a_pool_with_its_old_net(game):
    await start(game)
    await game.ref("ship remove", ship="Flag", to_reserve=True)
    await game.ref("ship place", ship="Flag", x=0, y=0)
    await game.do(game.red, "datalink form", flagship="Flag")
    await game.ref("turn next")
    said = await game.do(game.red, "pool status")
    assert "Net of **Second**: 3 points" in said and "Net of **Flag**: 4 points" in said


async def test_a_new_net_does_not_inherit_the_tracking_of_a_disbanded_one(game):
    await start(game, ships=[own | {"pool": 100} for own in RED])
    await game.do(game.red, "pool allocate", ship="Flag", points=50, net=True)
    await game.do(game.red, "datalink disband", flagship="Flag")
    await game.ref("turn next")
    await game.do(game.red, "datalink form", flagship="Flag", members="Second, Picket")
    await game.do(game.red, "pool allocate", ship="Flag", points=50, net=True, target=await label_of(game, "T"))
    assert one(game.rolls())["cost"] == "3"


async def test_scan_spends_the_net_of_a_flagship_whose_own_sensors_are_out(game):
    await start(game)
    await game.ref("ship damage", ship="Flag", rows_lost=1, disabled="sensors")
    await game.do(game.red, "scan")
    assert await points(game) == {"net": 0, "Second": 0, "Picket": 0}


async def test_in_sealed_pace_a_net_forms_at_the_opening_and_spends_what_was_filed(game):
    await start(game, links=(), pace="sealed")
    assert "Joining next turn" in await game.do(game.red, "datalink form", flagship="Flag")
    assert await points(game) == LINKED
    await game.do(game.red, "pool allocate", ship="Flag", points=4, net=True)
    await game.ref("turn next")
    assert one(game.rolls(source="net:Flag"))["points"] == "10"


async def test_an_active_attempt_by_the_net_is_cheaper_from_whichever_member_looks(game):
    await start(game, ships=[*RED[:2], RED[2] | {"y": 15}])
    await game.do(game.red, "pool allocate", ship="Flag", points=10, net=True, active=True)
    row = one(game.rolls())
    assert (row["observer"], row["cost"]) == ("Picket", "3") and "observer active -2" in row["working"]


async def test_an_alternate_that_is_still_joining_takes_over(game):
    await start(game, links=())
    await game.do(game.red, "pool allocate", ship="Second", points=1)
    await game.do(game.red, "datalink form", flagship="Flag", alternate="Second")
    await game.ref("ship destroy", ship="Flag")
    assert "**Second** takes over" in last_post(game, "Red")
    await game.ref("turn next")
    assert await points(game) == {"net": 3, "Second": 4, "Picket": 3}
    await game.do(game.red, "pool allocate", ship="Second", points=3, net=True)


async def test_a_ship_that_was_joining_a_collapsed_net_cannot_link_again(game):
    await start(game, links=())
    for name in ("Second", "Picket"):
        await game.do(game.red, "pool allocate", ship=name, points=1)
    await game.do(game.red, "datalink form", flagship="Flag")
    await game.ref("ship destroy", ship="Flag")
    assert "collapsed" in last_post(game, "Red")
    assert "cannot link again" in await game.refuse(game.red, "datalink form", flagship="Second")


async def test_a_side_is_told_when_the_loss_of_its_flagship_cuts_what_it_filed(game):
    await start(game, pace="sealed")
    await game.do(game.red, "pool allocate", ship="Flag", points=10, net=True)
    await game.ref("ship destroy", ship="Flag")
    await game.ref("turn next")
    assert "3 points for the 10 filed" in last_post(game, "Red")


async def test_a_side_is_told_when_a_collapse_withdraws_what_it_filed(game):
    await start(game, links=[{key: LINK[key] for key in ("side", "flagship", "members")}], pace="sealed")
    await game.do(game.red, "pool allocate", ship="Flag", points=10, net=True)
    await game.ref("ship destroy", ship="Flag")
    assert "1 attempt filed, which will not be made" in last_post(game, "Red")


async def test_a_capped_net_holds_what_its_flagship_allows_and_members_keep_the_rest(game):
    await start(game, ships=[RED[0] | {"mass": 40}, RED[1] | {"mass": 100}, RED[2]], capped_nets=True)
    assert await points(game) == {"net": 6, "Flag": 5, "Second": 5, "Picket": 6}
    await game.do(game.red, "datalink leave", ship="Picket")
    await game.ref("turn next")
    await game.do(game.red, "datalink join", ship="Picket", flagship="Flag")
    assert await points(game) == {"net": 6, "Flag": 5, "Second": 5, "Picket": 6}
    assert "at most 4 points" in await game.do(game.red, "rules", topic="datalinks")
    await game.ref("battle set", capped_nets=False)
    await game.ref("turn next")
    assert await points(game) == LINKED


@pytest.mark.parametrize(("prices", "net"), [("book", 5), ("stated", 8)])
async def test_a_net_is_capped_from_the_start_where_sides_buy_their_fleets(game, prices, net):
    await game.ref("campaign create", name="Rim War")
    await game.ref("campaign settings", budget=5000, prices=prices)
    for side, player in (("Red", game.red), ("Blue", game.blue)):
        await game.ref("side add", name=side)
        await game.ref("side join", side=side, player=player)
    await game.ref("battle create", name="Swarm", rules="pool")
    swarm = "name,mass,hull,complexity\n" + "".join(f"S{number},24,6,2\n" for number in range(8))
    for player, y in ((game.red, -90), (game.blue, 90)):
        await game.do(player, "fleet import", file=("fleet.csv", swarm.encode()))
        await game.do(player, "fleet deploy", x=0, y=y)
    assert "5 points at most" in await game.do(game.red, "datalink form", flagship="S0")
    await game.ref("battle start")
    assert (await points(game))["net"] == net
