import re

import pytest

from tests.games.helpers import HUGE, every_roll
from tests.support.game import scenario, ship

SHIPS = [ship("Red", "Gun"), ship("Blue", "T", 500)]


@pytest.mark.parametrize("rules", ["signature", "pool"])
@pytest.mark.parametrize("name", ["=1+1", "@everyone", "**x**", "[a](https://b.example)", "<@1>"])
async def test_a_name_stays_text_everywhere(game, name, rules):
    side = name.replace("/", "")
    fields = {"class": name, "systems": [name], "mass": HUGE, "pool": 100}
    plan = scenario(
        [ship(side, name, **fields), ship("Blue", name, 0, 9, **fields)],
        rules,
        zones=[{"name": name, "x": 0, "y": 50, "radius": 1}],
        briefing=name,
    )
    red, own = game.red, f"{side}/{name}"
    replies = [await game.ref("campaign create", name=name), await game.ref("battle create", name=name, scenario=plan)]
    replies += [await game.ref("side join", side=side, player=red), await game.ref("battle start")]
    replies += [await game.ref("referee adjust", modifier=1, reason=name), await game.do(red, "scan", mode="active")]
    label = replies[-1].labels[0]
    for member, command, options in [
        (red, "contacts", {"contact": label}),
        (red, "fleet show", {"ship": name}),
        (red, "move", {"ship": name, "order": name}),
        (red, "orders write", {"ship": name, "toward": name, "velocity": 1}),
        (red, "fire", {"ship": name, "target": label, "weapon": "beam"}),
        (red, "launch", {"ship": name, "kind": "decoy", "course": 1, "velocity": 1, "name": f"{name} 2"}),
        (red, "datalink form", {"flagship": name}),
        (red, "pool status", {}),
        (red, "fleet copy", {"ship": name}),
        (red, "ready", {}),
        (red, "help", {}),
        (red, "rules", {}),
        (game.referee, "ship damage", {"ship": own, "rows_lost": 1, "disabled": name}),
        (game.referee, "referee explain", {"ship": own, "target": name}),
        (game.referee, "referee announce", {"text": name}),
        (game.referee, "referee view", {}),
        (game.referee, "ship show", {}),
        (game.referee, "turn next", {}),
        (game.referee, "referee log", {}),
        (game.referee, "campaign settings", {}),
    ]:
        replies.append(await game.ask(member, command, **options))
    # Discord shows what is in a code span as it is.
    texts = [re.sub(r"(?<!\\)`/[^`]*`", "", said.text) for said in (*replies, *game.server.visible_to(game.referee))]
    if name != "=1+1":
        assert [text for text in texts if re.search(rf"(?<!\\){re.escape(name)}", text)] == []
    rows = every_roll(game)
    assert {row["observer"].removeprefix("'") for row in rows} == {name}
    text_cells = [cell for row in rows for key, cell in row.items() if key not in ("modifier", "total")]
    assert not [cell for cell in text_cells if cell.startswith(("=", "@", "+", "-"))]


async def test_the_length_of_names(game):
    assert "60" in await game.refuse(game.referee, "campaign create", name="x" * 61)
    await game.set_up(SHIPS)
    await game.ref("ship add", side="Red", name="x" * 60, mass=1)
    await game.ref("side add", name="x" * 30)
    assert "30" in await game.refuse(game.referee, "side add", name="x" * 31)
    assert "slash" in await game.refuse(game.referee, "side add", name="a/b")
    assert "60" in await game.refuse(game.referee, "battle create", name="x" * 61)
    assert "empty" in await game.refuse(game.referee, "ship add", side="Red", name=" ", mass=1)


async def test_eight_sides(game):
    await game.set_up([*SHIPS, *(ship(f"Side {n}", "A") for n in range(6))])
    assert "8 sides" in await game.refuse(game.referee, "side add", name="Ninth")
    ninth = scenario([ship("Ninth", "A")])
    assert "8 sides" in await game.refuse(game.referee, "battle create", name="Other", scenario=ninth)


async def test_300_objects_a_side_and_500_at_the_start(game):
    await game.set_up(SHIPS)
    await game.do(game.red, "fleet copy", ship="Gun", count=299)
    await game.do(game.blue, "fleet copy", ship="T", count=200)
    assert "300" in await game.refuse(game.red, "fleet copy", ship="Gun")
    assert "300" in await game.refuse(game.referee, "ship add", side="Red", name="More", mass=1)
    await game.do(game.red, "fleet deploy", x=0, y=0)
    await game.do(game.blue, "fleet deploy", x=500, y=0)
    assert "500" in await game.refuse(game.referee, "battle start")
    await game.ref("ship remove", ship="T", to_reserve=True)
    await game.ref("battle start")
    assert "300" in await game.refuse(game.red, "launch", ship="Gun", kind="missile", course=1, velocity=1)
    await game.ref("side add", name="Green")
    await game.ref("fleet import", side="Green", file=("f.csv", b"name,mass,count\nGnat,1,101"))
    assert "600 objects" in await game.refuse(game.referee, "fleet deploy", side="Green", x=0, y=900)


async def test_eight_sides_share_the_room_for_launches_equally(game):
    crowd = [ship("Red", f"Decoy {n}", kind="decoy") for n in range(49)]
    await game.start([*SHIPS, *crowd, *(ship(f"Side {n}", "A", 1000 * (n + 1)) for n in range(6))])
    await game.do(game.red, "launch", ship="Gun", kind="decoy")
    assert "room for 50" in await game.refuse(game.red, "launch", ship="Gun", kind="decoy")
    await game.do(game.blue, "launch", ship="T", kind="decoy")


async def test_2500_weapons_a_side_in_one_battle(game):
    await game.set_up(SHIPS)
    await game.do(game.red, "fleet import", file=("f.csv", b"name,mass,count,weapons\nHog,1,26,100x pds"))
    assert "would give **Red** 2,600" in await game.refuse(game.red, "fleet deploy", x=0, y=0)
    await game.do(game.red, "fleet deploy", x=0, y=0, ships=",".join(f"Hog {n}" for n in range(1, 26)))
    assert "2,500 weapons" in await game.refuse(game.referee, "ship arm", ship="Gun", weapons="pds")
    assert "2,500 weapons" in await game.refuse(game.referee, "ship place", ship="Hog 26", x=0, y=0)


async def test_two_mib_for_an_upload(game):
    await game.set_up(SHIPS)
    large = b"#" * (2 * 1024 * 1024 + 1)
    assert "2 MiB" in await game.refuse(game.red, "fleet import", file=("fleet.toml", large))
    assert "2 MiB" in await game.refuse(game.referee, "battle create", name="Other", scenario=("s.toml", large))


async def test_commands_at_the_wrong_moment_say_what_comes_first(game):
    assert "/campaign create" in await game.refuse(game.referee, "battle start")
    await game.set_up(SHIPS)
    for member, command in ((game.red, "scan"), (game.red, "ready"), (game.referee, "turn next")):
        assert "/battle start" in await game.refuse(member, command)
    await game.ref("battle start")
    assert "/turn next" in await game.refuse(game.referee, "battle start")
    await game.confirm("battle end")
    assert "has ended" in await game.refuse(game.referee, "turn undo")
