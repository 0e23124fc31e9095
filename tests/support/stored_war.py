"""A war for the fixtures: in mid-turn, with orders given and a commanded battle under way."""

import re

from tests.support.war import War, warship

SHIPS = [
    warship("Red", "Ark", "Vega", "A", hull=60, sensors="superior"),
    warship("Red", "Dent", "Sol", "Yard", hull_lost=2),
    warship("Blue", "Tern", "Rigel", "B", hull=60, sensors="superior"),
    warship("Blue", "Imp", "Deneb", "C"),
]


async def leave_in_mid_battle(game):
    war = await War(game).refereed(SHIPS, every="24h")
    for side, force in (("Red", "A"), ("Blue", "B")):
        await war.do(side, "force set", force=force, command=True, stance="hold")
    await war.move("Red", "A", "Rigel")
    await war.end_turn()
    for side in war.players:
        await war.do(side, "emissions", ship="all", active=True)
        await war.fight_a_turn(side)
    await war.fight_a_turn("Red")
    await war.do("Red", "fleet repair", ship="Dent")
    await war.do("Blue", "fleet import", file=("fleet.csv", b"name,mass,hull\nNew,77,9\n"))
    await war.move("Blue", "B", "Mira")


async def wage_on(game):
    """Facts that do not depend on how the computer plays, which may change in any release."""
    facts = {}
    await game.env.advance_time(60)
    for side, member in (("Red", game.red), ("Blue", game.blue)):
        facts[side] = re.findall(
            r"^(?:Funds|In the yard|Repairs paid).*", (await game.do(member, "war status")).text, re.M
        )
    await game.do(game.blue, "ready")
    facts["contacts"] = [await game.labels(member) for member in (game.red, game.blue)]
    await game.confirm("turn undo", battle="war")
    await game.ref("turn next")
    digest = next(dm for dm in reversed(game.dms()) if "war-rolls.csv" in dm.files)
    return facts | {"rolls": digest.files["war-rolls.csv"].decode("utf-8-sig").splitlines()}
