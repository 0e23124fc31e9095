import pytest

from tests.games.helpers import HUGE, grant, label_of, modifier, one, turn
from tests.support.game import ship

SHIPS = [ship("Red", "Gun", mass=0), ship("Blue", "T", 0, 40, mass=HUGE)]


@pytest.mark.parametrize(("weapon", "louder"), [("beam", 1), ("nova", 2), ("kinetic", 0), ("missile", 0)])
async def test_a_shot_reaches_the_referee_once_and_is_heard_next_turn_only(game, weapon, louder):
    await game.start(SHIPS)
    label, blue, dms = await label_of(game, "T"), len(game.posts("Blue")), len(game.dms())
    for _ in range(2):
        assert "band 4" in await game.do(game.red, "fire", ship="Gun", target=label, weapon=weapon)
    assert f"fires {weapon} at **{label}**, which is Blue/T" in one(game.dms()[dms:]).text
    assert len(game.posts("Blue")) == blue
    assert "reached the referee" in await game.refuse(
        game.red, "fire", ship="Gun", target=label, weapon=weapon, withdraw=True
    )
    heard = []
    for _ in range(2):
        await game.ref("turn next")
        heard.append(modifier(game, side="Blue"))
    assert heard == [louder, -2]


async def test_guns_need_the_ships_own_solution_and_missiles_any_fresh_contact(game):
    await game.start([SHIPS[0], ship("Red", "Mate"), ship("Blue", "T", 0, 200)])
    label = await grant(game, "T", "count")
    assert "no firing solution" in await game.refuse(game.red, "fire", ship="Gun", target=label, weapon="beam")
    await game.do(game.red, "fire", ship="Mate", target=label, weapon="missile")
    await grant(game, "T", "solution", ship="Gun")
    await game.do(game.red, "fire", ship="Gun", target=label, weapon="beam")
    for weapon in ("beam", "nova", "kinetic"):
        assert "may fire: Gun" in await game.refuse(game.red, "fire", ship="Mate", target=label, weapon=weapon)
    await game.ref("turn next")
    assert "stale" in await game.refuse(game.red, "fire", ship="Gun", target=label, weapon="missile")


async def test_a_ship_does_not_inherit_the_solution_of_one_that_was_removed(game):
    await game.start(SHIPS)
    await game.ref("ship remove", ship="Gun")
    await game.ref("ship add", side="Red", name="Heir", mass=10, x=0, y=0)
    assert "no firing solution" in await game.refuse(
        game.red, "fire", ship="Heir", target=await label_of(game, "T"), weapon="beam"
    )


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_sealed_fire_may_be_withdrawn_and_arrives_all_at_once(game, rules):
    await game.start(SHIPS, rules=rules, settings={"pace": "sealed", "advance": "ready"})
    lock = "solution" if rules == "signature" else "hard_lock"
    reds, blues = await grant(game, "T", lock, when="now"), await grant(game, "Gun", lock, "Blue", when="now")
    dms = len(game.dms())
    await game.do(game.red, "fire", ship="Gun", target=reds, weapon="beam")
    await game.do(game.red, "fire", ship="Gun", target=reds, weapon="nova")
    await game.do(game.red, "fire", ship="Gun", target=reds, weapon="nova", withdraw=True)
    await game.do(game.red, "ready")
    await game.do(game.blue, "fire", ship="T", target=blues, weapon="kinetic")
    assert len(game.dms()) == dms
    await game.do(game.blue, "ready")
    listed = one(game.dms()[dms:]).text
    assert ["fires beam" in listed, "fires kinetic" in listed, "nova" in listed] == [True, True, False]
    assert await turn(game) == 1
    assert "has closed" in await game.refuse(game.red, "fire", ship="Gun", target=reds, weapon="beam", withdraw=True)


async def test_sealed_fire_is_not_lost_when_the_referee_opens_the_turn_early(game):
    await game.start(SHIPS, settings={"pace": "sealed"})
    await game.do(game.red, "fire", ship="Gun", target=await label_of(game, "T"), weapon="beam")
    await game.ref("turn next")
    assert "fires beam" in game.dms()[-1].text


@pytest.mark.parametrize("pace", ["live", "sealed"])
async def test_what_is_launched_flies_on_its_own_and_ends_running_quiet(game, pace):
    await game.start(SHIPS, settings={"pace": pace})
    await game.do(game.red, "launch", ship="Gun", kind="missile", course=12, velocity=24)
    assert "launches" in game.dms()[-1].text
    await game.do(game.red, "launch", ship="Gun", kind="decoy", course=3, velocity=0, apparent_mass=150, name="Lure")
    await game.ref("turn next")
    assert {row["target"]: int(row["modifier"]) for row in game.rolls(side="Blue")} == {
        "Gun": 0,
        "Salvo 1": 2 - 2,
        "Lure": 3 - 2,
    }
    assert {row["observer"] for row in game.rolls(side="Red")} == {"Gun"}
    await game.confirm("battle end")
    assert "Salvo" not in await game.do(game.red, "fleet show")


async def test_a_launch_is_found_by_a_sweep_under_the_pool_rules(game):
    await game.start(SHIPS, rules="pool")
    await game.do(game.red, "launch", ship="Gun", kind="fighters", course=12, velocity=35)
    await game.ref("turn next")
    await game.do(game.blue, "scan")
    assert one(game.rolls(target="Fighters 1"))["cost"] == "1"


async def test_bad_launches(game):
    await game.start(SHIPS)
    good = {"ship": "Gun", "kind": "missile", "course": 12, "velocity": 10}
    await game.do(game.red, "launch", **good)
    for wrong, reason in (
        ({"course": 13}, "`course`"),
        ({"course": 1.5}, "whole"),
        ({"velocity": -1}, "`velocity`"),
        ({"name": "gun"}, "already has"),
        ({"ship": "Salvo 1"}, "Only a ship can launch"),
    ):
        assert reason in await game.refuse(game.red, "launch", **good | wrong)
    assert "Salvo 2" not in await game.do(game.red, "fleet show")
