"""`bogey verify`: checks every die of a battle's record, and replays the battle."""

import csv
import hashlib
import io
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from operator import itemgetter

from pydantic import ValidationError

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.text import counted, uncell
from bot.engine.battle.play import RULES_VERSION
from bot.formats import fight_check
from bot.formats.replay import replay, rounded
from bot.formats.reveal import BESIDE_THE_DICE, FIGHT_KEY, Header, Tally, count_row, fight_key, rows_of, scenario_of
from bot.formats.zips import unzip
from bot.model.documents import BATTLE
from bot.model.history import Packed
from bot.model.settings import RuleSet
from bot.rules.dice import Dice, seed_hash
from bot.rules.sensors import pool, signature

WHAT = "the record of a battle from `/battle reveal`"
# Gives the dice of a row as the seed has them, and whether the row agrees.
_Check = Callable[[Dice, dict[str, str]], tuple[list[int], bool]]
# Unpacks the files of one part of a record, so that only one need be in memory.
Part = Callable[[], dict[str, bytes]]


@dataclass(slots=True)
class Verdict:
    header: Header
    dice: int = 0
    actions: int | None = None  # that were replayed; None if the record cannot be replayed by this version
    faults: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.header.battle


def verify(data: bytes, published_hash: str | None = None, others: Sequence[bytes] = ()) -> Verdict:
    """Checks every die, and that the files are the whole record. Then replays the battle, if this version can."""
    parts = [partial(_unzipped, part) for part in (data, *others)]
    verdict, headers = check_dice(parts, published_hash)
    if verdict.header.rules_version == RULES_VERSION and not verdict.faults:
        in_order = sorted(zip(headers, parts, strict=True), key=lambda pair: pair[0].part)
        _replay(verdict, in_order[0][0], [part for _, part in in_order])
    return verdict


def check_dice(parts: Sequence[Part], published_hash: str | None) -> tuple[Verdict, list[Header]]:
    """Also returns each part's header."""
    verdict = _verify_part(parts[0](), published_hash)
    headers = [verdict.header]
    for other in parts[1:]:
        part = _verify_part(other(), verdict.header.seed_hash)
        headers.append(part.header)
        verdict.dice += part.dice
        verdict.faults += [f"Part {part.header.part}: {fault}" for fault in part.faults]
    given, last = [header.part for header in headers], max(headers, key=lambda header: header.part)
    due = range(1, last.part + 1 + (last.last_part is False))
    verdict.faults += [f"Part {part} is missing." for part in due if part not in given]
    verdict.faults += [f"Part {part} is given twice." for part in due if given.count(part) > 1]
    if lost := verdict.header.lost_until:
        verdict.faults.append(f"Rolls up to turn {lost} may be missing: the battle was restored without them.")
    return verdict, headers


def _replay(verdict: Verdict, header: Header, parts: Sequence[Part]) -> None:
    files, faults, names = parts[0](), verdict.faults, header.names or {}
    hashes = {name: hashlib.sha256(files.get(name, b"")).hexdigest() for name in BESIDE_THE_DICE}
    faults += [f"{name} has been altered." for name in hashes if hashes[name] != (header.sha256 or {}).get(name)]
    try:
        start = BATTLE.validate_json(files["start.json"])
        facts, scenarios = (start.seed, start.board.rules, start.board.turn), {"start.toml": scenario_of(start, names)}
        played = replay(start, files["actions.jsonl"])
        scenarios["final.toml"] = scenario_of(played.battle, names)
        differing = [name for name in scenarios if _toml(scenarios[name]) != _toml(files[name])]
    except Exception:  # a record that has been altered can fail in any way
        faults.append("The battle cannot be replayed from its start.json and actions.jsonl.")
        return
    verdict.actions, stated = played.actions, header.states or {}
    if facts != (header.seed, header.rules, 0) or (played.battle.board.turn != header.turns and not played.stuck):
        faults.append("start.json and actions.jsonl are not of the battle that battle.json describes.")
    if played.stuck:
        faults.append(f"actions.jsonl, line {played.actions + 1}, cannot be carried out.")
        return
    if wrong := [turn for turn in stated.keys() | played.hashes.keys() if stated.get(turn) != played.hashes.get(turn)]:
        faults.append(f"The replay parts from the record {f'on turn {min(wrong)}' if min(wrong) else 'at its start'}.")
    faults += [f"{name} is not what the replay gives." for name in differing]
    faults += compare_dice(played.rolls, header.rules, parts)


def compare_dice(batches: Sequence[Packed], rules: RuleSet, parts: Sequence[Part]) -> list[str]:
    """For each table of dice that differs from the replay's, a fault that names its first line that does."""

    def rows_in(name: str) -> Iterator[list[str]]:
        return (row for part in parts for row in islice(csv.reader(_text(part().get(name, b""))), 1, None))

    found = {name: rows_in(name) for name in ("rolls.csv", "other-dice.csv", "combat.csv")}
    due = ((name, list(row)) for batch in batches for name, row, _ in rows_of(batch.data, rules))
    lines, wrong = dict.fromkeys(found, 1), dict[str, int]()
    for name, row in chain(due, ((name, None) for name in found)):  # A table must end where the replay's does.
        lines[name] += 1
        if next(found[name], None) != row:
            wrong.setdefault(name, lines[name])
    return [f"{name}, line {line}, is not what the replay gives." for name, line in wrong.items()]


def _unzipped(data: bytes) -> dict[str, bytes]:
    return unzip(data, WHAT, limits.RECORD_BYTES)


def _toml(data: bytes) -> object:
    return tomllib.loads(data.decode(), parse_float=rounded)


def _text(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", newline="")


def seed_faults(seed: str, stated_hash: str, published_hash: str | None) -> list[str]:
    is_sound = {stated_hash, (published_hash or stated_hash).strip().lower()} == {seed_hash(seed)}
    return [] if is_sound else ["The seed does not match the published hash."]


def _verify_part(files: dict[str, bytes], published_hash: str | None) -> Verdict:
    files.setdefault("combat.csv", b"")
    rows, combat_rows = Tally(), Tally()
    try:
        verdict = Verdict(Header.model_validate_json(files["battle.json"]))
        header = verdict.header
        verdict.faults += seed_faults(header.seed, header.seed_hash, published_hash)
        dice = Dice(header.seed)
        tables: list[tuple[str, _Check, Callable[[dict[str, str]], Sequence[str]], Tally]] = [
            ("rolls.csv", _CHECKS[header.rules], itemgetter("observer_id", "target_id"), rows),
            ("other-dice.csv", _check_chance, itemgetter("side", "subject"), rows),
            ("combat.csv", _check_fight, fight_key, combat_rows),
        ]
        for name, check, key, tally in tables:
            reader = csv.DictReader(_text(files[name]))
            for row in reader:
                thrown, sound = check(dice, row)
                verdict.dice += len(thrown)
                count_row(tally, row["turn"], *key(row))
                if not sound:
                    gives = " ".join(map(str, thrown)) or "no dice"
                    verdict.faults.append(f"{name}, line {reader.line_num}, is wrong: the seed gives {gives}.")
    except (LookupError, ValueError, TypeError, AttributeError, ValidationError, csv.Error):
        raise Refusal(f"That is not {WHAT}, or it has been altered.") from None
    if header.rows is not None:
        verdict.faults += _missing_rows(header.rows, rows, "dice")
    verdict.faults += _missing_rows(header.combat_rows or {}, combat_rows, "combat dice")
    return verdict


def _missing_rows(listed: Tally, found: Tally, what: str) -> Iterator[str]:
    for turn in sorted(listed.keys() | found.keys()):
        (due, checksum), (rows, found_checksum) = listed.get(turn, (0, 0)), found.get(turn, (0, 0))
        if rows != due:
            yield f"Turn {turn} has {counted(rows, 'row')} of {what}, and should have {due}."
        elif checksum != found_checksum:
            yield f"Turn {turn} is missing a row of {what}, and has another in its place."


def _faces(dice: Dice, row: dict[str, str], *key: str) -> Iterator[int]:
    return dice.faces(int(row["turn"]), *(uncell(row[column]) for column in key))


def _check_signature(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    die = next(_faces(dice, row, "mode", "observer_id", "target_id"))
    total = die + int(row["modifier"])
    result = signature.result_of("active" if row["mode"] == "active" else "passive", total)
    return [die], (int(row["die"]), int(row["total"]), row["result"]) == (die, total, result)


def _check_pool(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    faces, bought = [int(face) for face in row["faces"].split()], int(row["dice"])
    # The referee may have changed `reroll_sixes` during the battle, so each row shows which held.
    stream = _faces(dice, row, "aim", "observer_id", "target_id")
    thrown, hits = pool.throw(stream, max(0, min(bought, len(faces))), len(faces) > bought)
    result = pool.result_of(hits, is_false=not row["target_side"])
    has_its_dice = len(faces) >= bought >= 0
    return thrown, has_its_dice and (faces, int(row["hits"]), row["result"]) == (thrown, hits, result)


def _check_chance(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    die = next(_faces(dice, row, "kind", "side", "subject"))
    return [die], int(row["die"]) == die


def _check_fight(dice: Dice, row: dict[str, str]) -> tuple[list[int], bool]:
    thrown, sound = fight_check.check(row, lambda: _faces(dice, row, *FIGHT_KEY))
    keyed_as = row["step"].partition(" ")[2], row["system_id"].partition(" #")[0]
    return thrown, sound and keyed_as == (row["phase"], row["system"])


_CHECKS = {"signature": _check_signature, "pool": _check_pool}
