"""Throws a row of `combat.csv` again, by the rules, from the seed's dice."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from bot.formats.rolls import AT_FIGHTERS
from bot.model.weapons import CRAFT, WEAPONS
from bot.rules.combat import attacks, damage, defence
from bot.rules.combat.attacks import Attack, Faces

Row = Mapping[str, str]
Stream = Callable[[], Faces]  # the row's dice, from the first
# The faces, and the cells `damage` and `result` that follow from them.
Throw = tuple[list[int], str, str]
_GROUP_SIZES = range(1, CRAFT + 1)  # a row does not say how many craft there were
_THREATS: dict[str | None, defence.Threat] = {"salvo": "salvo", "heavy": "heavy", "bolt": "bolt", None: "fighters"}


def check(row: Row, stream: Stream) -> tuple[list[int], bool]:
    """The dice that the seed gives, and whether the row has them and what they do."""
    claimed = [int(face) for face in row["faces"].split()], row["damage"], row["result"]
    possible = list(_PHASES[row["phase"]](row, stream))
    closest = min((faces for faces, *_ in possible), key=lambda faces: abs(len(faces) - len(claimed[0])), default=[])
    return closest, claimed in possible


def _stated(words: str, row: Row) -> int:
    found = re.search(f"{words} ([0-9]+)", row["working"])
    return int(found[1]) if found else 0


def _scored(faces: list[int], total: int) -> Throw:
    return faces, str(total), "hit" if total else "miss"


def _fire(row: Row, stream: Stream) -> Iterator[Throw]:
    weapon, distance = WEAPONS[row["system"].partition(" ")[0]], float(row["range"])
    if weapon.at_range(distance) is None:
        return
    attack = attacks.direct_fire(weapon, distance, _stated("screens", row), stream())
    if row["needs"] == str(attack.needs or ""):
        total = attacks.craft_killed(attack) if AT_FIGHTERS in row["working"] else attack.damage
        yield _scored(attack.faces, total) if row["target"] else (attack.faces, "0", "nothing is there")


def _threshold(row: Row, stream: Stream) -> Iterator[Throw]:
    face = next(stream())
    yield [face], "", "lost" if face >= int(row["needs"]) else "held"


def _repair(row: Row, stream: Stream) -> Iterator[Throw]:
    face = next(stream())
    yield [face], "", "mended" if damage.is_repaired(int(row["needs"]), face) else "failed"


def _dogfight(_: Row, stream: Stream) -> Iterator[Throw]:
    for table in (defence.DOGFIGHT, defence.EXHAUSTED):
        yield from (_scored(*defence.throw(table, stream(), craft)) for craft in _GROUP_SIZES)


def _defence(row: Row, stream: Stream) -> Iterator[Throw]:
    if row["system"] == "sensors":  # the pool decides how many dice look for attackers
        yield list(islice(stream(), len(row["faces"].split()))), "0", row["result"]
        return
    weapon, attacker = WEAPONS[row["system"].partition(" ")[0]], WEAPONS[re.split("[ ;]", row["working"])[1]]
    if weapon.defence and (table := defence.against(weapon.defence, _THREATS[attacker.method])):
        yield _scored(*defence.throw(table, stream()))


def _strikes(row: Row, stream: Stream) -> list[Attack]:
    weapon, screens, kills = WEAPONS[row["system"].partition(" ")[0]], _stated("screens", row), _stated("scored", row)
    match _THREATS[weapon.method]:
        case "fighters":
            return [attacks.beam_dice(stream(), craft, screens) for craft in _GROUP_SIZES]
        case "salvo":
            return [attacks.salvo(stream(), kills)]
        case "heavy":
            return [attacks.heavy_missile(weapon, stream(), kills)]
        case "bolt":
            return [attacks.bolt(weapon, stream(), kills, screens)]


def _strike(row: Row, stream: Stream) -> Iterator[Throw]:
    return (_scored(attack.faces, attack.damage) for attack in _strikes(row, stream))


_PHASES: dict[str, Callable[[Row, Stream], Iterator[Throw]]] = {
    "fire": _fire,
    "threshold": _threshold,
    "repair": _repair,
    "dogfight": _dogfight,
    "defence": _defence,
    "strike": _strike,
}
