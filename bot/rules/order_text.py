"""Move orders, read as players write them."""

import re
from typing import NamedTuple

from bot.basics.errors import Illegal

_HOLD = {"", "0", "HOLD", "NONE", "DRIFT", "COAST", "STEADY"}
_DASHES = str.maketrans("−–—", "---")
_NUMBER = r"([0-9]{1,4})(?![0-9])"
_GAP = r"[\s,;/]*"
_TURN = r"(PORT|STARBOARD|STBD|P|S)"
_CHANGE = rf"([+-])\s*{_NUMBER}"
_CINEMATIC = re.compile(
    rf"(?:(?P<before>[0-9]{{1,4}})[\s,]*(?=[+-]|{_TURN}\s*[0-9]))?"
    r"(?P<body>.*?)(?:\s*(?::|=|->|→)\s*(?P<after>[0-9]{1,4}))?"
)
_PLAIN = re.compile(r"(?:([PS])([0-9]{1,4}))?([+-][0-9]{1,4})?")  # the standard spelling, in which orders are kept
_PART = re.compile(rf"(?:{_TURN}\s*{_NUMBER}|{_NUMBER}\s*{_TURN}|{_CHANGE}){_GAP}")
_STEP = re.compile(rf"(MD|TP|TS|PP|PS|PR)\s*{_NUMBER}{_GAP}")

Step = tuple[str, int]


class Cinematic(NamedTuple):
    turn: int
    change: int
    before: int | None = None
    after: int | None = None


def _standard(order: str) -> str:
    return " ".join(order.upper().translate(_DASHES).split()).rstrip(".")


def _parts(pattern: re.Pattern[str], text: str, order: str) -> list[tuple[str, ...]]:
    """The matches, which must make up the whole text."""
    if text in _HOLD:
        return []
    matches = list(pattern.finditer(text))
    if len(order) > 100 or "".join(match[0] for match in matches) != text:
        raise Illegal("unreadable_move", typed=order)
    return [match.groups(default="") for match in matches]


def read_cinematic(order: str) -> Cinematic:
    if plain := _PLAIN.fullmatch(order):
        side, points, change = plain.groups("0")
        return Cinematic(-int(points) if side == "P" else int(points), int(change))
    sheet = _CINEMATIC.fullmatch(_standard(order[:101]))
    assert sheet is not None  # the body matches anything
    body, before = sheet["body"], sheet["before"]
    if before is None and sheet["after"] and body.isascii() and body.isdigit():
        body, before = "", body  # "8: 8" on an order sheet holds course and velocity
    turns, changes = [], []
    for side, points, points_first, side_last, sign, amount in _parts(_PART, body, order):
        if sign:
            changes.append(int(sign + amount))
        else:
            turns.append(int(points or points_first) * (-1 if (side or side_last)[0] == "P" else 1))
    if len(turns) > 1 or len(changes) > 1:
        raise Illegal("unreadable_move", typed=order)
    after = sheet["after"]
    return Cinematic(sum(turns), sum(changes), int(before) if before else None, int(after) if after else None)


def read_vector(order: str) -> list[Step]:
    return [(code, int(amount)) for code, amount in _parts(_STEP, _standard(order[:101]), order) if int(amount)]
