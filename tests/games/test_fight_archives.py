"""An export keeps a fight whole, and a restore refuses a fight that could not be played."""

import random

import pytest

from tests.games.helpers import in_channel, refusals
from tests.support.archives import document, export, leaves, members, with_value
from tests.support.game import ship
from tests.support.melee import combat_rows, label_of, open_fire
from tests.support.stored import FIXTURES

BATTLE = "battles/1.json"
PLAN = {
    "zones": [{"name": "Gate", "x": 0, "y": 500, "radius": 1}],
    "objectives": [{"side": "Red", "goal": "reach", "zone": "Gate"}],
}


async def mid_fight(game, rules="signature"):
    """With damage, groups in flight, a drive charging and fire filed."""
    await open_fire(game, rules, **PLAN)
    await game.do(game.blue, "withdraw", ship="Stoat")
    await game.ref("turn next")
    await game.do(game.red, "scan")
    target = await label_of(game, game.red, "Stoat")
    await game.do(game.red, "fire", ship="=Huron", target=target)
    return members(await export(game))


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_a_fight_plays_on_from_its_export_as_it_would_have(game, rules):
    files, other = await mid_fight(game, rules), await in_channel(game, "annex")
    ships = [one for force in document(files, BATTLE)["forces"].values() for one in force["ships"]]
    assert all(
        any(map(has, ships)) for has in (lambda s: s["flight"], lambda s: s["jumping"], lambda s: s["orders"]["fire"])
    )
    await other.ref("campaign restore", file=("campaign.zip", await export(game)))
    outcomes = []
    for table in (game, other):
        await table.ref("turn next")
        assert "Withdrawn: **Blue/Stoat**" in game.dms()[-1].text
        await table.confirm("battle end")
        await table.confirm("battle reveal")
        record = members(table.posts()[-1].files["reveal.zip"])
        assert {row["turn"] for row in combat_rows(record)} == {"1", "2"}
        outcomes.append((record["combat.csv"], record["final.toml"], table.posts()[-2].text))
    assert outcomes[0] == outcomes[1]


async def test_a_result_restores_whatever_the_sides_are_called(game):
    await game.start([ship(side, "Ship", 900 * n, hull=9) for n, side in enumerate(["Red", "Blue", "name", "course"])])
    await game.ref("ship destroy", ship="Red/Ship")
    await game.confirm("battle end")
    await game.confirm("battle reveal")
    other = await in_channel(game, "annex")
    assert "is restored" in await other.ref("campaign restore", file=("campaign.zip", await export(game)))


@pytest.mark.parametrize("name", [BATTLE, "battles/1/turns/1.json.gz"])
async def test_sheets_and_objectives_meet_the_limits_of_play(game, name):
    files = await mid_fight(game)
    battle, gun = document(files, name), ["forces", "Red", "ships", 0]
    sheet, objective = battle["forces"]["Red"]["ships"][0], battle["board"]["objectives"][0]
    cases = [
        ([*gun, "design", "weapons"], ["pike"], "“pike” is not a possible list of weapons"),
        ([*gun, "design", "weapons"], ["100x beam-1", "100x beam-2"], "not a possible list of weapons"),
        ([*gun, "design", "weapons"], ["pds; pds"], "not a possible list of weapons"),
        ([*gun, "design", "hull"], 10**9, "not a possible “hull”"),
        ([*gun, "design", "hull_rows"], 0, "not a possible “hull"),
        ([*gun, "design", "fire_controls"], 10**9, "not a possible “fire"),
        ([*gun, "design", "armour"], [-1], "not a possible “armour”"),
        ([*gun, "design", "armour"], [1] * 7, "7 layers of armour on a ship, and the limit is 6"),
        ([*gun, "condition", "spent"], {"fighters #1": -(10**9)}, "not a possible “spent”"),
        ([*gun, "flight"], {"craft": 10**9}, "not a possible “craft”"),
        ([*gun, "flight"], {"craft": 3}, "has impossible fighters"),
        ([*gun, "orders", "launches"], {"fighters": ["go", "", None]}, "has impossible fighters"),
        ([*gun, "orders", "fire"], {"salvo-launcher": ["A1", ["nan", 0]]}, "“nan” is not a possible"),
        (["withdrawn"], {"x": sheet | {"design": sheet["design"] | {"weapons": ["pike"]}}}, "list of weapons"),
        (["met"], {"1": 1}, "battle 1 contradicts itself"),
        (["board", "objectives"], [objective] * 17, "17 objectives in a battle, and the limit is 16"),
        (["board", "objectives", 0, "side"], "Green", "the side “Green”, which is not there"),
        (["board", "conceded"], ["Green"], "the side “Green”, which is not there"),
    ]
    await refusals(game, [(with_value(files, name, path, value), reason) for path, value, reason in cases])


def changed_fights(files):
    odd = {str: ["", "nothing"], int: [-1, 0, 7, 10**400], float: [-1e11]}
    of_a_fight = {"condition", "orders", "flight", "ready_on", "traces", "damage_by", "objectives", "hull", "armour"}
    values = [(path, value) for path, value in leaves(document(files, BATTLE)) if of_a_fight.intersection(path)]
    return [(path, other) for path, value in values for other in odd[type(value)]]


async def restore_and_fight(game, files, path, value):
    """Whether it was restored."""
    said = await game.ask(game.referee, "campaign restore", file=("a.zip", with_value(files, BATTLE, path, value)))
    assert "reference" not in said, (path, value)
    if not said.refused:
        for member, command in (game.red, "fleet show"), (game.red, "fire"), (game.referee, "turn next"):
            assert "reference" not in await game.ask(member, command), (path, value, command)
        await game.confirm("campaign delete")
    return not said.refused


async def test_a_fight_with_any_value_changed_is_refused_or_plays_on(game):
    files = await mid_fight(game)
    await game.confirm("campaign delete")
    cases = random.Random(1).sample(changed_fights(files), 5)
    cases.append((["forces", "Red", "ships", 0, "design", "hull"], -1))
    assert {await restore_and_fight(game, files, *case) for case in cases} == {True, False}


async def test_an_old_archive_meets_the_limits_before_it_is_converted(game, monkeypatch):
    monkeypatch.delattr("bot.formats.older.format1.battle")
    files, name, red = members((FIXTURES / "archive-1.zip").read_bytes()), "battles/2.json", ["forces", "Red"]
    force = document(files, name)["forces"]["Red"]
    contact, one_ship = next(iter(force["contacts"].values())), force["ships"][0]
    held_by_all = dict.fromkeys(range(2000), contact | {"locks": {"solution": 2**300 - 1}})
    cases = [
        ([*red, "ships"], [one_ship] * 301, "301 objects of one side"),
        ([*red, "contacts"], dict.fromkeys(range(3000), contact), "3,000 contacts"),
        (red, force | {"contacts": held_by_all, "ships": [one_ship | {"id": "x" * 300}]}, "more than 50 MiB"),
    ]
    for path, value, reason in cases:
        upload = "campaign.zip", with_value(files, name, path, value)
        assert reason in await game.refuse(game.referee, "campaign restore", file=upload)
