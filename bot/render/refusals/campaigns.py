"""The words for refusing a command about a campaign, a side, a battle or a turn."""

from collections.abc import Callable

from bot.basics.text import bold, listing, name_list, nearest, quote
from bot.render.refusals.hints import hint

SENTENCES: dict[str, str | Callable[..., str]] = {
    # Campaigns and sides
    "not_a_member": (
        "You are not in {campaign:bold}. Whoever runs it can add you with `/side join`. For a game of your own, see "
        "`/help topic:start`."
    ),
    "not_a_referee": "Only a referee of {campaign:bold} can do that. `/help` lists what you can do.",
    "no_seat": (
        "That is a player's command. To act for a side, type it in that side's channel. `/referee view` shows the "
        "whole battle."
    ),
    "not_your_side": "You can do that only for your own side, {side:bold}. Leave out `side`.",
    "no_such_side": lambda typed, names: (
        f"There is no side called {quote(typed)}.{hint(typed, names, 'The sides')} `/side add` makes one."
    ),
    "channel_in_use": lambda channel_id, campaign, is_founding: (
        f"<#{channel_id}> is already in use by the campaign {bold(campaign)}. Use another channel."
        + " If that campaign was made by mistake, whoever runs it can remove it with `/campaign delete`." * is_founding
    ),
    "campaign_name_taken": "This server already has a campaign called {name:quote}. Choose another `name`.",
    "referee_unchanged": lambda user_id, is_referee: (
        f"<@{user_id}> is {'already' if is_referee else 'not'} a referee. Nothing was changed."
    ),
    "last_referee": "A campaign needs a referee. Name another first.",
    "too_many_sides": "A campaign may have {limits.SIDES} sides at most, so {name:bold} cannot be added.",
    "side_exists": "{side:bold} exists already. Add players with `/side join`, or give a new `channel`.",
    "side_name_taken": "There is already a side called {name:quote}. Choose another `name`.",
    "bad_side_name": (
        "{name:quote} cannot be a side's name, which has 1 to {limits.SIDE_NAME} characters and no slash."
    ),
    "side_is_in_a_draft": "The scenario of {battle:bold} has ships of {side:bold}. `/battle discard` it first.",
    "side_has_fought": lambda side, battle, can_undo: (
        f"{bold(side)} has taken part in {bold(battle)}, whose record needs it. To retire it, `/side leave` its "
        "players, and leave it out of `sides` in `/battle create`."
        + " A referee can instead `/turn undo` each turn back to the set-up, and remove it there."
        * can_undo
    ),
    "only_entrant": (
        "{side:bold} is the only side named for {battle:bold}. Name others first, with `/battle set sides:`."
    ),
    "needs_a_budget": "The campaign has no budget. Set one with `/campaign settings budget:`.",
    "too_many_players": "A campaign may have {limits.PLAYERS} players at most.",
    "on_no_side": "<@{user_id}> is on no side. Nothing was changed.",
    "captain_not_on_side": "<@{user_id}> does not play for {side:bold}. Add them with `/side join` first.",
    # Battles and turns
    "no_such_battle": lambda typed, names: f"There is no battle called {quote(typed)}.{nearest(typed, names)}",
    "which_battle": lambda names: f"Which battle? Add the option `battle`: {name_list(names, last='or')}.",
    "no_battle_yet": lambda may_add_sides: (
        "There is no battle yet. Try "
        + (
            "`/battle create name:Picket Line example:picket-line`."
            if may_add_sides
            else "`/battle create name:First`."
        )
    ),
    "side_in_no_battle": "{side:bold} is in no battle now. One is set up with `/battle create`.",
    "side_not_in_battle": "{side:bold} is not in {battle:bold}. Name another side or `battle`.",
    "side_not_awaited": "{side:bold} is not in {battle:bold}, so no turn waits for it.",
    "battle_ended": "{battle:bold} has ended. `/contacts` and `/map` show what you knew.",
    "battle_over": "{battle:bold} has ended. Set up the next with `/battle create`.",
    "battle_not_started": "{battle:bold} has not started. It starts with `/battle start`.",
    "battle_name_taken": "This campaign already has a battle called {name:quote}. Choose another `name`.",
    "too_many_battles": (
        "A campaign may have {limits.OPEN_BATTLES} unfinished battles at most. End or discard one first."
    ),
    "scenario_side_left_out": lambda sides: (
        f"The scenario has ships of {name_list(sides)}, which `sides` leaves out. Nothing was changed."
    ),
    "only_before_the_start": lambda battle, refereed: (
        f"{bold(battle)} has started, so its `rules` and `points` cannot change. Nothing was changed."
        + " A referee can `/turn undo` each turn back to the set-up, and change them there." * refereed
    ),
    "side_is_fighting": lambda sides: (
        f"`sides` must include {name_list(sides)}, as the battle has started with them in it."
    ),
    "discard_after_start": "{battle:bold} has started, so it cannot be discarded. `/battle end` ends it.",
    "private_needs_sides": "A private battle must name its `sides`. Nothing was changed.",
    "history_is_missing": "The turn before this one was not in the archive that the campaign was restored from.",
    "deadline_has_passed": "That deadline has passed already. Set a later one.",
    "no_such_zone": lambda typed, names: f"There is no zone called {quote(typed)}.{nearest(typed, names)}",
    "zone_name_taken": "The battle already has a zone called {name:quote}. Choose another name.",
    "objective_exists": "That is objective {number} already. Nothing was changed.",
    "last_turn_is_an_objective": (
        "An objective is to hold out to the last turn. Take that away first, with `/battle objective remove:`."
    ),
    "too_many_zones": "A battle may have {limits.ZONES} zones at most. Take one away with `remove:True`.",
    "started_already": "{battle:bold} is on turn {turn} already. `/turn next` opens the next.",
    "no_ships_to_start": "No ship is on the table. Use `/ship place`, or have the players `/fleet deploy`.",
    "too_many_to_start": (
        "A battle may start with {limits.OBJECTS_AT_START} objects at most, and this one has {count}. Hold some back "
        "with `/ship remove to_reserve:True ship:`."
    ),
    "orders_missing": lambda names: (
        f"Written orders are required, and these have none: {name_list(names)}. See `/orders write`."
    ),
    "not_over": "{battle:bold} is not over. End it with `/battle end` first.",
    "never_started": "{battle:bold} never started, so there is nothing to reveal.",
    "turn_closed": (
        "Turn {turn} has closed, and takes no more orders. Wait for the next, or ask the referee for `/turn reopen`."
    ),
    "turn_not_closed": "Turn {turn} has not closed: it still takes orders.",
    "nothing_would_stop_the_run": "No ship has written orders, so nothing would end the run. See `/orders write`.",
    "undo_needs_the_name": (
        "The undo would bring back {ship:bold}, and another ship has that name now. Rename that one with `/ship set`, "
        "then undo."
    ),
    # The referee's overrides
    "no_such_result": lambda rules, results: (
        f"The {rules} rules give {listing([f'`{result}`' for result in results], last='or')}."
    ),
    "too_many_false_contacts": "A side may have {limits.FALSE_CONTACTS} false contacts at most.",
    "no_such_override": "There is no override {typed}. `/referee view` numbers those that wait or are running.",
    "mode_needs_signature": "`mode` belongs to the signature rules. Leave it out.",
    "no_such_adjustment": "A modifier of 0 removes the one with that `reason`, and there is none. See `/referee view`.",
    "too_many_adjustments": "A battle may have {limits.ADJUSTMENTS} modifiers at most. Remove one with `modifier:0`.",
}
