"""A practice teaches the game as it is played: each lesson once, when it first matters."""

from collections.abc import Callable

from bot.model.fight import Attacked, Checked, Fired
from bot.picture import fire_plan
from bot.picture.gunnery import LineOfFire, guns
from bot.picture.news import Report


def _has_contact(report: Report) -> bool:
    return any(contact.is_live for contact in report.picture.force.contacts.values())


def _has_bogey(report: Report) -> bool:
    return any(contact.is_live and not contact.is_firm for contact in report.picture.force.contacts.values())


def _can_fire(report: Report) -> bool:
    return bool(fire_plan.plan(report.picture, report.picture.several(None)))


def _can_launch(report: Report) -> bool:
    picture = report.picture
    return any(
        LineOfFire(picture, ship, contact).firings(gun for gun in guns(ship) if gun.type.kind == "missile")
        for ship in picture.force.afloat
        for contact in picture.force.contacts.values()
        if contact.is_live
    )


def _has_fighters(report: Report) -> bool:
    mounts = (system for ship in report.picture.force.afloat for system in ship.design.mounts)
    return _has_contact(report) and any(system.kind == "hangar" for system in mounts)


def _told(report: Report, kind: type) -> bool:
    return any(isinstance(note, kind) for note in report.notes)


# The first that applies, and has not been given, is the turn's.
_LESSONS: dict[str, tuple[Callable[[Report], bool], str]] = {
    "turn": (
        lambda _: True,
        "The map shows only what your ships have found, and the computer is as blind as you. Ships keep their course "
        "and velocity until you give them a goal, with **Move** below the map. **Ready** ends the turn.",
    ),
    "fire": (
        _can_fire,
        "**Fire** shows a plan for the whole side, with the damage to expect, and **Fire and ready** takes it. All "
        "fire lands at once as the turn closes, before anyone moves.",
    ),
    "solution": (
        lambda report: _has_bogey(report) and not report.picture.rules.has_pools,
        "A bogey is only a position, and may be false. A ship needs its own firing solution to fire its guns, so get "
        "one before you are in range: **More**, then *Active sensors on*. That also makes you easier to hear.",
    ),
    "pool": (
        lambda report: report.picture.rules.has_pools,
        "Each ship spends its sensor points on a sweep as a turn opens. **More** can aim them all at one contact "
        "instead, for a better lock on it.",
    ),
    "threshold": (
        lambda report: _told(report, Checked),
        "A finished hull row risks every system, and damage control mends them by itself. `/fleet show ship:` draws a "
        "ship's sheet. To save a cripple, choose it under **More**, and withdraw it.",
    ),
    "hit": (
        lambda report: _told(report, Attacked),
        "Armour takes damage before the hull does. Nothing fires dead astern, so try to end your move behind an enemy.",
    ),
    "missiles": (
        _can_launch,
        "Missiles need only a fresh contact. A plan never spends them: choose them from the menu under **Fire**. They "
        "fly to where the target will be if it holds its course.",
    ),
    "fighters": (
        _has_fighters,
        "**More** has a menu that launches fighters, to attack a contact or as an escort. They keep their mission.",
    ),
    "damage": (
        lambda report: _told(report, Fired),
        "You see your own dice. What they did to the enemy you learn only from your sensors.",
    ),
    "move": (
        lambda report: report.picture.board.settings.movement == "cinematic",
        "For fine steering, **Order sheet** has a line for each ship: `P1+2` is one point to port and 2 faster. "
        "`/rules` has every table.",
    ),
}


def next_lesson(report: Report, given: list[str]) -> str | None:
    """Adds the lesson to those given."""
    if report.occasion != "opening" or report.picture.board.decided or report.picture.side in report.picture.board.out:
        return None
    for name, (applies, text) in _LESSONS.items():
        if name not in given and applies(report):
            given.append(name)
            return f"💡 {text}"
    return None
