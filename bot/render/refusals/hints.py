"""What to offer for a name that is not known."""

from collections.abc import Sequence

from bot.basics.text import name_list, nearest


def hint(typed: str, names: Sequence[str], lead: str) -> str:
    """The nearest name, or else all of them after `lead`. It starts with a space."""
    return nearest(typed, names) or (f" {lead}: {name_list(names)}." if names else "")
