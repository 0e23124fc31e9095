"""What happens on the screen when a button is pressed or a command is tapped."""

import re

import pytest

from bot.demo.sandbox.seats import Sandbox
from tests.support.game import ship
from tests.support.taps import ARMED, choose, menus, six_a_side
from tests.support.tree import controls_of


def report(game):
    return next(post for post in reversed(game.posts("Red")) if "Move" in post.buttons)


def screen(game):
    return game.server.history(game.red, game.channel("Red"))


async def test_a_panel_is_updated_in_place_and_a_shared_post_never_is(game):
    await game.start(six_a_side())
    shared, before = report(game), len(screen(game))
    [panel] = (await choose(game, game.red, shared, "Faster")).messages
    for label in ("Map", "Move", "Fire", "Ships"):
        [updated] = (await game.press(game.red, panel, label)).messages
        assert updated.message.id == panel.message.id and ("map.png" in updated.files) == (label == "Map")
    assert len(screen(game)) == before + 1
    assert (report(game).text, report(game).files, menus(report(game))) == (shared.text, shared.files, menus(shared))


async def test_a_refusal_leaves_the_panel_and_a_typed_reply_is_kept(game):
    await game.start(six_a_side())
    [typed] = (await game.do(game.red, "fleet show")).messages
    [panel] = (await game.press(game.red, typed, "Move")).messages
    await game.ref("turn next")
    assert "is from turn 1" in await choose(game, game.red, panel, "Faster")
    shown = [seen.text for seen in game.server.history(game.red, game.public)]
    assert typed.text in shown and panel.text in shown


@pytest.fixture
def phone(game):
    """Red's channel, in an app that has a phone's habits."""
    return lambda: Sandbox(game.server, lambda: game.server.now).seat("red", str(game.channel("Red").id))


async def tap(seat, seen, action, value=None):
    await seat.sandbox.server.env.advance_time(1)
    [control] = (item for item in controls_of(seen) if item.custom_id.startswith(f"bogey:{action}:"))
    return await seat.press(str(seen.message.id), control.custom_id, value)


async def test_the_same_choice_can_be_picked_twice_from_a_report(game, phone):
    await game.start(six_a_side())
    seat, before = phone(), len(screen(game))
    for _ in range(2):
        await tap(seat, report(game), "goal", "faster|")
    assert len(screen(game)) == before + 2


async def test_a_page_of_the_sheet_that_was_cancelled_can_be_opened_again(game, phone):
    await game.start([*(ship("Red", f"Ship {n}", n, sensors="none") for n in range(160)), ship("Blue", "Foe", 5000)])
    seat = phone()
    await tap(seat, report(game), "sheet")
    await tap(seat, screen(game)[-1], "page", "1")
    panel = screen(game)[-1]
    assert "page 2 of 2" in panel.text
    for _ in range(2):
        [box] = (await tap(seat, panel, "open"))["form"]["boxes"]
        assert box["value"].startswith("Ship 150: ")


async def test_a_phone_shows_the_text_of_a_sheet_that_is_to_be_mended(game, phone):
    await game.start([ship("Red", "Huron"), ship("Blue", "Foe", 90)])
    seat = phone()
    await tap(seat, report(game), "sheet")
    await seat.submit({"box0": "Huron: +99"})
    [box] = (await tap(seat, screen(game)[-1], "mend"))["form"]["boxes"]
    assert box["value"] == "Huron: +99"


async def test_a_button_opens_a_ships_sheet_and_another_the_fighters(game):
    carrier = ship("Red", "Ark", 3, **ARMED | {"weapons": ["2x fighters"]})
    await game.start([ship("Red", "Huron", **ARMED), carrier, ship("Blue", "Foe", 0, 20, 200, **ARMED)])
    assert "Fighters" not in game.posts("Blue")[-1].buttons
    [ships] = (await game.press(game.red, report(game), "Ships")).messages
    assert "sheet.png" in (await choose(game, game.red, ships, "Huron")).files
    [fighters] = (await game.press(game.red, report(game), "Fighters")).messages
    assert "**Ark**: 2 groups aboard" in fighters.text
    assert "launch" in (await choose(game, game.red, fighters, "Attack")).text.lower()


async def test_a_command_is_tappable_unless_the_hint_gives_it_options(game):
    await game.start([ship("Red", "Huron"), ship("Blue", "Foe", 90)])
    ids = {command.name: command.id for command in await game.server.bot.tree.fetch_commands()}
    await game.server.restart()
    await game.ref("turn next")
    text = report(game).message.embeds[0].description
    assert f"</ready:{ids['ready']}>" in text and "`/scan mode:active`" in text
    [reply] = (await game.ref("turn undo")).messages
    assert re.findall("</.*?>", reply.message.content) == [f"</turn next:{ids['turn']}>"]


async def test_a_fleet_shows_its_standing_goals(game):
    await game.start([ship("Red", "Huron"), ship("Blue", "Foe", 90)])
    await game.do(game.red, "move", ship="Huron", order="toward 0,80")
    await game.ref("turn next")
    assert re.search("goal: toward 0, ?80", (await game.do(game.red, "fleet show")).text)
