"""An archive is input like any other: it is refused with its cause, or it plays on."""

import gzip
import random
import tracemalloc

import pytest

from bot.basics.errors import Refusal
from bot.demo.server import simulate
from bot.formats.archive_checks import parsed
from bot.model.documents import RESERVES
from tests.games.helpers import HUGE, in_channel, one, refusals
from tests.support.archives import document, export, leaves, members, with_value, zipped
from tests.support.crowd import Crowd
from tests.support.game import Game, ship
from tests.support.quick_server import logged_errors, scenes_for_images
from tests.support.stored import FIXTURES
from tests.support.twin_games import kind_of
from tests.support.twin_stage import twin_stage
from tests.support.twin_worlds import random_world

SHIPS = [ship("Red", "Gun", pool=30), ship("Red", "Wing", 3), ship("Blue", "T", 0, 20, mass=HUGE)]
NAN, INFINITY = float("nan"), float("inf")


async def played(game):
    """The members of an archive with a net, a contact, a deadline and an earlier turn."""
    await game.start(SHIPS, rules="pool", datalinks=[{"side": "Red", "flagship": "Gun"}])
    await game.ref("turn deadline", every="1h")
    await game.ref("referee plant", side="Red", x=9, y=9)
    await game.do(game.red, "scan")
    await game.ref("turn next")
    return members(await export(game))


async def test_a_damaged_archive_restores_nothing(game):
    files = await played(game)
    good, rolls = zipped(files), one(name for name in files if "/rolls/" in name)
    history, batch = "battles/1/turns/1.json.gz", gzip.decompress(files[rolls])

    def without(member):
        return zipped({name: data for name, data in files.items() if name != member})

    cases = [
        (b"not a zip", "not a campaign archive"),
        (good[: len(good) // 2], "or it is damaged"),
        (zipped({"notes.txt": b""}), "has no manifest"),
        (with_value(files, "manifest.json", ["version"], 99), "newer version"),
        (without("battles/1.json"), "a battle is missing"),
        (without("reserves.json"), "a document is missing"),
        (without(rolls), "records of turns and rolls that its manifest counts"),
        (zipped(files | {"campaign.json": b"{"}), "a document in it is not valid"),
        (with_value(files, "battles/1.json", ["seed"], "xyz"), "battle 1 contradicts itself"),
        (with_value(files, "battles/1.json", ["tracks"], {}), "battle 1 contradicts itself"),
        (zipped(files | {history: files[history][:-20] + files[history][-8:]}), "record of turn 1 is unreadable"),
        (zipped(files | {history: gzip.compress(b"{}")}), "a document in it is not valid"),
        (zipped(files | {rolls: gzip.compress(b"no rolls")}), "rolls of turn 1 are unreadable"),
        (zipped(files | {rolls: gzip.compress(batch + b"1,Red\r\n")}), "rolls of turn 1 are unreadable"),
        (zipped(files | {f"{n}.json": b"{}" * 40_000 for n in range(3)}), "more than 100,000 ships"),
        (zipped(files | {history: bytes(14) + (600 * 2**20).to_bytes(4, "little")}), "500 MiB of history"),
        (with_value(files, "battles/1.json", ["tracks", "Red", "labels_dealt"], -1), "possible “labels"),
        (zipped(files | {"padding": bytes(50 * 1024 * 1024)}), "50 MiB"),
    ]
    await refusals(game, cases)


@pytest.mark.parametrize("name", ["battles/1.json", "battles/1/turns/1.json.gz"])
async def test_a_battle_and_its_undo_history_meet_the_limits_of_play(game, name):
    files = await played(game)
    battle = document(files, name)
    red, tracks, deadline = ["forces", "Red"], ["tracks", "Red"], ["board", "deadline"]
    gun, planted = battle["forces"]["Red"]["ships"][0], one(battle["tracks"]["Red"]["false_contacts"].values())
    label, contact = next(iter(battle["forces"]["Red"]["contacts"].items()))
    zone = {"name": "Belt", "x": 0, "y": 0, "radius": 1}
    cases = [
        ([*red, "ships", 0, "motion", "x"], NAN, "“nan” is not a possible “x”"),
        ([*red, "ships", 0, "motion", "y"], "-inf", "inf” is not a possible “y”"),
        ([*red, "ships", 0, "motion", "velocity"], 1e308, "is not a possible “velocity”"),
        ([*red, "ships", 0, "motion", "velocity"], -1, "is not a possible “velocity”"),
        ([*red, "contacts", label, "trail"], [[0, INFINITY]], "is not a possible “trail”"),
        ([*deadline, "every"], 0, "“0” is not a possible “every”"),
        ([*deadline, "timezone"], "Mars/Olympus", "is not a possible “timezone”"),
        (["board", "name"], "n" * 61, "is not a possible “name”"),
        (["board", "zones"], [zone] * 59, "59 zones in a battle, and the limit is 58"),
        (["board", "zones"], [zone | {"side": "Green"}], "the side “Green”, which is not there"),
        ([*red, "ships"], [gun | {"id": f"Red/{n}"} for n in range(301)], "301 objects of one side"),
        ([*red, "ships"], [gun, gun], "the same ship twice"),
        ([*tracks, "false_contacts"], dict.fromkeys(range(501), planted), "501 false contacts"),
        ([*tracks, "false_contacts"], {"g": planted | {"formation": [[0, 0, 9]] * 999}}, "an impossible formation"),
        ([*red, "contacts", label, "part_of"], "Z99", "the contact “Z99”, which is not there"),
        ([*red, "contacts"], dict.fromkeys(range(3000), contact), "3,000 contacts"),
        ([*red, "nets", 0, "flagship"], "Red/Gone", "the ship “Red/Gone”, which is not there"),
        ([*red, "filed"], [{"pool": "Red/Gone", "points": 1}], "the pool “Red/Gone”, which is not there"),
        ([*red, "contacts", label, "count"], 10**400, "is not a possible “count”"),
        ([*red, "attempted"], [["Red/Gun", "Z99"]], "the contact “Z99”, which is not there"),
    ]
    await refusals(game, [(with_value(files, name, path, value), reason) for path, value, reason in cases])


async def test_a_campaign_meets_the_limits_of_play(game):
    files = await played(game)
    battles = [{"number": n, "name": f"B{n}", "status": "setup"} for n in range(1, 30)]
    cases = [
        (["sides"], [{"id": f"S{n}", "name": f"S{n}"} for n in range(9)], "9 sides, and the limit is 8"),
        (["sides", 0, "name"], "s" * 31, "is not a possible “side”"),
        (["sides", 0, "players"], list(range(1, 201)), "201 players, and the limit is 200"),
        (["sides", 0, "players"], [game.blue.id], "the same player twice"),
        (["battles"], battles, "29 unfinished battles, and the limit is 28"),
        (["battles", 0, "status"], "ended", "not the one that the campaign lists"),
        (["timezone"], "Mars/Olympus", "is not a possible “timezone”"),
    ]
    gun = document(files, "battles/1.json")["forces"]["Red"]["ships"][0]
    reserve = [gun | {"name": f"S{n}", "id": f"Red/{n}"} for n in range(301)]
    await refusals(
        game,
        [
            *((with_value(files, "campaign.json", ["campaign", *path], value), why) for path, value, why in cases),
            (with_value(files, "reserves.json", ["Red", "ships"], reserve), "301 objects of one side"),
            (with_value(files, "audit.json", [0, 0], 2**70), "is not a possible “at”"),
        ],
    )


@pytest.mark.parametrize(
    ("entry", "count", "reason"),
    [('{"side":"Red","name":"a","mass":1}', 100_000, "100,000 ships"), ("1", 3_000_000, "3,000,000 values")],
    ids=["ships", "values"],
)
async def test_a_swollen_archive_is_refused_before_it_costs_memory(game, entry, count, reason):
    files = await played(game)
    data = zipped(files | {"reserves.json": '{"Red":{"ships":[' + ",".join([entry] * count) + "]}}"})
    tracemalloc.start()
    try:
        await refusals(game, [(data, reason)])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 30 * 2**20


def test_a_list_of_wrong_values_costs_one_error():
    with pytest.raises(Refusal, match="not valid") as refused:
        parsed(RESERVES, b'{"Red":{"ships":[0,0,0],"used_ids":[0,0,0]}}')
    assert refused.value.__context__.error_count() == 2


async def test_an_export_is_refused_if_an_earlier_turn_could_not_be_restored(game, monkeypatch):
    await game.start([*SHIPS, *(ship("Blue", f"Picket {n}", y=900) for n in range(12))])
    await game.ref("turn next")
    for n in range(12):
        await game.confirm("ship remove", ship=f"Picket {n}")
    await game.ref("turn next")
    now = members(await export(game))["battles/1.json"].count(b"{")
    monkeypatch.setattr("bot.formats.archive_limits.MOST_OBJECTS", 2 * now)
    monkeypatch.setattr("bot.formats.archive._SMALL_TURN", 0)
    assert "too large for an archive" in await game.refuse(game.referee, "campaign export")


async def test_punctuation_in_names_does_not_count_against_an_archive(game):
    await game.start(
        [ship("Red", f"S{n}", systems=['{"\\' + "{" * 97] * 10, sensors="none") for n in range(60)] + SHIPS[2:]
    )
    other = await in_channel(game, "annex")
    assert "is restored" in await other.ref("campaign restore", file=("campaign.zip", await export(game)))


def changed_archives():
    """Each value of a real archive, replaced in turn by each of some that no game would store."""
    files = members((FIXTURES / "archive-1.zip").read_bytes())
    odd = {str: ["", "nothing", "x" * 30_000], int: [-1, 0, 10**400], float: [NAN, -1e11]}
    for name in (name for name in files if ".json" in name and not name.startswith("battles/1")):
        for path, value in leaves(document(files, name)):
            for other in odd[type(value)]:
                yield files, name, path, other


async def restore_and_play(game, files, name, path, value):
    """Whether it was restored. Any fault after that is logged, and fails the test."""
    upload = "campaign.zip", with_value(files, name, path, value)
    said = await game.ask(game.referee, "campaign restore", file=upload)
    assert "reference" not in said, (name, path)
    if said.refused:
        assert "archive" in said
        return False
    battle = "Net" if name.startswith("battles/3") else "Belt"
    look = [(game.red, "contacts"), (game.red, "scan"), (game.referee, "referee view")]
    undo = [(game.referee, "turn undo")] if name.endswith(".gz") else []
    for member, command in [*undo, *look, (game.referee, "turn next")]:
        assert "reference" not in await game.ask(member, command, battle=battle), (name, path, command)
    assert "reference" not in await game.ask(game.red, "fleet show"), (name, path)
    await game.confirm("campaign delete")
    return True


async def test_an_archive_with_any_value_changed_is_refused_or_plays_on(game):
    cases = random.Random(1).sample(list(changed_archives()), 12)
    assert {await restore_and_play(game, *case) for case in cases} == {True, False}


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_people_have_typed_the_export_restores(tmp_path, seed):
    rng = random.Random(seed)
    with scenes_for_images(), logged_errors() as errors:
        async with twin_stage(tmp_path / "bogey.db") as stage:
            world = random_world(rng, *kind_of(seed))
            await stage.play(world)
            crowd, game = Crowd(stage, world, errors), stage.game
            archive = await export(game)
            for _ in range(100):
                await crowd.type(rng, ["Lantern"])
                archive = (await game.ask(game.referee, "campaign export")).files.get("campaign.zip", archive)
    async with simulate(tmp_path / "new.db") as server:
        assert "is restored" in await Game(server).ref("campaign restore", file=("campaign.zip", archive))


async def test_a_battle_whose_next_turn_would_fail_is_not_restored(game):
    await game.start(SHIPS)
    too_long_to_print = [{"amount": 9 * 10**4299, "reason": "flare"}] * 3
    data = with_value(members(await export(game)), "battles/1.json", ["adjustments"], too_long_to_print)
    await refusals(game, [(data, "the next turn of battle 1 cannot be opened")])


async def test_an_export_restores_after_fire_at_a_contact_that_then_proved_false(game):
    await game.start([ship("Red", "Gun"), ship("Blue", "T", 0, 900)])
    await game.ref("referee plant", side="Red", x=0, y=9)
    await game.do(game.red, "fire", ship="Gun", target=one(await game.labels(game.red)), weapon="missile")
    await game.ref("referee adjust", modifier=50, reason="flare")
    assert "was a false contact" in await game.do(game.red, "scan", mode="active")
    other = await in_channel(game, "annex")
    assert "is restored" in await other.ref("campaign restore", file=("campaign.zip", await export(game)))
    await other.ref("referee view")
