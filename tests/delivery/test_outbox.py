"""Order, back-off, and what happens to a message that has to wait."""

import asyncio

import discord
import pytest

from bot.delivery.courier import VOID, Courier
from tests.support.game import full_text
from tests.support.hindrances import VIEW, count, last_words

HOUR = 3600


async def test_a_failing_channel_keeps_its_order_and_holds_up_no_other(battle):
    words = [f"word{n}" for n in range(20)]  # more than one batch
    battle.break_posts(battle.channel("Red"), 503)
    for word in words:
        await battle.tell("Red", word)
    await battle.tell("Blue", "unhindered")
    assert last_words(battle.posts("Blue"), 1) == ["unhindered"]
    assert not battle.dms(battle.red) and not battle.warnings()
    battle.fix()
    await battle.tell("Red", "last")
    await battle.env.advance_time(HOUR)
    assert last_words(battle.posts("Red"), 21) == [*words, "last"]


async def test_order_holds_when_a_side_goes_back_from_dms_to_its_channel(battle):
    await battle.ref("side join", side="Red", player=battle.server.add_member("wingman"))
    role = await battle.make_administrator(battle.blue)
    battle.close_dms(battle.red)
    await battle.tell("Red", "first")
    await battle.env.advance_time(HOUR)
    battle.backend.remove_member_role(battle.guild.id, battle.blue.id, role.id)
    await battle.tell("Red", "second")
    await battle.env.advance_time(HOUR)
    assert last_words(battle.posts("Red"), 2) == ["first", "second"]


async def test_retries_slow_down_to_one_an_hour(battle):
    dm = battle.referee.user.dm_channel
    battle.close_dms(battle.referee)
    before = battle.attempts(dm)
    await battle.ref("turn next")
    await battle.env.advance_time(HOUR)
    first_hour = battle.attempts(dm)
    assert 3 <= first_hour - before <= 10
    await battle.env.advance_time(10 * HOUR)
    assert 9 <= battle.attempts(dm) - first_hour <= 11


async def test_a_busy_game_does_not_hammer_a_closed_door(battle):
    battle.break_posts(battle.public, 403, 50013)
    before = battle.attempts(battle.public)
    for n in range(40):
        await battle.tell(None, f"word{n}")
    assert battle.attempts(battle.public) - before <= 10
    assert len(battle.warnings()) == 1


async def test_a_backlog_goes_out_at_the_pace_that_is_set(battle, monkeypatch):
    deliver, starts, loop = Courier.deliver, [], asyncio.get_running_loop()

    async def timed(*arguments):
        starts.append(loop.time())
        return await deliver(*arguments)

    outbox = battle.server.bot.outbox
    outbox.pause()
    await battle.ref("turn next")
    monkeypatch.setattr(Courier, "deliver", timed)
    outbox.courier.pace.per_second, outbox.courier.pace.burst = 10, 1
    began = loop.time()
    await outbox.resume()
    await outbox.close(grace=60)
    assert len(starts) == 4 and starts[-1] - began > 0.25


async def test_a_resend_has_the_same_nonce_and_each_recipient_its_own(battle):
    await battle.ref("campaign referee", user=battle.server.add_member("deputy"))
    battle.break_posts(battle.referee.user.dm_channel, 503, times=1)
    battle.env.http_requests.clear()
    await battle.ref("turn next")
    await battle.server.restart()
    sends = [(r.path, r.json["nonce"]) for r in battle.env.http_requests if r.path.endswith("/messages")]
    assert (len(sends), len(set(sends)), len({nonce for _, nonce in sends})) == (6, 5, 5)


async def test_mending_a_channels_permissions_sends_what_waited_at_once(battle):
    await battle.overwrite(battle.public, battle.server.bot.user, deny=discord.Permissions(send_messages=True))
    await battle.tell(None, "waited")
    assert count(battle.posts(), "waited") == 0
    await battle.remove_overwrite(battle.public, battle.server.bot.user)
    assert count(battle.posts(), "waited") == 1


async def test_a_deleted_public_channel_loses_nothing(battle):
    await battle.delete(battle.public)
    battle.public = battle.guild.create_text_channel("new-table")
    await battle.tell(None, "waited")
    assert len(battle.warnings()) == 1
    await battle.ref("campaign settings", channel=battle.public)
    assert count(battle.posts(), "waited") == 1


async def test_recipients_are_looked_up_when_the_message_is_sent(battle):
    await battle.delete(battle.channel("Red"))
    battle.close_dms(battle.red)
    await battle.tell("Red", "secret")
    await battle.ref("side join", side="Blue", player=battle.red)
    battle.fix()
    await battle.env.advance_time(HOUR)
    successor = battle.server.add_member("successor")
    await battle.ref("side join", side="Red", player=successor)
    assert count(battle.server.visible_to(battle.red), "secret") == 0
    assert count(battle.dms(successor), "secret") == 1


async def test_readers_are_checked_when_the_message_is_sent(battle):
    battle.break_posts(battle.channel("Red"), 503)
    await battle.tell("Red", "secret")
    await battle.overwrite(battle.channel("Red"), battle.blue, VIEW)
    battle.fix()
    await battle.env.advance_time(HOUR)
    assert (count(battle.posts("Red"), "secret"), count(battle.dms(battle.red), "secret")) == (0, 1)


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (413, 40005)])
async def test_a_message_that_discord_will_never_take_holds_up_no_other(battle, caplog, status, code):
    battle.break_posts(battle.referee.user.dm_channel, status, code, times=1)
    await battle.ref("turn next")
    stand_in = battle.dms()[-1]
    assert "turn 2" in full_text(stand_in) and stand_in.text.split("`")[1] in caplog.text
    caplog.clear()


async def test_an_undo_voids_what_was_sent_and_drops_what_was_not(battle):
    blue_had = len(battle.posts("Blue"))
    battle.break_posts(battle.channel("Blue"), 503)
    await battle.ref("turn next")
    await battle.ref("turn undo")
    battle.fix()
    await battle.env.advance_time(HOUR)
    assert count(battle.posts("Red"), VOID) == 1
    assert not any(seen.files for seen in battle.posts("Blue")[blue_had:])
    assert not await battle.server.bot.outbox.store.audiences()


async def test_a_restart_loses_neither_the_battle_nor_a_message_nor_a_deadline(battle):
    await battle.ref("turn deadline", when="2h")
    battle.break_posts(battle.channel("Red"), 503)
    await battle.tell("Red", "waited")
    contacts = await battle.do(battle.red, "contacts")
    battle.fix()
    await battle.server.restart()
    assert count(battle.posts("Red"), "waited") == 1
    assert (await battle.do(battle.red, "contacts")).text == contacts.text
    assert not (await battle.press(battle.red, battle.posts("Red")[0], "Contacts")).refused
    await battle.server.restart(outage=3 * HOUR)
    await battle.env.advance_time(4 * HOUR)
    assert "turn 2" in await battle.ref("turn status")


async def test_removed_from_a_server_the_bot_falls_quiet_and_plays_on_when_invited_back(battle):
    await battle.ref("turn deadline", when="5m", every="5m")
    battle.break_posts(battle.channel("Red"), 503)
    await battle.tell("Red", "waited")
    battle.fix()
    battle.backend.emit("GUILD_DELETE", {"id": str(battle.guild.id)})
    await battle.env.settle()
    battle.env.http_requests.clear()
    await battle.env.advance_time(HOUR / 4)
    assert not battle.env.http_requests

    await battle.invite_back()
    assert count(battle.posts("Red"), "waited") == 1
    await battle.env.advance_time(360)
    assert "turn 2" in await battle.ref("turn status")


async def test_a_deleted_campaigns_messages_are_never_sent(battle):
    battle.break_posts(battle.channel("Red"), 503)
    await battle.tell("Red", "waited")
    await battle.ref("turn deadline", when="1h")
    await battle.confirm("campaign delete")
    battle.fix()
    battle.env.http_requests.clear()
    await battle.env.advance_time(2 * HOUR)
    assert not battle.env.http_requests
