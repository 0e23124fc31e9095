"""The words for what is wrong with the weapons or the wear that a file or a command gives a ship."""

from collections.abc import Callable

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.text import bold, name_list, quote
from bot.model.weapons import ARCS


def _meant(name: str | None) -> str:
    return f" Did you mean {bold(name)}?" if name else ""


def worded(fault: Illegal) -> str:
    return SENTENCES[fault.reason](**fault.facts)


SENTENCES: dict[str, Callable[..., str]] = {
    "bad_weapons": lambda causes: "\n".join(map(worded, causes)),
    "unknown_weapon": lambda typed, meant: (
        f"{quote(typed)} is not a weapon that I know.{_meant(meant)} `/rules topic:weapons` lists them."
    ),
    "weapon_class": lambda typed, name, most: f"{quote(typed)} needs a number from 1 to {most}, as in `{name}-2`.",
    "unknown_arc": lambda typed, meant: f"{quote(typed)} is not an arc.{_meant(meant)} The arcs: {', '.join(ARCS)}.",
    "arcs_or_span": lambda typed, first, last: (
        f"{quote(typed)} could be two arcs, or all from one to the other. "
        f"Name every arc, with slashes: `{first}/{last}` is just those two."
    ),
    "too_many_weapons": lambda: f"A ship may have from 1 to {limits.WEAPONS} of a weapon, and {limits.WEAPONS} in all.",
    "cannot_be_worn": lambda key, typed, names: (
        f"`{key}` names {quote(typed)}, but "
        + (f"only {name_list(names)} can be {key}." if names else f"the ship has nothing that can be {key}.")
    ),
    "too_much_spent": lambda typed, most: f"`spent` has {quote(typed)}; after the colon goes a number up to {most}.",
}
