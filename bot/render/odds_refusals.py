"""The words for refusing to work out odds of damage."""

from collections.abc import Callable

from bot.text import number

_EXAMPLE = "Try `/odds weapons:2x beam-2; torpedo range:18`."

WORDS: dict[str, Callable[..., str]] = {
    "odds_for_no_weapon": lambda: f"`weapons` names nothing that I roll as fire at a ship. {_EXAMPLE}",
    "odds_for_no_range": lambda: f"Give a `range` in MU, or a `target` from your contacts. {_EXAMPLE}",
    "odds_out_of_reach": lambda distance, reach: (
        f"None of those weapons reaches {number(distance, 2)} MU. The longest reach is {reach} MU."
    ),
}
