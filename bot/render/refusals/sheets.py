"""The words for refusing a ship's sheet, or an objective."""

from collections.abc import Callable

from bot.basics.text import bold, name_list, quote
from bot.formats import sheet_faults
from bot.render.refusals.hints import hint

SENTENCES: dict[str, str | Callable[..., str]] = {
    **sheet_faults.SENTENCES,
    "too_much_hull_lost": lambda lost, hull: (
        f"`hull_lost` is {lost}, but " + (f"`hull` is {hull}." if hull else "it has no `hull`.")
    ),
    "too_much_armour_lost": "`armour_lost` is more than `armour` in some layer.",
    "too_many_objectives": "A battle may have {limits.OBJECTIVES} objectives at most.",
    "objective_needs": lambda goal, key: f"The goal `{goal}` needs a `{key}`.",
    "objective_takes_no": lambda goal, key: f"The goal `{goal}` takes no `{key}`. Leave it out.",
    "objective_needs_last_turn": "The goal `hold` needs the setting `last_turn`, the turn to hold out until.",
    "objective_unknown": lambda key, typed, names: (
        f"The battle has no {key} {quote(typed)}.{hint(typed, names, 'It has')}"
    ),
    "objective_wrong_ship": lambda goal, ship, side: (
        f"{bold(ship)} is {'one' if goal == 'destroy' else 'not one'} of {bold(side)}'s ships. "
        f"The goal `{goal}` names {'an enemy' if goal == 'destroy' else 'a ship of the side itself'}."
    ),
    "objective_which_ship": lambda names: (
        f"Several sides have a ship of that name. Write {name_list(names, last='or')}."
    ),
}
