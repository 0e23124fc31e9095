import re
import sys

import pytest

from tests.support.game import scenario, ship

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
SHIPS = [ship("Red", "Lantern"), ship("Blue", "Marten", y=20)]


async def begin(fake, guild, bot, ships=SHIPS):
    await bot.start()
    await fake.start_battle(guild, scenario(ships))
    await bot.delivered()


def copies(fake, place, words):
    return sum(words in text for text in fake.texts(place))


def deadline_in(exchange):
    return int(re.search(r"<t:(\d+)", exchange.text)[1])


async def tell_red(fake, guild, bot, text):
    """Returns the channels and people that got it."""
    await fake.do(guild, guild.referee, "referee announce", text=text, side="Red")
    await bot.delivered()
    return {place for place in fake.channels.posts if copies(fake, place, text)}


async def status(fake, guild):
    """It waits for any alarm or command that is at work."""
    return await fake.do(guild, guild.players[0], "turn status")
