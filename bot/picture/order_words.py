"""One order in a few words, as on an order sheet or in a menu: `P2+4`, `fire K7`, `active`."""

import re
from typing import cast, get_args

from bot.basics.names import fold, tidy
from bot.model.orders import (
    Concede,
    Fighters,
    Fire,
    FormNet,
    Launch,
    Launched,
    Move,
    Order,
    Recall,
    Repair,
    Scan,
    SetEmissions,
    Withdraw,
)
from bot.model.ship_parts import Emission, MissionKind
from bot.picture.goals import is_goal

SWITCHES: dict[str, Emission] = {
    "active": "active",
    "ecm": "ecm_on",
    "screens": "screens_on",
    "cloak": "cloak_on",
    "shroud": "shroud",
}
_SWITCH = re.compile(rf"({'|'.join(SWITCHES)})(?: (on|up|off|down))?")
_FIRE = re.compile(r"fire(?: at)?(?: (\S+)(?: (?!at )(?:with )?(.+?))?(?: at (.+))?)?", re.IGNORECASE)
_MISSION = re.compile(
    r"(?:(?:fighters|launch)(?: ([1-9][0-9]?))? )?(attack|escort|go|land)(?:(?: to)? (.+))?", re.IGNORECASE
)


def read(text: str, ship: str | None) -> list[Order]:
    """Words that are no other order are taken for a move. Fire is an order for each weapon that it lists."""
    text, words = tidy(text), fold(text)
    if switch := _SWITCH.fullmatch("active off" if words == "passive" else words):
        return [SetEmissions(ship=ship, switches={SWITCHES[switch[1]]: switch[2] not in ("off", "down")})]
    if fire := _FIRE.fullmatch(text):
        weapons = [name.strip() for name in (fire[2] or "").split(",") if name.strip()]
        return [Fire(ship=ship, target=fire[1], weapon=weapon, aim=fire[3]) for weapon in weapons or [None]]
    if words == "hold fire":
        return [Fire(ship=ship, withdraw=True)]
    if mission := _MISSION.fullmatch(text):
        kind, count = cast(MissionKind, mission[2].lower()), int(mission[1]) if mission[1] else None
        return [Fighters(ship=ship, mission=kind, target=mission[3], count=count)]
    if words in ("withdraw", "stay"):
        return [Withdraw(ship=ship, cancel=words == "stay")]
    if words.startswith("repair "):
        return [Repair(ship=ship, first=words.removeprefix("repair "))]
    return [Move(ship=ship, order=text)]


def has_an_order_after_a_comma(text: str) -> bool:
    """As in `fire K7, active`. Commas are also right in points, vector moves and lists of weapons."""
    return any(not isinstance(read(piece, None)[0], Move) or is_goal(piece) for piece in text.split(",")[1:])


def read_choice(text: str, ship: str | None) -> Order:
    """A menu also offers what takes effect at once, and so has no place on a sheet."""
    verb, _, target = text.partition(" ")
    if verb == "scan":
        return Scan(ship=ship, target=target or None)
    if text == "concede":
        return Concede()
    if text == "recall":
        return Recall(ship=ship)
    if ship and text == "link":
        return FormNet(ship=ship)
    if ship and text in get_args(Launched):
        return Launch(ship=ship, kind=cast(Launched, text))
    return read(text, ship)[0]
