"""The words for refusing what a war does not allow."""

from collections.abc import Callable

from bot.basics.text import bold, esc, listing, name_list, nearest, quote

SENTENCES: dict[str, str | Callable[..., str]] = {
    # Starting
    "no_war": "There is no war here. `/war open` on the server starts one.",
    "at_war_already": "This campaign is at war already. `/war status` shows how it stands.",
    "war_has_started": "That war has started. `/war open` on the server starts another.",
    "notice_has_lapsed": "That notice has lapsed. `/war open` posts another.",
    "joined_already": "You have joined already. The war begins when its opener presses Start.",
    "not_joined": "You have not joined this war.",
    "war_is_full": "All {sides} seats are taken. `/war open` starts another war.",
    "left_too_often": "You have left this war three times, so you cannot join it again.",
    "not_the_opener": "Only <@{user_id}>, who opened this war, can start it.",
    "map_needs_a_referee": (
        "With no referee a map may not have `seed` or `[[ships]]`, as its author would know the dice or the fleets. "
        "Take them out of the file."
    ),
    "homes_do_not_match": "That map has homes for {homes} sides, and this war has {sides}.",
    "sides_for_a_war": (
        "A war in a campaign is between all its sides, of which there must be 2 to {limits.WAR_SIDES}. This one has "
        "{count}. Use `/side add` or `/side remove` to change their number."
    ),
    "war_has_every_side": "A war in a campaign is between all its sides, and this one has {count}. Leave out `sides`.",
    "battles_are_unfinished": lambda names: (
        f"A war cannot start while a battle is unfinished: {name_list(names)}. `/battle end` or `/battle discard` it."
    ),
    # What a campaign cannot do while it is at war
    "war_is_over": "The war is over. `/standings` has the result, and `/war open` on the server starts another.",
    "last_turn_has_closed": "The last turn has closed, so the war takes no more orders. It ends when its battles do.",
    "war_makes_the_battles": "In a war, battles are made where forces meet. `/force move` sends a force to a system.",
    "not_for_a_meeting": "That is not for a war or its battles. `/help topic:war` lists what is.",
    "not_in_a_lone_war": "That is for a campaign. This war keeps the sides and the terms that it began with.",
    "map_ships_exist": lambda names: (
        f"The map has {name_list(names)}, and so has this campaign. Take them out of the file's `[[ships]]`, and they "
        "start at home. Or open the war in a new campaign."
    ),
    "no_adding_in_a_war": (
        "A ship in a war needs a whole design. Give the side its price with `/side funds`, and then type `/fleet buy` "
        "or `/fleet import` in that side's channel."
    ),
    "side_has_been_at_war": (
        "{side:bold} has fought a war, whose result needs it. To retire it, `/side leave` its players, and leave it "
        "out of `sides` in `/battle create`."
    ),
    "sides_are_at_war": (
        "No side can be added or removed until the war ends. `/side join` seats a newcomer on a side that is in it."
    ),
    "funds_are_at_war": "The campaign's budget, income and prices are set aside, and cannot change until the war ends.",
    "no_changing_sides_in_a_war": "<@{user_id}> knows another side's secrets, so cannot take this seat during the war.",
    "last_person_in_a_war": "You are the only person in this war. `/war end` stops it.",
    "only_captain_in_a_war": "In a war the computer always plays as `captain`.",
    "no_export_of_a_lone_war": "An export would show the computer's secrets. You can have one when the war is over.",
    # Forces
    "no_forces": lambda is_buying: (
        "Your forces appear at home when turn 1 opens. `/fleet buy` chooses their ships."
        if is_buying
        else "That side has no force on the map. Ships from `/fleet buy` appear at home as the turn closes."
    ),
    "no_such_force": lambda typed, names: (
        f"There is no force {quote(typed)}.{nearest(typed, names)} The side has {name_list(names)}."
    ),
    "no_such_star": lambda typed, names: (
        f"There is no system {quote(typed)}.{nearest(typed, names)} `/map` shows them."
    ),
    "no_such_ship_or_force": lambda typed, names: (
        f"Your side has no ship or force {quote(typed)}.{nearest(typed, names)} `/fleet show` lists them."
    ),
    "home_of_another": "{system:bold} is the home of {side:bold}, which no other side can enter.",
    "no_route": "{force:bold} has no way to {system:bold} but through another side's home.",
    "ship_in_the_yard": "{ship:bold} is still in the yard. It joins a force at home as the turn closes.",
    "force_is_fighting": "{force:bold} is fighting at {system:bold}. That must wait until the battle ends.",
    "forces_are_apart": lambda places: (
        "A force is made of ships in one system, but "
        + listing([f"{bold(force)} is at {esc(system)}" for force, system in places.items()])
        + "."
    ),
    "too_many_forces": "Your side has {count} forces, and can split into {most} at most. Merge two first.",
    "only_a_player_commands": "Only one of the side's own players can go aboard a force.",
    "buy_a_fleet_first": "Your side has no ship yet. **Suggest a fleet** or `/fleet buy` chooses some.",
    "plan_has_changed": "Your orders have changed since that plan was made, so nothing was done. Press **Plan** again.",
    # Ships
    "unfit_for_war": lambda names: (
        f"In a war only ships that have a `hull` and an FTL drive can take part, which rules out {name_list(names)}."
    ),
    "too_many_for_a_war": (
        "In a war a side may have {limits.WAR_SHIPS} ships at most, with {limits.WEAPONS_PER_SIDE} weapons in all."
    ),
    "changes_sides_in_a_meeting": "{ship:bold} is fighting in {battle:bold}. Change its side when that has ended.",
    "ship_is_on_the_map": "{ship:bold} has joined the war, so it cannot be changed or sold.",
    "no_yard_there": "{ship:bold} is at {system:bold}. A ship can be repaired only in a system of its own side.",
    "no_ship_at_a_yard": (
        "No ship is waiting for repairs. A damaged ship must be in a system of yours, with no move ordered."
    ),
    "nothing_left_to_repair": "There is nothing more to pay for: any damage there has its repair paid already.",
    "no_repairs_are_paid": "No repair is waiting for that. Those that have been made cannot be taken back.",
    # Battles
    "not_commanding": (
        "That is for a battle that you command, and you command none now. `/force move` moves a force on the star map, "
        "and `/force set` with `command` puts you aboard one for its next battle."
    ),
    "nothing_to_hand_over": "You command no battle now. Only a battle's commander can hand it over.",
    "no_orders_on_the_star_map": "{ship:bold} is in no battle. On the star map it goes with its force.",
    "not_its_commander": "You do not command {battle:bold}, so you cannot give orders in it.",
    # A referee's
    "no_war_turn_to_undo": "The war has not opened a turn yet, so there is none to undo. `/war end` calls it off.",
    "battle_is_running_there": "A battle is running at {system:bold}. Wait for it to end.",
    "home_cannot_be_given": "{system:bold} is a home, which always belongs to its side.",
}
