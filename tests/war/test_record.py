"""The record of a war: whole wars replay from it, and an altered one does not."""

import hashlib
import json
import re

import pytest

from bot.basics import limits
from bot.cli import main
from bot.engine.campaign.upkeep import run
from bot.engine.campaign.war.upkeep import give_orders
from bot.formats import reveal, war_record
from bot.formats.war_verify import verify_war
from bot.formats.zips import unzip, zipped
from bot.model.actions.campaigns import AddFunds, SetComputer
from bot.model.campaign import Caller
from bot.model.war.actions import EndWar, MoveForce, SetForce
from tests.support.war import FREIGHTER, star_map, warship
from tests.support.war_records import Waged

FACING = [
    warship("Red", "Lion", "Vega", "Van"),
    warship("Red", "Tiger", "Vega", "Van"),
    warship("Blue", "Ox", "Deneb", "Herd", FREIGHTER),
    warship("Blue", "Bull", "Altair", "Guard"),
]
BATTLE = "battles/1000001/"


def record_in(posts):
    return next(post.files["war-record.zip"] for post in reversed(posts) if "war-record.zip" in post.files)


def sound(war, record):
    """It replays against the hash that was posted, and names no person."""
    posted = re.findall("SHA-256 of the dice seed: `(.*)`", "\n".join(post.text for post in war.game.posts()))
    verdict, files = verify_war([record], posted[0] if posted else None), unzip(record, "a record")
    assert verdict.faults == [] and verdict.actions is not None
    text = b"".join(files.values()).decode()
    assert not [one for one in (war.game.referee, war.game.red, war.game.blue) if str(one.id) in text]
    return verdict, text


async def meet_at_rigel(war, *aboard):
    for side, force in (("Red", "Van"), ("Blue", "Herd")):
        await war.move(side, force, "Rigel")
        await war.do(side, "force set", force=force, command=side in aboard, stance="hold")
    await war.end_turn()


async def test_a_war_played_alone_ends_with_three_messages_and_replays(war, game):
    await war.open(game.red, turns=3, points=300, map=star_map(seed=None))
    [side] = war.players
    await war.buy_fleets()
    await war.move(side, "Alpha", "Rigel")
    for _ in range(3):
        await war.end_turn()

    truth, dice, last = game.dms(game.red)[-3:]
    assert list(truth.files) == ["war.gif", "history.md"]
    assert "`/war open` starts another" in last.text and "`/war status`" in last.text
    verdict, _ = sound(war, dice.files["war-record.zip"])
    assert list(verdict.header.turns) == [0, 1, 2, 3, 4]


async def test_a_side_can_replay_its_battles_once_its_war_has_ended(war, game):
    await war.open(game.red, game.blue, turns=3, points=200, map=star_map(seed=None))
    await war.buy_fleets()
    for side in war.players:
        await war.move(side, "Alpha", "Rigel")
    for _ in range(3):
        await war.end_turn()

    assert record_in(game.posts()) == record_in(game.dms(game.blue))
    assert "replay.gif" in (await war.press("Red", "Replay", await war.do("Red", "war status"))).files


async def test_commanded_battles_replay_with_what_was_done_to_the_war_meanwhile(war, game):
    await war.refereed(FACING, turns=3)
    await meet_at_rigel(war, "Red", "Blue")
    report = war.report("Red")
    await war.fight_a_turn("Red")
    await game.ref("side rename", side="Red", name="Crimson")
    await game.ref("ship damage", ship="Crimson/Lion", points=3)
    await war.fight_a_turn("Blue")
    await game.ref("ship set", ship="Tiger", name="Puma")
    await war.move("Blue", "Guard", "Deneb")
    await war.press("Blue", "Confirm", await war.do("Blue", "concede"))
    await war.press("Red", "Confirm", await game.press(game.red, report, "Hand over the battle"))
    await game.ref("turn next")
    await game.confirm("turn next")

    verdict, text = sound(war, record_in(game.posts()))
    assert verdict.header.battles and '"Concede"' in text and text.count('"DamageShip"') == 2
    history = next(post for post in game.posts() if "history.md" in post.files).files["history.md"].decode()
    assert "Blue conceded." in history and "Red" not in history


async def test_a_refereed_war_replays_through_undos_rulings_and_a_restore(war, game):
    await war.refereed(FACING, turns=3)
    await game.confirm("turn undo")
    await game.ref("turn next")
    await meet_at_rigel(war)
    await game.confirm("turn undo")
    await game.ref("war give", system="Mira", side="Blue")
    await game.ref("side funds", side="Blue", add=250)
    await game.ref("fleet import", where=game.channel("Blue"), file=("a.csv", b"name,mass,hull\nCalf,20,4\n"))
    await game.ref("war place", side="Blue", force="Guard", system="Mira")
    await meet_at_rigel(war, "Red")
    archive = (await game.ref("campaign export")).files["campaign.zip"]
    await game.confirm("campaign delete")
    await game.ref("campaign restore", file=("campaign.zip", archive))
    await game.confirm("turn next")
    await game.confirm("turn next")

    verdict, text = sound(war, record_in(game.posts()))
    assert list(verdict.header.battles) == [1_000_002] and '"ImportFleets"' in text
    history = next(post for post in game.posts() if "history.md" in post.files).files["history.md"].decode()
    assert "The referee gave Mira to Blue." in history and "took a turn back twice" in history
    assert "Second Battle" not in history


async def test_a_war_that_ends_in_the_middle_of_a_battle_replays(war, game):
    await war.refereed(FACING)
    await meet_at_rigel(war, "Red")
    await game.confirm("war end")

    verdict, _ = sound(war, record_in(game.posts()))
    assert verdict.header.decided_by == "agreement" and verdict.header.battles
    history = game.posts()[-2].files["history.md"].decode()
    assert "still fighting when the war was called off" in history
    assert history.endswith("**The war was called off on turn 2, with no winner.**\n")


async def test_the_record_keeps_the_secrets_of_a_campaign_that_goes_on(war, game):
    await game.ref("campaign create", name="Rim War")
    for side, member in (("Red", game.red), ("Blue", game.blue)):
        await game.ref("side add", name=side)
        await game.ref("side join", side=side, player=member)
    fleet = b"name,mass,hull,ftl\nNemesis,20,4,no\nCalf,20,4,no\n"
    await game.do(game.red, "fleet import", file=("a.csv", fleet))
    await game.confirm("war open", map=star_map(FACING))
    await game.ref("turn next")
    await game.do(game.red, "fleet import", file=("a.csv", b"name,mass,hull\nCalf,20,4\n"))
    await game.confirm("war end")

    _, text = sound(war, record_in(game.posts()))
    assert "Calf" in text and "Nemesis" not in text


async def test_a_war_that_ends_before_its_first_turn_has_a_map_a_history_and_a_record(war, game):
    await war.refereed(begin=False)
    await game.confirm("war end")

    verdict, _ = sound(war, record_in(game.posts()))
    assert (verdict.actions, list(verdict.header.turns)) == (0, [0])
    files = game.posts()[-2].files
    assert files["war.gif"] and b"called off before its first turn" in files["history.md"]


def test_a_battle_replays_when_the_computer_fought_it_for_a_player_who_was_aboard():
    waged = Waged(FACING, ids=("Blue", "Red"))  # With the sides in this order, the battle logs no change of seats.
    waged.close()
    list(run(waged.world, Caller(waged.world.campaign.side("Red").players[0]), SetForce(force="Van", command=True)))
    waged.do(MoveForce(force="Van", to="Rigel"), "Red")
    waged.do(MoveForce(force="Herd", to="Rigel"), "Blue")
    waged.do(SetComputer(side="Red", level="captain"))
    list(give_orders(waged.world, "Red", []))  # The computer changes nothing in this turn's orders.
    waged.close()
    waged.do(EndWar())

    verdict = verify_war(war_record.write(waged.past, "book"))
    assert verdict.header.battles and not verdict.faults


@pytest.fixture(scope="module")
def past():
    waged = Waged([*FACING, warship("Blue", "Calf", "Deneb", "Picket")])
    waged.close()
    waged.do(MoveForce(force="Van", to="Rigel"), "Red")
    waged.do(MoveForce(force="Herd", to="Rigel"), "Blue")
    waged.do(AddFunds(side="Red", points=50))
    waged.close(3)
    return waged.past


@pytest.fixture
def files(past):
    return unzip(war_record.write(past, "book")[0], "a record")


def resealed(files):
    """With the checksums that a forger would give it."""
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items() if name != "war.json"}
    return zipped(files | {"war.json": json.dumps(json.loads(files["war.json"]) | {"sha256": hashes}).encode()})


def changed(files, name, pattern, replacement):
    data, count = re.subn(pattern.encode(), replacement.encode(), files[name], count=1)
    assert count and data != files[name]
    return files | {name: data}


@pytest.mark.parametrize(
    ("name", "pattern", "replacement", "fault"),
    [
        ("actions.jsonl", '"to":"Rigel"', '"to":"Mira"', "cannot be carried out"),
        ("actions.jsonl", '"points":50', '"points":51', "on turn 1, in its funds"),
        ("actions.jsonl", '.*"AddFunds".*\n', "", "on turn 1, in its funds"),
        ("actions.jsonl", '.*"SettleBattle".*\n', "", "cannot be carried out"),
        ("actions.jsonl", '.*"FinishWar".*\n', "", "does not end as the record does"),
        ("actions.jsonl", '"action":"MoveForce".*?}', '"action":"FollowPlan","mark":""}', "line 2, cannot"),
        ("start.json", '"hull":14', '"hull":15', "parts from the record"),
        ("start.json", '"Sol":"Red"', '"Sol":"Red","Mira":"Red"', "on turn 0, in its owners"),
        ("start.json", '"seed":"[^"]*', '"seed":"' + "0" * 64, "not the start of the war"),
        ("start.json", '"systems"', '"stars"', "cannot be replayed"),
        ("war.json", '"Vega": "Red"', '"Vega": "Blue"', "in its owners"),
        ("war.json", r'("funds": {\s*"Red": )', r"\g<1>1", "on turn 0, in its funds"),
        ("war.json", '"holder": "Red"', '"holder": "Blue"', "in its holder"),
        ("war.json", r'("winners": \[\s*)"Red"', r'\1"Blue"', "another result"),
        ("war.json", r'(?s)"battles": {.*?\n },', '"battles": {},', "does not list the 1 battle"),
        ("war-rolls.csv", r"(\n\d+,\w+,\w+),\d", r"\1,7", "war-rolls.csv, line 2, is wrong"),
        ("war-rolls.csv", r"\n.*\n", "\n", "war-rolls.csv, line 2, is not what"),
        (BATTLE + "actions.jsonl", '.*"action":"Move".*\n', "", BATTLE + "actions.jsonl, line"),
        (
            BATTLE + "actions.jsonl",
            r'("action":"Move","ship":"\w+","order":)"[^"]*"',
            r'\1"P1"',
            f"{BATTLE}|of Rigel",
        ),
        (BATTLE + "rolls.csv", r"(passive),[\d.]+", r"\1,1", "line 2, is not what the replay gives"),
        (BATTLE + "actions.jsonl", r"(.*\n)\Z", r"\1\1", BATTLE + "actions.jsonl, line"),
        (BATTLE + "rolls.csv", r"(passive,[\d.]+),\d", r"\1,7", "Battle of Rigel: rolls.csv, line"),
    ],
)
def test_an_altered_record_is_rejected(files, name, pattern, replacement, fault):
    assert re.search(fault, "\n".join(verify_war([resealed(changed(files, name, pattern, replacement))]).faults))


def test_a_change_that_alters_no_result_is_caught_by_its_checksum(files):
    doctored = changed(files, "actions.jsonl", '"at":0.0', '"at":1.0')

    assert verify_war([zipped(doctored)]).faults == ["actions.jsonl has been altered."]
    assert verify_war([resealed(doctored)]).faults == []


@pytest.fixture
def bogey_verify(tmp_path, capsys):
    def run(*parts, options=()):
        paths = [tmp_path / f"{number}.zip" for number in range(len(parts))]
        for path, part in zip(paths, parts, strict=True):
            path.write_bytes(part)
        return main(["verify", *map(str, paths), *options]), "".join(capsys.readouterr())

    return run


def test_the_command_checks_the_published_hash(past, files, bogey_verify):
    status, said = bogey_verify(zipped(files), options=["--hash", past.war.board.seed_hash])
    assert status == 0 and said.startswith("Rim War: ") and "every turn, battle" in said
    status, said = bogey_verify(zipped(files), options=["--hash", "0" * 64])
    assert status == 1 and "does not match the published hash" in said


@pytest.mark.parametrize("version", ["rules_version", "battle_rules_version"])
def test_a_record_of_other_rules_has_only_its_dice_checked(files, version, bogey_verify):
    older = changed(files, "war.json", f'"{version}": \\d+', f'"{version}": 0') | {"start.json": b"unreadable"}

    status, said = bogey_verify(resealed(older))
    assert status == 0 and "The war was played under another version" in said
    status, said = bogey_verify(resealed(changed(older, BATTLE + "rolls.csv", r"(passive,[\d.]+),\d", r"\1,7")))
    assert status == 1 and "the seed gives" in said


def test_a_large_record_comes_in_parts_that_are_all_needed(past, monkeypatch, bogey_verify):
    monkeypatch.setattr(war_record, "PART_BYTES", 3000)
    monkeypatch.setattr(reveal, "_PART_BYTES", 1000)
    parts = war_record.write(past, "book")

    assert len(parts) > 2 and max(map(len, parts)) <= 3000
    assert any(BATTLE + "part-2/rolls.csv" in unzip(part, "a record") for part in parts)
    status, said = bogey_verify(*reversed(parts))
    assert status == 0 and "Replayed" in said
    for index in range(len(parts)):
        status, said = bogey_verify(*parts[:index], *parts[index + 1 :])
        assert status == 1 and "give them all" in said
    assert "Give each file of one record once" in bogey_verify(*parts, parts[0])[1]


def test_a_malformed_or_oversized_record_is_refused(files, bogey_verify, monkeypatch):
    whole = zipped(files)
    for data, refusal in [
        (whole[: len(whole) // 2], "or it is damaged"),
        (zipped(files | {"war.json": b"[]"}), "not the record of a war"),
        (resealed(files | {"war-rolls.csv": b"turn\n\xff"}), "not the record of a war"),
        (
            resealed({name: data for name, data in files.items() if "battle.json" not in name}),
            "not the record of a war",
        ),
        (resealed(files | {"start.json": b"[" + b"{}," * 110_000}), "larger than that of any war"),
    ]:
        status, said = bogey_verify(data)
        assert status == 1 and refusal in said
    monkeypatch.setattr(limits, "RECORD_BYTES", limits.MIB)
    assert "unpacks to more than 1 MiB" in bogey_verify(zipped(files | {"actions.jsonl": bytes(limits.MIB)}))[1]
    assert "more than 1 MiB, so it is not a record" in bogey_verify(bytes(2 * limits.MIB))[1]
