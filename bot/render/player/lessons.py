"""A first practice teaches the game as it is played: each lesson once, when it first matters."""

from collections.abc import Callable

from bot.model.design import System
from bot.model.fight import Attacked, Checked, Fired
from bot.picture import fire_orders
from bot.picture.news import Report


def _has_contact(report: Report) -> bool:
    return any(contact.is_live for contact in report.picture.force.contacts.values())


def _can_fire(report: Report) -> bool:
    return any(fire_orders.options(report.picture, ship) for ship in report.picture.force.afloat)


def _carries(report: Report, test: Callable[[System], bool]) -> bool:
    mounts = (system for ship in report.picture.force.afloat for system in ship.design.mounts)
    return _has_contact(report) and any(map(test, mounts))


def _told(report: Report, kind: type) -> bool:
    return any(isinstance(note, kind) for note in report.notes)


# The first that applies, and has not been given, is the turn's.
_LESSONS: dict[str, tuple[Callable[[Report], bool], str]] = {
    "turn": (
        lambda _: True,
        "The map shows only what your ships have found, and the computer is as blind as you. Ships keep their course "
        "and velocity unless you press **Move**. Press **Ready** to end the turn.",
    ),
    "fire": (
        _can_fire,
        "A ship can fire. **Fire** offers a plan for the whole side, with the damage to expect. All fire lands at once "
        "as the turn closes, before anyone moves.",
    ),
    "solution": (
        lambda report: _has_contact(report) and not report.picture.rules.has_pools,
        "A bogey is only a position, and may be false. To fire, a ship needs its own firing solution. Closing the "
        "range "
        "helps. So do active sensors, but they make you easier to hear.",
    ),
    "pool": (
        lambda report: report.picture.rules.has_pools,
        "Each ship spends its sensor points on a sweep as a turn opens. `/pool allocate` aims them at one contact. A "
        "better lock brings your guns closer.",
    ),
    "threshold": (
        lambda report: _told(report, Checked),
        "A finished hull row risks every system, and damage control mends them by itself. `/fleet show ship:` draws a "
        "ship's sheet, and `/withdraw` takes a cripple out of the battle.",
    ),
    "hit": (
        lambda report: _told(report, Attacked),
        "Armour takes damage before the hull does. Nothing fires dead astern, so try to end your move behind an enemy.",
    ),
    "missiles": (
        lambda report: _carries(report, lambda system: system.type.kind == "missile"),
        "Missiles need only a fresh contact, and a plan never spends them: `/fire weapon:missile` with a `target` "
        "does. "
        "They fly to where it will be if it holds its course.",
    ),
    "fighters": (
        lambda report: _carries(report, lambda system: system.kind == "hangar"),
        "`/fighters` launches a carrier's groups to attack a contact or to escort a ship. They keep their mission.",
    ),
    "damage": (
        lambda report: _told(report, Fired),
        "You see your own dice. What they did to the enemy you learn only from your sensors.",
    ),
    "move": (
        lambda report: report.picture.board.settings.movement == "cinematic",
        "For fine steering type `/move`: `P2+4` is two points to port and 4 faster. `/rules` has every table.",
    ),
}


def next_lesson(report: Report, given: list[str]) -> str | None:
    """Adds the lesson to those given."""
    if report.occasion != "opening" or report.picture.board.decided:
        return None
    for name, (applies, text) in _LESSONS.items():
        if name not in given and applies(report):
            given.append(name)
            return f"💡 {text}"
    return None
