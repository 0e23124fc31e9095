"""The words for refusing a ship's sheet, or an order in a fight."""

from collections.abc import Callable

from bot import limits
from bot.model.weapons import ARCS
from bot.text import bold, quote


def _meant(name: str | None) -> str:
    return f" Did you mean {bold(name)}?" if name else ""


WORDS: dict[str, Callable[..., str]] = {
    "unknown_weapon": lambda typed, meant: (
        f"{quote(typed)} is not a weapon that I know.{_meant(meant)} `/rules topic:weapons` lists them."
    ),
    "unknown_arc": lambda typed, meant: f"{quote(typed)} is not an arc.{_meant(meant)} The arcs: {', '.join(ARCS)}.",
    "too_many_weapons": lambda: f"A ship may have from 1 to {limits.WEAPONS} of a weapon, and {limits.WEAPONS} in all.",
    "too_much_hull_lost": lambda lost, hull: f"`hull_lost` is {lost}, but `hull` is {hull}.",
    "too_much_armour_lost": lambda: "`armour_lost` is more than `armour` in some layer.",
}
