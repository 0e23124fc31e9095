"""A practice teaches the game as it is played: each lesson once, when it first matters."""

from collections.abc import Callable, Container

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


# Each turn's lesson is the first of these that applies and has not been given yet.
_APPLIES: dict[str, Callable[[Report], bool]] = {
    "turn": lambda _: True,
    "fire": _can_fire,
    "solution": lambda report: _has_bogey(report) and not report.picture.rules.has_pools,
    "pool": lambda report: report.picture.rules.has_pools,
    "threshold": lambda report: _told(report, Checked),
    "hit": lambda report: _told(report, Attacked),
    "scans": lambda _: True,
    "missiles": _can_launch,
    "fighters": _has_fighters,
    "damage": lambda report: _told(report, Fired),
    "move": lambda report: report.picture.board.settings.movement == "cinematic",
}


def next_lesson(report: Report, given: Container[str]) -> str | None:
    board = report.picture.board
    if report.occasion != "opening" or board.decided or report.picture.side in board.out:
        return None
    return next((name for name, applies in _APPLIES.items() if name not in given and applies(report)), None)
