"""`bogey verify` replays a battle from its start, its seed and its actions."""

import csv
import hashlib
import io
import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from bot.engine.battle.play import HANDLERS, RULES_VERSION
from bot.formats import examples
from bot.formats.scenarios import read_scenario
from bot.formats.verify import verify
from bot.formats.zips import unzip, zipped
from bot.model import orders
from bot.model.actions import battles, campaigns, ships
from bot.model.board import Deadline, Objective
from bot.model.campaign import Campaign
from bot.model.scenario import ShipEntry
from bot.model.settings import Terms
from tests.formats.test_fuzzed_orders import JUNK, ROUNDS
from tests.support.desk import desk_at

REFEREE, PLAYER = 1, 2
FIXTURES = Path(__file__).parents[1] / "fixtures"


def _meddling(rng, desk):
    """One thing that the referee or the first side's player might do now, with who does it."""
    battle = desk.look(lambda world: world.battle(1))
    pick, own = rng.choice, desk.campaign.sides[0]
    side, one = pick(desk.campaign.sides), pick([*battle.ships])
    ship, mine = f"{battle.board.name_of(one.side)}/{one.name}", pick([*battle.forces[own.id].ships, one]).name
    where = orders.Placement(x=one.x + 9, y=one.y)
    arrival = {"side": side.name, "name": f"Late {rng.random()}", "mass": 30, "hull": 6, "x": one.x, "y": one.y + 5}
    rulings = [
        battles.GrantResult(side=side.name, target=ship, result=pick(["solution", "hard_lock"]), when="now"),
        battles.HideTarget(side=side.name, target=ship, turns=2),
        battles.PlantContact(side=side.name, where=where),
        battles.WithdrawOverride(number=1),
        battles.AdjustRolls(modifier=pick([-2, 3]), reason="flare", turns=2),
        battles.UndoTurn(),
        battles.UndoTurn(),
        battles.SetZone(name="Belt", fields={"name": "Belt", "x": one.x, "y": one.y, "radius": 9, "penalty": 2}),
        battles.SetObjective(add=Objective(side=side.name, goal="destroy", ship=ship)),
        battles.ChangeBattle(terms=Terms(name=pick(["Fight", "Scrap"])), settings={"pace": pick(["live", "sealed"])}),
        battles.SetDeadline(deadline=Deadline(int(desk.now) + 900)),
        campaigns.RenameSide(side=side.name, name=f"Side {rng.randrange(99)}"),
        campaigns.SetComputer(side=own.name, level=pick([None, "captain"])),
        campaigns.NameCaptain(ship=f"{own.name}/{mine}", player=PLAYER),
        ships.AddShip(entry=ShipEntry("", arrival)),
        ships.PlaceShip(ship=ship, fields={"x": one.x + 3, "y": one.y}),
        ships.SetShip(ship=ship, fields={"name": f"Hull {rng.randrange(99)}", "stealth": 1}),
        ships.DamageShip(ship=ship, points=7),
        ships.RepairShip(ship=ship),
        ships.DestroyShip(ship=ship),
        ships.RemoveShip(ship=ship, to_reserve=True),
        ships.RewriteOrders(ship=ship, orders=orders.WriteOrders(ship=ship, toward="course 3", velocity=5)),
    ]
    given = [
        orders.FormSquadron(name="Wing", ships=mine),
        orders.Move(ship="Wing", order="+1"),
        orders.Move(order="toward 0,0"),
        orders.Scan(mode="active"),
        orders.Launch(ship=mine, kind="decoy"),
        orders.Withdraw(ship=mine),
        orders.Ready(fire=True),
    ]
    return (REFEREE, pick(rulings)) if rng.random() < 0.65 else (PLAYER, pick(given))


async def play(desk, seed, turns=6):
    """The record of a battle with overrides, undos and the computer."""
    rng = random.Random(seed)
    plan = read_scenario(examples.read(rng.choice(["first-contact", "carrier-strike", "meeting-engagement"])))
    plan.seed, plan.objectives = seed, []
    await desk.found(Campaign("Club", 1, 1, [REFEREE]), REFEREE)
    await desk.act(REFEREE, battles.CreateBattle(name="Fight", scenario=plan, rules=("signature", "pool")[seed % 2]))
    for side in desk.campaign.sides:
        await desk.act(REFEREE, campaigns.SetComputer(side=side.name, level="charge"))
    await desk.act(REFEREE, campaigns.JoinSide(side=desk.campaign.sides[0].name, player=PLAYER))
    for _ in range(turns):
        await desk.act(REFEREE, battles.OpenTurn() if desk.campaign.has_begun else battles.StartBattle())
        for _ in range(rng.randrange(7)):
            desk.now += 7
            await desk.try_to(*_meddling(rng, desk))
    await desk.act(REFEREE, battles.OpenTurn() if desk.campaign.has_begun else battles.StartBattle())
    await desk.act(REFEREE, battles.EndBattle())
    await desk.act(REFEREE, battles.RevealBattle())
    return desk.sent[-1].file


@pytest.fixture
async def desk(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.render.referee.reveal.draw_replay", lambda *_: b"GIF")
    async with desk_at(tmp_path / "bogey.db") as opened:
        yield opened


def actions_in(record):
    return [json.loads(line) for line in unzip(record, "")["actions.jsonl"].splitlines()]


async def test_battles_with_overrides_undos_and_the_computer_replay(desk):
    used = set()
    for seed in range(14):
        verdict = verify(record := await play(desk, seed))
        assert not verdict.faults and verdict.actions == len(actions_in(record)), (seed, verdict.faults)
        used |= {entry["action"]["action"] for entry in actions_in(record)}
    elsewhere = {"RingDeadline", "ResumeDeadline", "PauseBattle", "Forfeit", "FinishBattle", "ReopenTurn"}
    assert {kind.__name__ for kind in HANDLERS} - used <= elsewhere | {"FollowRename", "WithdrawOverride", "CloseTurn"}


def _leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, (*path, key))
    elif value is not None:
        yield path


def _change(document, path):
    for key in path[:-1]:
        document = document[key]
    old = document[path[-1]]
    document[path[-1]] = (not old) if isinstance(old, bool) else old + ("x" if isinstance(old, str) else 1)


def _with_fresh_checksums(files):
    header = json.loads(files["battle.json"])
    header["sha256"] = {name: hashlib.sha256(files[name]).hexdigest() for name in header["sha256"]}
    return zipped(files | {"battle.json": json.dumps(header).encode()})


def _lines(entries):
    return b"".join(json.dumps(entry).encode() + b"\n" for entry in entries)


def _with_cells(table, change):
    rows = list(csv.DictReader(io.StringIO(table.decode())))
    change(rows)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


async def test_a_record_with_any_one_thing_changed_is_rejected(desk):
    """Its checksums are made to match, so it is the replay that finds each."""
    files, rng = unzip(await play(desk, 2, turns=5), ""), random.Random(1)
    assert not verify(_with_fresh_checksums(files)).faults
    start = json.loads(files["start.json"])
    # The names of the sides are in no turn's hash, as they can change after the end.
    played = [path for path in _leaves(start) if path[1:2] not in (("names",), ("revealed",), ("private",))]
    for path in rng.sample(played, 25):
        _change(doctored := json.loads(files["start.json"]), path)
        assert verify(_with_fresh_checksums(files | {"start.json": json.dumps(doctored).encode()})).faults, path

    entries = actions_in(zipped(files))
    last_undo = max((n for n, one in enumerate(entries) if one["action"]["action"] == "UndoTurn"), default=0)
    opening = next(n for n, one in enumerate(entries) if n > last_undo and one["action"]["action"] == "OpenTurn")
    move = max(n for n, one in enumerate(entries) if one["action"].get("order"))
    steered = [
        *entries[:move],
        entries[move] | {"action": entries[move]["action"] | {"order": "-1"}},
        *entries[move + 1 :],
    ]
    no_orders = [one for one in entries if "seat" not in one]
    for doctored in (steered, no_orders, entries[:opening] + entries[opening + 1 :], entries[:-1]):
        assert verify(_with_fresh_checksums(files | {"actions.jsonl": _lines(doctored)})).faults

    def lower_a_modifier(rows):
        row = next(row for row in rows if row["result"] == "nothing" and int(row["total"]) > 1)
        row["modifier"], row["total"] = int(row["modifier"]) - 1, int(row["total"]) - 1

    def credit_another_ship(rows):
        next(row for row in rows if row["phase"] == "fire" and int(row["damage"]))["target"] = "Nobody"

    for name, change in (("rolls.csv", lower_a_modifier), ("combat.csv", credit_another_ship)):
        [fault] = verify(zipped(files | {name: _with_cells(files[name], change)})).faults
        assert name in fault and "not what the replay gives" in fault
    for name in ("start.toml", "final.toml"):
        assert verify(_with_fresh_checksums(files | {name: files[name].replace(b"mass = ", b"mass = 1", 1)})).faults


async def test_a_change_that_alters_nothing_in_the_battle_is_found_by_its_checksum(desk):
    files, rng = unzip(await play(desk, 4, turns=1), ""), random.Random(2)
    for path in rng.sample(list(_leaves(actions_in(zipped(files)))), 5):
        _change(entries := actions_in(zipped(files)), path)
        assert "actions.jsonl has been altered." in verify(zipped(files | {"actions.jsonl": _lines(entries)})).faults
    assert verify(zipped(files | {"commands.csv": b""})).faults == ["commands.csv has been altered."]


async def test_the_command_replays_in_another_process_and_says_when_it_cannot(desk, tmp_path):
    def checked(path):
        return subprocess.check_output([sys.executable, "-m", "bot", "verify", path], text=True)

    (tmp_path / "reveal.zip").write_bytes(await play(desk, 3, turns=3))
    assert "Replayed from its start" in checked(tmp_path / "reveal.zip")
    assert "That is all that I could check" in checked(FIXTURES / "reveal-1.zip")


def test_a_record_of_other_rules_has_its_dice_checked():
    verdict = verify((FIXTURES / "replay-1.zip").read_bytes())
    assert verdict.dice and verdict.actions is None and not verdict.faults


async def test_the_record_tells_nothing_of_ships_that_were_not_in_the_battle(game):
    await game.start([{"side": side, "name": side + "foot", "mass": 50, "hull": 9} for side in ("Red", "Blue")])
    await game.do(game.red, "fleet import", file=("fleet.csv", b"name,mass\nNightjar,30\n"))
    await game.ref("side captain", ship="Nightjar", player=game.red)
    await game.ref("ship set", ship="Nightjar", name="Nightjar II")
    await game.do(game.red, "squadron form", name="Wing", ships="all")
    await game.do(game.red, "squadron form", name="Nightjars", ships="Nightjar II")
    await game.do(game.red, "launch", ship="Wing", kind="decoy")
    await game.confirm("battle end")
    await game.confirm("battle reveal")
    record = zipfile.ZipFile(io.BytesIO(game.posts()[-1].files["reveal.zip"]))
    assert b"Wing" in record.read("actions.jsonl")
    assert not any(b"nightjar" in record.read(name).lower() for name in record.namelist())


def test_a_stored_record_of_the_present_rules_still_replays():
    """If this fails, a rule has changed: raise RULES_VERSION, and store a record that `play` has made under it."""
    verdict = verify((FIXTURES / f"replay-{RULES_VERSION}.zip").read_bytes())
    assert verdict.actions and not verdict.faults


def test_a_log_with_junk_in_it_is_found_at_fault_even_with_fresh_checksums():
    rng, files = random.Random(4), unzip((FIXTURES / f"replay-{RULES_VERSION}.zip").read_bytes(), "a record")
    lines = files["actions.jsonl"].decode().splitlines()
    for junk in rng.choices(JUNK, k=ROUNDS // 2):
        at, cut = rng.randrange(len(lines)), rng.randrange(40)
        log = "\n".join([*lines[:at], f'{lines[at][:cut]}{junk}"{lines[at][cut:]}', *lines[at + 1 :]])
        assert verify(_with_fresh_checksums(files | {"actions.jsonl": log.encode()})).faults
