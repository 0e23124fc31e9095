"""A war for the kills: its start, and commands that close its turns and fight in its battles."""

from tests.support.war import star_map, warship

POSTS = {"Red": "Vega", "Blue": "Deneb"}
FORCES = "A", "B"
STURDY = {"hull": 200, "sensors": "superior"}  # so that forces live to meet again


async def start(fake, guild, seed):
    ships = [warship(side, f"{side} {name}", post, name, **STURDY) for side, post in POSTS.items() for name in FORCES]
    await fake.do(guild, guild.referee, "campaign create", name="Rim War")
    for side, player in zip(POSTS, guild.players, strict=True):
        await fake.do(guild, guild.referee, "side add", name=side)
        await fake.do(guild, guild.referee, "side join", side=side, player=player)
    asked = await fake.do(guild, guild.referee, "war open", map=star_map(ships, seed=seed), turns=60, points=100)
    await fake.press(guild.referee, asked.replies[-1], "Confirm")
    await fake.do(guild, guild.referee, "turn deadline", when="off")
    await fake.do(guild, guild.referee, "turn next")
    for player in guild.players:
        await fake.do(guild, player, "force set", force="A", command=True)
        await fake.do(guild, player, "force move", force="A", to="Rigel")


def random_command(dice, guild):
    player, side = dice.choice(list(zip(guild.players, POSTS, strict=True)))
    force = dice.choice(FORCES)
    return dice.choice(
        [
            *[(guild.referee, "turn next", {})] * 2,
            *[(player, "force move", {"force": force, "to": dice.choice(["Rigel", "Rigel", "Mira"])})] * 3,
            *[(player, "ready", {})] * 5,
            (player, "force set", {"force": force, "command": dice.random() < 0.8, "stance": "hold"}),
            (player, "fleet repair", {}),
            (player, "move", {"ship": "all", "order": "toward 0,0"}),
            (guild.referee, "side computer", {"side": side, "level": dice.choice(["captain", "off", "off", "off"])}),
        ]
    )
