"""Point defence and dogfights."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Literal, NamedTuple, TypeVar

from bot.model.weapons import Defence
from bot.rules.dice import take

Threat = Literal["salvo", "fighters", "heavy", "bolt"]
Weapon = TypeVar("Weapon")
MOST_EACH = 3  # weapons that one attacker draws, apart from PDS; and dice to detect it, under the pool rules


class Kills(NamedTuple):
    by_face: tuple[int, ...]
    reroll: bool = False


_PDS: dict[Threat, Kills] = {
    "salvo": Kills((0, 0, 0, 1, 1, 2), reroll=True),
    "heavy": Kills((0, 0, 0, 0, 1, 1)),
    "bolt": Kills((0, 0, 0, 0, 0, 1)),
}
# Fighters are fired on as a salvo is.
KILLS: dict[Defence, dict[Threat, Kills]] = {
    "pds": _PDS,
    "pulser": _PDS,
    "beam": {"salvo": Kills((0, 0, 0, 0, 1, 1), reroll=True), "heavy": Kills((0, 0, 0, 0, 0, 1))},
    "kgun": {"salvo": Kills((0, 0, 0, 0, 1, 1)), "heavy": Kills((0, 0, 0, 0, 0, 1))},
    "scattergun": {"salvo": Kills((1, 2, 3, 4, 5, 6)), "heavy": Kills((1,) * 6), "bolt": Kills((0, 0, 0, 1, 1, 2))},
}
DOGFIGHT = _PDS["salvo"]
EXHAUSTED = Kills((0, 0, 0, 0, 0, 1))


def against(defence: Defence, threat: Threat) -> Kills | None:
    return KILLS[defence].get("salvo" if threat == "fighters" else threat)


def throw(table: Kills, faces: Iterator[int], dice: int = 1) -> tuple[list[int], int]:
    """The faces, re-rolls included, and their kills."""
    thrown = take(faces, dice, table.reroll)
    return thrown, sum(table.by_face[face - 1] for face in thrown)


def deal(weapons: Sequence[tuple[Weapon, Defence]], threats: Sequence[Threat]) -> list[list[tuple[Weapon, Defence]]]:
    """The weapons that each attacker faces: every PDS, then a scattergun each, then others until it faces three."""
    dealt: list[list[tuple[Weapon, Defence]]] = [[] for _ in threats]
    for weapon, hand in zip((one for one in weapons if one[1] == "pds"), cycle(dealt)):
        hand.append(weapon)
    for weapon, hand in zip((one for one in weapons if one[1] == "scattergun"), dealt, strict=False):
        hand.append(weapon)
    others = sorted((one for one in weapons if one[1] not in ("pds", "scattergun")), key=lambda one: one[1] != "pulser")
    for weapon in others:
        open_to_it = [hand for hand, threat in zip(dealt, threats, strict=True) if against(weapon[1], threat)]
        if open_to_it and len(hand := min(open_to_it, key=len)) < MOST_EACH:
            hand.append(weapon)
    return dealt
