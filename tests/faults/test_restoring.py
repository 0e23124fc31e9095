"""A campaign that is deleted, and restored under the same name, is another campaign."""

import re

from tests.faults.helpers import begin, copies


async def test_the_buttons_of_a_deleted_campaign_do_not_act_on_its_restored_copy(fake, guild, bot):
    await begin(fake, guild, bot)
    referee, player, old_channel = guild.referee, guild.players[0], guild.channel("red")
    report = fake.channels.posts[old_channel][-1]
    [archive] = (await fake.do(guild, referee, "campaign export")).replies[0].files.items()
    asked = [await fake.do(guild, referee, name) for name in ("battle end", "campaign delete", "campaign delete")]
    *unused, used = [exchange.replies[0] for exchange in asked]
    assert (await fake.press(referee, used, "Confirm")).succeeded
    assert not bot.query("SELECT 1 FROM campaigns")

    assert "**Rim War**" in (await fake.do(guild, referee, "campaign restore", file=archive)).text
    await bot.delivered()
    restored = bot.query("SELECT * FROM campaigns, battles")
    old_buttons = [(referee, question, "Confirm") for question in unused]
    old_buttons += [(player, report, label) for label in ("Ready", "Active scan", "Contacts")]
    for button in old_buttons:
        pressed = await fake.press(*button)
        assert pressed.refused and re.search("no longer|deleted", pressed.text), pressed
    assert bot.query("SELECT * FROM campaigns, battles") == restored

    channel, old_posts = guild.channel("red"), len(fake.texts(old_channel))
    assert guild.readers(channel) == guild.readers(old_channel)
    await fake.do(guild, referee, "turn next")
    await bot.delivered()
    assert (copies(fake, channel, "turn 2"), len(fake.texts(old_channel))) == (1, old_posts)
    assert (await fake.press(player, fake.channels.posts[channel][-1], "Ready")).succeeded
    assert not bot.logged("ERROR")
