"""Where the real process puts its messages, under Discord's permissions and privacy settings."""

from tests.faults.helpers import begin, copies, needs_linux, tell_red
from tests.support.loopback import errors
from tests.support.loopback.fake import until
from tests.support.loopback.world import BOT_ID, ROLE, SMALL_INVITATION, overwrite


@needs_linux
async def test_a_referee_with_closed_dms_reads_the_inbox(fake, guild, bot):
    await begin(fake, guild, bot)
    referee, dms = guild.referee, len(fake.texts(guild.referee))
    fake.channels.closed_dms.add(referee)
    for _ in range(2):
        await fake.do(guild, referee, "turn next")
    await fake.hurry(lambda: copies(fake, guild.channel("red"), "turn 3") and fake.rest.refusals[errors.CLOSED_DMS])
    await bot.run_until(fake.clock.now() + 600)
    assert fake.rest.refusals[errors.CLOSED_DMS] < 15, "it backs off"
    assert len(fake.texts(referee)) == dms

    inbox = await fake.do(guild, referee, "referee inbox")
    await until(lambda: "turn 3" in inbox.text)
    assert "turn 2" in inbox.text and "map.png" in inbox.replies[-1].files
    snooping = await fake.type(guild, guild.players[0], "referee inbox")
    assert snooping.refused and "referee" in snooping.text and "turn 2" not in snooping.text

    fake.channels.closed_dms.clear()
    await fake.do(guild, referee, "referee inbox")
    await bot.delivered()
    second, third = fake.texts(referee)[dms:]
    assert "turn 2" in second and "turn 3" in third
    assert "Nothing is waiting" in (await fake.do(guild, referee, "referee inbox")).text
    assert not bot.logged("ERROR")


async def test_an_undo_marks_every_copy_of_its_turn_void(fake, guild, bot):
    await begin(fake, guild, bot)
    red, blue, posts = guild.channel("red"), guild.channel("blue"), fake.channels.posts
    guild.administrators.add(guild.players[0])  # so Blue's copy is a DM
    earlier = [post for place in posts.values() for post in place]
    await fake.do(guild, guild.referee, "turn next")
    await bot.delivered()
    undone = [posts[place][-1] for place in (red, guild.players[1], guild.public)]
    undone += [post for post in posts[guild.referee] if "turn 2" in post.text]
    assert len(undone) == 4 and all("turn 2" in post.text for post in undone) and not copies(fake, blue, "turn 2")
    assert undone[0].controls and undone[1].controls

    fake.rest.fail(f"PATCH /channels/{red}/", 503)
    await fake.do(guild, guild.referee, "turn undo")
    await fake.hurry(lambda: all("Void" in post.text for post in undone))
    assert not any(post.controls for post in undone)
    assert not any("Void" in post.text for post in earlier)

    await fake.do(guild, guild.referee, "turn next")
    await bot.delivered()
    assert "turn 2" in posts[red][-1].text and "Void" not in posts[red][-1].text
    assert (await fake.press(guild.players[1], posts[guild.players[1]][-1], "Ready")).succeeded
    assert not bot.logged("ERROR")


async def test_the_channels_that_it_makes_are_private_and_follow_the_sides(fake, guild, bot):
    await begin(fake, guild, bot)
    red, blue = guild.channel("red"), guild.channel("blue")
    stays, enemy, moves = guild.players
    always = {guild.owner, guild.referee, BOT_ID}
    assert (guild.readers(red), guild.readers(blue)) == (always | {stays, moves}, always | {enemy})
    await fake.do(guild, guild.referee, "side join", side="Blue", player=moves)
    assert (guild.readers(red), guild.readers(blue)) == (always | {stays}, always | {enemy, moves})
    assert await tell_red(fake, guild, bot, "private") == {red}

    guild.administrators.add(enemy)
    assert await tell_red(fake, guild, bot, "an enemy is promoted") == {stays}
    guild.administrators.clear()
    fake.channels.set_overwrite(red, BOT_ID)
    assert await tell_red(fake, guild, bot, "the bot is shut out") == {stays}
    fake.channels.delete(red)
    assert await tell_red(fake, guild, bot, "the channel is gone") == {stays}

    await fake.do(guild, guild.referee, "side add", name="Red")
    assert guild.readers(guild.channel("red")) == always | {stays}
    assert await tell_red(fake, guild, bot, "a new channel") == {guild.channel("red")}
    assert set(fake.rest.refusals) <= {errors.RATE_LIMITED, errors.UNKNOWN_COMMAND_PERMISSIONS}
    assert not bot.logged("ERROR")


async def test_with_the_smaller_invitation_it_sends_dms_until_it_is_given_a_channel(fake, bot):
    guild = fake.add_guild(invitation=SMALL_INVITATION)
    player = guild.players[0]
    await begin(fake, guild, bot)
    assert list(guild.channels) == [guild.public]
    assert "map.png" in fake.channels.posts[player][-1].files
    assert "Manage Channels" in (await fake.do(guild, guild.referee, "side add", name="Red")).text

    let_in = [overwrite(person, view_channel=True) for person in (BOT_ID, player, guild.referee)]
    red = fake.channels.add(guild, "red", [overwrite(guild.id, ROLE, view_channel=False), *let_in])
    adopted = await fake.do(guild, guild.referee, "side add", name="Red", channel=red)
    assert "⚠️" not in adopted.text
    assert await tell_red(fake, guild, bot, "adopted") == {red}
    assert not bot.logged("ERROR")
