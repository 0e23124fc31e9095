import re

from tests.support.game import scenario, ship

SHIPS = [ship("Red", "Lantern"), ship("Blue", "Marten", y=20)]


async def begin(fake, guild, bot, ships=SHIPS):
    await bot.start()
    await fake.start_battle(guild, scenario(ships))
    await bot.delivered()


def copies(fake, place, words):
    return sum(words in text for text in fake.texts(place))


def deadline_in(exchange):
    return int(re.search(r"<t:(\d+)", exchange.text)[1])


async def pass_time(fake, bot, moment):
    """With the bot online, and with nothing on its way that a racing clock could time out."""
    await bot.delivered()
    await fake.wait_until(moment)
    await fake.gateway.ping()
    await bot.delivered()


async def tell_red(fake, guild, bot, text):
    """Returns the channels and people that got it."""
    await fake.do(guild, guild.referee, "referee announce", text=text, side="Red")
    await bot.delivered()
    return {place for place in fake.channels.posts if copies(fake, place, text)}
