"""Fighter groups, from launch to landing."""

import re

from tests.games.fights import beam_damage, blue, dice, red, thrown
from tests.games.helpers import grant

ONE, TWO = "Huron flight 1", "Huron flight 2"


async def place(fight, name=ONE):
    group = (await fight.ships())[name]
    return round(group.get("x", 0), 2), round(group.get("y", 0), 2)


async def test_a_group_flies_12_as_it_launches_and_then_24_and_waits(fight):
    await fight.start(red("fighters"), blue(x=90))
    await fight.send("go", "0,40")
    assert f"**{ONE}** launched: 6 craft, endurance 6" in await fight.next()
    for y in (12, 36, 40, 40):
        assert await place(fight) == (0, y)
        await fight.next()
    assert "`/fighters`" in await fight.refusal("move", ship=ONE, order="+1")
    assert "`/fighters`" in await fight.cannot_fire(ship=ONE)


async def test_a_carrier_uses_no_thrust_to_launch_and_can_call_it_off(fight):
    await fight.start(red("2x fighters"), blue())
    await fight.send("escort", count=1)
    assert "no thrust" in await fight.refusal("move", ship="Huron", order="+2")
    assert "1 group ready" in await fight.refusal("fighters", group="Huron", mission="escort", count=2)
    await fight.send("land")
    await fight.order("move", ship="Huron", order="+2")
    assert "launched" not in await fight.next()
    assert await place(fight, "Huron") == (0, 2)


async def test_missions_that_make_no_sense_are_refused(fight):
    await fight.start(red("fighters"), red(name="Plain"), blue())
    assert "needs a `target`" in await fight.refusal("fighters", group="Huron", mission="attack")
    assert "is not a point" in await fight.refusal("fighters", group="Huron", mission="go", target="yonder")
    assert "no group in flight" in await fight.refusal("fighters", group="Huron", mission="land")
    assert "none that can launch" in await fight.refusal("fighters", group="Plain", mission="escort")


async def test_an_attack_closes_to_six_and_goes_on_until_endurance_is_spent(fight):
    await fight.start(red("fighters"), blue(y=30, screens=1))
    await fight.send("attack", "Marten")
    report = await fight.next()
    assert await place(fight) == (0, 24)
    assert "6 craft, endurance 4" in report
    assert thrown(dice(report, "fighters")) == 6
    assert await fight.damage() == beam_damage(dice(report, "fighters"), 1)
    assert "endurance 1" in await fight.next(3)
    assert "turns for home: 6 craft, endurance 0" in await fight.next()
    assert "can only land" in await fight.refusal("fighters", group=ONE, mission="escort")
    assert "landed on Huron" in await fight.next(2)


async def test_a_group_finds_nothing_beyond_18_or_at_a_false_contact(fight, game):
    await fight.start(red("fighters"), blue(y=30.1))
    await fight.send("attack", "Marten")
    assert "is on its way" in await fight.next()
    before = set(await game.labels(game.red))
    await game.ref("referee plant", side="Red", x=0, y=25)
    [ghost] = set(await game.labels(game.red)) - before
    await fight.order("fighters", group=ONE, mission="attack", target=ghost)
    assert f"found nothing at {ghost}" in await fight.next()
    assert await fight.damage() == 0


async def test_finding_a_stale_contact_earns_a_bogey_with_a_true_track(fight, game):
    await fight.start(red("fighters; salvo-rack"), blue(course=3, velocity=2), blind=True)
    label = await grant(game, "Marten", "bogey")
    await fight.next(2)
    await fight.send("attack", "Marten")
    assert f"**{label}**: bogey at (6, 10)" in await fight.next()
    assert "(8, 10)" in await fight.fire(weapon="missile")


async def test_a_mission_ends_in_the_report_in_which_its_contact_drops_off(fight, game):
    await fight.start(red("fighters"), blue(y=200), blind=True)
    await grant(game, "Marten", "bogey")
    await fight.send("attack", "Marten")
    assert "needs a new mission" not in await fight.next(2)
    assert "needs a new mission" in await fight.next()
    assert not await game.labels(game.red)


async def test_the_defence_comes_first(fight):
    await fight.start(red("fighters"), blue("scattergun"))
    await fight.send("attack", "Marten")
    report = await fight.next()
    [kills] = dice(fight.report("Blue"), "Point defence:")
    assert f"lost {kills} to point defence" in report
    assert thrown(dice(report, "fighters")) == 6 - kills


async def test_a_ship_hears_of_a_group_that_its_defence_wiped_out(fight):
    await fight.start(red("fighters"), blue("30x pds"))
    await fight.send("attack", "Marten")
    assert "lost 6 to point defence and is destroyed" in await fight.next()
    assert "fighters from an unseen enemy, bearing 6: no damage" in fight.report("Blue")
    assert ONE not in await fight.ships()


async def test_an_escort_stays_with_its_ship_and_takes_one_group_into_a_dogfight(fight):
    await fight.start(red("2x fighters"), blue("fighters", course=3, velocity=3))
    await fight.send("attack", "Marten")
    await fight.send("escort", group="Marten", side="Blue")
    report = await fight.next()
    ours, theirs = dice(report, "Dogfight: "), dice(fight.report("Blue"), "Dogfight: ")
    assert thrown(ours) == thrown(theirs) == thrown(dice(report, "fighters")) == 6
    left = 6 - beam_damage(theirs)
    assert re.search(rf"dogfight.*{f'{left} craft, endurance 5' if left > 0 else 'is destroyed'}", report)
    assert await fight.damage() == beam_damage(dice(report, "fighters"))


async def test_a_group_that_is_caught_in_a_dogfight_attacks_no_ship(fight):
    await fight.start(red("fighters"), blue("fighters", y=20))
    await fight.send("go", "0,10")
    await fight.next()
    await fight.send("attack", "Marten")
    await fight.send("attack", ONE, "Marten", "Blue")
    report = await fight.next()
    assert thrown(dice(report, "Dogfight: ")) == 6
    assert "fighters from an unseen enemy" in report
    assert "**Marten**" not in fight.report("Blue")


async def test_a_ship_kills_one_craft_for_each_first_die_of_six(fight):
    await fight.start(red("fighters"), blue("12x beam-1", y=20))
    await fight.send("go", "0,10")
    await fight.next()
    await fight.fire(ONE, "Blue")
    report = await fight.next()
    kills = len(re.findall("6+", "".join(map(str, dice(fight.report("Blue"), "beam-1")))))
    assert kills
    assert f"{6 - kills} craft" in report
    assert f"up to {kills} kill" in fight.report("Blue")


async def test_a_bolt_catches_a_group_where_its_second_move_ends(fight):
    await fight.start(red("fighters"), blue("plasma-bolt-9", y=30))
    await fight.send("attack", "Marten")
    await fight.fire("Huron", "Blue", weapon="plasma", aim="0,21")
    assert re.search(rf"{ONE}\*\* .* is destroyed", await fight.next())


async def test_half_the_hangars_land_in_a_turn_without_thrust_and_launch_two_turns_on(fight):
    await fight.start(red("3x fighters"), blue(x=90))
    await fight.send("escort")
    await fight.next()
    await fight.send("land")
    await fight.order("move", ship="Huron", order="+2")
    assert "**Huron flight 1/2/3** cannot land while Huron uses thrust" in await fight.next()
    report = await fight.next()
    assert "**Huron flight 1/2** landed on Huron" in report
    assert "**Huron flight 3** waits its turn" in report
    assert "0 groups ready" in await fight.refusal("fighters", group="Huron", mission="escort", count=1)
    await fight.next()
    assert "launches 2 groups" in await fight.send("escort")


async def test_a_group_lands_with_its_losses_and_launches_rearmed(fight, game):
    await fight.start(red("fighters"), blue())
    await fight.send("attack", "Marten")
    await fight.next()
    await game.ref("ship damage", ship=ONE, points=2)
    await fight.send("land")
    await fight.next(2)
    await fight.send("escort")
    assert "launched: 4 craft, endurance 6" in await fight.next()


async def test_a_group_whose_carrier_is_lost_takes_a_free_hangar_if_there_is_one(fight, game):
    await fight.start(red("2x fighters"), red("fighters", "Ark", 5, spent=["fighters: 6"]), blue(x=90))
    await fight.send("escort")
    await fight.next()
    await game.ref("ship destroy", ship="Huron")
    assert "**Huron flight 1/2** needs a new mission" in await fight.next()
    await fight.send("land", group="all")
    report = await fight.next()
    assert f"**{ONE}** landed on Ark" in report
    assert f"**{TWO}** has no hangar to land in" in report
    assert "free hangar" in await fight.refusal("fighters", group=TWO, mission="land")
    report = await fight.next()
    assert "no hangar" not in report and f"No mission for {TWO}" in report


async def test_all_launches_from_the_ships_that_have_fighters(fight):
    await fight.start(red(name="Ajax"), red("fighters"), blue())
    assert "**Ajax** has no group" in await fight.refusal("fighters", group="Huron, Ajax", mission="escort")
    assert "escort Huron" in await fight.send("escort", group="all")


async def test_fighters_do_not_keep_a_side_in_the_battle(fight, game):
    await fight.start(red("fighters"), blue())
    await fight.send("escort")
    await fight.next()
    await game.ref("ship destroy", ship="Huron")
    assert "**Blue** wins" in await fight.end()


async def test_the_attacks_of_several_groups_share_a_line_on_each_side(fight):
    await fight.start(red("2x fighters"), blue(y=30))
    await fight.send("escort")
    await fight.next()
    await fight.send("attack", "Marten")
    faces = dice(await fight.next(), "Huron flight 1/2: fighters")
    each = re.search(r"fighters from \w+, \w+, bearing 6: (\d+)\+(\d+) damage", fight.report("Blue")).groups()
    assert thrown(faces) == 12
    assert sum(map(int, each)) == beam_damage(faces)


async def test_a_bolt_is_not_fired_unasked_at_what_own_fighters_attack(fight):
    await fight.start(red("fighters; plasma-bolt-2"), blue(y=28))
    await fight.send("attack", "Marten")
    assert "would hit your own ships or fighters" in await fight.cannot_fire()
    assert "Huron's fighters" in await fight.fire(weapon="plasma")
    await fight.order("fire", withdraw=True)
    await fight.next()
    assert "would hit your own" in await fight.cannot_fire()
    await fight.send("land")
    await fight.fire()


async def test_a_group_does_not_take_the_name_of_a_ship_in_the_reserve(fight, game):
    await fight.start(red("fighters"), blue())
    await game.ref("ship add", side="Red", name=ONE.upper(), mass=10)
    await fight.send("escort")
    assert f"**{TWO}** launched" in await fight.next()


async def test_a_group_takes_orders_from_the_captain_of_its_carrier(fight, game):
    await fight.start(red("fighters"), blue())
    await fight.send("escort")
    await fight.next()
    await game.ref("side join", side="Red", player=game.referee)
    await game.ref("side captain", ship="Huron", player=game.referee)
    assert "captain" in await fight.refusal("fighters", group=ONE, mission="land")
    await game.ref("fighters", group=ONE, mission="land")
