import pytest

from tests.games.helpers import grant, label_of, last_post, one, points, unarmed
from tests.support.game import ship

EYE = ship("Red", "Eye")
SHARP = ship("Red", "Eye", pool=100)  # forty dice never miss


async def start(game, ships, **settings):
    await game.start(ships, rules="pool", settings=settings)


def bought(game):
    return [(row["target"], row["aim"], *(int(row[key]) for key in ("cost", "points", "dice"))) for row in game.rolls()]


async def test_the_beowolf(game):
    missile = ship("Blue", "Missile", 0, 10, mass=2, kind="missile", stealth=1, tech_level=12)
    await start(game, [ship("Red", "Beowolf", tech_level=10), missile])
    await game.do(game.red, "pool allocate", ship="Beowolf", points=3, active=True)
    assert bought(game) == [("Missile", "sweep", 1, 3, 3)]
    row = one(game.rolls())
    assert (
        ",".join(row)
        == "turn,side,source,observer,target_side,target,aim,range,cost,points,dice,faces,hits,result,working"
    )
    assert int(row["hits"]) == sum({"4": 1, "5": 1, "6": 2}.get(face, 0) for face in row["faces"].split())
    assert row["working"] in game.dms()[-1].text


async def test_the_zhodani_cruiser(game):
    tigress = ship("Blue", "Tigress", 0, 30, stealth=2, tech_level=12)
    await start(game, [ship("Red", "Cruiser", tech_level=11, pool=40), tigress])
    label = one((await game.do(game.red, "scan")).labels)
    await game.ref("turn next")
    assert "cost" not in await game.do(game.red, "pool allocate", ship="Cruiser", points=4, target=label)
    assert bought(game) == [("Tigress", "aimed", 4, 4, 1)]


async def test_a_sweep_goes_by_cost_then_range_then_place_and_skips_what_was_aimed_at(game):
    places = {"Aimed": (0, 5), "East": (20, 0), "West": (-20, 0), "Near": (0, 15), "Dear": (0, 60)}
    blue = [ship("Blue", name, *place) for name, place in places.items()]
    await start(game, [ship("Red", "Eye", pool=10), *blue, ship("Blue", "Loud", 0, 48, active=True)])
    await game.do(game.red, "pool allocate", ship="Eye", points=1, target=await grant(game, "Aimed", "bogey"))
    await game.do(game.red, "scan")
    assert bought(game) == [
        ("Loud", "sweep", 1, 2, 2),
        ("Near", "sweep", 2, 3, 2),
        ("West", "sweep", 2, 2, 1),
        ("East", "sweep", 2, 2, 1),
    ]
    assert await points(game) == {"Eye": 0}
    await game.ref("turn next")
    assert await points(game) == {"Eye": 10}


async def test_an_attempt_that_buys_no_die_spends_its_points_and_has_a_row(game):
    await start(game, [EYE, ship("Blue", "T", 0, 100)])
    label = await grant(game, "T", "bogey")
    await game.ref("turn next")
    assert "stale" in await game.do(game.red, "pool allocate", ship="Eye", points=5, target=label)
    assert bought(game) == [("T", "aimed", 9, 5, 0)]
    assert await points(game) == {"Eye": 1}


async def test_each_lock_tells_its_row_and_shifts_the_band(game):
    await start(game, [EYE, ship("Blue", "Lure", 0, 30, kind="decoy", course=5, **{"class": "Skiff"})])
    rows = {"bogey": "bogey at (0, 30)", "soft_lock": "> A ship", "hard_lock": "Blue Skiff · course 5, velocity 0"}
    for band, (result, words) in zip((5, 4, 3, 2), (rows | {"compensated": "compensated"}).items(), strict=True):
        assert words not in await game.do(game.red, "contacts")
        label = await grant(game, "Lure", result)
        said = await game.do(game.red, "contacts")
        assert words in said and f"Eye (band {band})" in said
        assert "decoy" not in said and "Lure" not in said
    assert "band 2" in await game.do(game.red, "fire", ship="Eye", target=label, weapon="kinetic")


@pytest.mark.parametrize(("tracking", "costs"), [("cumulative", [6, 5, 4, 3, 6]), ("flat", [6, 5, 5, 5, 6])])
async def test_tracking_lasts_while_the_run_is_unbroken_and_belongs_to_the_pool(game, tracking, costs):
    await start(game, [SHARP, ship("Red", "Mate"), ship("Blue", "T", 0, 72)], tracking=tracking)
    paid = []
    for resting in (False, False, False, True, False):
        await game.do(game.red, "pool allocate", ship="Eye", points=50)
        paid.append(bought(game)[0][2])
        assert "tracked" not in await game.ref("referee explain", ship="Mate", target="T")
        for _ in range(1 + resting):
            await game.ref("turn next")
    assert paid == costs


async def test_going_active_is_paid_for_this_turn_and_the_next(game):
    await start(game, [EYE, ship("Blue", "T", 0, 60)])
    await game.do(game.red, "scan", mode="active")
    assert bought(game)[0][2] == 5 - 2
    await game.do(game.red, "emissions", ship="Eye", active=False)
    for expected in (True, True, False):
        explained = await game.ref("referee explain", ship="T", target="Eye")
        assert ("target active" in explained) == expected
        await game.ref("turn next")


async def test_sixes_are_rolled_again_when_set(game):
    await start(game, [SHARP, ship("Blue", "T", 0, 5)], reroll_sixes=True)
    await game.do(game.red, "scan")
    row = one(game.rolls())
    faces = row["faces"].split()
    assert (row["dice"], len(faces)) == ("100", 100 + faces.count("6"))


async def test_a_repeating_attempt_is_made_at_each_opening_aimed_first_until_cleared(game):
    await start(game, [SHARP, unarmed("Blue", "A", 0, 5), unarmed("Blue", "B", 0, 9)])
    await game.do(game.red, "pool allocate", ship="Eye", points=50, repeat=True)
    label = await label_of(game, "B")
    await game.do(game.red, "pool allocate", ship="Eye", points=40, target=label, repeat=True)
    await game.ref("turn next")
    assert bought(game) == [("B", "aimed", 1, 40, 40), ("A", "sweep", 1, 50, 50)]
    assert await points(game) == {"Eye": 10}
    await game.ref("ship set", ship="Eye", pool=60)
    await game.ref("turn next")
    assert [row[3] for row in bought(game)] == [40, 20]
    await game.ref("ship destroy", ship="B")
    await game.ref("turn next")
    assert "withdrawn" in last_post(game, "Red")
    await game.ref("ship damage", ship="Eye", rows_lost=0, disabled="sensors")
    assert "Withdrew 1 attempt" in await game.do(game.red, "pool clear", ship="Eye")
    await game.ref("ship repair", ship="Eye")
    await game.ref("turn next")
    assert await points(game) == {"Eye": 60}


async def test_blips_show_positions_and_costs_but_give_no_right_to_fire(game):
    await start(game, [EYE, ship("Blue", "T", 0, 40)], blips=True)
    said = await game.do(game.red, "contacts")
    label = one(said.labels)
    assert "blip at (0, 40)" in said
    assert "costs 4" in await game.do(game.red, "contacts", contact=label)
    assert "no lock" in await game.refuse(game.red, "fire", ship="Eye", target=label, weapon="missile")
    assert "4 points" in await game.refuse(game.red, "pool allocate", ship="Eye", points=3, target=label)
    assert "would buy none" in await game.refuse(
        game.red, "pool allocate", ship="Eye", points=1, target=label, active=True
    )
    assert await points(game) == {"Eye": 6}
    assert "active" not in await game.do(game.red, "fleet show")
    assert "costs 2" in await game.do(game.red, "pool allocate", ship="Eye", points=2, target=label, active=True)
    await game.do(game.blue, "launch", ship="T", kind="missile", course=6, velocity=12)
    assert len(await game.labels(game.red)) == 2


async def test_refusals_spend_nothing(game):
    await start(game, [EYE, ship("Blue", "T", 0, 5)])
    label = await grant(game, "T", "bogey")
    await game.do(game.red, "pool allocate", ship="Eye", points=1)
    await game.do(game.red, "pool allocate", ship="Eye", points=1, target=label)
    dms = len(game.dms())
    for options, reason in [
        ({}, "already made its sweep"),
        ({"target": label}, "already made its attempt"),
        ({"target": "Z0"}, "no contact"),
        ({"ship": "T"}, "no ship called"),
        ({"net": True}, "not the flagship"),
    ]:
        assert reason in await game.refuse(game.red, "pool allocate", **{"ship": "Eye", "points": 1} | options)
    assert (await points(game), len(game.dms())) == ({"Eye": 4}, dms)
    for wrong in (7, 0, -1):
        assert "from 1 to 6" in await game.refuse(game.blue, "pool allocate", ship="T", points=wrong)


async def test_pool_commands_are_refused_under_the_signature_rules(game):
    await game.start([EYE, ship("Blue", "T")])
    for command, options in {
        "pool allocate": {"ship": "Eye", "points": 1},
        "pool status": {},
        "pool clear": {"ship": "Eye"},
        "datalink form": {"flagship": "Eye"},
        "datalink status": {},
    }.items():
        assert "signature rules" in await game.refuse(game.red, command, **options)


async def test_a_captain_alone_commands_a_ship_and_spends_its_net(game):
    link = {"side": "Red", "flagship": "Flag", "members": ["Flag", "Eye"]}
    await game.start([ship("Red", "Flag"), EYE, ship("Blue", "T", 0, 5)], rules="pool", datalinks=[link])
    admiral = game.server.add_member("admiral")
    assert "does not play for" in await game.refuse(game.referee, "side captain", ship="Flag", player=admiral)
    await game.ref("side join", side="Red", player=admiral)
    await game.ref("side captain", ship="Flag", player=admiral)
    assert "captain" in await game.refuse(game.red, "pool allocate", ship="Flag", points=1, net=True)
    assert "captain" in await game.refuse(game.red, "move", ship="Flag", order="+1")
    await game.do(game.red, "scan")
    assert await points(game) == {"net": 6, "Flag": 3, "Eye": 0}
    await game.do(admiral, "scan")
    assert await points(game) == {"net": 0, "Flag": 0, "Eye": 0}
    await game.ref("side leave", player=admiral)
    await game.do(game.red, "move", ship="Flag", order="+1")


async def test_a_pool_battle_does_not_speak_of_running_quiet(game):
    await start(game, [EYE, ship("Blue", "T")])
    assert "quiet" not in await game.do(game.red, "move", ship="Eye", order="+1")
    assert "quiet" not in await game.do(game.red, "fleet show")


async def test_a_side_that_has_spent_everything_is_told_so_once(game):
    await start(game, [EYE, ship("Red", "Mate"), ship("Blue", "T", 500)])
    assert "to spend your points" not in await game.do(game.red, "scan")
    assert "all its points" in await game.refuse(game.red, "scan")


async def test_only_a_hard_lock_sees_a_ship_die(game):
    await start(game, [EYE, ship("Blue", "Soft", 0, 5), ship("Blue", "Hard", 0, 9)])
    await grant(game, "Soft", "soft_lock")
    await grant(game, "Hard", "hard_lock")
    assert "No enemy saw" in await game.ref("ship destroy", ship="Soft")
    assert "Red saw it die" in await game.ref("ship destroy", ship="Hard")


@pytest.mark.parametrize("pace", ["live", "sealed"])
async def test_with_blips_a_sweep_that_can_buy_no_die_is_refused(game, pace):
    await start(game, [EYE, ship("Blue", "T", 0, 100)], blips=True, pace=pace)
    assert "would buy none" in await game.refuse(game.red, "pool allocate", ship="Eye", points=3)
    assert "would buy none" in await game.refuse(game.red, "scan")
    assert pace == "sealed" or await points(game) == {"Eye": 6}
