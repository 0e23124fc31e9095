"""The words for refusing what a game with no referee does not allow."""

from collections.abc import Callable

from bot.basics.text import listing, name_list, nearest, quote

SENTENCES: dict[str, str | Callable[..., str]] = {
    "no_referee": "{campaign:bold} has no referee, so no one may see the truth or overrule it.",
    "organiser_has_no_seat": "That is a player's command, and you are on no side. `/side join` puts you on one.",
    "no_seed_without_a_referee": "With no referee a scenario may not set `seed`: its author would know the dice.",
    "not_in_a_game": "That is for a campaign. A practice or a duel keeps its sides and its one battle.",
    "not_a_side_of_the_example": lambda typed, names: (
        f"That example has no side {quote(typed)}.{nearest(typed, names)} It has {name_list(names)}."
    ),
    "no_export_of_a_practice": "An export would show the computer's secrets. You can have one when the battle is over.",
    "deploy_first": "Your side has no ship on the table yet. `/fleet deploy` places some.",
    "game_has_not_started": "This game has not started. `/campaign delete` calls it off.",
    "no_one_to_take_over": "{side:bold} has no player to take it over. Give another `level`, or `/concede`.",
    "until_needs_a_referee": "`until` needs a referee, as where it stops would tell of the other side's orders.",
    "undo_needs_a_name": "A new ship has the name of one that the undo would bring back. Its side must rename it.",
    "forfeit_of_own_side": "That is your own side. `/concede` gives up the battle.",
    "proposal_is_over": "That proposal has been settled, or replaced by another.",
    "proposal_is_stale": "That proposal was about an earlier turn or battle, or other terms, so nothing was done.",
    "not_yours_to_answer": "That proposal is not waiting for your side.",
    "side_is_not_awaited": "This turn is not waiting for {side:bold}.",
    "too_soon_to_forfeit": "{side:bold} can be made to concede from <t:{at}:F>, if it has not been ready by then.",
    "setting_is_fixed": lambda fixed: (
        "With no referee, "
        + (listing([f"`{key}` is always `{value}`" for key, value in fixed]) or "there is always a `last_turn`")
        + "."
    ),
}
