"""The words for refusing what a game with no referee does not allow."""

from collections.abc import Callable

from bot.basics.text import bold, listing, name_list, nearest, quote
from bot.render.player import absence

SENTENCES: dict[str, str | Callable[..., str]] = {
    "no_referee": "{campaign:bold} has no referee, so no one may see the truth or overrule it.",
    "organiser_has_no_seat": "That is a player's command, and you are on no side. `/side join` puts you on one.",
    "no_seed_without_a_referee": "With no referee a scenario may not set `seed`: its author would know the dice.",
    "not_in_a_game": "That is for a campaign. A practice or a duel keeps its sides and its one battle.",
    "not_a_side_of_the_example": lambda typed, names: (
        f"That example has no side {quote(typed)}.{nearest(typed, names)} It has {name_list(names)}."
    ),
    "game_has_not_started": "This game has not started. `/campaign delete` calls it off.",
    "no_one_to_take_over": "{side:bold} has no player to take it over. Give another `level`, or `/concede`.",
    "until_needs_a_referee": "`until` needs a referee, as where it stops would tell of the other side's orders.",
    "undo_needs_a_name": "A new ship has the name of one that the undo would bring back. Its side must rename it.",
    "forfeit_of_own_side": "That is your own side. `/concede` gives up the battle.",
    "not_yours_to_answer": "That proposal is not waiting for your side.",
    "side_is_not_awaited": "This turn is not waiting for {side:bold}.",
    "private_needs_a_referee": "Only a referee can set up a private battle. Leave out `private`.",
    "no_export_against_the_computer": (
        "An export would show the computer's secrets in {battle:bold}. You can have one when that battle is over."
    ),
    "duel_is_accepted": "That duel has been accepted already.",
    "not_your_challenge": "That challenge is for <@{user_id}>. `/duel` makes one of your own.",
    "challenge_has_lapsed": "That challenge has lapsed.",
    # Drafts
    "too_many_drafts": lambda names: (
        f"You have drafted {name_list(names)}, and two is the limit. Start one, or `/battle discard` it."
    ),
    "not_your_draft": "Only the sides that are to fight {battle:bold} can change it.",
    "needs_two_sides": "{battle:bold} needs two sides or more. Name them with `/battle set sides:`.",
    "scenario_is_being_played": (
        "{battle:bold} has ships of the same names as this scenario's. Start this battle when that one has ended."
    ),
    "scenario_needs_sides": lambda names: (
        f"The scenario needs this campaign to have {'sides' if names[1:] else 'a side'} called {name_list(names)}. "
        "A side can take a name with `/side rename`."
    ),
    "seats_are_empty": lambda sides: (
        f"No one plays {name_list(sides)} yet. Offer the seat with `/side join`, hand it over with `/side computer`, "
        "or leave it out with `/battle set sides:`."
    ),
    "too_many_running": "A campaign may have {limits.OPEN_BATTLES} battles running at most. Wait for one to end.",
    "deploy_first": (
        "Your side has no ship in its zone of {battle:bold} yet. `/fleet buy` has buttons to choose a fleet and deploy "
        "it, or `/fleet deploy` places ships where you say."
    ),
    "side_has_not_deployed": "{side:bold} has no fleet on the table that the terms allow. It must `/fleet deploy` one.",
    "computer_has_no_fleet": (
        "The computer has no ships of {side:bold} that the terms allow, and it buys only in a war. Use a `scenario` "
        "that has ships for that side, or seat a player on it to buy some."
    ),
    "start_too_large": "A battle may start with {limits.OBJECTS_AT_START} objects at most. Deploy fewer.",
    "no_undo_of_the_start": "With no referee there is no undo to before the start. `/battle end` proposes a draw.",
    "last_turn_has_passed": "It is turn {turn}, so `last_turn` cannot be earlier. `/battle end` proposes a draw.",
    # Proposals and seats
    "proposal_is_over": "That proposal has been settled, or has lapsed. `/turn status` shows any that stand.",
    "too_many_proposals": "You have {limits.PROPOSALS} proposals waiting, which is the limit. Take one back first.",
    "not_your_seat": "That seat is offered to someone else.",
    "not_yours_to_unseat": "Only <@{user_id}>, or a player who was on their side before them, can take them off it.",
    "side_is_abandoned": (
        "That needs the consent of {side:bold}, which has no player left. `/side join` can offer the seat back to "
        "the last player who left it or, if two other sides agree, to someone new."
    ),
    "seat_needs_two_sides": (
        "{side:bold} is gone, and its secrets stay closed unless two other sides agree to give its seat away. "
        "`/side computer` lets the computer play it."
    ),
    # Absence
    "forfeit_with_a_referee": "This campaign has a referee, who can open the turn with `/turn next`.",
    "side_is_not_gone": lambda side, at: (
        f"{bold(side)} has been warned, and can be made to concede from <t:{at}:F> if it has not come back."
        if at
        else f"{bold(side)} is not gone. {absence.RULE} Until then, the deadline keeps the battle going."
    ),
    "forfeit_before_the_deadline": "{side:bold} has until the deadline that was agreed, <t:{at}:F>.",
    "setting_is_fixed": lambda fixed: (
        "With no referee, "
        + (listing([f"`{key}` is always `{value}`" for key, value in fixed]) or "there is always a `last_turn`")
        + "."
    ),
}
