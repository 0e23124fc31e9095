"""The words for refusing a ship's sheet, or an objective."""

from collections.abc import Callable

from bot.basics.text import bold, name_list, quote
from bot.model.weapons import ARCS
from bot.render.refusals.hints import hint


def _meant(name: str | None) -> str:
    return f" Did you mean {bold(name)}?" if name else ""


SENTENCES: dict[str, str | Callable[..., str]] = {
    "unknown_weapon": lambda typed, meant: (
        f"{quote(typed)} is not a weapon that I know.{_meant(meant)} `/rules topic:weapons` lists them."
    ),
    "weapon_class": lambda typed, name, most: f"{quote(typed)} needs a number from 1 to {most}, as in `{name}-2`.",
    "unknown_arc": lambda typed, meant: f"{quote(typed)} is not an arc.{_meant(meant)} The arcs: {', '.join(ARCS)}.",
    "arcs_or_span": lambda typed, first, last: (
        f"{quote(typed)} could be two arcs, or all from one to the other. "
        f"Name every arc, with slashes: `{first}/{last}` is just those two."
    ),
    "too_many_weapons": "A ship may have from 1 to {limits.WEAPONS} of a weapon, and {limits.WEAPONS} in all.",
    "too_much_hull_lost": lambda lost, hull: (
        f"`hull_lost` is {lost}, but " + (f"`hull` is {hull}." if hull else "it has no `hull`.")
    ),
    "too_much_armour_lost": "`armour_lost` is more than `armour` in some layer.",
    "cannot_be_worn": lambda key, typed, names: (
        f"`{key}` names {quote(typed)}, but "
        + (f"only {name_list(names)} can be {key}." if names else f"the ship has nothing that can be {key}.")
    ),
    "too_much_spent": lambda typed, most: f"`spent` has {quote(typed)}; after the colon goes a number up to {most}.",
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
