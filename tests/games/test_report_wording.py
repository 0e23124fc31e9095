"""What a report says of fighters, salvos, locks and turns, and what it keeps when it is shortened."""

import re

import pytest

from bot.render.player.priority import Line, Priority, shortened, texts, under
from tests.games.fights import blue, red
from tests.games.helpers import grant, last_post, unarmed
from tests.support.game import ship


def total(faces):
    return sum(map(int, faces.split()))


async def test_fighters_are_on_their_way_until_they_are_near_enough_to_look(fight, game):
    await fight.start(red("fighters"), blue(y=98), blind=True)
    label = await grant(game, "Marten", "bogey")
    await fight.send("attack", "Marten")
    for _ in range(2):
        report = await fight.next()
        assert f"is on its way to {label}" in report and "found nothing" not in report


async def test_a_salvo_tells_its_lock_on_and_its_losses_apart_from_its_damage(fight):
    await fight.start(red("4x salvo-rack"), blue("6x pds"))
    await fight.fire(weapon="missile")
    report = await fight.next()
    told = re.search(r"salvo-rack `(.+?)` \((\d+) locked on, (\d+) shot down, damage `(.+?)`\)", report)
    lock_on, locked, down, warheads = told.groups()
    assert len(lock_on.split()) == 4 and total(lock_on) == int(locked) == int(down) + len(warheads.split())
    assert f"**{total(warheads)}** damage" in report and total(warheads) == await fight.damage()


async def test_torpedoes_tell_their_dice_to_hit_apart_from_their_damage(fight):
    await fight.start(red("6x torpedo"), blue())
    await fight.fire()
    to_hit, damage = re.search(r"torpedo `(.+?)` \(damage `(.+?)`\)", await fight.next()).groups()
    assert len(to_hit.split()) == 6 and total(damage) == await fight.damage()


async def test_escorts_say_whom_they_covered(fight):
    await fight.start(red("fighters; salvo-rack"), blue("fighters"), blue("2x pds; adfc", "Escort", 5))
    await fight.fire(weapon="missile")
    await fight.send("attack", "Marten")
    await fight.send("escort", "Marten", group="Marten", side="Blue")
    assert "to cover" not in await fight.next()
    assert "fought a dogfight to cover Marten" in fight.report("Blue")
    assert "**Escort**\n> Point defence for Marten:" in fight.report("Blue")


async def cripple(fight, more="", fleet=()):
    """Blue's guns take three of Huron's four hull rows, so that it loses each system on a 2 or more."""
    huron = red("salvo-launcher; magazine-3; 8x beam-1", hull=64, mass=10, fire_controls=3)
    await fight.start(huron, *fleet, blue(f"3x kgun-9; {more}", y=4))
    await fight.fire(ship="Huron", weapon="missile")
    for weapon in ["kinetic", "missile"] if more else ["kinetic"]:
        await fight.fire("Huron", "Blue", weapon=weapon)


async def test_a_lost_fire_control_and_ftl_drive_are_named_beside_the_hull(fight):
    await cripple(fight)
    report = await fight.next()
    assert re.search(r"Huron\*\*: hull \d+/64 · .*fire controls [0-2]/3 · no FTL · .*systems lost", report), report


async def test_a_wreck_is_not_said_to_have_run_out_of_salvos(fight):
    await cripple(fight, "9x salvo-rack")
    report = await fight.next()
    assert "**Huron** is destroyed" in report and "has lost its `magazine-3`" in report and "no salvo" not in report


async def test_a_kill_is_not_followed_by_no_damage(fight):
    await fight.start(red("20x pds; beam-2"), blue("fighters"))
    await fight.send("escort", "Marten", group="Marten", side="Blue")
    await fight.next()
    await fight.send("attack", "Huron", group="Marten flight 1", side="Blue")
    await fight.fire("Marten flight 1", weapon="beam-2")
    report = await fight.next()
    assert re.search(r"❌ .* is destroyed\.\n> Your fire: no kills\n> Huron: beam-2 `", report), report


async def test_a_shortened_report_keeps_lost_systems_and_drops_routine_news(fight, game):
    names = [f"Missile boat {n}" for n in range(5)]
    await cripple(fight, fleet=[red("2x salvo-rack", name, 50) for name in names])
    for n, name in enumerate(names):
        for rack in (1, 2):
            await fight.fire(ship=name, weapon=f"salvo-rack #{rack}", aim=f"{50 + n},{rack}")
    await fight.next()
    post = game.posts("Red")[-1]
    assert "Shortened" in post.text and "> Threshold 2+: " in post.text and "could not use its" in post.text
    assert 0 < post.text.count("flew to") < post.files["full-text.txt"].decode().count("flew to") == 10


def test_lines_are_dropped_from_the_least_important_and_a_detail_never_outlasts_its_heading():
    routine = under(Line("routine", Priority.ROUTINE), [Line("mended", Priority.SYSTEMS_LOST)])
    hurt = under(
        Line("hurt", Priority.SHIP_HURT), [Line("from", Priority.DAMAGE_TAKEN), Line("ftl", Priority.SYSTEMS_LOST)]
    )
    sections, seen = [routine, hurt, [Line("wreck", Priority.SHIP_LOST)]], []
    for room in range(60):
        kept = [text for section in shortened(sections, room) for text in texts(section)]
        assert len("\n".join(kept)) <= room
        seen += [text for text in kept if text not in seen]
    assert seen == ["wreck", "hurt", "> ftl", "> from", "routine", "> mended"]


@pytest.mark.parametrize(("settings", "title"), [({"last_turn": 8}, "turn 2 of 8 · Red"), ({}, "turn 2 · Red")])
async def test_a_report_says_how_many_turns_there_are(fight, settings, title):
    await fight.start(red(), blue(), blind=True, **settings)
    assert title in await fight.next()


async def test_a_second_ship_with_an_equal_lock_is_not_called_better(game):
    await game.start([ship("Red", "Eye"), ship("Red", "Ear", 5), unarmed("Blue", "T", 0, 300)], rules="pool")
    for name in ("Eye", "Ear"):
        await game.ref("referee grant", side="Red", target="T", result="soft_lock", ship=name)
    assert "Another ship holds it" in last_post(game, "Red") and "Better" not in last_post(game, "Red")
    await game.ref("referee grant", side="Red", target="T", result="hard_lock", ship="Ear")
    assert "Better" in last_post(game, "Red")


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_a_zone_is_called_clutter_only_where_that_has_an_effect(game, rules):
    belt = {"name": "Belt", "x": 0, "y": 0, "radius": 9, "penalty": 2}
    await game.start([ship("Red", "Eye"), ship("Blue", "T", 0, 300)], rules=rules, zones=[belt])
    assert ("clutter −2" in await game.do(game.red, "rules", topic="zones")) == (rules == "signature")
    [picture] = (await game.do(game.red, "map")).messages[0].message.attachments
    assert ("Belt: clutter" in picture.description) == (rules == "signature")
