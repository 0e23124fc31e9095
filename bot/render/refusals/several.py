"""The words for refusing an order for several ships, a squadron or an order sheet."""

from collections.abc import Callable, Sequence

from bot.basics.errors import Illegal
from bot.basics.text import bold, counted, grouped, name_list, nearest, quote
from bot.picture.order_words import has_an_order_after_a_comma
from bot.picture.several import Step
from bot.render.player.rules import MOVE_EXAMPLES

SHEET_EXAMPLE = "Huron: toward K7; fire K7; active"
_WORDS = (
    "A sheet also takes `fire`, `fire K7`, `fire K7 with missile`, `launch attack K7`, `land`, `active`, `passive`, "
    "`ecm`, `screens off`, `cloak`, `shroud`, `repair drive` and `withdraw`, with semicolons between them."
)
_MOST_CAUSES = 8
Worded = Callable[[Illegal], str]


def _cause(worded: Worded, fault: Step) -> str:
    """The cause alone, without the ship's name or the examples of moves, which a list of faults would repeat."""
    why = fault.order
    assert isinstance(why, Illegal)
    while why.reason in ("bad_move", "about_ship", "cannot_fire") and isinstance(inner := why.facts["why"], Illegal):
        why = inner
    return worded(why).removesuffix(" Nothing was changed.")


def _lesson(faults: Sequence[Step]) -> list[str]:
    """How to write a move. It is given once for the whole list, and only if some move could not be read."""
    for why in (fault.order for fault in faults):
        match why:
            case Illegal(facts={"why": Illegal(reason="unreadable_move"), "system": "cinematic" | "vector" as system}):
                return [f"{MOVE_EXAMPLES[system]} A goal will also do: `toward K7`, `away from K7` or `stop`."]
    return []


def not_for_all(worded: Worded, faults: Sequence[Step]) -> str:
    """Ships that fail for the same cause share a line."""
    alike = list(grouped(faults, lambda fault: _cause(worded, fault).replace(bold(fault.ship), "each")).items())
    causes = [
        f"- {_cause(worded, own[0])}"
        if len(own) == 1 and cause != _cause(worded, own[0])
        else f"- {name_list((f.ship for f in own), 300)}: {cause}"
        for cause, own in alike[:_MOST_CAUSES]
    ]
    rest = [fault.ship for _, own in alike[_MOST_CAUSES:] for fault in own]
    more = [f"- Nor can {name_list(rest, 300)}."] if rest else []
    return "\n".join(["No ship was given that order.", *causes, *more, *_lesson(faults)])


def bad_sheet(worded: Worded, faults: Sequence[Step]) -> str:
    def line(fault: Step) -> str:
        cause = _cause(worded, fault)
        ship = f", {bold(fault.ship)}" if fault.ship and bold(fault.ship) not in cause else ""
        words = f", {quote(fault.words)}" if fault.words and quote(fault.words) not in cause else ""
        commas = " Put semicolons between orders, not commas." if has_an_order_after_a_comma(fault.words) else ""
        return f"- Line {fault.line}{ship}{words}: {cause}{commas}"

    lesson = _lesson(faults)
    return "\n".join(
        ["No order on the sheet was taken.", *dict.fromkeys(map(line, faults)), *lesson, *([_WORDS] if lesson else [])]
    )


SENTENCES: dict[str, str | Callable[..., str]] = {
    "one_ship_only": "That takes one ship. Give its name alone.",
    "no_ship_to_order": "You command no ship in this battle. `/fleet show` lists your side's ships.",
    "not_disbanding": "The net of {ship:bold} is not disbanding.",
    "nothing_to_recall": "{ship:bold} has made no such launch this turn.",
    "recalled_has_fired": "{ship:bold} has declared fire, so its launch cannot be taken back.",
    # Squadrons
    "squadron_absent": "No ship of the squadron {squadron:quote} is in {battle:bold}. See `/squadron list`.",
    "no_such_squadron": lambda typed, names: (
        f"Your side has no squadron called {quote(typed)}.{nearest(typed, names) or ' `/squadron list` shows them.'}"
    ),
    "bad_squadron_name": "A squadron cannot be called `all`, or have a comma in its name. Choose another `name`.",
    "squadron_needs_ships": "Name at least one ship in `ships`.",
    "too_many_squadrons": "A side may have {most} squadrons at most. `/squadron disband` one first.",
    # The order sheet
    "sheet_out_of_date": (
        "Your side's orders changed while that sheet was open, so nothing was changed. **Order sheet** shows them as "
        "they are now. **Fix the sheet** brings your text back, and sending it again replaces them."
    ),
    "sheet_line_unreadable": lambda typed: f"{quote(typed)} needs a ship's name and a colon, as in `{SHEET_EXAMPLE}`.",
    "sheet_line_for_several": "A line is for one ship, so {typed:quote} cannot have one. Write it on each ship's line.",
    "sheet_takes_back": "The line has both `{order}` and `{undo}`. Keep one of the two.",
    "sheet_repeats_ship": "It has an earlier line. Put all its orders on one, with semicolons between them.",
    "sheet_has_two_moves": "Both {first:quote} and {second:quote} read as its move, as neither is any other order.",
    "sheet_launch_needs_mission": (
        "Fighters need a mission, as in `launch attack K7` or `launch escort`. A decoy is launched with `/launch`."
    ),
    "sheet_has_two_repairs": "The line has two repairs, and only one job can be first. Keep one of the two.",
    "sheet_has_two_missions": "The line has two missions, and a group flies one at a time. Keep one of the two.",
    "sheet_launches_all_twice": (
        "Two launches on the line each take every group. Say how many, as in `launch 1 attack K7; launch 1 escort`."
    ),
    "sheet_launches_too_many": lambda ready: (
        f"The line launches more than the {counted(ready, 'group')} that it has ready."
        if ready
        else "It has no fighters that can launch this turn."
    ),
    "sheet_group_cannot_launch": "It is in flight already, so write only its mission, as in `attack K7`.",
    "sheet_mission_for_a_group": lambda group, lands: (
        ("" if lands else "It has no group ready to launch. ")
        + f"A group in flight takes {'`land`' if lands else 'its mission'} on its own line, such as that of "
        f"{bold(group)}."
    ),
    "sheet_weapon_twice": lambda typed, names: (
        f"The line gives {quote(typed)} two targets. "
        + (f"Name each weapon by itself: {name_list(names, 20)}." if names[1:] else "Keep one of the two.")
    ),
    "sheet_switches_twice": "The line switches the same thing twice. Keep one of the two.",
    "sheet_fire_needs_a_kind": "The referee settles fire in this battle, so say what fires, as in `fire K7 with beam`.",
}
