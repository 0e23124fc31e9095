"""Salvos, heavy missiles and bolts, and the defence against them."""

import re

import pytest

from tests.games.fights import blue, dice, red, thrown
from tests.games.helpers import grant


def pds_kills(faces):
    return sum({4: 1, 5: 1, 6: 2}.get(face, 0) for face in faces)


async def test_a_salvo_leads_its_target_and_is_halved_as_a_whole(fight):
    await fight.start(red("salvo-rack"), blue(y=20, course=3, velocity=10, screens=2, armour=[30]))
    assert "(10, 20)" in await fight.fire(weapon="missile")
    locked, *warheads = dice(await fight.next(), "salvo-rack")
    total = sum(warheads)
    assert len(warheads) == locked
    assert await fight.lost() == (total // 2, [total - total // 2])
    assert "missile from" in fight.report("Blue")


async def test_a_miss_and_an_unseen_hit_read_the_same(fight, game):
    await fight.start(red("2x salvo-rack"), blue(y=20), blue(name="Unseen", x=15, y=10), blind=True)
    await grant(game, "Marten", "bogey")
    await fight.fire(weapon="salvo-rack #1", aim="15,5")
    await fight.fire(weapon="salvo-rack #2", aim="-15,5")
    report = await fight.next()
    for x in (15, -15):
        assert f"salvo-rack flew to ({x}, 5). You could not see what came of it." in report
    assert await fight.damage() == 0 < await fight.damage("Unseen")


@pytest.mark.parametrize(("off", "hit"), [(6, True), (6.1, False)])
async def test_a_salvo_reaches_six_from_its_point_and_spares_friends(fight, off, hit):
    await fight.start(red("salvo-rack"), red(name="Friend", y=10), blue(y=10 + off))
    await fight.fire(aim="0,10")
    await fight.next()
    assert (bool(await fight.damage()), await fight.damage("Friend")) == (hit, 0)


async def test_a_decoy_draws_a_salvo(fight):
    await fight.start(red("salvo-rack"), blue(y=20))
    await fight.fire(aim="0,17")
    await fight.order("launch", "Blue", ship="Marten", kind="decoy", name="Lure", course=6, velocity=4)
    await fight.next()
    assert "**Lure** is destroyed" in fight.report("Blue")
    assert await fight.damage() == 0


async def test_a_point_must_be_in_arc_and_in_reach(fight):
    await fight.start(red("salvo-rack F; salvo-rack-er F; beam-2"), blue())
    assert "reaches 24" in await fight.cannot_fire(weapon="salvo-rack", aim="0,25")
    assert "reaches 36" in await fight.cannot_fire(weapon="salvo-rack-er", aim="0,37")
    assert "does not bear" in await fight.cannot_fire(aim="10,1")
    assert "is not a point" in await fight.cannot_fire(aim="yonder")
    assert "`aim` is for a salvo" in await fight.cannot_fire(weapon="beam", aim="0,5")
    assert "Give a `target`" in await fight.refusal("fire", aim="0,5")
    assert "salvo-rack-er at (0, 36)" in await fight.fire(aim="0,36")


async def test_launchers_share_a_magazine_until_it_is_empty(fight):
    await fight.start(red("2x salvo-launcher; magazine-3"), blue())
    await fight.fire(weapon="missile")
    await fight.next()
    assert "2× missile" in fight.report("Blue")
    await fight.fire(weapon="salvo-launcher #2")
    said = await fight.cannot_fire(weapon="salvo-launcher #1")
    assert "ordered already" in said
    assert ": nothing." in said
    await fight.next()
    assert "> missile from" in fight.report("Blue")
    assert "no salvo left" in await fight.cannot_fire(weapon="missile")


async def test_a_salvo_is_kept_if_its_target_is_seen_to_die_first(fight):
    await fight.start(red("9x beam-3; salvo-rack"), blue(hull=1), blue(name="Stoat", x=9))
    await fight.fire()
    await fight.fire(weapon="missile")
    assert "could not use its salvo-rack" in await fight.next()
    await fight.fire("Stoat", weapon="missile")


async def test_a_heavy_missile_does_three_dice_unless_one_kill_stops_it(fight):
    await fight.start(red("2x heavy-missile"), blue("scattergun"))
    await fight.fire(weapon="heavy-missile #1")
    assert "heavy-missile shot down" in await fight.next()
    assert await fight.damage() == 0
    await fight.fire(weapon="heavy-missile #2")
    faces = dice(await fight.next(), "heavy-missile")
    assert (len(faces), sum(faces)) == (3, await fight.damage())


async def test_a_bolt_hits_all_that_is_near_every_other_turn(fight):
    others = [blue(name="Stoat", x=6, y=20, screens=2), blue(name="Clear", x=-7, y=20), red(name="Friend", y=15)]
    await fight.start(red("plasma-bolt-4"), blue(y=20), *others)
    assert "would hit your own ships" in await fight.cannot_fire(ship="Huron")
    assert "Friend" in await fight.fire(weapon="plasma")
    report = await fight.next()
    faces = dice(report, "plasma-bolt-4")[:4]
    assert [await fight.damage(name) for name in ("Marten", "Friend", "Clear")] == [sum(faces), sum(faces), 0]
    assert await fight.damage("Stoat") == sum(max(0, face - 2) for face in faces)
    assert "plasma from Huron" in report
    assert "is recharging" in await fight.cannot_fire(weapon="plasma")
    await fight.next()
    await fight.fire(weapon="plasma")


async def test_each_hit_on_a_bolt_takes_a_die(fight):
    await fight.start(red("plasma-bolt-9"), blue("12x pds; beam-1", y=20))
    await fight.fire()
    faces = dice(await fight.next(), "plasma-bolt-9")
    defence = dice(fight.report("Blue"), "Point defence:")
    assert len(defence) == 12
    assert len(faces) == 9 - defence.count(6) < 9


async def test_point_defence_takes_missiles_off_a_salvo(fight):
    await fight.start(red("salvo-rack"), blue("4x pds F", course=12))
    await fight.fire(weapon="missile")
    locked, *warheads = dice(await fight.next(), "salvo-rack")
    defence = dice(fight.report("Blue"), "Point defence:")
    assert thrown(defence) == 4
    assert len(warheads) == max(0, locked - pds_kills(defence)) < locked
    assert await fight.damage() == sum(warheads)


async def test_a_gun_used_in_defence_misses_the_next_turn(fight):
    await fight.start(red("salvo-rack"), blue("2x pds; 2x beam-1"))
    await fight.fire(weapon="missile")
    await fight.next()
    assert thrown(dice(fight.report("Blue"), "Point defence:")) == 3
    assert "fired in defence" in await fight.cannot_fire("Huron", "Blue", weapon="beam-1 #1")
    await fight.fire("Huron", "Blue", weapon="beam-1 #2")
    await fight.next()
    await fight.fire("Huron", "Blue", weapon="beam-1 #1")


@pytest.mark.parametrize(("fit", "x", "lent"), [("adfc", 6, 2), ("adfc", 6.1, 0), ("mkp", 6, 0)])
async def test_an_adfc_lends_point_defence_to_a_friend_within_six(fight, fit, x, lent):
    await fight.start(red("salvo-rack"), blue(), blue(f"2x pds; beam-1; {fit}", "Escort", x))
    await fight.fire(weapon="missile")
    await fight.next()
    assert thrown(dice(fight.report("Blue"), "Point defence for Marten:")) == lent


async def test_a_ship_under_attack_lends_nothing(fight):
    await fight.start(red("2x salvo-rack"), blue(), blue("9x scattergun; 9x pds; adfc", "Escort", 5))
    await fight.fire(weapon="salvo-rack #1")
    await fight.fire("Escort", weapon="salvo-rack #2")
    report = await fight.next()
    locked, *warheads = dice(re.search(r"\(Marten\).*\n.*", report)[0], "salvo-rack")
    assert len(warheads) == locked


@pytest.mark.parametrize(("pool", "detects"), [(0, False), (9, True)])
async def test_under_the_pool_rules_a_ship_must_first_detect_an_attacker(fight, game, pool, detects):
    await fight.start(red("salvo-rack"), blue("3x pds", pool=pool), rules="pool", seed=8)
    await grant(game, "Marten", "bogey")
    await fight.fire(weapon="missile")
    await fight.next()
    assert bool(dice(fight.report("Blue"), "Point defence:")) == detects
    assert ("1 attacker not detected" in fight.report("Blue")) != detects


async def test_the_dice_of_a_bolt_are_given_once(fight):
    await fight.start(red("plasma-bolt-4"), blue(y=20), blue(name="Stoat", x=1, y=20))
    await fight.fire()
    report = await fight.next()
    assert report.count(f"**{sum(dice(report, 'plasma-bolt-4'))}** damage") == 2
