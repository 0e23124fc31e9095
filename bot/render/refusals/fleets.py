"""The words for refusing to add, change, deploy or remove a ship."""

from collections.abc import Callable

from bot.basics import limits
from bot.basics.text import bold, counted, esc, name_list, nearest, number, point, quote
from bot.render.player import appraisals
from bot.render.refusals.hints import hint
from bot.render.terms import condition_of

SENTENCES: dict[str, str | Callable[..., str]] = {
    # Fleets
    "no_own_ship": lambda typed, names: (
        f"Your side has no ship called {quote(typed)}.{nearest(typed, names) or ' `/fleet show` lists its ships.'}"
    ),
    "no_own_ship_in_battle": lambda typed, names, battle: (
        f"Your side has no ship called {quote(typed)} in {bold(battle)}.{hint(typed, names, 'Yours')}"
    ),
    "own_ship_destroyed": "{ship:bold} is destroyed. Choose another ship.",
    "not_its_captain": "{ship:bold} takes orders from its captain, <@{captain}>, alone.",
    "own_name_taken": "Your side already has something called {name:quote}. Choose another name.",
    "name_of_a_squadron": "{side:bold} has a squadron called {name:quote}. Give the ship another name.",
    "too_many_objects": lambda afloat, more, kept: (
        f"A side may have {limits.OBJECTS_PER_SIDE} objects at most"
        + (f", and with no referee {kept} of those places are kept for the ships of scenarios" if kept else "")
        + f". This one has {afloat}, and that would add {more}. `/fleet remove` takes away ships that have not fought"
        + ("." if kept else ", and a referee's `/ship remove` any.")
    ),
    "no_room_for_scenario": (
        "With no referee, a campaign's scenarios may give a side {limits.SCENARIO_SHIPS_UNREFEREED} ships in all, and "
        "that would make {count} for {side:bold}. No battle was created."
    ),
    "no_hull_and_no_referee": lambda names: (
        f"With no referee every ship needs a `hull`, and there is none for {name_list(names)}. Give one in the file, "
        "or with `/fleet set` for a ship in your reserve."
    ),
    "too_many_weapons_in_battle": (
        "A side may have {limits.WEAPONS_PER_SIDE:,} weapons in one battle, and that would give {side:bold} {count:,}. "
        "Nothing was changed."
    ),
    "too_many_reinforcements": (
        "A battle may have {limits.OBJECTS_WITH_REINFORCEMENTS} objects on the table, besides what they launch, and "
        "that would make {count}. `/ship remove to_reserve:True ship:` takes one off."
    ),
    "bad_count": "`count` must be from 1 to {limits.OBJECTS_PER_SIDE}.",
    "row_of_another_side": "it belongs to another side. Take it out, or write {side:bold} as its side.",
    "row_name_taken": (
        "{side:bold} already has a ship of that name. Rename one, or `/fleet import` it with `replace:True`."
    ),
    "entry_in_another_battle": (
        "it is in {battle:bold}, and a ship is in one battle at most. End or discard that battle first."
    ),
    "not_in_flight": (
        "its `kind` must be `fighters`. A `decoy` or a `missile` takes only `launched`, and a `ship` nothing."
    ),
    "entry_destroyed": "it was destroyed. Bring it back with `/ship repair`, or use a scenario without it.",
    "too_many_rows_lost": "`rows_lost` is {lost}, but the hull has {rows} rows.",
    "whose_ships": "Whose ships are these? Add the option `side`, or give the file a `side` column.",
    "deploying_after_start": lambda refereed: (
        f"The battle has started, so {'only the referee' if refereed else 'no one'} can bring in reinforcements."
    ),
    "not_an_entrant": lambda side, battle, sides: (
        f"{bold(battle)} is for {name_list(sides)}, so {bold(side)} cannot deploy in it. `/battle set sides:` changes "
        "that."
    ),
    "over_points": lambda battle, most, deployed, more: (
        f"A side may deploy {most} points in {bold(battle)}. That would be {deployed + more}"
        + (f", with the {deployed} that it has there besides" if deployed else "")
        + f": {deployed + more - most} too many. Name fewer `ships` in `/fleet deploy`"
        + (", or take one back with `/fleet remove to_reserve:True ship:`." if deployed else ".")
    ),
    "inside_enemy_zone": lambda x, y, zone, side: (
        f"{point(x, y)} is in {bold(zone.name)}, where {bold(side)} deploys. Choose a point more than "
        f"{number(zone.radius)} MU from {point(zone.x, zone.y)}."
    ),
    "too_dear": lambda side, cost, funds: (
        f"That costs {counted(cost, 'point')}, and {bold(side)} has {funds}: {cost - funds} short. Nothing was changed."
    ),
    "repricing_too_dear": lambda cost, funds: (
        f"Those ships were bought for {counted(cost, 'point')} less than their price, and your side has {funds} to pay "
        "the rest. Nothing was deployed. Deploy fewer, or sell some that have not fought with `/fleet remove`."
    ),
    "has_fought": "{ship:bold} has been in a battle, so its side can no longer change or remove it.",
    "recall_after_start": "{battle:bold} has started, so {ship:bold} cannot go back to the reserve.",
    "nothing_deployed": "You have deployed no ship in a battle that has yet to start.",
    "nothing_to_remove": "You have no ship that you may remove. `/fleet show` lists your side's ships.",
    "repair_between_battles": "{ship:bold} is fighting in {battle:bold}. Repairs are bought between battles.",
    "repair_needs_a_sheet": "{ship:bold} has no `hull` boxes to buy. The referee repairs it, with `/ship repair`.",
    "nothing_to_repair": "{ship:bold} has lost nothing of what you asked for. `/fleet show` has its damage.",
    "no_ship_to_repair": "No ship of yours that is out of battle needs those repairs. `/fleet show` has their damage.",
    "nothing_to_deploy": (
        "Your reserve has no ships to deploy. Add some with `/fleet buy`. To move those that you have deployed, "
        "name them in `ships`, or give `ships:all`."
    ),
    "outside_deployment_zone": lambda x, y, zones: (
        f"{point(x, y)} is outside your deployment zone: "
        + name_list(f"{z.name}, within {number(z.radius)} MU of {point(z.x, z.y)}" for z in zones)
        + "."
    ),
    "fleet_is_given": "The scenario gives your fleet for {battle:bold}, so you cannot add to it.",
    "too_fast_to_deploy": "{ship:bold} may be deployed at a `velocity` of {most} at most. Give that or less.",
    "in_debt": (
        "Your side owes {debt} points for its ships, so ships worth that much must stay in the reserve. Deploy fewer, "
        "or sell some with `/fleet remove`."
    ),
    "deployed_already": "{ship:quote} is in {battle:bold} already, and cannot be deployed again.",
    "placed_by_referee": lambda ship, refereed: (
        f"The referee has placed {bold(ship)}, so only the referee can move or change it."
        if refereed
        else f"The scenario has placed {bold(ship)}, so it stays as it is."
    ),
    # Prices and designs
    "illegal_designs": appraisals.refusal,
    "deployed_before_prices": lambda names: (
        f"Prices did not bind when you deployed {name_list(names)}. Deploy again with `/fleet deploy` and "
        "`ships:all`, so that I can check and price your fleet."
    ),
    "nothing_to_suggest": (
        "Your side has {points} points left to spend, and the cheapest ship of the {navy} costs {cheapest}. Nothing "
        "was changed."
    ),
    "nothing_for_the_base": "You have no ship that is waiting to deploy at a base. `/fleet buy` shows your fleet.",
    "game_takes_no_ships": (
        "No ship can join this game. To choose your own fleet, start a `/duel` with `points`, such as 600."
    ),
    "too_many_designs": (
        "A side may keep {limits.DESIGNS} designs, and that would make {count}. Nothing was saved. `/design remove` "
        "makes room, and the option `ships` of `/design import` takes only part of a file."
    ),
    "designs_are_of_ships": lambda names: (
        f"Only a ship can be kept as a design, so nothing was saved. Leave out {name_list(names)}."
    ),
    "no_own_design": lambda typed, names: (
        f"Your side has no design called {quote(typed)}.{nearest(typed, names) or ' `/design list` shows them.'}"
    ),
    # The referee's commands for ships
    "no_such_ship": lambda typed, names, in_battle: (
        "There is no ship called "
        f"{quote(typed)}{' in that battle' if in_battle else ''}.{nearest(typed, names) or ' `/ship show` lists them.'}"
    ),
    "ambiguous_ship": lambda names: f"Several sides have a ship of that name. Write {name_list(names, last='or')}.",
    "ship_of_wrong_side": lambda ship, side, wanted: (
        f"{bold(ship)} belongs to {bold(side)}. Name "
        + (f"a ship of {bold(wanted)}." if wanted else "an enemy's ship.")
    ),
    "ship_in_reserve": "{ship:quote} is in the reserve. Put it in a battle with `/ship place`.",
    "in_reserve_already": "{ship:bold} is in the reserve already.",
    "in_another_battle": (
        "{ship:bold} is in {battle:bold}, and a ship is in one battle at most. Take it out first with `/ship remove "
        "to_reserve:True ship:`."
    ),
    "changes_sides_in_battle": (
        "{ship:bold} is fighting in {battle:bold}. Take it out with `/ship remove to_reserve:True ship:`, change its "
        "side, then `/ship place` it."
    ),
    "ship_is_an_objective": "An objective names {ship:bold}. Take that away first, with `/battle objective remove:`.",
    "nothing_to_change": "Add an option for each field that is to change. Nothing was changed.",
    "ship_name_taken": "{side:bold} already has a ship called {name:quote}. Choose another name.",
    "wreck_needs_repair": "{ship:bold} is destroyed already. `/ship repair` brings it back.",
    "wreck_is_not_seen": "{ship:bold} is destroyed: it neither looks nor is seen.",
    "destroyed_already": "{ship:bold} is destroyed already.",
    "no_such_system": "{typed:quote} is not a system of {ship:bold}. Did you mean {meant:bold}?",
    "thrust_left_too_high": "`thrust` is what the drive has left, from 0 to its undamaged {thrust}.",
    "too_much_disabled": (
        "`disabled` may have 100 characters for each name, and {limits.SYSTEMS_TEXT:,} characters in all."
    ),
    "not_disabled": lambda system, ship: f"{esc(system)}: not disabled. {bold(ship.name)} is: {condition_of(ship)}.",
}
