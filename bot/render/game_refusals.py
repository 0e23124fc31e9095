"""The words for refusing what a game with no referee does not allow."""

from collections.abc import Callable

from bot.text import listing

SENTENCES: dict[str, str | Callable[..., str]] = {
    "no_referee": "{campaign:bold} has no referee, so no one may see the truth or overrule it. `/help` lists what you can do.",
    "organiser_has_no_seat": "That is a player's command, and you are on no side. `/side join` puts you on one.",
    "no_seed_without_a_referee": "With no referee a scenario may not set `seed`, as its author could work out the dice.",
    "setting_is_fixed": lambda fixed: (
        "With no referee, "
        + (listing([f"`{key}` is always `{value}`" for key, value in fixed]) or "there is always a `last_turn`")
        + "."
    ),
}
