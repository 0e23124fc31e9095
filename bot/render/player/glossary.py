"""The game's terms, each explained once, for `/help`, `/rules` and the lessons of a practice."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.basics.names import fold
from bot.basics.text import listing
from bot.model.board import Board
from bot.model.weapons import WEAPONS
from bot.rules.sensors import signature

Topic = Literal["moving", "sensors", "guns", "damage"]


class Term(NamedTuple):
    name: str
    topic: Topic  # of /help
    meaning: str
    cue: str  # a regular expression: a practice explains the term under the first report that matches it
    other_names: tuple[str, ...] = ()
    applies: Callable[[Board], bool] = lambda _: True

    @property
    def explained(self) -> str:
        return f"**{self.name}**: {self.meaning}"


_BEAMS = listing([f"{WEAPONS[name].reach} MU for a {name}" for name in ("beam-1", "beam-2", "beam-3")])
# Some terms first appear in the reply to a move or a fire order, so their cue is the report that suggests that order.
TERMS = [
    Term("MU", "moving", "the unit of distance. A ship at velocity 8 moves 8 MU a turn.", r"\bMU\b|velocity"),
    Term(
        "Course",
        "moving",
        "where a ship is heading, as on a clock: 12 is up the map, and 3 is to the right.",
        r"\bcourse\b",
        ("velocity",),
    ),
    Term(
        "Bearing",
        "moving",
        "the direction from your ship to something, as on a clock: 12 is up the map, whichever way the ship faces.",
        r"\bbearings? \d",
    ),
    Term(
        "P1-3",
        "moving",
        "a move, in short: turn 1 hour of the clock to port (left), and slow down by 3. `S2+1` is 2 to starboard "
        "(right), and 1 faster. The two numbers together cannot be more than the ship's thrust.",
        r"`/move`|`[PS]\d",
        ("port", "starboard", "thrust"),
        lambda board: board.settings.movement == "cinematic",
    ),
    Term("Loud", "sensors", "easier for the enemy to find, as a ship is while its sensors are active.", r"\bloud\b"),
    Term(
        "Running quiet",
        "sensors",
        "harder to find. Under the signature rules a ship runs quiet if it did not thrust, fire or launch last turn, "
        "and has no active sensors or screens on.",
        r"`/move`|running quiet",
        ("quiet",),
        lambda board: board.rules == signature.TABLE.name,
    ),
    Term(
        "Stale",
        "sensors",
        "not found this turn, so you cannot fire at it. It is shown where it was last seen, for two turns.",
        r"\bstale\b",
    ),
    Term(
        "Range",
        "guns",
        f"how far a weapon can fire, such as {_BEAMS}. Closer is better. `/map` with a `ship` draws how far "
        "that ship's guns reach.",
        r"firing solution|\block\b|May fire|`/fire`",
        ("reach",),
    ),
    Term(
        "Arcs",
        "guns",
        "the six sectors round a ship. A weapon fires only into its own: F is ahead, FP and FS are ahead to port and "
        "to starboard, AP and AS are behind those, and A is dead astern.",
        r"\barcs?\b|May fire|`/fire`",
        ("arc",),
    ),
    Term(
        "Fire control",
        "guns",
        "what aims a ship's guns. Under the signature rules it needs a working one for each target. Under the pool "
        "rules losing one costs it 2 sensor points.",
        r"fire control|May fire|`/fire`",
        ("fire controls",),
    ),
    Term(
        "Screens",
        "damage",
        "shields, of level 1 or 2, that weaken beams and fighters, but not torpedoes or missiles.",
        r"screen|May fire|`/fire`",
        ("screen", "unscreened"),
    ),
    Term(
        "Up to",
        "damage",
        "“up to 7 damage” is what your dice do if the target has no screens. You have not seen whether it has any.",
        r"\bup to \*\*\d",
        ("up to 7",),
    ),
    Term(
        "Threshold",
        "damage",
        "the check when a row of hull boxes is gone. Each system rolls a die: at “Threshold 5+” it is lost on 5 or 6.",
        r"\bthreshold",
        ("thresholds",),
    ),
    Term(
        "PDS",
        "damage",
        "point defence system: a small gun that shoots at incoming missiles and fighters, with no order from you.",
        r"\bpds\b|point defence",
        ("point defence", "point defense"),
    ),
]
BY_NAME = {fold(name): term for term in TERMS for name in (term.name, *term.other_names)}


def explained(topic: Topic) -> str:
    return "\n".join(f"- {term.explained}" for term in TERMS if term.topic == topic)
