"""Direct fire: what may be ordered, and what the dice do."""

import pytest

from tests.games.fights import beam_damage, beam_hits, blue, dice, red, thrown
from tests.games.helpers import grant, modifier, turn
from tests.support.club import Club
from tests.support.game import ship


@pytest.mark.parametrize("screens", [0, 1, 2, 3])
async def test_beams_do_what_their_dice_say_and_both_sides_are_told(fight, screens):
    await fight.start(red("8x beam-3"), blue(y=24, screens=screens))
    await fight.fire()
    report = await fight.next()
    faces = dice(report, "beam-3")
    damage = beam_damage(faces, min(screens, 2))
    assert thrown(faces) == 16
    assert await fight.damage() == damage > 0
    assert f"**{damage}** damage" in report
    assert f"8× beam from {await fight.label('Huron', 'Blue')}, bearing 6: {damage} damage" in fight.report("Blue")


@pytest.mark.parametrize(("pace", "movement"), [("live", "vector"), ("sealed", "cinematic"), ("sealed", "vector")])
@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_a_fighting_turn_needs_no_referee(fight, game, rules, pace, movement):
    await fight.start(red("6x beam-2 F"), blue(), rules=rules, pace=pace, movement=movement, advance="ready")
    await grant(game, "Marten", "hard_lock" if rules == "pool" else "solution", when="now")
    dms = len(game.dms())
    await fight.fire()
    assert len(game.dms()) == dms
    await fight.order("ready")
    await fight.order("ready", "Blue")
    assert await turn(game) == 2
    assert await fight.damage() == beam_damage(dice(fight.report(), "beam-2")) > 0


@pytest.mark.parametrize(
    ("shooter", "where", "weapon", "cause"),
    [
        (red("beam-1; beam-2"), (0, 12.01), "beam-1", "is at 12.01 MU, and the `beam-1` of **Huron** reaches 12"),
        (red("torpedo F; beam-2"), (10, 0), "torpedo", "is in arc FS/AS, where the `torpedo F` of **Huron** does not"),
        (red("beam-2"), (0, 10), "nova", "has no “nova”"),
        (red("beam-2"), (0, 10), "beem-2", "Did you mean **beam-2**"),
        (red("torpedo; beam-2", disabled=["torpedo"]), (0, 10), "torpedo", "has lost its `torpedo`"),
        (red("mkp; beam-2", spent=["mkp"]), (0, 10), "mkp", "has spent its `mkp`"),
        (red("salvo-launcher; beam-2"), (0, 10), "missile", "has no salvo left"),
        (red("pds; beam-2"), (0, 10), "pds", "works by itself"),
        (red("fighters; beam-2"), (0, 10), "fighters", "`/fighters`"),
    ],
)
async def test_a_refusal_names_its_cause_and_what_can_fire(fight, shooter, where, weapon, cause):
    await fight.start(shooter, blue(x=where[0], y=where[1]))
    said = await fight.cannot_fire(weapon=weapon)
    assert cause in said
    assert f"Free to fire at **{await fight.label()}**: Huron (beam-2)." in said
    assert "Huron:" not in await fight.next()


@pytest.mark.parametrize(
    ("shooter", "options", "cause"),
    [
        (red("beam-2", disabled=["fire control 1"]), {}, "no working fire control"),
        (red("salvo-rack", disabled=["fire control 1"]), {"weapon": "missile"}, "no working fire control"),
        (red("beam-2", sensors="none", active=False), {}, "no firing solution of its own"),
        (red("beam-2", course=6), {}, "nothing fires into the aft arc"),
        (red(), {}, "has no weapon to fire"),
    ],
)
async def test_a_ship_that_can_fire_nothing_is_told_why(fight, shooter, options, cause):
    await fight.start(shooter, red(name="Eye", x=5), blue())
    said = await fight.cannot_fire(ship="Huron", **options)
    assert cause in said
    assert ": nothing." in said


async def test_a_stale_contact_takes_no_fire(fight, game):
    await fight.start(red("beam-2; salvo-rack"), blue(), blind=True)
    await grant(game, "Marten", "solution")
    await fight.next()
    assert "turn 1" in await fight.cannot_fire()
    assert "turn 1" in await fight.cannot_fire(weapon="missile")


async def test_named_ships_fire_all_or_none(fight):
    await fight.start(red("beam-2"), red("beam-1", "Far", y=-10), blue())
    assert "**Far** reaches 12" in await fight.cannot_fire(ship="Huron, Far")
    assert "Huron:" not in await fight.next()
    assert "Far" not in await fight.fire()
    assert dice(await fight.next(), "Huron: beam-2")


async def test_a_target_on_a_line_is_in_both_arcs_and_a_band_includes_its_edge(fight):
    await fight.start(red("beam-1 F; beam-1 FS; beam-1 AS", course=11), blue(y=12))
    await fight.fire()
    assert thrown(dice(await fight.next(), "beam-1")) == 2


async def test_arcs_follow_the_facing_under_vector_movement(fight):
    await fight.start(red("beam-1 F; beam-2 FP", course=3, facing=12), blue(), movement="vector")
    assert "is in arc F," in await fight.cannot_fire(weapon="beam-2")
    await fight.fire(weapon="beam-1")


async def test_aft_fire_is_for_a_ship_that_used_no_thrust(fight):
    await fight.start(red("beam-2", course=6), blue(), aft_fire=True)
    await fight.fire()
    await fight.order("move", ship="Huron", order="+1")
    assert dice(await fight.next(), "beam-2")
    assert "has just used thrust" in await fight.cannot_fire()
    await fight.next()
    await fight.fire()


async def test_fire_can_be_changed_and_withdrawn_until_the_close(fight):
    await fight.start(red("9x beam-3; torpedo"), blue(), blue(name="Stoat", x=3))
    await fight.fire()
    await fight.order("fire", weapon="torpedo", withdraw=True)
    await fight.fire("Stoat", weapon="beam")
    assert "no such fire" in await fight.cannot_fire(withdraw=True)
    report = await fight.next()
    assert "Huron: beam-3" in report
    assert not dice(report, "torpedo")
    assert (await fight.damage(), await fight.damage("Stoat")) == (0, beam_damage(dice(report, "beam-3")))
    assert "Huron:" not in await fight.next()


async def test_the_dice_do_not_depend_on_the_target(fight, game):
    await fight.start(red("4x beam-3"), blue(), blue(name="Stoat", x=3))
    await fight.fire()
    first = dice(await fight.next(), "beam-3")
    await game.ref("turn undo")
    await fight.fire("Stoat", weapon="beam")
    assert dice(await fight.next(), "beam-3") == first != []
    assert (await fight.damage(), await fight.damage("Stoat")) == (0, beam_damage(first))


async def test_each_target_takes_a_fire_control_but_a_salvo_does_not(fight):
    targets = [blue(), blue(name="Stoat", x=2), blue(name="Vole", x=4)]
    await fight.start(red("beam-1; beam-2; beam-3; salvo-rack", fire_controls=2), *targets)
    await fight.fire(weapon="beam-1")
    await fight.fire("Stoat", weapon="beam-2")
    said = await fight.cannot_fire("Vole", weapon="beam-3")
    assert "2 working fire controls" in said
    assert "Huron (salvo-rack)." in said
    await fight.fire("Vole", weapon="salvo-rack")
    await fight.fire("Vole", weapon="beam-2")


async def test_the_pool_rules_need_a_result_and_no_fire_control(fight, game):
    shooter = red("beam-1; beam-2", disabled=["fire control 1"])
    await fight.start(shooter, red("beam-2", "Other"), blue(), blue(name="Stoat", x=2), rules="pool")
    for name, weapon in (("Marten", "beam-1"), ("Stoat", "beam-2")):
        await grant(game, name, "hard_lock", ship="Huron")
        await fight.fire(name, ship="Huron", weapon=weapon)
    assert "has no lock" in await fight.cannot_fire(ship="Other")
    report = await fight.next()
    assert (thrown(dice(report, "beam-1")), thrown(dice(report, "beam-2"))) == (1, 2)


@pytest.mark.parametrize(("lock", "count"), [("bogey", 1), ("soft_lock", 2), ("hard_lock", 3), ("compensated", 4)])
async def test_a_lock_shifts_the_range(fight, game, lock, count):
    await fight.start(red("beam-4; beam-1"), blue(y=20, screens=1), rules="pool")
    await grant(game, "Marten", lock)
    if lock == "bogey":
        assert "at 44 MU, counting +24 for the lock" in await fight.cannot_fire(weapon="beam-1")
    assert ("screens 1" in await fight.order("contacts")) == (lock == "compensated")
    await fight.fire(weapon="beam-4")
    assert thrown(dice(await fight.next(), "beam-4")) == count


async def test_unknown_screens_give_the_firer_only_the_most_that_it_did(fight, game):
    await fight.start(red("9x beam-3"), blue(screens=2), rules="pool")
    await grant(game, "Marten", "hard_lock")
    await fight.fire()
    report = await fight.next()
    faces = dice(report, "beam-3")
    assert f"up to **{beam_damage(faces)}** damage" in report
    assert await fight.damage() == beam_damage(faces, 2) < beam_damage(faces)
    assert "from an unseen enemy, bearing 6" in fight.report("Blue")


async def test_a_shroud_is_screens_2_for_a_turn_in_which_the_ship_fires_nothing(fight):
    await fight.start(red("9x beam-3; salvo-rack"), blue("shroud; beam-2; 3x pds"))
    await fight.order("emissions", "Blue", ship="Marten", shroud=True)
    await fight.fire(weapon="missile")
    await fight.next()
    assert "Point defence" not in fight.report("Blue")
    assert "is shrouded" in await fight.cannot_fire("Huron", "Blue")
    before = await fight.damage()
    await fight.fire()
    faces = dice(await fight.next(), "beam-3")
    assert await fight.damage() - before == beam_damage(faces, 2) < beam_damage(faces)
    assert f"**{beam_damage(faces)}** damage against screens 0" in fight.report()
    await fight.fire("Huron", "Blue")


async def test_a_reroll_goes_one_layer_deeper(fight):
    await fight.start(red("20x beam-3"), blue(armour=[50, 60]))
    await fight.fire()
    hits = list(beam_hits(dice(await fight.next(), "beam-3")))
    outer, inner, hull = (sum(damage for damage, depth in hits if min(depth, 2) == layer) for layer in range(3))
    assert inner
    assert await fight.lost() == (hull, [inner, outer])


async def test_a_torpedo_is_halved_and_ignores_screens(fight):
    await fight.start(red("torpedo-long"), blue(y=9, screens=2, armour=[20]), seed=8)
    await fight.fire()
    hit, damage = dice(await fight.next(), "torpedo-long")
    assert hit >= 2
    assert await fight.lost() == (damage // 2, [damage - damage // 2])


async def test_a_kgun_takes_one_box_of_each_layer(fight):
    await fight.start(red("kgun-5"), blue(y=6, screens=2, armour=[9, 9]))
    await fight.fire()
    hit, doubling = dice(await fight.next(), "kgun-5")
    assert hit >= 2
    assert await fight.lost() == ((5 if doubling == 6 else 10) - 2, [1, 1])


async def test_one_shot_weapons_fire_once_and_only_when_named(fight):
    await fight.start(red("6x mkp; 3x submunition"), blue(y=6, screens=2))
    assert "Name a `weapon`" in await fight.cannot_fire()
    await fight.fire(weapon="kinetic")
    report = await fight.next()
    packs = sum({4: 4, 5: 4, 6: 8}.get(face, 0) for face in dice(report, "mkp"))
    assert thrown(dice(report, "submunition")) == 9
    assert await fight.damage() == packs + beam_damage(dice(report, "submunition"))
    assert "has spent" in await fight.cannot_fire(weapon="kinetic")


async def test_a_weapon_that_is_not_rolled_goes_to_the_referee_without_a_wait(fight, game):
    await fight.start(red("nova F"), blue(), advance="ready")
    await fight.fire(weapon="nova")
    await fight.order("ready")
    await fight.order("ready", "Blue")
    assert await turn(game) == 2
    assert "The referee settles it" in fight.report()
    assert "nova" in game.dms()[-1].text
    assert "nova from" not in fight.report("Blue")
    assert await fight.damage() == 0


async def test_a_weapon_that_is_not_rolled_is_refused_where_there_is_no_referee(game):
    club = await Club(game).found(prices="stated")
    giant = {"hull": 9, "sensors": "superior", "active": True, "weapons": ["nova"]}
    await club.draft_scenario(
        ships=[ship("Red", "Giant", 0, 0, 700, **giant), ship("Blue", "Hulk", 0, 9, 700, **giant)]
    )
    await club.agree(["Red", "Blue"], "battle start")
    *_, label = await game.labels(club.players["Red"])
    assert "this game has no referee" in await club.refuse("Red", "fire", target=label, weapon="nova")


async def test_a_decoy_dies_of_one_point_and_a_ship_has_one(fight):
    await fight.start(red("9x beam-3"), blue())
    launch = {"ship": "Marten", "course": 3, "velocity": 4}
    assert "`/fighters`" in await fight.refusal("launch", "Blue", kind="fighters", **launch)
    await fight.order("launch", "Blue", kind="decoy", name="Lure", **launch)
    await fight.next()
    assert "one a battle" in await fight.refusal("launch", "Blue", kind="decoy", **launch)
    await fight.fire("Lure")
    assert "is destroyed" in await fight.next()
    assert "**Lure** is destroyed" in fight.report("Blue")
    assert set(await fight.ships()) == {"Huron", "Marten"}


async def test_a_report_leads_with_losses_and_then_hits(fight):
    await fight.start(red("9x beam-3"), red(name="Ark", x=2), blue("9x beam-3; beam-1", fire_controls=2))
    await fight.fire()
    await fight.fire("Huron", "Blue", weapon="beam-3")
    lines = (await fight.next()).splitlines()
    assert [line[0] for line in lines[2:6]] == ["💥", ">", "🔥", ">"]


async def test_energy_weapons_and_a_charging_drive_are_heard(fight, game):
    armed = {"Beam": "beam-2", "Gun": "kgun-2", "Still": "", "Leaving": "", "Active": ""}
    await fight.start(*(red(weapons, name) for name, weapons in armed.items()), blue())
    await fight.fire()
    await fight.order("emissions", ship="Beam, Gun, Still, Leaving", active=False)
    await fight.order("move", ship="Beam, Gun, Still", order="P1")
    await fight.order("withdraw", ship="Leaving")
    await fight.next()
    heard = {name: modifier(game, observer="Marten", target=name, mode="passive") for name in armed}
    assert heard["Beam"] - 1 == heard["Gun"] == heard["Still"]
    assert heard["Leaving"] == heard["Active"]


async def test_the_plan_finds_a_ship_behind_a_crowd_of_known_decoys(fight):
    decoys = [ship("Blue", f"Lure {n}", n - 3, 5, mass=1, kind="decoy") for n in range(7)]
    await fight.start(red("8x beam-3"), blue(), *decoys)
    await fight.game.press(fight.game.red, (await fight.order("fire")).messages[0], "Accept plan")
    await fight.next()
    assert await fight.damage() > 0


async def test_a_type_means_every_weapon_of_it_though_just_one_is_all_round(fight):
    await fight.start(red("2x beam-2 FP/F/FS; beam-2; salvo-rack"), blue())
    assert "3× beam-2" in await fight.fire(ship="Huron", weapon="beam-2")
    assert "holds beam-2." in await fight.order("fire", ship="Huron", weapon="beam-2 #1", withdraw=True)
    assert "holds 2× beam-2." in await fight.order("fire", ship="Huron", weapon="beam-2", withdraw=True)
    assert "is expected" not in await fight.fire(weapon="missile", aim="0,15")
    assert "is 10 MU from where" in await fight.fire(weapon="missile", aim="0,20")
