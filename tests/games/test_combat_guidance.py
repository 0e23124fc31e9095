"""The odds of damage, and the rules of a fight."""

import re

from tests.games.helpers import blind, grant
from tests.support.game import ship

SHIPS = [ship("Red", "Eye", hull=12), ship("Blue", "Ark", 0, 30, hull=12)]
TOPICS = ("fire", "weapons", "damage", "missiles", "defence", "fighters", "winning")


def table(said):
    """Each row of the code block, by its name."""
    rows = re.findall(r"^(screens|mean|median|at least \d+) +(.*)", said.text.split("```")[1], re.MULTILINE)
    return {name: cells.split() for name, cells in rows}


async def test_the_odds_of_damage_cover_every_level_of_screens_unless_one_is_given(game):
    rows = table(await game.do(game.red, "odds", weapons="beam-1", range=12))
    assert rows["screens"] == ["0", "1", "2"] and rows["mean"] == ["0.8", "0.6", "0.5"]
    assert rows["at least 1"] == ["50%", "33%", "33%"] and rows["at least 2"] == ["17%", "17%", "8%"]
    said = await game.do(game.red, "odds", weapons="2× class-2 beam (F, FS); torpedo;", range=18, screens=3)
    assert "2× beam-2, torpedo at 18 MU" in said
    assert table(said)["screens"] == ["2"] and table(said)["mean"] == ["2.7"]  # 2 × 7/15 + 3.5 / 2


async def test_the_odds_of_damage_say_what_they_leave_out(game):
    said = await game.do(game.red, "odds", weapons="salvo-rack; beam-1; 2x pds; nova", range=20)
    assert "Out of range: beam-1" in said and "2× pds, nova" in said and "none shot down" in said
    assert table(said)["screens"] == ["any"] and table(said)["at least 1"] == [">99%"]


async def test_the_largest_broadside_still_fits_a_phone(game):
    said = await game.do(game.red, "odds", weapons="50x graser-9; 50x plasma-bolt-9", range=1)
    block = said.text.split("```")[1].strip().splitlines()
    assert 8 <= len(block) <= 12 and max(map(len, block)) <= 34


async def test_odds_of_damage_that_cannot_be_worked_out_are_refused_with_the_cause(game):
    for options, cause in (
        ({"weapons": "beam-2"}, "Give a `range`"),
        ({"weapons": "beam-2", "range": 24.01}, "longest reach is 24 MU"),
        ({"weapons": "torpeddo", "range": 1}, "Did you mean **torpedo**"),
        ({"weapons": "3x pds; nova", "range": 1}, "names nothing that I roll"),
        ({"weapons": ";", "range": 1}, "names nothing that I roll"),
        ({"weapons": "60x beam-1; 41x beam-2", "range": 1}, "100 in all"),
        ({"weapons": "mkp;" * 400, "range": 1}, "100 in all"),
        ({"weapons": "x" * 6000, "range": 1}, "not a weapon that I know"),
    ):
        assert cause in await game.refuse(game.red, "odds", **options)


async def test_the_rules_of_a_fight_each_fit_one_message_on_a_phone(game):
    for topic in TOPICS:
        said = await game.do(game.red, "rules", topic=topic)
        assert not said.files
        assert all(len(line) <= 32 for block in said.text.split("```")[1::2] for line in block.splitlines())
    said = await game.do(game.red, "rules", topic="weapons")
    assert (
        "screens 1 | 0 0 0 0 1 2" in said
        and "`beam-3`: 3 dice to 12 MU, 2 dice to 24 MU, 1 die to 36 MU" in said
        and "`wave-gun`" in said
    )
    assert "1 kill on 4–5, 2 kills on 6, and a 6 rolls again" in await game.do(game.red, "rules", topic="PDS")
    assert re.search(r"1–2 +4\+", (await game.do(game.red, "rules", topic="armour")).text)
    assert "Did you mean **fighters**" in await game.refuse(game.red, "rules", topic="figters")


async def test_the_rules_of_a_fight_follow_the_battles_settings(game):
    await game.start(SHIPS, rules="pool", settings={"combat": "rolled", "aft_fire": True, "last_turn": 9})
    said = await game.do(game.red, "rules", topic="fire")
    assert "used no thrust in its last move fires into A" in said and "no fire control" in said
    assert "referee" not in said
    assert "first detect each attacker" in await game.do(game.red, "rules", topic="defence")
    assert "**turn 9** closes" in await game.do(game.red, "rules", topic="winning")


async def test_the_rules_say_when_the_referee_settles_fire(game):
    await game.start(SHIPS, settings={"combat": "referee"})
    assert "the referee settles it" in await game.do(game.red, "rules", topic="fire")
    said = await game.do(game.red, "rules", topic="defence")
    assert "the referee settles fire" in said and "first detect" not in said


async def test_a_net_is_named_as_a_ship_is(game):
    ships = [ship("Red", "Eye"), ship("Red", "Picket", 0, 20), ship("Red", "Net of Stars"), ship("Blue", "Ark", 0, 30)]
    await game.start(ships, rules="pool")
    await game.do(game.red, "datalink form", flagship="Eye", members="Picket")
    await game.ref("turn next")
    label = await grant(game, "Ark", "bogey")
    assert await game.offers(game.red, "odds", "ship", "net") == ["Net of Stars", "Net of Eye"]
    assert "At 10 MU" in await game.do(game.red, "odds", ship="net of Eye", target=label)
    assert "At 30 MU" in await game.do(game.red, "odds", ship="Net of Stars", target=label)
    assert "is in no net" in await game.refuse(game.red, "odds", ship="Net of Net of Stars", target=label)


async def test_a_ships_odds_of_damage_use_what_bears_and_only_the_screens_that_are_known(game):
    eye = ship("Red", "Eye", hull=12, weapons=["2x beam-2 F", "beam-3 AS", "beam-1", "pds"])
    bare, screened = (ship("Blue", f"Ark {n}", 8 - 8 * n, 15, hull=12, screens=n, armour=[n]) for n in (0, 2))
    await game.start([eye, bare, screened], settings={"combat": "rolled"})
    await blind(game)
    await game.ref("turn next")

    async def odds(name, result, **options):
        return await game.do(game.red, "odds", ship="Eye", target=await grant(game, name, result), **options)

    assert "nothing that can fire" in await odds("Ark 0", "bogey")
    said = await odds("Ark 0", "solution")
    assert "2× beam-2 at 17 MU." in said and "firing solution" in said
    assert table(said)["mean"] == ["1.6", "1.3", "0.9"]
    assert table(await odds("Ark 2", "solution")) == table(said)
    assert table(await odds("Ark 2", "design"))["mean"] == ["0.9"]
    assert table(await odds("Ark 2", "design", weapons="beam-4"))["mean"] == ["1.4"]
    assert table(await odds("Ark 2", "design", screens=0))["mean"] == ["1.6"]


async def test_a_pool_locks_shift_counts_in_the_odds_of_damage(game):
    eye = ship("Red", "Eye", hull=12, weapons=["beam-4"])
    await game.start([eye, SHIPS[1]], rules="pool", settings={"combat": "rolled"})
    label = await grant(game, "Ark", "compensated")
    assert "beam-4 at 18 MU" in await game.do(game.red, "odds", ship="Eye", target=label)


async def test_there_are_no_odds_of_damage_for_a_ship_where_the_referee_settles_fire(game):
    await game.start([SHIPS[0] | {"weapons": ["beam-4"]}, SHIPS[1]], settings={"combat": "referee"})
    assert "Damage" not in await game.do(game.red, "odds", ship="Eye", target=await grant(game, "Ark", "solution"))


async def test_the_rules_list_the_objectives(game):
    objectives = [
        {"side": "Blue", "goal": "reach", "zone": "Haven", "within": 12, "ship": "Ark"},
        {"side": "Red", "goal": "destroy", "ship": "Ark"},
        {"side": "Red", "goal": "hold"},
    ]
    zones = [{"name": "Haven", "x": 100, "y": 0, "radius": 5}]
    await game.start(SHIPS, settings={"last_turn": 9}, zones=zones, objectives=objectives)
    for said in (await game.do(game.red, "rules"), await game.do(game.red, "rules", topic="winning")):
        assert "**Blue** wins by bringing **Ark** within 12 MU of the centre of **Haven**" in said
        assert "**Red** wins by destroying **Ark**" in said and "Turn 9 is the last" in said
