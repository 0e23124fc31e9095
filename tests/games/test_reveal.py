import json
import re

import pytest

from bot.basics.errors import Refusal
from bot.formats.verify import verify
from tests.games.helpers import HUGE, in_channel, label_of, last_post, one
from tests.support.archives import export, members, zipped
from tests.support.game import rolls_in, scenario, ship
from tests.support.stored import FIXTURES

SHIPS = [ship("Red", "Gun", velocity=2, pool=30), ship("Red", "=1+1"), ship("Blue", "T", 0, 20, mass=HUGE, velocity=1)]
BOTH_RULES = pytest.mark.parametrize("rules", ["signature", "pool"])


async def reveal(game, **options):
    """The zip files that are posted."""
    await game.confirm("battle end", **options)
    await game.confirm("battle reveal", **options)
    return [data for post in game.posts() for name, data in post.files.items() if name.endswith(".zip")]


@BOTH_RULES
async def test_a_revealed_battle_can_be_verified_and_a_changed_die_is_caught(game, rules):
    links = [{"side": "Red", "flagship": "Gun"}] * (rules == "pool")
    settings = {"false_contacts": "capped", "reroll_sixes": True}
    await game.start(SHIPS, rules=rules, seed=None, settings=settings, datalinks=links)
    published = re.search("[0-9a-f]{64}", last_post(game))[0]
    await game.do(game.red, "scan", mode="active")
    await game.ref("ship set", ship="Gun", name="Renamed")
    await game.ref("turn next")
    await game.do(game.red, "scan")
    await game.ref("turn undo")
    await game.ref("turn next")
    await game.ref("referee grant", side="Red", target="T", result="bogey")
    await game.do(game.red, "scan", target=await label_of(game, "T"))
    assert "not over" in await game.refuse(game.referee, "battle reveal")
    await game.confirm("battle end")
    await game.confirm("battle reveal")

    shown = {name: data for post in game.posts() for name, data in post.files.items()}
    assert shown["replay.gif"].startswith(b"GIF")
    verdict, files = verify(shown["reveal.zip"], published), members(shown["reveal.zip"])
    rows = rolls_in(files)
    assert verdict.faults == []
    assert verdict.dice >= len(rows)
    assert {row["turn"] for row in rows} == {"1", "2"}
    assert verdict.header.seed in last_post(game)
    assert b"/scan" in files["commands.csv"]
    assert verify(shown["reveal.zip"], "0" * 64).faults

    header, first, *rest = files["rolls.csv"].decode().splitlines()
    cells, column = first.split(","), header.split(",").index("die" if rules == "signature" else "faces")
    cells[column] = str(int(cells[column][0]) % 6 + 1) + cells[column][1:]
    forged = files | {"rolls.csv": "\n".join([header, ",".join(cells), *rest])}
    assert "line 2" in one(verify(zipped(forged)).faults)
    with pytest.raises(Refusal, match="not the record of a battle"):
        verify(zipped({"rolls.csv": files["rolls.csv"]}))


async def test_a_record_with_dice_taken_out_fails(game):
    await game.start(SHIPS, settings={"false_contacts": "noise"})
    await game.ref("turn next")
    files = members(one(await reveal(game)))
    header, *rows = files["rolls.csv"].splitlines(keepends=True)
    for name, kept, fault in [
        ("rolls.csv", [header, *rows[:-1]], "Turn 2 has"),
        ("rolls.csv", [header, *(row for row in rows if row.startswith(b"2,"))], "Turn 1 has"),
        ("rolls.csv", [header, rows[1], *rows[1:]], "Turn 1 is missing a row"),
        ("other-dice.csv", files["other-dice.csv"].splitlines(keepends=True)[:-1], "Turn 2 has"),
    ]:
        assert fault in one(verify(zipped(files | {name: b"".join(kept)})).faults)


async def test_a_record_in_parts_fails_without_one_of_them(game, monkeypatch):
    monkeypatch.setattr("bot.formats.reveal._PART_BYTES", 1)
    await game.start(SHIPS)
    first, *middle, last = await reveal(game)
    assert f"The {len(middle) + 2} files have every roll" in last_post(game)
    assert verify(last, others=[first, *middle]).faults == []
    assert verify(last, others=middle).faults == ["Part 1 is missing."]
    assert verify(first, others=middle).faults == [f"Part {len(middle) + 2} is missing."]
    assert verify(first, others=[first, *middle, last]).faults == ["Part 1 is given twice."]


async def test_a_battle_with_no_rolls_verifies(game):
    await game.start(SHIPS, rules="pool")
    verdict = verify(one(await reveal(game)))
    assert (verdict.dice, verdict.faults) == (0, [])


def test_a_record_that_does_not_count_its_rows_verifies():
    verdict = verify((FIXTURES / "reveal-1.zip").read_bytes())
    assert verdict.dice > 0 and verdict.faults == []


@pytest.mark.parametrize(("kept", "lost_until"), [("battles/1/turns/2", 2), ("nothing", 3)])
async def test_a_battle_restored_without_its_oldest_history_is_revealed_as_such(game, kept, lost_until):
    await game.start(SHIPS)
    for _ in range(2):
        await game.ref("turn next")
    files, other = members(await export(game)), await in_channel(game, "annex")
    files = {name: data for name, data in files.items() if not name.endswith(".gz") or name.startswith(kept)}
    files["manifest.json"] = json.dumps({"format": "bogey-campaign", "version": 2})
    assert "lacks the oldest history of Test" in await other.ref("campaign restore", file=("a.zip", zipped(files)))
    record, warning = one(await reveal(other)), f"up to turn {lost_until} may be missing"
    assert warning in last_post(other) and "every roll" not in last_post(other)
    assert warning in one(verify(record).faults)


async def test_a_ship_that_is_named_like_a_net_keeps_its_name_and_its_own_dice(game):
    ships = [ship("Red", "A", pool=30), ship("Red", "net:A", 1, pool=30), SHIPS[2]]
    links = [{"side": "Red", "flagship": "A", "members": ["A"]}]
    await game.start(ships, rules="pool", datalinks=links)
    await game.do(game.red, "scan")
    assert {row["source"] for row in game.rolls()} <= {"A", "net:A"}
    record = one(await reveal(game))
    assert verify(record).faults == []
    assert len({row["observer_id"] for row in rolls_in(members(record)) if row["source"] == "net:A"}) == 2


async def test_a_reveal_has_the_ships_that_were_lost_and_the_orders_of_the_scenario(game):
    await game.start(SHIPS, orders=[{"side": "Blue", "ship": "T", "toward": "77, 88", "velocity": 1}])
    await game.ref("ship destroy", ship="T")
    start = members(one(await reveal(game)))["start.toml"].decode()
    assert f"mass = {HUGE}" in start and "77" in start


async def test_a_reveal_has_nothing_of_announcements_reserves_or_other_battles(game):
    await game.start(SHIPS)
    await game.ref("referee announce", text="Secret word", side="Red")
    await game.ref("ship add", side="Red", name="Secret Reserve", mass=10)
    await game.ref("battle create", name="Other", scenario=scenario([ship("Red", "Secret Scout")]))
    await game.confirm("battle start", battle="Other")
    await game.do(game.red, "move", ship="Secret Scout", order="+1")
    await game.do(game.red, "move", ship="Gun", order="+1")
    files = members(one(await reveal(game, battle="Test")))
    assert b"ship:Gun" in files["commands.csv"]
    assert not any(b"Secret" in data for data in files.values())


async def test_a_reason_is_revealed_as_text(game):
    await game.start(SHIPS)
    await game.ref("referee adjust", modifier=1, reason="a;=1+1;b")
    await game.ref("turn next")
    files = members(one(await reveal(game)))
    assert all(b"a;'=1+1;b" in files[name] and b"a;=" not in files[name] for name in ("rolls.csv", "commands.csv"))
