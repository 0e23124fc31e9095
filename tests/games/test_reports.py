"""What a side reads of a turn, and what a turn costs."""

import re

import pytest

from bot.model.contact import Contact
from bot.render.player.contacts import one_line
from tests.games.helpers import HUGE, blind, grant, label_of, last_post, unarmed
from tests.support.game import ship

NAMES = {"Red": "Huron Erie Tahoe Ontario Superior Champlain", "Blue": "Marten Stoat Weasel Ferret Otter Badger"}
WEAPONS = ["2x beam-2 FP/F/FS", "beam-1", "torpedo F", "2x pds"]
CRUISER = {"sensors": "enhanced", "active": True, "hull": 20, "armour": [3], "fire_controls": 2, "weapons": WEAPONS}
SIX_A_SIDE = [
    ship(side, name, 8 * index, y, 70, course=course, velocity=6, **CRUISER)
    for side, y, course in (("Red", 0, 12), ("Blue", 38, 6))
    for index, name in enumerate(NAMES[side].split())
]
HULKS = [unarmed("Blue", f"Hulk {n}", 7 * n, 10, mass=900) for n in range(12)]


def limited_requests(game):
    """Answers to an interaction do not count toward Discord's global limit."""
    return sum(not re.search("/(interactions|webhooks)/", request.path) for request in game.env.http_requests)


@pytest.mark.parametrize(("rules", "pace"), [("signature", "live"), ("pool", "live"), ("pool", "sealed")])
async def test_a_fighting_turn_of_six_a_side_is_short_and_cheap(game, rules, pace):
    await game.start(SIX_A_SIDE, rules=rules, settings={"advance": "ready", "pace": pace})
    scans, lengths = 2 * ((rules, pace) == ("pool", "live")), []
    for _ in range(3 if rules == "signature" else 4):  # until both sides have been hit
        requests, dms, posts = limited_requests(game), len(game.dms()), len(game.posts("Red"))
        for player in (game.red, game.blue):
            if scans:
                await game.do(player, "scan")
            await game.do(player, "move", ship="all", order="hold")
            panel = (await game.do(player, "fire")).messages[0]
            if "Accept plan" in panel.buttons:
                await game.press(player, panel, "Accept plan")
            await game.do(player, "ready")
        assert limited_requests(game) - requests <= 9
        assert len(game.dms()) - dms == 1 + scans
        assert len(game.posts("Red")) - posts == 1 + scans // 2
        report = game.posts("Red")[-1]
        lengths.append(len(report.text))
    assert "💥" in report.text and "🔥" in report.text
    assert report.text.splitlines()[2].startswith("💥"), "losses come first, after the mention and the title"
    assert max(lengths) < 1200, lengths
    if rules == "signature":  # the last turn was fought at point-blank range
        whole = report.files["full-text.txt"].decode()
        assert "the attached file has the whole report" in report.text and "beam-2 `" not in report.text
        assert "beam-2 `" in whole and "**" not in whole
        assert all(f"{icon} {name}" in whole for icon, name in re.findall(r"(💥|🔥) \*\*(\w+)", report.text))


async def test_a_new_turn_mentions_the_sides_players_and_a_scan_does_not(game):
    await game.start([ship("Red", "Eye"), ship("Blue", "T", 500)])
    assert game.posts("Red")[-1].message.content == f"<@{game.red.id}>"
    await game.do(game.red, "scan", mode="active")
    assert not game.posts("Red")[-1].message.content


async def test_a_crowded_report_names_every_contact_and_leaves_the_details_to_the_button(game):
    await game.start([ship("Red", "Eye"), *HULKS])
    labels = await game.labels(game.red)
    for _ in range(2):
        report = game.posts("Red")[-1]
        assert len(report.text) < 1100 and all(f"**{label}**" in report.text for label in labels)
        assert "**Contacts** has each one in full" in report.text
        assert (await game.press(game.red, report, "Contacts")).text.count("from Eye") == len(HULKS)
        await game.ref("turn next")


async def test_a_scan_posts_only_what_it_changed_and_brings_the_buttons_along(game):
    await game.start([ship("Red", "Eye"), *HULKS[:3]])
    await game.do(game.red, "scan")
    post = game.posts("Red")[-1]
    assert post.text.endswith("scan\nNo new contacts.") and "Ready" in post.buttons


async def test_a_scan_in_the_sides_channel_tells_its_news_once(game):
    await game.start([ship("Red", "Eye"), *HULKS[:3]])
    said = await game.do(game.red, "scan", where=game.channel("Red"), mode="active")
    assert "Active scan by Eye" in said and "My report has what changed" in said and not said.labels
    assert last_post(game, "Red").count("Better") == 3
    assert len((await game.do(game.red, "scan")).labels) == 3, "typed anywhere else, the reply has it all"


async def test_lists_keep_all_of_a_ships_guns_and_all_of_the_sides_ships(game):
    fitted = ["cargo hold", "cabins", "hospital", "workshop", "brig", "chapel", "big gun"]
    own = [ship("Red", f"Eye {n}", n) for n in range(8)]
    await game.start([*own, unarmed("Blue", "T", 0, 10, mass=HUGE, systems=fitted)])
    said = await game.do(game.red, "scan", mode="active")
    assert "big gun" in said and not re.search("[0-9] more", said.text)
    assert said.text.partition("May fire")[2].count("Eye") == said.text.splitlines()[1].count("Eye") == 8


async def test_a_bogey_of_several_objects_bears_no_ships_name(game):
    pack = [unarmed("Blue", name, x, 30) for x, name in enumerate(["Wolf", "Fox", "Stoat"])]
    await game.start([ship("Red", "Eye"), *pack])
    await blind(game)
    await game.ref("turn next")
    label = await grant(game, "Wolf", "everything")
    await game.ref("turn next")
    for one in pack:
        await game.ref("referee grant", side="Red", target=one["name"], result="count")
    said = await game.do(game.red, "contacts")
    assert f"**{label}**: bogey of 3 objects" in said and "Wolf" not in said
    assert "earlier for one object:\n> **Wolf**" in await game.do(game.red, "contacts", contact=label)


async def test_a_ship_that_cannot_reach_is_not_told_that_it_may_fire(game):
    await game.start([ship("Red", "Eye"), unarmed("Blue", "T", 0, 100)])
    label = await grant(game, "T", "solution")
    for said in (await game.do(game.red, "contacts"), await game.do(game.red, "contacts", contact=label)):
        assert "may fire" not in said.text.lower().replace("may fire a missile", "") and "/fire" not in said
        assert "At extreme range: Eye (band 9)" in said


async def test_damage_that_sensors_find_is_news(game):
    await game.start([ship("Red", "Eye", active=True), unarmed("Blue", "T", 0, 10, mass=HUGE)])
    await game.ref("ship damage", ship="T", rows_lost=2)
    await game.ref("turn next")
    assert f"Damaged · **{await label_of(game, 'T')}**" in last_post(game, "Red")


async def test_odds_on_a_contact_say_which_ship_they_assume_and_that_it_is_stale(game):
    await game.start([ship("Red", "Far", 0, -50), ship("Red", "Near"), unarmed("Blue", "T", 0, 100, stealth=10)])
    await blind(game)
    await game.ref("turn next")
    label = await grant(game, "T", "bogey")
    said = await game.do(game.red, "odds", target=label)
    assert "From **Near**" in said and "stale" not in said
    await game.ref("turn next")
    said = await game.do(game.red, "odds", target=label, ship="Far")
    assert "From" not in said and "stale: it was last seen on turn 2" in said


async def test_no_scan_is_advised_after_a_sweep_that_left_points_over(game):
    await game.start([ship("Red", "Eye", pool=6), unarmed("Blue", "T", 5000)], rules="pool")
    assert "Next: `/scan`" in last_post(game, "Red")
    assert "Next: `/move`, then `/ready`." in await game.do(game.red, "pool allocate", ship="Eye", points=2)


async def test_no_scan_is_advised_where_pools_sweep_by_themselves(game):
    await game.start([ship("Red", "Eye"), unarmed("Blue", "T", 5000)], rules="pool", settings={"pace": "sealed"})
    assert "Next: `/move`, then `/ready`." in last_post(game, "Red")


async def test_no_move_is_advised_to_ships_that_cannot_steer_or_to_a_side_with_none(game):
    await game.start([unarmed("Red", "Hulk", thrust=0), ship("Blue", "T", 5000), ship("Green", "G", -5000)])
    assert last_post(game, "Red").endswith("Next: `/ready`.")
    await game.ref("ship destroy", ship="T")
    await game.ref("turn next")
    assert "Next" not in last_post(game, "Blue") and not game.posts("Blue")[-1].message.content


async def test_a_reserve_shows_what_each_ship_with_a_hull_is_worth(game):
    await game.set_up([ship("Red", "Eye"), ship("Blue", "T", 50)])
    await game.ref("ship add", side="Red", name="Meridian", mass=80)
    await game.ref("ship arm", ship="Meridian", hull=20)
    assert "**Meridian**, mass 80, 172 points" in await game.do(game.red, "fleet show")


def test_a_contacts_short_line_says_that_it_is_known_to_be_a_decoy():
    decoy, warship = (Contact("K7", 1, 2, 1, "true_mass", facts={"kind": kind}) for kind in ("decoy", "ship"))
    assert one_line(decoy, None) == "**K7**: firing solution at (1, 2) · A decoy"
    assert one_line(warship, None) == "**K7**: firing solution at (1, 2)"
