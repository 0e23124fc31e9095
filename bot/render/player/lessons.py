"""The words of each lesson of a practice."""

LESSONS = {
    "turn": (
        "The map shows only what your ships have found, and the computer is as blind as you. Ships keep their course "
        "and velocity until you give them a goal, with **Move** below the map. **Ready** ends the turn."
    ),
    "fire": (
        "**Fire** shows a plan for the whole side, with the damage to expect, and **Fire and ready** takes it. All "
        "fire lands at once as the turn closes, before anyone moves."
    ),
    "solution": (
        "A bogey is only a position, and may be false. A ship needs its own firing solution to fire its guns, so get "
        "one before you are in range: **More**, then *Active sensors on*. That also makes you easier to hear."
    ),
    "pool": (
        "Each ship spends its sensor points on a sweep as a turn opens. **More** can aim them all at one contact "
        "instead, for a better lock on it."
    ),
    "threshold": (
        "A finished hull row risks every system, and damage control mends them by itself. `/fleet show ship:` draws a "
        "ship's sheet. To save a cripple, choose it under **More**, and withdraw it."
    ),
    "hit": (
        "Armour takes damage before the hull does. Nothing fires dead astern, so try to end your move behind an enemy."
    ),
    "missiles": (
        "Missiles need only a fresh contact. A plan never spends them: choose them from the menu under **Fire**. They "
        "fly to where the target will be if it holds its course."
    ),
    "fighters": (
        "**More** has a menu that launches fighters, to attack a contact or as an escort. They keep their mission."
    ),
    "damage": ("You see your own dice. What they did to the enemy you learn only from your sensors."),
    "move": (
        "For fine steering, **Order sheet** has a line for each ship: `P1+2` is one point to port and 2 faster. "
        "`/rules` has every table."
    ),
}
