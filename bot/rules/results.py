"""The result tables of both rule sets, and what each result is worth."""

from typing import Literal

from bot.rules.settings import RuleSet

Mode = Literal["passive", "active"]
Weapon = Literal["beam", "nova", "kinetic", "missile"]
Result = Literal[
    "false_contact",
    "nothing",
    "blip",
    "bogey",
    "count",
    "solution",
    "apparent_mass",
    "thrust",
    "true_mass",
    "design",
    "systems",
    "everything",
    "soft_lock",
    "hard_lock",
    "compensated",
]

# The least total for each result. Below the first, it is a false contact.
SIGNATURE_TABLES: dict[Mode, tuple[tuple[int, Result], ...]] = {
    "passive": ((1, "nothing"), (6, "bogey"), (8, "count"), (12, "solution")),
    "active": (
        (1, "nothing"),
        (6, "solution"),
        (7, "apparent_mass"),
        (8, "thrust"),
        (9, "true_mass"),
        (10, "design"),
        (11, "systems"),
        (13, "everything"),
    ),
}
POOL_TABLE: tuple[Result, ...] = ("nothing", "bogey", "soft_lock", "hard_lock", "compensated")
BAND_SHIFT: dict[Result, int] = {"bogey": 2, "soft_lock": 1, "hard_lock": 0, "compensated": -1}

# Results that give a contact, weakest first.
LADDERS: dict[RuleSet, tuple[Result, ...]] = {
    "signature": ("bogey", "count", *(result for _, result in SIGNATURE_TABLES["active"][1:])),
    "pool": POOL_TABLE[1:],
}
RANK: dict[Result, int] = {
    "false_contact": 0,
    "nothing": 0,
    "blip": 1,
    **{result: rank for ladder in LADDERS.values() for rank, result in enumerate(ladder, 2)},
}
# A solution or a hard lock: the side sees the object itself, and sees it die.
FIRM = RANK["solution"]


def signature_result(mode: Mode, total: int) -> Result:
    reached = [result for least, result in SIGNATURE_TABLES[mode] if total >= least]
    return reached[-1] if reached else "false_contact"


def pool_result(hits: int) -> Result:
    return POOL_TABLE[min(hits, len(POOL_TABLE) - 1)]


def firing_band(band: int, lock: Result) -> int:
    return max(1, band + BAND_SHIFT.get(lock, 0))
