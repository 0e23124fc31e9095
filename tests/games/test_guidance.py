"""/odds, /help, /rules and the buttons."""

import re

from bot.render.player import help_topics as guide
from bot.render.player import rules
from tests.games.helpers import HUGE, grant, label_of, one, turn
from tests.support.game import ship
from tests.support.taps import choose

SHIPS = [ship("Red", "Eye", sensors="superior"), ship("Blue", "T", 0, 30, mass=HUGE)]


async def test_is_it_worth_going_active(game):
    # Range +1 and size +1: passive needs a 4 for a bogey and cannot reach 12; active needs a 4 for a solution.
    said = await game.do(game.red, "odds", range=30, mass=80)
    assert "**0%** passive and **50%** active" in said and "bogey 50% of" in said
    assert "**83.3%** active" in await game.do(game.red, "odds", range=30, mass=80, located=True)
    assert "beyond 120" in await game.do(game.red, "odds", range=121)
    assert "range" in await game.refuse(game.red, "odds")


async def test_how_many_points_for_a_hard_lock(game):
    said = await game.do(game.red, "odds", range=30, stealth=2, tech_gap=1, tracked=1, points=4)
    assert "costs **4**" in said and "4 points: 1 die" in said
    assert "- nothing: 50%\n- bogey: 33.3%\n- soft lock: 16.7%" in said
    assert "hard lock: 7 for 50%" in said  # four dice reach three hits 51% of the time


async def test_odds_use_what_the_side_has_earned_and_no_more(game):
    await game.start([SHIPS[0], ship("Blue", "T", 0, 110, mass=150, stealth=10)])
    label = await grant(game, "T", "bogey")
    assert "At 110 MU, if its mass is 50" in await game.do(game.red, "odds", target=label)
    await grant(game, "T", "apparent_mass")
    said = await game.do(game.red, "odds", target=label)
    assert "mass 150" in said and "superior sensors +2" in said and "stealth" not in said


async def test_help_follows_the_role_and_the_state(game):
    assert re.findall("`/([a-z]+)", (await game.do(game.red, "help")).text)[:3] == ["practice", "duel", "war"]
    await game.ref("campaign create", name="Rim War")
    assert "Next: `/battle create" in await game.ref("help")
    assert "ask a referee" in await game.do(game.red, "help")
    await game.ref("battle create", name="Picket Line", example="picket-line")
    assert "`/side join` a player to Red and Blue" in await game.ref("help")
    await game.ref("side join", side="Red", player=game.red)
    assert "referee starts" in await game.do(game.red, "help")
    await game.ref("side join", side="Blue", player=game.blue)
    await game.ref("battle start")
    assert "sides are ready, `/turn next`" in await game.ref("help")
    said = await game.do(game.red, "help")
    assert "You play for **Red**" in said and "/turn next" not in said
    await game.confirm("battle end")
    assert "Next: `/battle reveal`" in await game.ref("help")


async def test_help_has_a_topic_for_each_thing_that_a_battle_of_ones_own_needs(game):
    wanted = {"setup": "/battle zone", "zone": "radius:", "ship add": "/ship arm", "no referee": "Agree"}
    for topic, words in (wanted | {"fire": "plan", "squadron": "/orders sheet", "standings": "/fleet repair"}).items():
        assert words in await game.do(game.red, "help", topic=topic)


async def test_a_practice_never_speaks_of_a_referee(game):
    await game.do(game.red, "practice", side="Blue")
    said = [await game.do(game.red, command) for command in ("help", "turn status", "contacts", "fleet show", "rules")]
    assert "Ready: Red" in said[1] and "by DM" in said[0]
    await game.press(game.red, (await game.do(game.red, "concede")).messages[0], "Confirm")
    said.append(await game.do(game.red, "help"))
    assert "`/practice`" in said[-1]
    assert [one for one in said if "referee" in one.text.lower()] == []


async def test_help_leads_an_organiser_to_the_start(game):
    await game.ref("campaign create", name="Rim War", referee=False)
    said = await game.ref("help")
    assert "You organise" in said and "/battle create" in said and "referee" not in said
    await game.ref("battle create", name="Test", example="first-contact")
    await game.ref("side join", side="Red", player=game.referee)
    assert "You organise it too. Next: `/side join` a player to Blue" in await game.ref("help")


async def test_every_command_that_the_guides_name_exists(game):
    await game.start(SHIPS)
    text = [(await game.do(game.red, "help", topic=topic)).text for topic in guide.TOPICS]
    text += [(await game.do(game.red, "rules", topic=topic)).text for topic in rules.TOPICS]
    named = set(re.findall(r"`/([a-z]+(?: [a-z]+\b(?!:))?)", "\n".join(text)))
    assert len(named) > 20
    assert named <= {command.qualified_name for command in game.server.bot.tree.walk_commands()}
    assert "no topic" in await game.refuse(game.red, "help", topic="xyzzy")
    assert "no topic" in await game.refuse(game.red, "rules", topic="xyzzy")


async def test_rules_show_this_battles_settings(game):
    await game.start(SHIPS, settings={"stealth_form": "mass", "tracking": "flat", "reroll_sixes": True})
    said = await game.do(game.red, "rules")
    assert "halves apparent mass" in said and "`false_contacts`: off" in said and "anyone could work out" in said
    said = await game.do(game.red, "rules", topic="pool")
    assert "tracked: −1\n" in said and "rolled again" in said


async def test_a_reports_buttons_work_after_a_restart_and_orders_only_on_their_turn(game):
    await game.start(SHIPS, settings={"advance": "ready"})
    report, label = one(game.posts("Red")), await label_of(game, "T")
    await game.server.restart()
    assert (await game.press(game.red, report, "Contacts")).labels == [label]
    assert "map.png" in (await game.press(game.red, report, "Map")).files
    assert "Passive scan" in await game.press(game.red, report, "Scan")
    [asked] = (await game.press(game.red, report, "Active scan")).messages
    await game.press(game.red, asked, "Go active with every ship")
    assert f"mass {HUGE}" in game.posts("Red")[-1].text
    assert "Eye: 30 MU" in await choose(game, game.red, report, label, "Contact")
    await game.press(game.red, report, "Ready")
    await game.press(game.blue, game.posts("Blue")[0], "Ready")
    assert await turn(game) == 2
    for button in ("Ready", "Active scan"):
        assert "from turn 1" in await game.press(game.red, report, button)
    assert "turn 2" in await game.press(game.red, report, "Contacts")


async def test_the_next_step_is_never_one_that_has_just_been_taken(game):
    await game.start([SHIPS[0], ship("Blue", "T", 500)])
    assert "mode:active" in await game.do(game.red, "scan")
    assert "mode:active" not in await game.do(game.red, "scan", mode="active")


async def test_autocomplete_offers_ships_and_labels_in_any_letter_case(game):
    await game.start(SHIPS)
    assert await game.offers(game.red, "move", "ship", "ey") == ["Eye"]
    assert await game.offers(game.red, "fire", "target", ship="Eye") == [await label_of(game, "T")]
    assert await game.offers(game.referee, "ship damage", "ship") == ["Eye", "T"]


async def test_a_solution_that_stays_a_solution_is_not_called_weaker(game):
    await game.start([ship("Red", "Eye"), ship("Blue", "Hulk", 0, 10, mass=900)])
    assert "Better" in await game.do(game.red, "scan", mode="active")
    await game.ref("turn next")
    assert "Weaker" not in game.posts("Red")[-1].text and "mass 900" in game.posts("Red")[-1].text
