"""What a practice teaches under a report: the turn's lesson, and the terms that are new to the player."""

import re
from collections.abc import Container

from bot.picture.lessons import next_lesson
from bot.picture.news import Report
from bot.render.player.glossary import TERMS

LESSONS = {
    "turn": (
        "The map shows only what your ships have found, and the computer is as blind as you. Ships keep their course "
        "and velocity until you give them a goal, with **Move**. They then steer for it turn after turn, until it is "
        "reached, lost or replaced. **Ready** ends the turn."
    ),
    "fire": (
        "**Fire** shows a plan for the whole side, with the damage to expect, and **Fire and ready** takes it. All "
        "fire lands at once as the turn closes, before anyone moves."
    ),
    "solution": (
        "A bogey is only a position, and may be false. A ship needs its own firing solution to fire its guns, so get "
        "one before you are in range: **More**, then *Active sensors on*. That also makes you loud."
    ),
    "scans": (
        "Your ships look as each turn opens, so you never need to press **Scan**, which is passive and gives nothing "
        "away. **Active scan** sees more, for next turn only. *Active sensors on*, under **More**, does that every "
        "turn until you switch it off. Both make the ship loud."
    ),
    "pool": (
        "Each ship spends its sensor points on a sweep as a turn opens. **More** can aim them all at one contact "
        "instead, for a better lock on it."
    ),
    "threshold": (
        "Damage control tries to repair lost systems by itself. **Ships** draws each ship's sheet. To "
        "save a crippled ship, choose it under **More**, and withdraw it."
    ),
    "hit": (
        "Armour takes damage before the hull does. Nothing fires dead astern, so try to end your move behind an enemy."
    ),
    "missiles": (
        "Missiles need only a fresh contact. A plan never spends them: choose them from the menu under **Fire**. They "
        "fly to where the target will be if it holds its course."
    ),
    "fighters": ("**Fighters** launches your fighters, to attack a contact or as an escort. They keep their mission."),
    "damage": "The numbers after each weapon are your dice. Only your sensors can show how badly an enemy is hurt.",
    "move": (
        "For fine steering, **Order sheet** has a line for each ship, where you can write a move such as `P1+2`. "
        "`/rules` has every table."
    ),
}


def to_teach(report: Report, text: str, given: Container[str]) -> dict[str, str]:
    """The lines to add to the report's `text`, each by the name under which `given` must then remember it."""
    lesson = next_lesson(report, given)
    taught = {lesson: f"💡 {LESSONS[lesson]}"} if lesson else {}
    text = " ".join([text, *taught.values()])
    for term in TERMS:
        if term.name not in given and term.applies(report.picture.board) and re.search(term.cue, text, re.IGNORECASE):
            taught[term.name] = f"📖 {term.explained}"
    return taught
