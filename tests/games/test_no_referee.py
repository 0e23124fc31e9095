"""A campaign with no referee: no one reaches the truth, and the sides must agree to what a referee would do."""

import random

import discord
import pytest

from tests.support.club import DAY, HIDDEN, SHIPS, Club, fleet_of
from tests.support.game import scenario, ship
from tests.support.hindrances import HinderedGame
from tests.support.options import Offered, Vocabulary, plausible_value
from tests.support.tree import COMMANDS

SECRET = f"{HIDDEN} Test"


async def test_the_manuals_recipe_plays_a_sealed_and_rolled_battle(game):
    club = Club(game)
    await game.ref("campaign create", name="Rim War", referee=False)
    await club.draft_scenario(settings={"pace": "live"})
    await club.seat("Red")
    await club.seat("Blue")
    assert "No ships yet" in await club.do("Blue", "fleet show")
    await club.agree(["Red", "Blue"], "battle start")
    begun = next(post.text for post in game.posts() if "has begun" in post.text)
    assert "The scenario placed Red/Lantern and Blue/Marten" in begun and "Turn 20 is the last" in begun
    await club.play_turn()
    assert await club.turn() == 2
    assert not game.dms() and "Marten" in await club.do("Blue", "fleet show")


async def test_a_seed_a_bare_ship_and_a_live_pace_are_refused(club):
    assert "may not set `seed`" in await club.refuse("Red", "battle create", name="A", scenario=scenario(SHIPS))
    bare = scenario([ship("Red", "Hulk")], seed=None)
    assert "Raise `hull`" in await club.refuse("Red", "battle create", name="A", scenario=bare)
    assert "Only a referee" in await club.refuse("Red", "battle create", name="A", sides="Red, Blue", private=True)
    await club.draft_scenario()
    assert "`pace` is always `sealed`" in await club.refuse("Red", "battle set", pace="live")
    assert "always a `last_turn`" in await club.refuse("Red", "battle set", last_turn=0)


@pytest.mark.parametrize("started", [False, True])
async def test_no_command_of_a_referees_shows_a_secret_to_anyone(game, club, started):
    await (club.fight if started else club.draft)("Test", "Red", "Blue")
    admin = game.server.add_member("admin", discord.Permissions(administrator=True))
    rng, words, heard = random.Random(5), Vocabulary([], [SECRET[:-1], "Marten"]), []
    given = {"side": "Blue", "ship": SECRET[:-1], "target": SECRET[:-1], "name": "Other", "file": fleet_of("Wren")}
    for name, command in COMMANDS.items():
        if command.extras["role"] != "referee" or name in ("battle start", "battle discard", "side leave"):
            continue
        for member in (admin, game.referee):
            known = given | {"player": member, "user": member}
            required = [option for option in command.parameters if option.required or option.name in ("ship", "side")]
            options = {o.display_name: known.get(o.name) or plausible_value(rng, o, words) for o in required}
            options = {key: "x" if isinstance(value, Offered) else value for key, value in options.items()}
            said = await game.ask(member, name, **options)
            if said.messages[0].buttons == ["Confirm"]:
                said = await game.press(member, said.messages[0], "Confirm")
            assert not said.files and "reference" not in said, (name, said)
            heard.append(said.text)
            for option in (option for option in command.parameters if option.autocomplete):
                heard += await game.offers(member, name, option.display_name)
    assert SECRET not in "\n".join([*heard, club.seen_by("Red")])
    assert SECRET in await club.do("Blue", "fleet show")


async def test_a_proposal_waits_for_the_other_side_outlasts_a_restart_and_then_loses_its_buttons(game, club):
    await club.fight()
    assert "waits for Blue" in await club.do("Red", "turn next")
    [asked] = club.questions("Blue")
    assert asked.message.content == game.blue.mention and await club.turn() == 1
    await game.server.restart()
    assert "that is done" in await club.answer("Blue")
    assert await club.turn() == 2 and not club.questions("Blue")
    assert all("It is agreed to close turn 1 of **Test** now." in club.seen_by(side) for side in ("Red", "Blue"))


async def test_a_proposal_can_be_declined_taken_back_or_replaced(game, club):
    await club.fight()
    await club.do("Red", "battle end")
    await club.answer("Blue", "Decline")
    assert "has declined the proposal to end **Test** now, as a draw" in game.posts("Red")[-1].text
    own = await club.do("Blue", "battle end")
    await game.press(game.blue, own.messages[0], "Decline")
    assert "has been settled" in await game.press(game.blue, own.messages[0], "Decline")
    assert "has taken back" in game.posts("Red")[-1].text and not club.questions("Red")
    await club.do("Red", "turn deadline", when="24h")
    await club.do("Blue", "turn deadline", when="48h")
    assert "in place of" in game.posts("Red")[-2].text and not club.questions("Blue")
    await game.env.advance_time(600)
    assert "that is done" in await club.do("Red", "turn deadline", when="48H")


async def test_an_agreed_undo_does_not_list_anyones_orders_and_keeps_a_deadline(club):
    await club.fight()
    await club.play_turn()
    await club.do("Blue", "move", ship=SECRET, order="+2")
    said = await club.agree(["Blue", "Red"], "turn undo")
    assert HIDDEN not in said.text + club.seen_by("Red") and await club.turn() == 1
    assert "Deadline: " in await club.do("Red", "turn status")


async def test_the_organiser_cannot_join_the_enemy_or_become_referee_alone(game, club):
    for command, options in [
        ("side join", {"side": "Blue", "player": game.referee}),
        ("side add", {"name": "Blue", "channel": game.server.guild.create_text_channel("elsewhere")}),
        ("campaign referee", {"user": game.referee}),
        ("campaign settings", {"open_table": True}),
        ("campaign export", {}),
    ]:
        assert "waits for Blue" in await club.do("Red", command, **options)
    assert "can take them off" in await club.refuse("Red", "side leave", player=game.blue)


async def test_an_agreed_export_goes_at_once_to_its_proposer_alone(game, club):
    await club.fight()
    await club.do("Blue", "campaign export")
    assert "waits for Blue" in await club.do("Red", "campaign export")
    said = await club.answer("Blue")
    assert not said.files and not any("campaign.zip" in post.files for post in game.posts("Blue") + game.posts())
    archive = next(post.files["campaign.zip"] for post in game.posts("Red") if "campaign.zip" in post.files)
    hall = game.server.guild.create_text_channel("hall")
    assert "is restored" in await game.ref("campaign restore", where=hall, file=("campaign.zip", archive))
    assert "waits for Blue" in await club.do("Red", "campaign export")


async def test_an_organiser_with_no_side_gets_an_agreed_export_by_dm(game):
    club = Club(game)
    club.players["Green"] = game.red
    await club.found("Green", "Blue")
    await club.do("Red", "campaign export")
    for side in ("Green", "Blue"):
        await club.answer(side)
    assert "campaign.zip" in game.dms()[-1].files


async def test_a_referee_whom_all_agree_to_gets_the_truth_from_then_on(game, club):
    await club.fight()
    await club.agree(["Red", "Blue"], "campaign referee", user=game.red)
    assert not game.dms(game.red)
    assert HIDDEN in await game.do(game.red, "referee view")


async def test_a_decided_battle_ends_itself_and_its_sides_must_agree_to_reveal_it(game, club):
    await club.fight(last_turn=1)
    await club.play_turn()
    assert "has ended" in game.posts()[-1].text and "a draw" in game.posts()[-1].text
    assert "ended on turn 1" in await club.do("Red", "turn status")
    assert "waits for Blue" in await club.do("Red", "battle reveal")
    assert HIDDEN not in club.seen_by("Red")
    await club.answer("Blue")
    assert HIDDEN in club.seen_by("Red")


async def test_a_scenario_cannot_probe_a_reserve_and_alters_none_until_all_agree(club):
    await club.do("Blue", "fleet import", file=fleet_of(HIDDEN))
    replies = []
    for name, guess in (("One", HIDDEN), ("Two", "Nobody")):
        said = await club.draft_scenario(name, [SHIPS[0], SHIPS[1] | {"name": guess}])
        replies.append(said.text.replace(guess, "").replace(name, "").partition("Next:")[0])
    assert replies[0] == replies[1] and "mass 77" in await club.do("Blue", "fleet show", ship=HIDDEN)
    await club.agree(["Red", "Blue"], "battle start", battle="One")
    assert "mass 77" in await club.do("Blue", "fleet show", ship=f"{HIDDEN} 2")


async def test_no_one_is_asked_to_agree_to_what_cannot_be_done(game, club):
    await club.fight(last_turn=5)
    await club.play_turn()
    for command, options, why in [
        ("battle set", {"pace": "live"}, "always `sealed`"),
        ("battle set", {"last_turn": 1}, "cannot be earlier"),
        ("battle start", {}, "already"),
        ("battle discard", {}, "cannot be discarded"),
        ("battle reveal", {}, "/battle end"),
        ("side computer", {"side": "Bleu"}, "“Bleu”"),
        ("turn deadline", {"when": "soonish"}, "soonish"),
        ("turn next", {"until": "contact"}, "needs a referee"),
        ("turn deadline", {"timezone": "Berlin"}, "give that too"),
        ("side leave", {"player": game.red}, "no side"),
        ("side rename", {"side": "Red", "name": "Blue"}, "Blue"),
        ("side remove", {"side": "Blue"}, "**Test**"),
        ("side funds", {"side": "Red", "add": 5}, "budget"),
        ("battle zone", {"name": "Nowhere", "remove": True}, "“Nowhere”"),
        ("battle objective", {"remove": 4}, "4"),
        ("battle create", {"name": "Test"}, "already"),
        ("campaign settings", {"timezone": "Mars"}, "“Mars”"),
        ("battle zone", {"name": "x" * 2000, "x": 0, "y": 0, "radius": 1}, "60 characters"),
    ]:
        assert why in await club.refuse("Red", command, **options)
    assert not club.questions("Blue")


async def test_proposals_cannot_flood_even_if_each_is_taken_back(game, club, monkeypatch):
    await club.fight()
    await game.env.advance_time(3601)
    monkeypatch.setattr("bot.basics.limits.PROPOSALS", 3)
    game.server.bot.get_cog("Turns").state.proposals_made.clear()
    for _ in range(3):
        await game.press(game.referee, (await club.do("Red", "battle end")).messages[0], "Decline")
    assert "3 proposals in an hour" in await club.refuse("Red", "battle end")


async def test_funds_change_only_if_all_agree(game):
    club = await Club(game).found(budget=900)
    assert "Only a side knows" in await club.do("Red", "side funds", side="Blue")
    await club.do("Red", "side funds", side="Red", add=50)
    assert "Funds: 900" in await club.do("Red", "fleet show")
    await club.answer("Blue")
    assert "Funds: 950" in await club.do("Red", "fleet show")


async def test_an_agreement_by_dm_still_respects_the_servers_other_campaigns(game, club):
    lounge = game.server.guild.create_text_channel("lounge")
    await HinderedGame(game.server).make_owner(game.referee)
    await club.do("Red", "campaign settings", channel=lounge)
    await game.ref("campaign create", name="Other", where=lounge)
    asked = next(post for post in game.dms(game.blue) if "Agree" in post.buttons)
    assert "**Other**" in (said := await game.press(game.blue, asked, "Agree")) and said.refused
    assert "not possible" in game.posts("Red")[-1].text


async def test_an_agreed_side_gets_its_channel_and_an_agreed_deletion_is_announced(game, club):
    await club.fight()
    assert "has a private channel" in await club.agree(["Blue", "Red"], "side add", name="Green")
    await club.agree(["Blue", "Red"], "campaign delete")
    assert "has deleted the campaign" in game.posts()[-1].text and not game.server.bot.directory.campaigns


async def test_anyone_can_follow_the_public_status(game):
    await game.start(SHIPS)
    stranger, lounge = game.server.add_member("stranger"), game.server.guild.create_text_channel("lounge")
    for where in (game.public, lounge):
        assert "Waiting for: Red and Blue" in await game.do(stranger, "turn status", where=where)


async def test_a_player_can_opt_out_of_mentions(game):
    await game.start(SHIPS)
    await game.do(game.red, "turn mentions", on=False)
    await game.ref("turn deadline", when="4h")
    await game.env.advance_time(3.5 * 3600)
    assert game.posts("Blue")[-1].message.content == game.blue.mention
    assert "is not ready" in game.posts("Red")[-1].text and not game.posts("Red")[-1].message.content


async def test_a_side_names_its_own_captains_and_no_one_elses(game, club):
    await club.fight()
    assert "alone" in await club.do("Blue", "side captain", ship=SECRET, player=game.blue)
    assert "no ship" in await club.refuse("Red", "side captain", ship=SECRET)
    assert HIDDEN not in club.seen_by("Red")


async def test_consent_to_a_start_is_for_the_terms_of_that_moment(game, club):
    await club.draft("Test", "Red", "Blue")
    await club.do("Blue", "battle start")
    await club.do("Red", "battle objective", side="Red", goal="hold")
    assert "things have changed" in game.posts("Blue")[-1].text and not club.questions("Red")
    assert "waits for Blue" in await club.do("Red", "battle start")
    assert "**Red** wins by holding out" in club.questions("Blue")[-1].text


async def test_a_side_that_takes_its_fleet_away_after_agreeing_stops_the_start(game, club):
    await club.draft("Test", "Blue", "Red")
    await club.do("Blue", "battle start")
    await club.do("Blue", "fleet remove", ship="all", to_reserve=True)
    assert "**Blue** has no fleet on the table" in await club.answer("Red")
    assert "no ship in its zone" in await club.refuse("Blue", "battle start")


async def test_only_a_drafts_sides_change_it_and_a_side_makes_two(game):
    club = await Club(game).found("Red", "Blue", "Green")
    for name in ("One", "Two"):
        await club.do("Blue", "battle create", name=name, sides="Blue, Green")
    assert "two is the limit" in await club.refuse("Blue", "battle create", name="Three")
    for command, options in (("battle discard", {}), ("battle set", {"points": 5}), ("battle end", {})):
        assert "Only the sides" in await club.refuse("Red", command, battle="One", **options)
    assert "discarded" in await club.confirm("Green", "battle discard", battle="One")
    await club.do("Blue", "battle create", name="Three")
    assert not any(map(club.questions, club.players))


async def test_the_status_asks_whoever_no_message_reaches(game, club):
    await club.fight()
    await club.do("Red", "turn next")
    await club.do("Red", "side join", side="Red", player=game.red)
    assert "close turn" not in await game.do(game.server.add_member("stranger"), "turn status")
    assert "waits for Blue" in await club.do("Red", "turn status")
    await game.press(game.blue, (await club.do("Blue", "turn status")).messages[-1], "Agree")
    await game.press(game.red, (await game.do(game.red, "turn status")).messages[-1], "Accept")
    assert await club.turn() == 2 and "Red Test" in await game.do(game.red, "fleet show")


async def test_a_seat_is_taken_only_by_accepting_the_terms_as_they_stand(game):
    club = await Club(game).found("Red", budget=500)
    await club.do("Red", "side add", name="Blue")
    await club.do("Red", "side join", side="Blue", player=game.blue)
    assert "You are not in" in await club.refuse("Blue", "fleet show")
    assert "offered to someone else" in await game.press(game.red, club.offer(), "Accept")
    await club.do("Red", "side funds", side="Red", add=4000)
    [offer] = [post for post in game.posts() if "Accept" in post.buttons]
    assert "budget of 500" in offer.text and "+4000 points so far" in offer.text
    assert offer.message.content == game.blue.mention
    await game.press(game.blue, offer, "Decline")
    await club.do("Red", "side join", side="Blue", player=game.blue)
    await club.wait(7.1)
    assert "has lapsed" in game.posts()[-1].text
    await club.seat("Blue")
    assert club.can_read(game.blue, "Blue")


async def test_a_stand_in_can_be_sent_away_but_cannot_send_away_the_owner(game, club):
    await club.fight()
    await club.seat("Blue", game.red, by="Blue")
    assert "can take them off" in await game.refuse(game.red, "side leave", player=game.blue)
    await club.do("Blue", "side leave", player=game.red)
    assert not club.can_read(game.red, "Blue")
    await club.seat("Red", game.red)
    assert "know the secrets of Blue" in club.questions("Blue")[-1].text
    assert "You are not in" in await game.refuse(game.red, "fleet show")
    await game.env.advance_time(DAY)
    await club.answer("Blue")
    assert "Red Test" in await game.do(game.red, "fleet show")
