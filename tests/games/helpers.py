"""Ways to set a result for certain, and to read what happened."""

import re

from tests.support.game import rolls_in, ship

# Every passive total on it is 12 or more out to 48 MU, and every active total is 13 or more.
HUGE = 700


def unarmed(side, name, x=0, y=0, **fields):
    """An object that makes no rolls of its own."""
    return ship(side, name, x, y, sensors="none", **fields)


def one(items):
    [item] = items
    return item


def modifier(game, **matching):
    return int(one(game.rolls(**matching))["modifier"])


async def total(game, target, wanted, mode="passive", observer="Eye"):
    """Adjusts this turn's roll so that it comes to `wanted`. It counts from the next scan."""
    said = await game.ref("referee explain", ship=observer, target=target)
    now = int(re.findall(r"total (-?[0-9]+)", said.text)[mode == "active"])
    reason = f"{target} {mode} {wanted}"
    await game.ref("referee adjust", modifier=wanted - now, reason=reason, target=target, mode=mode)


async def blind(game, amount=-50):
    """From now on the dice find nothing, and only the referee gives results."""
    await game.ref("referee adjust", modifier=amount, reason="blind")


async def grant(game, target, result, side="Red", **options):
    """The label under which the side then holds the target."""
    await game.ref("referee grant", side=side, target=target, result=result, **options)
    return await label_of(game, target, side)


async def label_of(game, target, side="Red"):
    truth = (await game.ref("referee view")).text.split(f"__{side}__")[1].split("\n__")[0]
    return one(re.findall(rf"\*\*([A-Z][0-9]+)\*\* is \w+/{target}\b", truth))


async def points(game, member=None):
    """What each pool has left, by its ship's name; a net's is under "net"."""
    text = (await game.do(member or game.red, "pool status")).text
    return {
        "net" if net else name: int(left) for net, name, left in re.findall(r"(Net of )?\*\*(.+)\*\*: (\d+) p", text)
    }


async def turn(game):
    return int(re.search(r"turn ([0-9]+)", (await game.ref("turn status")).text)[1])


def every_roll(game):
    return [row for dm in game.dms() if "rolls.csv" in dm.files for row in rolls_in(dm.files)]


def last_post(game, side=None):
    return game.posts(side)[-1].text


async def in_channel(game, name):
    """The same people at another table of the server."""
    other = type(game)(game.server)
    other.public = game.server.guild.create_text_channel(name)
    await game.env.settle()
    return other


async def refusals(game, cases):
    """Each archive is refused for its reason."""
    other = await in_channel(game, "annex")
    for data, reason in cases:
        assert reason in await other.refuse(game.referee, "campaign restore", file=("campaign.zip", data))
    assert len(game.server.bot.directory.campaigns) == 1
