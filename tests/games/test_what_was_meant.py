"""Orders do what the player meant, and what Bogey says of them is true."""

import re

from tests.games.fights import blue, dice, red, thrown
from tests.games.helpers import grant
from tests.support.game import ship
from tests.support.taps import choose, sheet, write_sheet

FAR = blue(y=900)
CAIRN = {"zones": [{"name": "The Cairn", "x": 0, "y": 30, "radius": 3}]}


async def follow(fight, said, command):
    """Types the command that a reply suggests, just as it is written."""
    [options] = re.findall(rf"`/{command} ([^`]+)`", str(said))
    typed = dict(re.findall(r"(\w+):(.+?)(?= \w+:|$)", options))
    return await fight.order(command, **{name: value == "True" or value for name, value in typed.items()})


async def test_a_carriers_line_leaves_its_groups_to_their_own_lines(game, fight):
    await fight.start(red("4x fighters", "Rookery"), red(name="Petrel", x=3), blue())
    await fight.send("escort", "Petrel", group="Rookery", count=1)
    await fight.next()
    label, flight = await fight.label(), "Rookery flight 1: escort Petrel"
    for typed, written in {
        f"launch attack {label}": f"launch 3 attack {label}",
        f"launch attack {label}; launch 1 escort": f"launch 2 attack {label}; launch 1 escort Rookery",
        "launch 1 escort; launch 1 escort": "launch 2 escort Rookery",
    }.items():
        assert "is taken" in await write_sheet(game, game.red, f"Rookery: {typed}\n{flight}")
        assert (await sheet(game, game.red)).splitlines()[::2] == [f"Rookery: {written}", flight]
    for line, why in {
        "Rookery: land": "takes `land` on its own line",
        f"Rookery: launch attack {label}; launch escort": "Say how many",
        "Rookery: launch 4 escort": "more than the 3 groups",
        "Petrel: launch escort": "no fighters",
        "Rookery flight 1: land; escort Petrel": "two missions",
        "Rookery flight 1: launch 1 escort": "in flight already",
    }.items():
        assert why in await write_sheet(game, game.red, line)


async def test_a_line_of_fire_means_the_same_however_it_was_reached(game, fight):
    await fight.start(red("2x beam-2; beam-3; salvo-rack", fire_controls=2), blue(), blue(name="Stoat", x=4))
    one, other = await fight.label(), await fight.label("Stoat")
    await write_sheet(game, game.red, f"Huron: fire {one}; fire {other} with beam-3")
    assert await sheet(game, game.red) == f"Huron: fire {one} with beam-2; fire {other} with beam-3"
    await write_sheet(game, game.red, f"Huron: fire {other}")
    assert await sheet(game, game.red) == f"Huron: fire {other}"
    assert "two targets" in await write_sheet(game, game.red, f"Huron: fire {one} with beams; fire {other} with beam")

    said = await write_sheet(game, game.red, f"Huron: fire {one}, active")
    assert said.refused and f"“fire {one}, active”" in said and "semicolons between orders, not commas" in said
    await write_sheet(game, game.red, f"Huron: fire {one} with salvo")
    assert await sheet(game, game.red) == f"Huron: fire {one} with salvo-rack"


async def test_ready_counts_the_beams_of_a_ship_that_has_ordered_only_a_salvo(game, fight):
    await fight.start(red("3x beam-2; salvo-rack"), blue())
    [panel] = (await fight.order("fire")).messages
    [filed] = (await choose(game, game.red, panel, f"{await fight.label()} with salvo")).messages
    assert "`/fire` if you wish" in await fight.order("contacts")
    assert "Not ready yet: Huron could fire 3 weapons" in await game.press(game.red, filed, "Ready")


async def test_the_plan_moves_on_from_a_target_that_is_probably_dead(game, fight):
    fleet = [red("4x beam-3", f"Huron {n}", x=n) for n in range(5)]
    await fight.start(*fleet, blue(mass=30, hull=9), blue(name="Stoat", y=20, mass=120, hull=40))
    small, large = await fight.label(), await fight.label("Stoat")

    async def planned():
        plan = (await fight.order("fire")).text.partition("__Plan__")[2]
        return {label: float(damage) for label, damage in re.findall(r"\*\*(\w+)\*\*.*about ([\d.]+) damage", plan)}

    damage = await planned()
    assert 9 < damage[small] < 21 and damage[large] > 15
    await fight.fire(ship="Huron 3, Huron 4")
    assert (await planned()).keys() == {large}


async def test_a_goal_stands_until_it_is_reached(game, fight):
    await fight.start(red(), red(name="Ark", x=2), FAR, tables=CAIRN)
    assert "stands until it is reached" in await choose(game, game.red, game.posts("Red")[-1], "Toward The Cairn")
    assert "Goal of Huron and Ark: toward The Cairn." in await fight.next()
    assert "Huron: toward The Cairn" in await sheet(game, game.red)
    reports = [await fight.next() for _ in range(6)]
    assert sum("Huron and Ark reached The Cairn." in report for report in reports) == 1 and "Goal" not in reports[-1]
    huron = (await fight.ships())["Huron"]
    assert abs(huron["y"] - 30) <= 3 and not huron.get("velocity")


async def test_a_goal_ends_when_it_is_lost_or_replaced(game, fight):
    await fight.start(red(), red(name="Ark", x=2), red(name="Tern", x=4), blue(y=40), blue(name="Stoat", y=900))
    label = await fight.label()
    await fight.order("move", ship="all", order=f"toward {label}")
    await fight.order("move", ship="Ark", order="hold")
    await fight.order("orders write", ship="Tern", toward="3", velocity=2)
    assert f"Goal of Huron: toward {label}." in await fight.next()
    assert "its own goal" in await fight.refusal("move", ship="Ark", order="toward Ark")
    await game.ref("ship place", ship="Marten", x=5000, y=0)
    reports = [await fight.next() for _ in range(4)]
    assert sum(f"The goal of Huron has ended: {label} is" in report for report in reports) == 1
    assert "toward" not in await sheet(game, game.red)


async def test_idle_groups_and_blocked_landings_are_shown_before_ready(game, fight):
    await fight.start(red("2x fighters", "Old Rookery"), FAR, tables=CAIRN)
    await fight.send("escort", group="Old Rookery")
    await fight.next()
    await fight.send("land", group="Old Rookery flight 1")
    await write_sheet(game, game.red, "Old Rookery flight 2:")
    said = await choose(game, game.red, game.posts("Red")[-1], "Toward The Cairn")
    blocked = "Old Rookery flight 1 cannot land while Old Rookery uses thrust"
    assert blocked in said
    report = await fight.next()
    assert f"{blocked}. `/move" in report and "No mission for Old Rookery flight 2" in report
    await follow(fight, report, "move")
    assert "landed on Old Rookery" in await fight.next()


async def test_each_hint_for_taking_an_order_back_works_as_written(game, fight):
    await fight.start(red("fighters", "Old Rookery"), red(name="Ark", disabled=["ftl"]), FAR)
    name, blank = "Old Rookery", await sheet(game, game.red)
    await follow(fight, await fight.order("withdraw", ship=name), "withdraw")
    await fight.order("withdraw", ship=name)
    await follow(fight, await fight.refusal("move", ship=name, order="+1"), "withdraw")
    await follow(fight, await fight.order("launch", ship=name, kind="decoy"), "launch")
    await fight.send("escort", group=name)
    await follow(fight, await fight.refusal("move", ship=name, order="+1"), "launch")
    assert await sheet(game, game.red) == blank
    await follow(fight, await fight.refusal("withdraw", ship="Ark"), "repair")
    assert "repair ftl" in await sheet(game, game.red)


async def test_declared_fire_takes_salvo_for_missile_and_its_hint_works(game, fight):
    await fight.start(red(), blue(), combat="referee", pace="sealed")
    await fight.next()
    said = await fight.fire(ship="Huron", weapon="salvo")
    assert "holds its missile fire" in await follow(fight, said, "fire")


async def test_the_odds_of_named_weapons_count_the_lock(game, fight):
    await fight.start(red("beam-3"), blue(y=20.6), rules="pool")
    label = await grant(game, "Marten", "soft_lock")
    assert "beam-3 at 32.6 MU" in await fight.order("odds", ship="Huron", target=label, weapons="beam-3")
    assert "beam-3 at 32.6 MU" in await fight.order("odds", target=label, weapons="beam-3")
    said = await fight.order("odds", ship="Huron", target=label, range=6)
    assert "beam-3 at 18 MU" in said and "At 6 MU the first die" in said and "12 MU longer" in said
    assert "+12 for the lock" in await fight.refusal("odds", ship="Huron", target=label, weapons="beam-2")
    await fight.fire()
    assert thrown(dice(await fight.next(), "beam-3")) == 1


async def test_the_odds_do_not_state_an_unknown_mass_as_fact(game):
    await game.start([ship("Red", "Huron"), ship("Blue", "Marten", 0, 90, mass=10)])
    label = await grant(game, "Marten", "bogey")
    said = await game.do(game.red, "odds", target=label)
    assert "if its mass is 50" in said and "only a guess" in said
    said = await game.do(game.red, "odds", target=label, mass=10)
    assert "against mass 10" in said and "guess" not in said
