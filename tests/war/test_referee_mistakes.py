"""A war's referee makes mistakes: nothing is lost unasked, and each way back works as written."""

import pytest

from bot.formats.war_verify import verify_war
from tests.support.war import FREIGHTER, warship

SHIPS = [
    warship("Red", "Ark", "Vega", "A", FREIGHTER),
    warship("Red", "Cub", "Sol", "C", FREIGHTER),
    warship("Blue", "Tern", "Rigel", "B", FREIGHTER),
]


async def command_a_battle(game, war, turn):
    """Red commands the battle that the close of `turn` causes, in a war of three turns."""
    await war.refereed(SHIPS, turns=3)
    for _ in range(turn - 1):
        await game.ref("turn next")
    await war.do("Red", "force set", force="A", command=True)
    await war.move("Red", "A", "Rigel")
    await war.end_turn()


async def test_a_ship_that_changed_sides_outlives_the_war_and_one_that_was_only_paid_for_does_not(game, war):
    await war.refereed(SHIPS)
    await game.ref("ship set", ship="Cub", side="Blue")
    await war.do("Red", "fleet copy", ship="Ark")
    asked = await game.ref("war end")
    assert "have not left the yard are lost" in asked
    await game.press(game.referee, asked.messages[0], "Confirm")
    assert "Cub" in await war.do("Blue", "fleet show") and "Ark 2" not in await war.do("Red", "fleet show")
    assert not verify_war([game.posts()[-1].files["war-record.zip"]], None).faults


@pytest.mark.parametrize("command", ["side leave", "side computer", "ship destroy", "ship damage", "ship remove"])
async def test_a_change_that_would_end_the_war_asks_first(game, war, command):
    await command_a_battle(game, war, turn=3)
    options = {"side leave": {"player": game.red}, "side computer": {"side": "Red"}}.get(command, {"ship": "Tern"})
    asked = await game.ref(command, **options, **({"points": 90} if command == "ship damage" else {}))
    assert "That would end the war" in asked and war.is_commanding("Red")
    assert "takes that back" not in await game.press(game.referee, asked.messages[0], "Confirm")
    assert not war.campaign.at_war
    assert "its end cannot be undone" in await game.refuse(game.referee, "turn undo")


async def test_a_ruling_that_would_end_a_battle_asks_first_and_an_undo_takes_it_back(game, war):
    await command_a_battle(game, war, turn=1)
    asked = await game.ref("ship destroy", ship="Tern")
    assert "That would end Battle of Rigel. Only `/turn undo`" in asked and war.campaign.meetings
    assert "/ship repair" not in await game.press(game.referee, asked.messages[0], "Confirm")
    await game.confirm("turn undo")
    assert "**B** at Rigel" in await war.do("Blue", "fleet show")


async def test_a_ruling_that_ends_nothing_asks_nothing(game, war):
    await command_a_battle(game, war, turn=1)
    assert "`/ship repair` takes that back" in await game.ref("ship destroy", ship="Cub")
    assert "when that has ended" in await game.refuse(game.referee, "ship set", ship="Ark", side="Blue")


async def test_moving_a_player_to_an_enemy_asks_first(game, war):
    await war.refereed(SHIPS)
    asked = await game.ref("side join", side="Blue", player=game.red)
    assert "knows the secrets of **Red**, and would see those of **Blue**" in asked
    assert war.campaign.side_of(game.red.id).name == "Red"
    await game.press(game.referee, asked.messages[0], "Confirm")
    assert war.campaign.side_of(game.red.id).name == "Blue"


async def test_the_way_to_add_a_ship_works_as_written(game, war):
    await war.refereed(SHIPS, points=100)
    assert "`/fleet buy`" in await game.refuse(game.referee, "ship add", side="Red", name="Gift", mass=20)
    await game.ref("side funds", side="Red", add=500)
    await game.ref("fleet buy", design="Mallet", where=game.channel("Red"))
    await game.ref("turn next")
    assert "Mallet" in await war.do("Red", "fleet show")


async def test_an_export_that_is_opened_beside_its_own_ships_names_them_all(game, war):
    await war.refereed(SHIPS)
    file = "map.toml", (await game.ref("war export")).files["map.toml"]
    await game.confirm("war end")
    assert "Ark, Cub and Tern" in await game.refuse(game.referee, "war open", map=file)
    await game.confirm("war open", map=("map.toml", file[1].partition(b"[[ships]]")[0]))
    assert "Ark" in await war.do("Red", "fleet show")


async def test_a_side_that_has_fought_a_war_cannot_be_removed_and_only_a_budget_promises_payment(game, war):
    await war.refereed(SHIPS)
    await game.confirm("war end")
    assert "has fought a war" in await game.refuse(game.referee, "side remove", side="Blue")
    assert "paid for" not in await game.ref("war open")
    await game.ref("campaign settings", budget=2000)
    assert "paid for the ships that it brought" in await game.ref("war open")


async def test_an_undo_names_no_turn_past_the_last_and_brings_back_a_removed_ship(game, war):
    await command_a_battle(game, war, turn=3)
    asked = await game.ref("ship remove", ship="Cub")
    assert "Only `/turn undo` can bring it back" in asked
    await game.press(game.referee, asked.messages[0], "Confirm")
    asked = await game.ref("turn undo")
    assert "the close of the last turn" in asked
    assert "closes the last turn again" in await game.press(game.referee, asked.messages[0], "Confirm")
    assert "Cub" in await war.do("Red", "fleet show")


async def test_a_ship_in_the_yard_is_not_among_those_left_when_the_war_is_ended(game, war):
    await war.refereed(SHIPS)
    await war.do("Red", "fleet copy", ship="Ark")
    await game.press(game.referee, (await game.ref("war end")).messages[0], "Confirm")
    history = next(post for post in game.posts() if "history.md" in post.files).files["history.md"].decode()
    row = next(line for line in history.splitlines() if line.startswith("| Red"))
    assert row.split(" | ")[-1].startswith("2 (")


async def test_the_reply_that_opens_a_commanded_battle_says_what_its_buttons_are_for(game, war):
    await war.refereed(SHIPS)
    await war.do("Red", "force set", force="A", command=True)
    await war.move("Red", "A", "Rigel")
    assert "You command a battle" not in await war.press("Blue", "Ready")
    assert "You command a battle" in await war.press("Red", "Ready")


async def test_a_side_hears_of_the_wars_end_in_its_own_channel_and_can_still_replay_its_battles(game, war):
    await war.refereed(SHIPS)
    await war.move("Red", "A", "Rigel")
    await war.end_turn()
    await game.confirm("war end")
    told = game.posts("Blue")[-1]
    assert "The war was ended early" in told.text and told.message.content == game.blue.mention
    await game.confirm("ship remove", ship="Tern")
    replay = await game.press(game.blue, told, "Replay")
    assert "replay.gif" in replay.files and replay.messages[0].buttons == ["Replay"]


async def test_a_war_ended_before_turn_1_suggests_only_what_still_works(game, war):
    await war.open(game.red)
    [side] = war.players
    await war.press(side, "Suggest a fleet")
    await game.press(game.red, (await war.do(side, "war end")).messages[0], "Confirm")
    assert "/fleet buy" not in await war.do(side, "fleet show") and "/fleet buy" not in await war.do(side, "help")


async def test_repairs_that_are_paid_are_not_said_to_be_out_of_reach(game, war):
    await war.refereed(SHIPS)
    await game.ref("ship damage", ship="Cub", rows_lost=1)
    paid = await war.do("Red", "fleet repair", ship="all")
    assert "Cub" in paid and "repair paid already" in await game.refuse(game.red, "fleet repair", ship="all")
