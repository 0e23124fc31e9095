"""What a sensor attempt can give, under either rule set."""

from typing import Literal

Mode = Literal["passive", "active"]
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

# How much each result is worth. Results of the two rule sets that tell about as much have the same rank.
RANK: dict[Result, int] = {
    "false_contact": 0,
    "nothing": 0,
    "blip": 1,
    "bogey": 2,
    "count": 3,
    "solution": 4,
    "apparent_mass": 5,
    "thrust": 6,
    "true_mass": 7,
    "design": 8,
    "systems": 9,
    "everything": 10,
    "soft_lock": 3,
    "hard_lock": 4,
    "compensated": 5,
}
# A solution or a hard lock: the side sees the object itself, and sees it die.
FIRM = RANK["solution"]
