"""How to play a war: its help, its lessons, and its rules from the numbers that the engine reads."""

from collections.abc import Callable
from typing import Any

from bot.basics.text import listing
from bot.model.war.header import WarTerms
from bot.render.player.war.forces import STANCES
from bot.rules.sensors.tables import Modifier
from bot.rules.war import meetings, numbers, sensors
from bot.rules.war.counts import counts

USUAL_TERMS = WarTerms(sides=numbers.SIDES, turns=numbers.TURNS, points=numbers.POINTS)

HELP = """A war is hidden fleets on a star map. Own the key systems when they are counted, and the highest score wins. \
`/war open` on a server starts one, alone against the computer or with friends.

Each turn's report has buttons for a whole turn, and **Plan** shows what the computer would do. Or type:
- `/force move` sends a force to a system, one lane a turn
- `/force set` gives it a `stance` or `active` sensors, and `command` puts you aboard to fight its battles yourself
- `/force form` splits or merges forces that are in one system
- `/fleet buy` and `/fleet repair` are paid now, and done as the turn closes
- `/map`, `/contacts`, `/fleet show` and `/standings` show what you know, and `/war status` is your report again
- `/ready` ends your turn. Orders stand until they are done

While you command a battle, commands are for that battle unless you add `battle:war`. `/side computer` hands over \
your side for a holiday. `/rules topic:war` has the rules."""

LESSONS = {
    "moving": "A force moves one lane a turn, and keeps going until it arrives. Ordinary systems pay for new ships, "
    "and key systems score. **Forces** splits your fleet, to take several at once.",
    "capturing": f"A system becomes yours as the turn after you arrive closes, if you have {numbers.CAPTURE_POINTS} "
    "points of ships there. You can order your next move at once, as captures come before moves.",
    "counts": "Only key systems score, and only at a count. To take one in time, arrive a turn before the count.",
    "sightings": "Each force listens one lane out. If you meet an enemy that you knew more of than it knew of you, you "
    "surprise it, and start the battle behind it. A bogey or a bare count may be false.",
    "commanding": "The computer fights your battles. To fight them yourself, press **Forces** and go aboard one.",
    "battles": "The side that holds a system after a battle stays, and the rest fall back. **Replay** shows what your "
    "side saw. A force's stance, under **Forces**, says how long it fights.",
    "repairs": "Damage lasts. **Repair** appears when a damaged force is in a system of yours with no move ordered.",
}
_SIGHTS = {
    "bogey": "a bogey: something is there",
    "count": "the number of ships",
    "sizes": f"their side, and how many are escorts (mass to {sensors.LARGEST_ESCORT}), cruisers (to "
    f"{sensors.LARGEST_CRUISER}) and capitals",
    "classes": "each ship's apparent mass and class",
}


def _war(terms: WarTerms) -> list[str]:
    *early, (_, last) = counts(terms.turns).items()
    return [
        "All orders are carried out together as the turn closes, in this order:",
        f"1. **Capture.** A side with {numbers.CAPTURE_POINTS} points of ships in a system takes it",
        f"2. **Income.** A home pays {numbers.HOME_INCOME}, a key system {numbers.KEY_INCOME} and any other "
        f"{numbers.OTHER_INCOME}, unless the map says otherwise. Any count is made now",
        "3. **Yards.** New ships appear at home. Ships in a system of their side with no move are repaired",
        "4. **Move.** One lane, and never into another side's home. Of two enemies that would swap places, the one "
        "with less mass is held",
        "5. **Sensors.** `/rules topic:listening`",
        "6. **Battles.** One in each system that holds more than one side. `/rules topic:meetings`",
        "",
        f"A key system scores {listing([f'{weight} as turn {turn} closes' for turn, weight in early])}. After the "
        f"battles of turn {terms.turns} there is a last capture, and it scores {last}. The highest score wins; then "
        "the most systems; then the most points of ships.",
        "",
        "At a deadline, standing orders carry on. After two turns away, the computer plays a side until it is back.",
    ]


def _listening(_terms: WarTerms) -> list[str]:
    rows: list[Modifier[Any]] = [*sensors.TARGET, *sensors.PLACE, *sensors.OBSERVER, *sensors.LISTENER]
    return [
        "You always count the enemy ships in a system that you own. For each system one lane from any of your forces, "
        "you get one secret d6 against all the enemy ships there, with your best listener's modifiers.",
        *(f"- {row.name}: {row.rule}" for row in rows),
        "Their masses are added up, and the least stealthy of them counts. They are quiet if none moved or is active.",
        "",
        *(f"- {least}+: {_SIGHTS[sight]}" for least, sight in sensors.RESULTS.items()),
        "",
        f"A bogey or a bare count may be false. A sighting stays on your map for {numbers.SIGHTING_TURNS} more turns.",
    ]


def _meetings(terms: WarTerms) -> list[str]:
    return [
        f"Ships that were in the system start at the planet. Arrivals start {meetings.ARRIVAL_RANGE[terms.rules]} MU "
        f"out. A side with under {numbers.CAPTURE_POINTS} points starts {meetings.WARY_RANGE} MU from its enemies, "
        "unless it is surprised.",
        "",
        "**Surprise** goes to the side that had the better sighting of the other's main body when orders were "
        "given, if that was more than a bogey. Ships that came from one system count together, in however many forces. "
        f"The side with surprise starts {meetings.AMBUSH_RANGE[terms.rules]} MU astern of them, ready to fire, or "
        f"{meetings.WARY_RANGE} MU away if it is on `avoid`.",
        "",
        f"No ship jumps out before turn {meetings.FIRST_JUMP} closes. The last side left holds the system or, after "
        f"turn {meetings.LAST_TURN}, the one with the most points near the planet over the last "
        f"{meetings.COUNTED_TURNS} turns. All others fall back to their nearest safe system, with their damage.",
        "",
        "A player who is aboard a force there commands. The computer replaces one who has kept the battle waiting for "
        "a third of the war turn's time in all, and everyone at three quarters. With no one aboard, it goes by stance:",
        *(f"- `{stance}`: {meaning.lower()}" for stance, meaning in STANCES.items()),
    ]


RULES: dict[str, Callable[[WarTerms], list[str]]] = {"war": _war, "listening": _listening, "meetings": _meetings}
