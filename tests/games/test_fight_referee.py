"""The referee's hand in a rolled fight, and their second thoughts."""

import re

from tests.games.fights import beam_damage, blue, dice, red
from tests.games.helpers import grant, turn


async def test_undo_takes_a_whole_close_back_and_it_then_goes_the_same_way(fight, game):
    ships = red("9x beam-3; salvo-rack; fighters"), blue("pds", hull=60), blue(name="Stoat", x=30)
    await fight.start(*ships)
    await fight.order("withdraw", "Blue", ship="Stoat")
    await fight.next()
    await fight.fire()
    await fight.fire(weapon="missile")
    await fight.send("attack", "Marten")
    before = await fight.ships()
    await game.ref("turn preview")
    assert await fight.ships() == before
    reports, after = (await fight.next(), fight.report("Blue")), await fight.ships()
    assert after != before
    await game.ref("turn undo")
    assert await fight.ships() == before
    assert "reserve" not in (await fight.order("fleet show", "Blue")).text.lower()
    assert (await fight.next(), fight.report("Blue")) == reports
    assert await fight.ships() == after


async def test_undo_brings_back_a_side_that_was_wiped_out(fight, game):
    await fight.start(red("9x beam-3"), blue(hull=1))
    await fight.fire()
    assert "decided" in await fight.next()
    await game.ref("turn undo")
    await fight.order("fire", withdraw=True)
    assert "decided" not in await fight.next()


async def test_a_run_of_turns_stops_when_fighters_strike(fight, game):
    await fight.start(red("fighters"), red(name="Runner", x=-50), blue(y=70), blind=True)
    await grant(game, "Marten", "bogey")
    await fight.send("attack", "Marten")
    await fight.order("orders write", ship="Runner", toward="9", velocity=4)
    await fight.next()
    await game.ref("turn next", until="contact")
    assert await turn(game) == 4
    assert await fight.damage() == beam_damage(dice(fight.report(), "fighters"))
    assert "on its way" not in fight.report()


async def test_fire_is_held_when_the_referee_takes_away_its_target_or_its_weapon(fight, game):
    await fight.start(red("9x beam-3; torpedo; kgun-2", fire_controls=2), blue(), blue(name="Stoat", x=3))
    await fight.fire(weapon="beam")
    await fight.fire("Stoat", weapon="kinetic")
    await game.ref("referee hide", side="Red", target="Marten")
    await game.ref("ship damage", ship="Huron", disabled="torpedo")
    await game.ref("ship arm", ship="Huron", weapons="9x beam-3; torpedo")
    report = await fight.next()
    assert set(re.findall(r"could not use its (.+?)\.", report)) == {"9× beam-3", "torpedo", "kgun-2"}
    assert await fight.damage() == await fight.damage("Stoat") == 0


async def test_a_weapon_keeps_its_state_and_its_order_when_it_gains_a_twin(fight, game):
    await fight.start(red("beam-3; torpedo; mkp", disabled=["torpedo"], spent=["mkp"]), blue())
    await fight.fire()
    await game.ref("ship arm", ship="Huron", weapons="2x beam-3; 2x torpedo; 2x mkp")
    sheet = (await fight.ships())["Huron"]
    assert (sheet["disabled"], sheet["spent"]) == (["torpedo #1"], ["mkp #1: 1"])
    await game.ref("ship arm", ship="Huron", weapons="2x beam-3; torpedo; mkp")
    assert "has lost" in await fight.cannot_fire(weapon="torpedo")
    assert "has spent" in await fight.cannot_fire(weapon="mkp")
    assert dice(await fight.next(), "beam-3")


async def test_a_ship_that_has_lost_a_layer_in_a_refit_takes_damage(fight, game):
    await fight.start(red(), blue(armour=[4, 4], armour_lost=[1, 0]))
    await game.ref("ship arm", ship="Marten", armour="4")
    await game.ref("ship damage", ship="Marten", points=5)
    assert await fight.lost() == (2, [4])


async def test_the_step_that_takes_back_damage_works(fight, game):
    await fight.start(red("3x beam-2; salvo-launcher; magazine-3", hull=40, armour=[2, 2]), blue())
    before = await fight.ships()
    said = await game.ref("ship damage", ship="Huron", points=34)
    options = dict(re.findall(r"(\w+):(.*?)(?= \w+:|$)", re.search(r"with `(.*)` takes", said.text)[1]))
    await game.ref("ship repair", ship="Huron", **options | {"hull_lost": int(options["hull_lost"])})
    assert (await fight.ships())["Huron"] | {"armour_lost": 0} == before["Huron"] | {"armour_lost": 0}
    assert not any((await fight.lost("Huron"))[1])


async def test_a_ship_destroyed_or_removed_does_nothing_and_one_brought_back_keeps_its_orders(fight, game):
    fleet = [red("beam-3; salvo-rack; fighters", name) for name in ("Dead", "Gone", "Back")]
    await fight.start(*fleet, blue())
    await fight.fire()
    await fight.fire(weapon="missile")
    await fight.send("attack", "Marten", "all")
    await game.ref("ship destroy", ship="Dead")
    await game.ref("ship remove", ship="Gone", to_reserve=True)
    await game.ref("ship destroy", ship="Back")
    await game.ref("ship repair", ship="Back")
    assert re.findall(r"> (.+): (?:beam|salvo|fighters)", await fight.next()) == ["Back", "Back flight 1"]
    await game.ref("ship repair", ship="Dead")
    await game.ref("ship place", ship="Gone", x=0, y=0)
    assert "launches 1 group" in await fight.send("escort", group="Dead")
    assert "launches 1 group" in await fight.send("escort", group="Gone")


async def test_fire_at_a_ship_that_was_removed_reads_like_any_other(fight, game):
    await fight.start(red("9x beam-3"), blue(), blue(name="Stoat", x=30))
    await fight.fire()
    await game.ref("ship remove", ship="Marten", to_reserve=True)
    report = await fight.next()
    assert f"**{beam_damage(dice(report, 'beam-3'))}** damage" in report
    assert "beam from" not in fight.report("Blue")


async def test_a_ship_that_is_placed_or_changed_fires_as_it_now_is(fight, game):
    await fight.start(red("9x beam-3; beam-1"), blue())
    await fight.fire()
    await game.ref("ship place", ship="Huron", x=0, y=-10)
    await game.ref("ship set", ship="Marten", screens=2)
    report = await fight.next()
    assert "could not use its beam-1" in report
    assert await fight.damage() == beam_damage(dice(report, "beam-3"), 2)


async def test_a_group_that_was_wiped_out_comes_back_as_it_was(fight, game):
    await fight.start(red("fighters"), blue())
    await fight.send("attack", "Marten")
    await fight.next()
    await game.ref("ship damage", ship="Huron flight 1", points=9)
    await game.ref("ship repair", ship="Huron flight 1")
    assert "6 craft, endurance 4" in await fight.next()


async def test_a_ship_that_was_shot_to_pieces_comes_back_with_one_box(fight, game):
    await fight.start(red("9x beam-3"), blue(hull=8))
    await fight.fire()
    await fight.next()
    await game.ref("ship repair", ship="Marten")
    assert await fight.damage() == 7
    assert "decided" not in await fight.next()


async def test_combat_changes_hands_only_while_no_fire_is_filed(fight, game):
    await fight.start(red("9x beam-3"), red(name="Ark"), blue())
    await fight.order("withdraw", ship="Ark")
    await fight.fire()
    assert "is filed" in await game.refuse(game.referee, "battle set", combat="referee")
    await fight.next()
    damage = await fight.damage()
    await game.ref("battle set", combat="referee")
    await fight.order("withdraw", ship="Ark", cancel=True)
    await fight.fire(ship="Huron", weapon="beam")
    assert "is filed" in await game.refuse(game.referee, "battle set", combat="rolled")
    await fight.next()
    assert await fight.damage() == damage
    await game.ref("battle set", combat="rolled")
    await fight.fire(ship="Huron")
    await fight.next()
    assert await fight.damage() > damage
    assert "Ark" in await fight.ships()
